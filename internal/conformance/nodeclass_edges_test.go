package conformance

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

var classEdges = slices.Concat(
	metadataEdges(), classSpecEdges(), imageEdges(), diskEdges(), interfaceEdges(), kubeletEdges(),
	termEdges(amiTerms, "ami-", object{"name": "a", "owner": "self", "ssmParameter": "/a", "alias": "al2023@latest"}),
	termEdges(subnetTerms, "subnet-", object{}),
	termEdges(groupTerms, "sg-", object{"name": "a"}),
	termEdges(reservationTerms, "cr-", object{"ownerID": "111122223333", "instanceMatchCriteria": "open"}),
)

// around returns the numbers on both sides of each bound, and values that are no whole number.
func around(bounds ...int64) list {
	values := list{1.5, "1", true, nil}
	for _, bound := range bounds {
		values = append(values, bound-1, bound, bound+1)
	}
	return values
}

func classSpecEdges() []edge {
	onOrOff := list{"enabled", "disabled", "Enabled", "", true, nil}
	all := slices.Concat(
		setting("apiVersion", "karpenter.k8s.aws/v1beta1"),
		setting("status", object{"instanceProfile": "a", "capacityReservations": list{object{"id": "other"}}}),
		setting("spec.role", "a", "arn:aws:iam::1:role/a", "", 1, nil, absent{}),
		setting("spec.instanceProfile", "a", "", nil, absent{}),
		each("spec.role", []string{"role", "instanceProfile"}, func(_ generator, class object, name string) {
			set(class, "spec.role", absent{})
			set(class, "spec.instanceProfile", absent{})
			set(class, "spec."+name, "")
		}),
		putting("spec.tags", list{
			"", "a b", "eks:eks-cluster-name", "eks:other", "kubernetes.io/cluster", "kubernetes.io/cluster/a", "kubernetes.io/clusters", "kubernetes.io/other",
			"karpenter.sh/nodepool", "karpenter.sh/nodeclaim", "karpenter.sh/discovery", "karpenter.k8s.aws/ec2nodeclass", "karpenter.sh/NodePool",
		}, list{"a"}),
		putting("spec.tags", list{"a"}, list{"", 1, true, nil}),
		setting("spec.userData", "", 1, object{}, nil),
		setting("spec.context", "", 1),
		setting("spec.instanceStorePolicy", "RAID0", "raid0", "RAID1", ""),
		setting("spec.detailedMonitoring", true, "true", 1),
		setting("spec.associatePublicIPAddress", false, "no"),
		setting("spec.ipPrefixCount", around(0, math.MaxInt32)...),
		setting("spec.metadataOptions.httpEndpoint", onOrOff...),
		setting("spec.metadataOptions.httpProtocolIPv6", onOrOff...),
		setting("spec.metadataOptions.httpTokens", "required", "optional", "enabled", "", nil),
		setting("spec.metadataOptions.httpPutResponseHopLimit", around(1, 64)...),
		setting("spec.cpuOptions.nestedVirtualization", onOrOff...),
		setting("spec.enclaveOptions.enabled", true, false, "true", nil),
		setting("spec.connectionTracking.tcpEstablishedTimeout", around(60, 432000)...),
		setting("spec.connectionTracking.udpStreamTimeout", around(60, 180)...),
		setting("spec.connectionTracking.udpTimeout", around(30, 60)...),
		setting("spec.placementGroupSelector", object{"name": "a"}, object{"name": ""}, object{"name": "a", "id": "pg-1"}),
		each("spec.placementGroupSelector", idEdges("pg-"), func(_ generator, class object, id any) {
			set(class, "spec.placementGroupSelector", object{"id": id})
		}),
		setting("spec.Role", "a"),
	)
	for _, name := range []string{"", ".tags", ".kubelet", ".metadataOptions", ".cpuOptions", ".enclaveOptions", ".connectionTracking", ".placementGroupSelector"} {
		all = append(all, setting("spec"+name, object{}, list{}, "a", nil, absent{})...)
	}
	for _, path := range []string{amiTerms, subnetTerms, groupTerms, reservationTerms, disks, interfaces} {
		all = append(all, setting(path, list{}, list{object{}}, list{nil}, list{"a"}, list{object{"other": 1}}, object{}, nil, absent{})...)
	}
	return all
}

func idEdges(prefix string) list {
	return list{prefix + "0a", prefix, prefix + "A", prefix + "aA", "x" + prefix + "1", prefix + "1\n", prefix + "1, " + prefix + "2", "i-1", "", 1}
}

// termEdges tries each term alone and beside a good one, since some rules hold only for all terms at once.
func termEdges(path, prefix string, others object) []edge {
	fields := object{"id": prefix + "1", "tags": object{"a": "b"}}
	maps.Copy(fields, others)
	terms := []object{{}}
	for _, name := range sortedKeys(fields) { // every set of the fields
		for _, term := range terms {
			terms = append(terms, maps.Clone(term))
			terms[len(terms)-1][name] = fields[name]
		}
	}
	for _, name := range sortedKeys(others) {
		terms = append(terms, object{name: ""}, object{name: "", "id": prefix + "1"})
		for _, value := range (list{"targeted", "Open", "11112222333", "1111222233334", "111122223333\n", 111122223333}) {
			terms = append(terms, object{name: value, "tags": object{"a": "b"}})
		}
	}
	for _, id := range idEdges(prefix) {
		terms = append(terms, object{"id": id})
	}
	for _, tags := range (list{object{}, object{"": "a"}, object{"a": ""}, object{"a": 1}, object{"a": nil}, manyLabels(20), manyLabels(21)}) {
		terms = append(terms, object{"tags": tags}, object{"tags": tags, "id": prefix + "1"})
	}
	good := object{"id": prefix + "2"}
	lists := []list{times(30, good), times(31, good)}
	for _, term := range terms {
		lists = append(lists, list{term}, list{good, term})
	}
	return each(path, lists, func(_ generator, class object, terms list) {
		if set(class, path, terms); path == amiTerms {
			set(class, "spec.amiFamily", "Custom")
		}
	})
}

func imageEdges() []edge {
	aliases := list{
		"al2", "al2@", "@latest", "AL2@latest", "al2@a@b", "al2@@", "ubuntu@latest", "al-2@latest", "al2@a\n", "al2@\n", "al2@a\rb", " al2@a", "al2@ ",
		"al2@" + letters(26), "al2@" + letters(27), "al2@é" + letters(25), "windows2019", "windows2019@v1", "windows2022@v1", "windows2025@v1",
		"windows2022@latest@a", "windows2022@", "windows2016@latest",
	}
	all := each(amiTerms, aliases, func(_ generator, class object, alias any) {
		set(class, amiTerms, list{object{"alias": alias}})
		set(class, "spec.amiFamily", absent{})
	})
	families := list{"AL2", "AL2023", "Bottlerocket", "Custom", "Windows2019", "Windows2022", "Windows2025", "Ubuntu", "al2", "", absent{}}
	terms := []object{{"id": "ami-1"}}
	for _, name := range []string{"al2", "al2023", "bottlerocket", "windows2019", "windows2022", "windows2025"} {
		terms = append(terms, object{"alias": name + "@latest"})
	}
	for _, term := range terms {
		all = append(all, each("spec.amiFamily", families, func(_ generator, class object, family any) {
			set(class, amiTerms, list{term})
			set(class, "spec.amiFamily", family)
		})...)
	}
	return all
}

func diskEdges() []edge {
	sizes := list{
		"0Gi", "1Gi", "01Gi", "59000Gi", "59001Gi", "0G", "1G", "64000G", "64001G", "Gi", "G", "Ti", "T", "1.5Gi", "1024Mi", "1Pi", "20", "20GB",
		"20gi", " 20Gi", "20Gi\n", "+20Gi", "99999999999999999999Gi", "", 20, nil, absent{},
	}
	for _, n := range []int{0, 1, 9, 10, 17, 18, 19, 20, 49, 57, 58, 59, 60, 64, 65} {
		sizes = append(sizes, fmt.Sprint(n, "Ti"), fmt.Sprint(n, "T"))
	}
	volumes := func(volume object, name string, values ...any) []edge {
		return each(disks, values, func(g generator, class object, value any) {
			volume := maps.Clone(volume)
			set(volume, name, value)
			g.insert(class, disks, object{"deviceName": "/dev/xvdc", "ebs": volume})
		})
	}
	sized, restored, root := object{"volumeSize": "20Gi"}, object{"snapshotID": "snap-1", "volumeInitializationRate": 100}, object{"rootVolume": true}
	return slices.Concat(
		setting(disks, times(50, object{}), times(51, object{}), times(1, root), times(2, root), list{root, object{"rootVolume": false}}),
		varying(disks, object{}, "deviceName", "", 1),
		varying(disks, object{}, "rootVolume", "true"),
		volumes(sized, "volumeSize", sizes...),
		volumes(sized, "volumeType", "gp3", "GP3", "gp4", ""),
		volumes(sized, "iops", append(around(0, math.MaxInt32), 1e19)...),
		volumes(sized, "throughput", append(around(0), 1e19)...),
		volumes(sized, "kmsKeyId", "a"),
		volumes(sized, "volumeInitializationRate", 100),
		volumes(object{}, "snapshotID", "snap-1", "", 1),
		volumes(restored, "snapshotID", ""),
		volumes(restored, "volumeInitializationRate", around(100, 300)...),
	)
}

func interfaceEdges() []edge {
	primary := nic(0, 0, "interface")
	many := func(n int) list {
		items := list{}
		for device := range n {
			items = append(items, nic(0, device, "interface"))
		}
		return items
	}
	beside := func(name string, values ...any) []edge {
		return each(interfaces, values, func(_ generator, class object, value any) {
			other := nic(1, 1, "efa-only")
			set(other, name, value)
			set(class, interfaces, list{primary, other})
		})
	}
	return slices.Concat(
		setting(interfaces, list{primary}, times(2, primary), list{nic(0, 0, "efa-only")}, list{nic(0, 1, "interface")}, list{nic(1, 0, "interface")},
			list{primary, nic(0, 1, "efa-only"), nic(0, 2, "efa-only")}, list{primary, nic(0, 1, "efa-only"), nic(1, 1, "efa-only")},
			list{primary, nic(1, 1, "efa-only"), nic(1, 1, "interface")}, many(150), many(151)),
		beside("networkCardIndex", append(around(0, math.MaxInt32), absent{})...),
		beside("deviceIndex", append(around(0, math.MaxInt32), absent{})...),
		beside("interfaceType", "interface", "efa", "", absent{}),
	)
}

func kubeletEdges() []edge {
	const signal = "memory.available"
	signals := list{signal, "nodefs.available", "nodefs.inodesFree", "imagefs.available", "imagefs.inodesFree", "pid.available", "memory", "containerfs.available", ""}
	thresholds := append(list{"0%", "99.99%", "100%", "100.00%", "100.01%", "101%", "5.123%", "005%", "5.%", ".5%", "-1%", "+1%", "1e1%", "%", "5 %", "NaN%"}, quantityEdges...)
	type eviction struct{ signal, threshold, period any }
	var evictions []eviction
	for _, other := range signals {
		evictions = append(evictions, eviction{other, "5%", "1m"})
	}
	for _, threshold := range thresholds {
		evictions = append(evictions, eviction{signal, threshold, "1m"})
	}
	for _, period := range durationEdges[:len(durationEdges)-1] {
		evictions = append(evictions, eviction{signal, "5%", period})
	}
	all := slices.Concat(
		setting(kubelet+".maxPods", append(around(0, math.MaxInt32), "vcpus * 8")...),
		setting(kubelet+".podsPerCore", around(0, math.MaxInt32)...),
		setting(kubelet+".evictionMaxPodGracePeriod", around(0, math.MaxInt32)...),
		setting(kubelet+".clusterDNS", list{"any text", ""}, "10.0.0.10", list{1}),
		setting(kubelet+".cpuCFSQuota", "true"),
		setting(kubelet+".serializeImagePulls", false),
		setting(kubelet+".maxpods", 1),
		putting(kubelet+".evictionHard", signals, list{"5%"}),
		putting(kubelet+".evictionHard", list{signal}, thresholds),
		each(kubelet, evictions, func(_ generator, class object, e eviction) {
			put(class, kubelet+".evictionSoft", e.signal.(string), e.threshold)
			put(class, gracePeriods, e.signal.(string), e.period)
		}),
		setting(kubelet, object{"imageGCHighThresholdPercent": 80, "imageGCLowThresholdPercent": 80}, object{"imageGCHighThresholdPercent": 81, "imageGCLowThresholdPercent": 80}),
	)
	for _, name := range []string{"imageGCHighThresholdPercent", "imageGCLowThresholdPercent"} {
		all = append(all, each(kubelet, around(0, 100), func(_ generator, class object, percent any) { set(class, kubelet, object{name: percent}) })...)
	}
	for _, pair := range [][2]string{{"evictionSoft", "evictionSoftGracePeriod"}, {"evictionSoftGracePeriod", "evictionSoft"}} {
		lone := object{signal: "0"} // a quantity and a duration
		all = append(all, setting(kubelet, object{pair[0]: lone}, object{pair[0]: lone, pair[1]: object{}}, object{pair[0]: object{}})...)
	}
	for _, path := range []string{kubelet + ".kubeReserved", kubelet + ".systemReserved"} {
		all = append(all, putting(path, list{"cpu", "memory", "ephemeral-storage", "pid", "gpu", "CPU", ""}, list{"1"})...)
		all = append(all, putting(path, list{"memory"}, append(list{"vcpus * 10", "-vcpus"}, quantityEdges...))...)
	}
	return all
}
