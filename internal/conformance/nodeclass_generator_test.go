package conformance

import (
	"fmt"
	"strings"
)

var classParts = []part{
	{"metadata.labels", generator.labels},
	{"metadata.annotations", generator.labels},
	{subnetTerms, func(g generator) any { return g.terms("subnet-") }},
	{groupTerms, func(g generator) any { return g.terms("sg-", object{"name": "nodes"}) }},
	{reservationTerms, func(g generator) any {
		return g.seldom(g.terms("cr-", object{"instanceMatchCriteria": pick(g, "open", "targeted")}, object{"ownerID": "111122223333", "tags": object{"a": "b"}}))
	}},
	{"spec.placementGroupSelector", func(g generator) any {
		return since[any](11, g.seldom(pick(g, object{"name": "close"}, object{"id": "pg-1"})), absent{})
	}},
	{"spec.tags", generator.labels},
	{"spec.userData", func(g generator) any { return g.seldom(pick(g, "", "echo a", "echo b")) }},
	{"spec.context", func(g generator) any { return g.seldom(pick(g, "", "a", "b")) }},
	{kubelet, generator.kubelet},
	{disks, generator.disks},
	{"spec.instanceStorePolicy", func(g generator) any { return g.seldom("RAID0") }},
	{"spec.associatePublicIPAddress", generator.flag},
	{"spec.detailedMonitoring", generator.flag},
	{"spec.ipPrefixCount", func(g generator) any { return g.seldom(g.IntN(3)) }},
	{interfaces, func(g generator) any { return since[any](11, g.seldom(g.interfaces()), absent{}) }},
	{"spec.connectionTracking", func(g generator) any {
		return since[any](13, g.seldom(g.fields(1, object{"tcpEstablishedTimeout": 60 + g.IntN(2), "udpStreamTimeout": 180, "udpTimeout": 30})), absent{})
	}},
	{"spec.cpuOptions", func(g generator) any {
		return since[any](13, g.seldom(g.fields(0, object{"nestedVirtualization": pick(g, "enabled", "disabled")})), absent{})
	}},
	{"spec.enclaveOptions", func(g generator) any { return since[any](15, g.seldom(object{"enabled": g.oneIn(2)}), absent{}) }},
	{"spec.metadataOptions", func(g generator) any {
		return g.sometimes(g.fields(0, object{
			"httpEndpoint": pick(g, "enabled", "enabled", "disabled"), "httpProtocolIPv6": pick(g, "disabled", "disabled", "enabled"),
			"httpPutResponseHopLimit": pick(g, 1, 1, 2), "httpTokens": pick(g, "required", "required", "optional"),
		}))
	}},
}

func (g generator) class() object {
	class := object{"apiVersion": "karpenter.k8s.aws/v1", "kind": "EC2NodeClass", "metadata": object{"name": "general"}}
	for _, p := range classParts {
		set(class, p.path, p.value(g))
	}
	g.image(class)
	g.identity(class)
	return class
}

func (g generator) reviseClass(class object) {
	switch g.IntN(10) {
	case 0:
		g.image(class)
	case 1:
		g.identity(class)
	default:
		p := pick(g, classParts...)
		set(class, p.path, p.value(g))
	}
}

func (g generator) touchClass(class object, path string) {
	switch {
	case path == subnetTerms || path == groupTerms || path == reservationTerms || path == amiTerms:
		g.insert(class, path, object{"tags": object{"touched": "yes"}})
	case path == disks:
		g.insert(class, path, object{"deviceName": "/dev/xvdz"})
	case path == interfaces:
		g.insert(class, path, nic(9, 9, "interface"))
	case path == "spec.tags":
		put(class, path, "touched", "yes")
	case strings.HasSuffix(path, "Reserved") && g.oneIn(2):
		put(class, path, "pid", "7")
	case strings.HasSuffix(path, "evictionHard") && g.oneIn(2):
		put(class, path, "pid.available", "7")
	case strings.HasPrefix(path, kubelet):
		set(class, kubelet+".evictionMaxPodGracePeriod", 7)
	default:
		set(class, "spec.context", "touched")
	}
}

// seldom gives a field one time in three.
func (g generator) seldom(value any) any {
	if g.oneIn(3) {
		return value
	}
	return absent{}
}

func (g generator) flag() any { return g.seldom(g.oneIn(2)) }

// fields keeps some of an object's fields, and no fewer than least.
func (g generator) fields(least int, all object) object {
	kept := object{}
	for _, name := range g.some(least, len(all), sortedKeys(all)...) {
		kept[name] = all[name]
	}
	return kept
}

// terms returns selector terms by ID, by tags and of the other sorts.
func (g generator) terms(prefix string, others ...object) list {
	sorts := append([]object{{"id": prefix + "1"}, {"id": prefix + "2"}, {"tags": object{"a": "b"}}, {"tags": object{"a": "*", "c": "d"}}}, others...)
	items := list{}
	for range 1 + g.IntN(3) {
		items = append(items, pick(g, sorts...))
	}
	return items
}

// image sets the family and the terms, which must agree.
func (g generator) image(class object) {
	family := pick(g, "AL2", "AL2023", "AL2023", "Bottlerocket", "Windows2019", "Windows2022", since(9, "Windows2025", "AL2"))
	if g.oneIn(3) {
		set(class, amiTerms, g.terms("ami-", object{"name": "a-*", "owner": "self"}, object{"ssmParameter": "/a"}))
		set(class, "spec.amiFamily", pick(g, family, "Custom"))
		return
	}
	version := "latest"
	if !strings.HasPrefix(family, "Windows") {
		version = pick(g, "latest", "v1")
	}
	set(class, amiTerms, list{object{"alias": strings.ToLower(family) + "@" + version}})
	set(class, "spec.amiFamily", g.seldom(pick(g, family, family, "Custom")))
}

func (g generator) identity(class object) {
	names := g.some(2, 2, "spec.role", "spec.instanceProfile")
	set(class, names[0], pick(g, "a", "b"))
	set(class, names[1], absent{})
}

func (g generator) kubelet() any {
	reserved := func() object {
		return g.fields(0, object{"cpu": pick(g, "1", "1000m"), "memory": "1Gi", "ephemeral-storage": "1e9"})
	}
	settings := g.fields(0, object{
		"maxPods": pick(g, 0, 110), "podsPerCore": pick(g, 0, 2), "kubeReserved": reserved(), "systemReserved": reserved(),
		"evictionHard":              g.fields(0, object{"memory.available": pick(g, "5%", "500Mi"), "nodefs.inodesFree": "2.5%"}),
		"evictionMaxPodGracePeriod": pick(g, 0, 60), "imageGCHighThresholdPercent": pick(g, 85, 90), "imageGCLowThresholdPercent": pick(g, 0, 80),
		"clusterDNS": pick(g, list{}, list{"10.0.0.10"}, list{"10.0.0.10", "10.0.0.11"}), "cpuCFSQuota": g.oneIn(2),
	})
	if g.oneIn(3) {
		soft, periods := object{}, object{}
		for _, signal := range g.some(0, 2, "memory.available", "imagefs.available") {
			soft[signal], periods[signal] = pick(g, "10%", "1Gi"), pick(g, "30s", "1m30s")
		}
		settings["evictionSoft"], settings["evictionSoftGracePeriod"] = soft, periods
	}
	return g.sometimes(settings)
}

func (g generator) disks() any {
	items := list{}
	for i, device := range g.some(0, 2, "/dev/xvda", "/dev/xvdb") {
		ebs := g.fields(0, object{
			"volumeType": pick(g, "gp3", "gp2", "io1", "io2", "sc1", "st1", "standard"), "iops": pick(g, 0, 3000), "throughput": 125,
			"encrypted": g.oneIn(2), "kmsKeyID": pick(g, "", "key"), "deleteOnTermination": g.oneIn(2),
		})
		if ebs["volumeSize"] = pick(g, "1024Gi", "1Ti", "1000G", "1T", fmt.Sprint(1+g.IntN(59000), "Gi")); g.oneIn(4) {
			ebs["snapshotID"] = "snap-1"
			set(ebs, "volumeInitializationRate", g.seldom(100))
			set(ebs, "volumeSize", g.sometimes(ebs["volumeSize"]))
		}
		disk := object{"deviceName": device}
		set(disk, "ebs", pick[any](g, ebs, ebs, ebs, absent{}))
		set(disk, "rootVolume", g.seldom(i == 0 && g.oneIn(2)))
		items = append(items, disk)
	}
	return g.sometimes(items)
}

func nic(card, device int, sort string) object {
	return object{"networkCardIndex": card, "deviceIndex": device, "interfaceType": sort}
}

func (g generator) interfaces() list {
	items := list{nic(0, 0, "interface"), nic(0, 1, pick(g, "interface", "efa-only")), nic(1, 0, "efa-only")}
	return items[:g.IntN(len(items)+1)]
}
