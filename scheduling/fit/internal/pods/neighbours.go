package pods

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Relation is how a pod stands to the pods that one of its rules selects.
type Relation int

// The relations, in the order in which they narrow a node. A domain is the nodes with one value of a label.
const (
	Apart    Relation = iota // in no domain that has one
	Together                 // in a domain that has one
	Spread                   // no domain gets far ahead
)

// Term is a term of a pod's affinity or anti-affinity to other pods.
type Term struct {
	*corev1.PodAffinityTerm
	Relation  Relation
	Preferred bool
	weight    int32
	index     int
}

// TermsOf lists the terms, with the preferred ones in the order in which they are given up.
func TermsOf(spec *corev1.PodSpec) []Term {
	var terms []Term
	add := func(kind Relation, required []corev1.PodAffinityTerm, preferred []corev1.WeightedPodAffinityTerm) {
		for i := range required {
			terms = append(terms, Term{PodAffinityTerm: &required[i], Relation: kind, index: i})
		}
		first := len(terms)
		for i := range preferred {
			terms = append(terms, Term{&preferred[i].PodAffinityTerm, kind, true, preferred[i].Weight, i})
		}
		slices.SortStableFunc(terms[first:], func(a, b Term) int { return cmp.Compare(b.weight, a.weight) })
	}
	if a := spec.Affinity; a != nil && a.PodAffinity != nil {
		add(Together, a.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution, a.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	if a := spec.Affinity; a != nil && a.PodAntiAffinity != nil {
		add(Apart, a.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution, a.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	return terms
}

// Path returns where the term stands below the pod's spec.
func (t Term) Path(spec *field.Path) *field.Path {
	path := spec.Child("affinity", "podAffinity")
	if t.Relation == Apart {
		path = spec.Child("affinity", "podAntiAffinity")
	}
	if t.Preferred {
		return path.Child(preferredField).Index(t.index).Child("podAffinityTerm")
	}
	return path.Child(requiredField).Index(t.index)
}
