package conformance

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// An edge puts into a pool a value that lies just inside a rule or just outside it. Which, the real system says.
type edge struct {
	// path is the field that apply changes.
	path  string
	apply func(g generator, pool object)
}

func each[T any](path string, values []T, apply func(g generator, pool object, value T)) []edge {
	edges := make([]edge, len(values))
	for i, value := range values {
		edges[i] = edge{path, func(g generator, pool object) { apply(g, pool, value) }}
	}
	return edges
}

// setting gives a field each of the values.
func setting(path string, values ...any) []edge {
	return each(path, values, func(_ generator, pool object, value any) {
		allowDisruption(pool, path)
		set(pool, path, value)
	})
}

// adding inserts each of the items somewhere in a list.
func adding(path string, items ...any) []edge {
	return each(path, items, func(g generator, pool object, item any) { g.insert(pool, path, item) })
}

// varying adds the item with each of the values in one of its fields.
func varying(path string, item object, name string, values ...any) []edge {
	return each(path, values, func(g generator, pool object, value any) {
		item := maps.Clone(item)
		set(item, name, value)
		g.insert(pool, path, item)
	})
}

// putting adds an entry to a map, for each of the keys with each of the values.
func putting(path string, keys, values list) []edge {
	var edges []edge
	for _, key := range keys {
		edges = append(edges, each(path, values, func(_ generator, pool object, value any) {
			put(pool, path, key.(string), value)
		})...)
	}
	return edges
}

// static makes the pool a static one, with each of the values in a field.
func static(path string, values ...any) []edge {
	return each(path, values, func(_ generator, pool object, value any) {
		set(pool, "spec.weight", absent{})
		set(pool, limits, absent{})
		set(pool, "spec.replicas", 3)
		set(pool, path, value)
	})
}

func (g generator) insert(pool object, path string, item any) {
	allowDisruption(pool, path)
	items := getList(pool, path)
	set(pool, path, slices.Insert(items, g.IntN(len(items)+1), item))
}

func put(pool object, path, key string, value any) {
	entries := object{}
	maps.Copy(entries, getObject(pool, path))
	entries[key] = value
	set(pool, path, entries)
}

// allowDisruption keeps the want of consolidateAfter from hiding the edge that is about to go beside it.
func allowDisruption(pool object, path string) {
	if strings.HasPrefix(path, "spec.disruption.") && get(pool, "spec.disruption") == nil {
		set(pool, consolidateAfter, "1m")
	}
}

func letters(n int) string { return strings.Repeat("a", n) }

func times(n int, item any) list { return slices.Repeat(list{item}, n) }

func manyLabels(n int) object {
	labels := object{}
	for i := range n {
		labels[fmt.Sprint("k", i)] = "v"
	}
	return labels
}

var (
	nameEdges = list{
		"a", "A.b_c-9", "example.com/a", "-a", "a-", "a_", "a b", "é", "a\n", "/a", "a/", "a/b/c", "Example.com/a", "a..b/c",
		"a-.b/c", "a_b/c", letters(63), letters(64), "a/" + letters(63), "a/" + letters(64), letters(253) + "/a",
		letters(254) + "/a", letters(252) + "/" + letters(63), letters(253) + "/" + letters(63),
	}
	labelKeyEdges = append(list{
		"", "karpenter.sh/nodepool", "karpenter.sh/other", "a.karpenter.sh/b", "notkarpenter.sh/b", "karpenter.sh", "akarpenter.sh",
		"karpenter.sh.io/a", "a/karpenter.sh", "/karpenter.sh", capacityType, "kubernetes.io/hostname", "kubernetes.io/other",
		"a.kubernetes.io/hostname", "karpenter.k8s.aws/other", "kubernetes.io", "notk8s.io/a", "kops.k8s.io/a", "node.kubernetes.io/a",
		"a.node-restriction.kubernetes.io/a", "node-role.kubernetes.io/a", "topology.kubernetes.io/zone", "topology.kubernetes.io/a", "beta.kubernetes.io/os",
	}, nameEdges...)
	labelValueEdges = list{"", "a", "A.b_c-9", "-a", "a.", "a b", "a/b", "é", "a\n", letters(63), letters(64), true, 1}
	durationEdges   = list{
		"0s", "0m", "00h", "1h30m", "30m1h", "1h1h", "1h0s", "1m0s", "1h1m0s", "1h1m00s", "1h1s", "90s", "Never", "never", "1hNever",
		"", "0", "30", "h", "1d", "1.5h", "500ms", "-1h", "+1h", " 1h", "1h\n", "1H", "2562047h", "2562048h", "2562047h47m",
		"2562047h48m", "2562047h47m16s", "2562047h47m17s", "99999999999999999999m", 30, nil, absent{},
	}
	quantityEdges = list{
		0, -1, 1.5, 1e3, math.MaxInt64, 1e19, "0", "-1", "+1", "1.", ".5", ".", "", "-", "1n", "1u", "1m", "1k", "1K", "1Ki", "1ki", "1Ei",
		"1E", "1e", "1e3", "1E-3", "1e+3", "1e1.5", "1e3.", "1e.5", "1e3Ki", "1GB", "1 Gi", " 1", "1\n", "Gi", "1.2.3", "0x10",
		"99999999999999999999999Ei", true, nil, list{},
	}
	scheduleEdges = list{
		"@daily", "@Daily", "@dailyx", "@daily ", " @daily", "@reboot", "@every 1h", "@every 1h 2 3 4", "@every    1h", "", " ", "         ",
		"* * * *", "* * * * * *", " 0  0\t* * * ", "0\n0 * * *", "0 0 * * *\n", "0 0 * * *\n\n", "0\u00a00 * * *", "0\v0 * * *", "59 23 31 12 6",
		"60 * * * *", "* 24 * * *", "* * 0 * *", "* * 32 * *", "* * * 0 *", "* * * 13 *", "* * * * 7", "* * * * 1-7", "* * * * sat-sun",
		"* * * * sunday", "* * * mon *", "* 22-6 * * *", "*/0 * * * *", "*/99 * * * *", "*/-1 * * * *", "*/+2 * * * *", "1/2/3 * * * *",
		"1-2-3 * * * *", "*-5 * * * *", "*-x * * * *", "?/2 * * * *", "+5 * * * *", "-0 * * * *", "007 * * * *", "1,,2 * * * *", ", * * * *",
		"1, * * * *", "1- * * * *", "0 0 L * *", "0 0 * * 1#2", "0 0 31 2 *", "TZ=UTC", "TZ=UTC 0 0 * * *", "CRON_TZ=UTC 0 0 * * *", 5, nil, absent{},
	}
	numberEdges = list{"0", "007", "-0", "-1", "+1", "1.5", "1e3", "0x1", "1_0", "", " 1", "a", "9223372036854775807", "9223372036854775808"}
)

var poolEdges = slices.Concat(metadataEdges(), specEdges(), budgetEdges(), requirementEdges(), taintEdges(taints), taintEdges(startupTaints))

func metadataEdges() []edge {
	owner := object{"apiVersion": "v1", "kind": "ConfigMap", "name": "a", "uid": "1", "controller": true}
	return slices.Concat(
		// Neither is left out: the server needs them, but a client fills them in for a Go value, as Default does.
		setting("apiVersion", "karpenter.sh/v1beta1", "v1"),
		setting("kind", "NodeClaim", "nodepool"),
		setting("metadata", object{}, object{"generateName": "a-"}, object{"generateName": "A-"}, object{"generateName": "a."},
			object{"generateName": letters(253)}, object{"generateName": letters(254)}, absent{}),
		setting("metadata.name", "a.b-c", "a_b", "A", "-a", "a.", "a/b", letters(253), letters(254), "", 1),
		setting("metadata.generateName", "a-", "A-"),
		setting("metadata.namespace", "default", "Not A Name"),
		setting("metadata.generation", -1, 7),
		setting("metadata.nmae", "a"),
		putting("metadata.labels", append(list{"", "karpenter.sh/nodepool"}, nameEdges...), list{"a"}),
		putting("metadata.labels", list{"a"}, labelValueEdges),
		putting("metadata.annotations", nameEdges, list{"any text"}),
		setting("metadata.annotations", object{"a": letters(256<<10 - 1)}, object{"a": letters(256 << 10)}),
		setting("metadata.finalizers", list{"karpenter.sh/termination"}, list{"plain"}, list{"a b"}, list{"orphan", "foregroundDeletion"}),
		setting("metadata.ownerReferences", list{owner}, times(2, owner), list{object{"name": "a"}}),
		// The server drops the status of a request, whatever it holds.
		setting("status", object{}, object{"nodes": -1, "resources": object{"cpu": "8"}}, object{"other": 1},
			object{"conditions": times(2, object{"type": "Ready", "status": "Maybe"})}),
	)
}

func specEdges() []edge {
	all := slices.Concat(
		setting("spec.weight", 0, 1, 100, 101, -1, 2.5, "1", 1<<31, nil),
		setting("spec.replicas", 0, 1, nil, absent{}),
		static("spec.replicas", -1, 0, math.MaxInt32, math.MaxInt32+1, 1.5, "1"),
		static("spec.weight", 1),
		static(limits, object{}, object{"nodes": 1}, object{"cpu": 1}, object{"nodes": 1, "cpu": 1}, object{"Nodes": 1}),
		putting(limits, list{"memory"}, quantityEdges),
		putting(limits, list{"", "a b", "nvidia.com/gpu"}, list{1}),
		setting(consolidationPolicy, "WhenEmpty", "WhenEmptyOrUnderutilized", "Balanced", "WhenUnderutilized", "whenempty", "", nil),
		setting(consolidateAfter, durationEdges...),
		setting(expireAfter, durationEdges...),
		setting(gracePeriod, durationEdges...),
		setting("spec.template.spec.kubelet", object{}),
		setting("spec.template.metadata.name", "a"),
		setting("spec.Weight", 1),
		putting(templateLabels, labelKeyEdges, list{"spot"}),
		putting(templateLabels, list{"a"}, append(list{nil}, labelValueEdges...)),
		setting(templateLabels, manyLabels(100), manyLabels(101)),
		putting(templateAnnotations, list{"", "a b", "karpenter.sh/do-not-disrupt"}, list{"any text", true}),
		setting(nodeClassRef+".group", "eks.amazonaws.com", "karpenter.k8s.aws/v1", "Any Text", "", absent{}),
		setting(nodeClassRef+".kind", "NodeClass", "a/b", "", absent{}),
		setting(nodeClassRef+".name", "Any Text", "", absent{}),
	)
	for _, path := range []string{"spec", "spec.template", "spec.template.metadata", "spec.template.spec", nodeClassRef, "spec.disruption", limits} {
		all = append(all, setting(path, object{}, list{}, "a", nil, absent{})...)
	}
	for _, path := range []string{requirements, taints, startupTaints, budgets} {
		all = append(all, setting(path, list{}, list{object{}}, list{nil}, list{"a"}, object{}, nil, absent{})...)
	}
	return all
}

func budgetEdges() []edge {
	plain, scheduled := object{"nodes": "1"}, object{"nodes": "1", "schedule": "@daily", "duration": "1h"}
	return slices.Concat(
		setting(budgets, times(50, plain), times(51, plain)),
		varying(budgets, plain, "nodes", "0", "007", "0%", "05%", "99%", "100%", "101%", "005%", "%", "-1", "+1", "1.5%", "1 %", "1\n", "",
			"2147483647", "2147483648", "9223372036854775807", "9223372036854775808", 10, nil, absent{}),
		varying(budgets, plain, "reasons", reasons, list{}, list{"empty"}, list{"Expired"}, list{"Unhealthy"}, list{""}, list{nil}, times(2, "Empty"),
			times(50, "Empty"), times(51, "Empty"), "Empty"),
		varying(budgets, plain, "schedule", "@daily", ""),
		varying(budgets, plain, "duration", "1h", ""),
		varying(budgets, scheduled, "schedule", scheduleEdges...),
		varying(budgets, scheduled, "duration", durationEdges...),
	)
}

func requirementEdges() []edge {
	exists, in := requirement("a", "Exists"), requirement("a", "In", "x", "y")
	all := slices.Concat(
		setting(requirements, times(100, exists), times(101, exists)),
		varying(requirements, exists, "key", append(list{absent{}}, labelKeyEdges...)...),
		varying(requirements, in, "operator", "in", "Equals", "", absent{}),
		varying(requirements, exists, "minValues", 0, 1, 50, 51, "1"),
		varying(requirements, in, "minValues", 2, 3),
		varying(requirements, requirement("a", "In", "x", "x"), "minValues", 2),
		varying(requirements, requirement("a", "NotIn", "x"), "minValues", 2),
		varying(requirements, requirement(capacityType, "In"), "values", list{"spot"}, list{"Spot"}, list{"ondemand", "reserved"}, list{}),
		varying(requirements, requirement(capacityType, "In", "spot", "spot", "other"), "minValues", 2, 3),
		adding(requirements, requirement(capacityType, "NotIn", "other"), requirement(capacityType, "Gt", "1")),
	)
	for _, value := range append(list{nil}, labelValueEdges...) {
		all = append(all, varying(requirements, in, "values", list{"x", value})...)
	}
	for _, operator := range operators {
		all = append(all, varying(requirements, requirement("a", operator), "values", absent{}, list{}, list{"1"}, list{"1", "2"}, list{"a b"})...)
	}
	return append(all, each(requirements, numberEdges, func(g generator, pool object, number any) {
		g.insert(pool, requirements, requirement("a", pick(g, "Gt", "Gte", "Lt", "Lte"), number.(string)))
	})...)
}

func taintEdges(path string) []edge {
	taint := object{"key": "edge", "effect": "NoSchedule"}
	return slices.Concat(
		varying(path, taint, "key", append(list{"", "karpenter.sh/a", absent{}}, nameEdges...)...),
		varying(path, taint, "value", append(list{"", true, nil}, nameEdges...)...),
		varying(path, taint, "effect", "NoExecute", "PreferNoSchedule", "noschedule", "NO_SCHEDULE", "", absent{}),
		varying(path, taint, "timeAdded", "2026-01-01T00:00:00Z", "2026-01-01T00:00:00.5+02:00", "2026-01-01t00:00:00z", "2026-01-01",
			"2026-02-30T00:00:00Z", "2026-01-01T1:00:00Z", "2026-01-01T00:00:00", "", 1, nil),
		each(path, []string{"NoSchedule", "NoExecute"}, func(g generator, pool object, effect string) {
			g.insert(pool, taints, taint)
			g.insert(pool, path, object{"key": "edge", "value": "other", "effect": effect})
		}),
	)
}
