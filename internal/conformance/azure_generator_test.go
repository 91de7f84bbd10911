package conformance

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

const subnetID = "/subscriptions/1/resourceGroups/net/providers/Microsoft.Network/virtualNetworks/main/subnets/nodes"

// aksParts are the fields that no rule ties to another part.
func aksParts(crd object) []part {
	return []part{
		{"metadata.labels", generator.labels},
		{"spec.tags", generator.labels},
		{"spec.osDiskSizeGB", func(g generator) any { return g.sometimes(pick(g, 30, 128, 2048)) }},
		{"spec.maxPods", func(g generator) any { return g.seldom(pick(g, 10, 250)) }},
		{"spec.vnetSubnetID", func(g generator) any { return g.seldom(pick(g, subnetID, strings.ToLower(subnetID))) }},
		{"spec.gpu", func(g generator) any { return g.seldom(g.fields(0, object{"mode": pick(g, "Driver", "None")})) }},
		{"spec.artifactStreaming", func(g generator) any { return g.seldom(g.fields(0, object{"enabled": g.oneIn(2)})) }},
		{kubelet, generator.aksKubelet},
		{linux, func(g generator) any {
			return g.sometimes(g.fields(0, object{
				"transparentHugePageEnabled": pick(g, "always", "never"), "transparentHugePageDefrag": pick(g, "defer", "defer+madvise"),
				"sysctls": g.sysctls(getObject(schemaAt(crd, sysctls), "properties")),
			}))
		}},
		{localDNS, func(g generator) any { return g.seldom(g.localDNS()) }},
	}
}

func (g generator) aksClass(parts []part) object {
	class := object{"apiVersion": azureGroup + "/v1beta1", "kind": "AKSNodeClass", "metadata": object{"name": "general"}, "spec": object{}}
	for _, p := range parts {
		set(class, p.path, p.value(g))
	}
	g.aksImage(class)
	if g.oneIn(6) {
		set(class, linux+".swapFileSize", pick(g, "1Gi", "1024Mi"))
		set(class, kubelet+".failSwapOn", false)
	}
	return class
}

func (g generator) reviseAKSClass(class object, parts []part) {
	if p := pick(g, parts...); g.oneIn(8) {
		g.aksImage(class)
	} else {
		set(class, p.path, p.value(g))
	}
}

// aksImage sets the fields that the rules on FIPS read, to values that go together.
func (g generator) aksImage(class object) {
	set(class, "spec.imageFamily", g.sometimes(pick(g, "Ubuntu", "Ubuntu2204", "Ubuntu2404", "AzureLinux")))
	set(class, "spec.security", g.sometimes(g.fields(0, object{
		"encryptionAtHost": g.oneIn(2), "trustedLaunch": g.fields(0, object{"vtpm": g.oneIn(2), "secureBoot": g.oneIn(2)}),
	})))
	trusted := get(class, "spec.security.trustedLaunch.vtpm") == true || get(class, "spec.security.trustedLaunch.secureBoot") == true
	if family := get(class, "spec.imageFamily"); family == "Ubuntu2404" || family == "Ubuntu2204" && !trusted || family == "AzureLinux" && trusted {
		set(class, "spec.fipsMode", g.seldom("Disabled"))
	} else {
		set(class, "spec.fipsMode", g.sometimes(pick(g, "FIPS", "Disabled")))
	}
}

func (g generator) aksKubelet() any {
	allowed := list{}
	for range g.IntN(4) {
		allowed = append(allowed, pick(g, "net.*", "kernel.sem"))
	}
	return g.sometimes(g.fields(0, object{
		"cpuManagerPolicy": pick(g, "none", "static"), "topologyManagerPolicy": pick(g, "none", "restricted"), "cpuCFSQuota": g.oneIn(2),
		"cpuCFSQuotaPeriod": pick(g, "100ms", "0.1s", "0s", "1s"), "imageGCHighThresholdPercent": 80 + g.IntN(2), "imageGCLowThresholdPercent": pick(g, 0, 79),
		"allowedUnsafeSysctls": allowed, "containerLogMaxSize": pick(g, "50Mi", "51200Ki"), "containerLogMaxFiles": pick(g, 2, 5),
		"podPidsLimit": pick(g, -1, 0, 100), "failSwapOn": g.oneIn(2),
	}))
}

// sysctls stays near the least of each range, where they are in order.
func (g generator) sysctls(schemas object) object {
	values := object{}
	for _, name := range g.some(0, 4, sortedKeys(schemas)...) {
		switch least, _ := get(schemas[name], "minimum").(int64); get(schemas[name], "type") {
		case "integer":
			values[name] = least + int64(g.IntN(2))
		case "boolean":
			values[name] = g.oneIn(2)
		default:
			values[name] = pick(g, "1024 65535", "32768 60999")
		}
	}
	return values
}

func dnsOverride(zone string) object {
	destination := "VnetDNS"
	if strings.HasSuffix(zone, "cluster.local") {
		destination = "ClusterCoreDNS"
	}
	return object{
		"zone": zone, "forwardDestination": destination, "queryLogging": "Error", "protocol": "PreferUDP", "forwardPolicy": "Random",
		"maxConcurrent": 0, "cacheDuration": "1h", "serveStale": "Immediate", "serveStaleDuration": "0s",
	}
}

func (g generator) localDNS() object {
	overrides := func() (items list) {
		zones := append(g.some(0, 2, "example.com", "svc.cluster.local"), ".", "cluster.local")
		for _, zone := range g.some(len(zones), len(zones), zones...) {
			item := dnsOverride(zone)
			maps.Copy(item, pick(g, nil, object{"cacheDuration": "60m"}, object{"protocol": "ForceTCP"}, object{"serveStale": "Verify"}))
			items = append(items, item)
		}
		return items
	}
	return object{"mode": pick(g, "Preferred", "Required", "Disabled"), "vnetDNSOverrides": overrides(), "kubeDNSOverrides": overrides()}
}

func (g generator) touchAKSClass(class object, path string) {
	switch items := getList(class, path); {
	case len(items) > 0 && strings.HasPrefix(path, localDNS) && g.oneIn(3):
		slices.Reverse(items)
		put(class, "metadata.labels", "touched", "yes") // or the update would change nothing
	case len(items) > 0 && strings.HasPrefix(path, localDNS) && g.oneIn(2):
		for _, item := range items {
			if fields, ok := item.(object); ok {
				fields["queryLogging"] = "Log"
			}
		}
	case path == vnetDNS || path == kubeDNS:
		g.insert(class, path, dnsOverride("touched"))
	case strings.HasPrefix(path, localDNS):
		set(class, localDNS+".mode", "Preferred")
	case path == "spec.tags":
		put(class, path, "touched", "yes")
	case strings.HasPrefix(path, sysctls):
		set(class, sysctls+".vmSwappiness", 7)
	case strings.HasPrefix(path, kubelet):
		set(class, kubelet+".podPidsLimit", 7)
	default:
		set(class, "spec.maxPods", 77)
	}
}

// schemaEdges returns the values at the bounds of a field's type, range and enum.
func schemaEdges(schema object) list {
	values := list{nil, absent{}}
	switch schema["type"] {
	case "integer":
		bounds := []int64{math.MaxInt32}
		for _, keyword := range []string{"minimum", "maximum"} {
			if bound, ok := schema[keyword].(int64); ok {
				bounds = append(bounds, bound)
			}
		}
		return append(values, around(bounds...)...)
	case "string":
		for _, value := range getList(schema, "enum") {
			values = append(values, value, strings.ToLower(value.(string)))
		}
		return append(values, "", "other", 1)
	}
	return append(values, true, false, "true", object{}, list{}, object{"other": 1})
}

// aksEdges takes each field's own edges from the CRD, and adds those of the patterns and the CEL rules.
func aksEdges(crd object) []edge {
	all := slices.Concat(metadataEdges(), setting("status", object{"kubernetesVersion": "1.35.2"}), fipsEdges(), aksTextEdges(), sysctlEdges())
	var dns []edge
	walkSchema("spec", schemaAt(crd, "spec"), func(path string, schema object) {
		switch items, name, inItem := strings.Cut(path, ".*."); {
		case strings.HasSuffix(path, "*"):
		case inItem:
			dns = append(dns, varying(items, dnsOverride("edge"), name, schemaEdges(schema)...)...)
		case strings.HasPrefix(path, localDNS):
			dns = append(dns, setting(path, schemaEdges(schema)...)...)
		default:
			all = append(all, setting(path, schemaEdges(schema)...)...)
		}
	})
	for _, e := range slices.Concat(dns, overrideEdges(vnetDNS), overrideEdges(kubeDNS)) {
		all = append(all, edge{e.path, func(g generator, class object) {
			if getObject(class, localDNS) == nil {
				set(class, localDNS, g.localDNS())
			}
			e.apply(g, class)
		}})
	}
	return all
}

func fipsEdges() (edges []edge) {
	for _, family := range (list{"Ubuntu", "Ubuntu2204", "Ubuntu2404", "AzureLinux", absent{}}) {
		launches := list{absent{}, object{}, object{"vtpm": true}, object{"secureBoot": true}, object{"vtpm": false, "secureBoot": false}}
		edges = append(edges, each("spec.fipsMode", launches, func(_ generator, class object, launch any) {
			set(class, "spec.fipsMode", "FIPS")
			set(class, "spec.imageFamily", family)
			set(class, "spec.security.trustedLaunch", launch)
		})...)
	}
	return edges
}

func aksTextEdges() []edge {
	sizes := list{"1K", "1Ki", "0E", "007Pi", "1k", "1", "Mi", "1.5Gi", "1MB", "1i", "-1M", "1M\n", "٣M"}
	subnets := list{strings.ToUpper(subnetID), subnetID + "/", subnetID + "\n", subnetID[1:], "/" + subnetID, strings.TrimSuffix(subnetID, "nodes"), strings.ReplaceAll(subnetID, "s", "ſ")}
	for _, group := range []string{"", "a.", ".a", "(a)_-", "a b", "é", "\u212a", letters(90), letters(91)} {
		subnets = append(subnets, strings.Replace(subnetID, "/net/", "/"+group+"/", 1))
	}
	swap := func(sizes list, failSwapOn any) []edge {
		return each(linux, sizes, func(_ generator, class object, size any) {
			set(class, linux+".swapFileSize", size)
			set(class, kubelet+".failSwapOn", failSwapOn)
		})
	}
	return slices.Concat(
		setting("spec.vnetSubnetID", subnets...),
		putting("spec.tags", list{"", "a/b", "<", ">", "%", "&", "?", `\`, letters(512), letters(513), strings.Repeat("é", 512)}, list{"a"}),
		putting("spec.tags", list{"a"}, list{"", "<", letters(256), letters(257), strings.Repeat("é", 256), 1, nil}),
		setting(kubelet+".containerLogMaxSize", sizes...),
		setting(kubelet+".allowedUnsafeSysctls", list{""}, list{"a", "a"}, list{1}, list{nil}),
		setting(kubelet+".podPidsLimit", math.MaxInt64, math.MinInt64, 1e19),
		setting(quotaPeriod, durationEdges...),
		each(kubelet, []int{79, 80, 81}, func(_ generator, class object, high int) {
			set(class, kubelet+".imageGCHighThresholdPercent", high)
			set(class, kubelet+".imageGCLowThresholdPercent", 80)
		}),
		setting(kubelet, object{"imageGCHighThresholdPercent": -1}, object{"imageGCLowThresholdPercent": 101}),
		swap(sizes, false), swap(sizes[:1], true), swap(sizes[:1], absent{}),
	)
}

func sysctlEdges() []edge {
	edges := setting(sysctls+".netIPv4IPLocalPortRange",
		"1023 40000", "1024 32767", "1024 32768", "60999 65535", "61000 65535", "1024 65536", "40000 40000", "40001 40000", "01024 040000",
		"1024", "1024  40000", "1024\t40000", "1024 99999999999999999999", "1024 40000\n", "-1024 40000", "+1024 40000", "1024 40000 1")
	for _, pair := range [][2]string{
		{"netCoreRmemDefault", "netCoreRmemMax"}, {"netCoreWmemDefault", "netCoreWmemMax"},
		{"netIPv4NeighDefaultGcThresh1", "netIPv4NeighDefaultGcThresh2"}, {"netIPv4NeighDefaultGcThresh2", "netIPv4NeighDefaultGcThresh3"},
	} {
		for _, limit := range []int{2000, 300000} {
			edges = append(edges, setting(sysctls, object{pair[0]: limit, pair[1]: limit}, object{pair[0]: limit + 1, pair[1]: limit})...)
		}
	}
	return edges
}

func overrideEdges(path string) []edge {
	zones := list{
		".", "..", "a.", ".a", "A_b-9", "a-", "_a", "a..b", "a b", "a\n", "cluster.local", "cluster.local.", "mycluster.local", letters(63), letters(64),
		strings.Repeat("a.", 127), strings.Repeat("a.", 127) + "a",
	}
	toCoreDNS, overTCP := dnsOverride("a.cluster.local"), dnsOverride("edge")
	overTCP["protocol"] = "ForceTCP"
	rootToCoreDNS := dnsOverride(".")
	rootToCoreDNS["forwardDestination"] = "ClusterCoreDNS"
	many := func(n int) list {
		items := list{dnsOverride("."), dnsOverride("cluster.local")}
		for len(items) < n {
			items = append(items, dnsOverride(fmt.Sprint("zone", len(items))))
		}
		return items
	}
	return slices.Concat(
		varying(path, dnsOverride("edge"), "zone", zones...), varying(path, toCoreDNS, "zone", zones...),
		varying(path, toCoreDNS, "forwardDestination", "VnetDNS", absent{}),
		varying(path, overTCP, "serveStale", "Verify", "Disable", absent{}),
		varying(path, dnsOverride("edge"), "cacheDuration", durationEdges...),
		varying(path, dnsOverride("edge"), "serveStaleDuration", "1h30m", "1.5h", "Never", "2562048h"),
		setting(path, many(2)[:1], many(2)[1:], many(100), many(101), list{rootToCoreDNS, dnsOverride("cluster.local")}),
	)
}
