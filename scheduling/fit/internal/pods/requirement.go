package pods

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/internal/labelset"
)

// Requirement is all that is asked of one label.
type Requirement struct {
	Key     string
	Allowed labelset.Set
}

// LabelIs asks for one of the values.
func LabelIs(key string, values ...string) Requirement {
	return Requirement{CurrentKey(key), labelset.New("In", values)}
}

func (r Requirement) String() string { return r.Key + " (" + r.Allowed.String() + ")" }

// Requirements has one item for each key, in the order of the keys.
type Requirements []Requirement

// Joined intersects the requirements that share a key. It reorders the list.
func Joined(list []Requirement) Requirements {
	slices.SortFunc(list, func(a, b Requirement) int { return strings.Compare(a.Key, b.Key) })
	all := list[:0]
	for len(list) > 0 {
		first := list[0]
		var others []labelset.Set
		for list = list[1:]; len(list) > 0 && list[0].Key == first.Key; list = list[1:] {
			others = append(others, list[0].Allowed)
		}
		if others != nil {
			first.Allowed = first.Allowed.Intersect(others...)
		}
		all = append(all, first)
	}
	return all
}

// Find returns the place at which a key stands or would stand, and whether it is there.
func (rs Requirements) Find(key string) (int, bool) {
	return slices.BinarySearchFunc(rs, key, func(r Requirement, key string) int { return strings.Compare(r.Key, key) })
}

// Get returns what is allowed under a key, and whether anything is asked of it.
func (rs Requirements) Get(key string) (labelset.Set, bool) {
	if i, ok := rs.Find(key); ok {
		return rs[i].Allowed, true
	}
	return labelset.All(), false
}

// AppendLabels appends what a node selector asks.
func AppendLabels(list []Requirement, labels map[string]string) []Requirement {
	for key, value := range labels {
		list = append(list, LabelIs(key, value))
	}
	return list
}

// AppendExpressions appends what a term of a node affinity asks.
func AppendExpressions(list []Requirement, expressions []corev1.NodeSelectorRequirement) []Requirement {
	for _, e := range expressions {
		list = append(list, Requirement{CurrentKey(e.Key), labelset.New(string(e.Operator), e.Values)})
	}
	return list
}

// Meet returns what two sets allow together, and whether one node can serve both.
// Two that only rule values out agree on a node without the label.
func Meet(a, b labelset.Set) (labelset.Set, bool) {
	both := a.Intersect(b)
	return both, !both.Empty() || a.Negative() && b.Negative()
}

// CurrentKey returns the key that is read in place of an old one.
func CurrentKey(key string) string {
	if key == "topology.ebs.csi.aws.com/zone" { // Karpenter on AWS adds it to Kubernetes's own
		return corev1.LabelTopologyZone
	}
	return labelset.CurrentKey(key)
}

// MetBy reports whether a node with a value under the key, or with none, serves the requirement.
func (r Requirement) MetBy(value string, has bool) bool {
	if has {
		return r.Allowed.Has(value)
	}
	return r.Allowed.Absent
}

// AppendKey appends a text that is equal only for equal requirements.
func (rs Requirements) AppendKey(text []byte) []byte {
	for _, r := range rs {
		text = fmt.Appendf(text, "%q%q%t%t", r.Key, r.Allowed.Listed(), r.Allowed.Open(), r.Allowed.Absent)
		if r.Allowed.Bounded() {
			text = append(text, r.Allowed.String()...)
		}
	}
	return append(text, ';')
}

// NodeName is the key under which a term's matchFields stand among labels.
const NodeName = "metadata.name"
