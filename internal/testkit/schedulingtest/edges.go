package schedulingtest

import (
	"math"
	"slices"
	"strings"
)

const timestamp = "2026-03-01T12:00:00Z"

func letters(n int) string { return strings.Repeat("a", n) }

var (
	names = list{
		"", "a", "0", "a-b", "a.b", "a..b", "a.-b", "A", "a_b", "-a", "a-", "a.", "a b", "é", "a\n", ".", "..", "...", "a/b", "a%b",
		letters(63), letters(64), letters(253), letters(254),
	}
	objectNames = append(list{"system-", "system-own", "systemd", "system-node-critical", "system-cluster-critical"}, names...)
	labelKeys   = append(list{
		"example.com/Rack", "Example.com/rack", "/a", "a/", "a/b/c", letters(253) + "/a", letters(254) + "/a", "a/" + letters(64),
	}, names...)
	counts     = list{math.MinInt32, -1, 0, 1, 2, 8, math.MaxInt32, math.MaxInt32 + 1, 1.5, "4"}
	priorities = list{
		math.MinInt32 - 1, math.MinInt32, -7, 0, 1_000_000_000, 1_000_000_001, 2_000_000_000, 2_000_001_000, math.MaxInt32 + 1,
	}
	times = list{timestamp, "2027-01-01T00:00:00Z", "yesterday"}
	empty = list{Object{}}
	basic = Object{"basic": Object{}}
	leaf  = Object{"name": "leaf", "schedulingPolicy": basic}
)

// edges holds, for each field name, values on both sides of its rules.
var edges = map[string]list{
	"name":         objectNames,
	"generateName": append(list{"system-", "a.-", "A-", "a_-", letters(57) + ".b", letters(57) + "-.b", letters(253) + "-"}, names...),
	"namespace":    names,
	"uid":          {"", "5d1c", "other"},
	"generation":   {-1, 0, 7},
	"labels":       {Object{"a b": "c"}, Object{"a": "b c"}, Object{"a": letters(63)}, Object{"a": letters(64)}, Object{"A.b/c": ""}},
	"annotations":  {Object{"a b": "c"}, Object{"A.b/c": "d e"}, Object{"a": letters(256<<10 - 1)}, Object{"a": letters(256 << 10)}},
	"finalizers": {
		list{"kubernetes"}, list{"foregroundDeletion"}, list{"orphan", "foregroundDeletion"}, list{"keep"}, list{"a b"}, list{""},
		list{"example.com/more"}, list{"example.com/a b"},
	},
	"ownerReferences":            {list{Object{"apiVersion": "v1", "kind": "Event", "name": "e", "uid": "2"}}, list{Object{}}},
	"controller":                 {true, false},
	"creationTimestamp":          times,
	"deletionTimestamp":          times,
	"deletionGracePeriodSeconds": {0, 30},

	"value":         priorities,
	"globalDefault": {true, false, "true"},
	"description":   {"", "other"},

	"basic":                       empty,
	"gang":                        {Object{}, Object{"minCount": 2}, Object{"minGroupCount": 2}},
	"minCount":                    counts,
	"minGroupCount":               counts,
	"schedulingPolicy":            {Object{}, basic, Object{"gang": Object{"minCount": 3}}},
	"schedulingConstraints":       {Object{}, Object{"topology": list{}}, Object{"topology": list{Object{"key": "zone"}}}},
	"topology":                    {list{Object{"key": "a"}, Object{"key": "b"}}, list{Object{}}},
	"key":                         labelKeys,
	"resourceClaims":              {list{}, list{Object{"name": "c"}}, list{Object{"name": "c", "resourceClaimName": "d"}}},
	"resourceClaimName":           names,
	"resourceClaimTemplateName":   names,
	"disruptionMode":              slices.Concat(disruptionModes[V1alpha2], disruptionModes[V1beta1]),
	"single":                      empty,
	"all":                         empty,
	"priorityClassName":           objectNames,
	"priority":                    priorities,
	"preemptionPolicy":            {"", "Never", "PreemptLowerPriority", "never", "Always"},
	"podGroupTemplateRef":         {Object{}, Object{"workload": Object{}}},
	"workloadRef":                 {Object{}, Object{"workloadName": "w", "templateName": "t"}},
	"workloadName":                names,
	"podGroupTemplateName":        names,
	"templateName":                names,
	"parentCompositePodGroupName": names,

	"controllerRef":     {Object{}, Object{"kind": "JobSet", "name": "x"}},
	"apiGroup":          names,
	"kind":              names,
	"podGroupTemplates": {list{}, list{leaf}},
	"compositePodGroupTemplates": {
		list{}, list{leaf}, list{Object{"name": "branch", "schedulingPolicy": basic, "podGroupTemplates": list{leaf}}},
	},

	"resourceClaimStatuses": {list{Object{"name": "stranger"}}},
	"type":                  labelKeys,
	"reason":                {"", "a", "A,b:c_", "1a", "a b", letters(1024), letters(1025)},
	"message":               {"", letters(32 << 10), letters(32<<10 + 1)},
	"observedGeneration":    {-1, 0},
	"lastTransitionTime":    times,
}

var disruptionModes = map[string]list{
	V1alpha2: {"", "Pod", "PodGroup", "pod"},
	V1beta1:  {Object{}, Object{"single": Object{}}, Object{"all": Object{}}},
}

// additions returns the fields that an edit may add to an object, by the name
// of the field that holds it. Now and then they are of the other version.
func (g *Generator) additions(kind, holder string) []string {
	group := []string{"schedulingPolicy", "schedulingConstraints", "disruptionMode", "priorityClassName", "priority"}
	link, templates := []string{"podGroupTemplateRef"}, []string{"podGroupTemplates"}
	if (g.version == V1beta1) != g.oneIn(20) {
		group = append(group, "preemptionPolicy")
		link, templates = []string{"workloadRef", "parentCompositePodGroupName"}, append(templates, "compositePodGroupTemplates")
	}
	switch holder {
	case "metadata":
		return []string{
			"name", "generateName", "namespace", "uid", "generation", "labels", "annotations", "finalizers", "ownerReferences",
			"creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds",
		}
	case PriorityClass:
		return []string{"value", "globalDefault", "description", "preemptionPolicy"}
	case "spec":
		if kind == Workload {
			return append(templates, "controllerRef")
		}
		return slices.Concat(group, link, []string{"resourceClaims"})
	case "podGroupTemplates":
		return append(group, "resourceClaims")
	case "compositePodGroupTemplates":
		return append(group, templates...)
	case "schedulingPolicy":
		return []string{"basic", "gang"}
	case "disruptionMode":
		return []string{"single", "all"}
	case "resourceClaims":
		return []string{"resourceClaimName", "resourceClaimTemplateName"}
	case "status":
		return []string{"resourceClaimStatuses"}
	}
	return nil
}
