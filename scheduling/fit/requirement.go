package fit

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/internal/labelset"
)

// requirement is all that is asked of one label.
type requirement struct {
	key     string
	allowed labelset.Set
}

func labelIs(key string, values ...string) requirement {
	return requirement{currentKey(key), labelset.New("In", values)}
}

func (r requirement) String() string { return r.key + " (" + r.allowed.String() + ")" }

// requirements has one item for each key, in the order of the keys.
type requirements []requirement

// joined intersects the requirements that share a key. It reorders the list.
func joined(list []requirement) requirements {
	slices.SortFunc(list, func(a, b requirement) int { return strings.Compare(a.key, b.key) })
	all := list[:0]
	for len(list) > 0 {
		first := list[0]
		var others []labelset.Set
		for list = list[1:]; len(list) > 0 && list[0].key == first.key; list = list[1:] {
			others = append(others, list[0].allowed)
		}
		if others != nil {
			first.allowed = first.allowed.Intersect(others...)
		}
		all = append(all, first)
	}
	return all
}

func (rs requirements) find(key string) (int, bool) {
	return slices.BinarySearchFunc(rs, key, func(r requirement, key string) int { return strings.Compare(r.key, key) })
}

func (rs requirements) get(key string) (labelset.Set, bool) {
	if i, ok := rs.find(key); ok {
		return rs[i].allowed, true
	}
	return labelset.All(), false
}

func appendLabels(list []requirement, labels map[string]string) []requirement {
	for key, value := range labels {
		list = append(list, labelIs(key, value))
	}
	return list
}

func appendExpressions(list []requirement, expressions []corev1.NodeSelectorRequirement) []requirement {
	for _, e := range expressions {
		list = append(list, requirement{currentKey(e.Key), labelset.New(string(e.Operator), e.Values)})
	}
	return list
}

// meet returns what two sets allow together, and whether one node can serve both.
// Two that only rule values out agree on a node without the label.
func meet(a, b labelset.Set) (labelset.Set, bool) {
	both := a.Intersect(b)
	return both, !both.Empty() || a.Negative() && b.Negative()
}

// currentKey returns the key that is read in place of an old one.
func currentKey(key string) string {
	if key == "topology.ebs.csi.aws.com/zone" { // Karpenter on AWS adds it to Kubernetes's own
		return corev1.LabelTopologyZone
	}
	return labelset.CurrentKey(key)
}

func sortedKeys[K ~string, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }
