package karpenter

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
)

// A node's claim holds 100 requirements. Karpenter and the pods add some.
const (
	claimRequirements   = 100
	crowdedRequirements = 90
)

// maxLabels is the most labels, and the most requirements, that a template may
// have. No lint looks past them.
const maxLabels = 100

func (t *NodeClaimTemplate) lintLabels(w *warnings, at *specPaths) {
	labels, requirements := t.Metadata.Labels, t.Spec.Requirements[:min(len(t.Spec.Requirements), maxLabels)]
	home := t.Spec.cloud()
	allowed := allowedBy(requirements)
	keys := len(allowed)
	for i, key := range sortedKeys(labels) {
		set, required := allowed[currentKey(key)]
		if !required {
			keys++
		}
		if i >= maxLabels {
			continue
		}
		if code, doubt := keyDoubt(key, home); code != "" {
			w.Add(at.labels.Key(key), code, "%s", doubt)
		}
		if doubt := valueDoubt(key, labels[key]); doubt != "" {
			w.Add(at.labels.Key(key), code.UnknownValue, "%s", doubt)
		}
		if required && !set.Has(labels[key]) {
			w.Add(at.labels.Key(key), code.Contradiction, "the label's value %s does not meet the requirements on it; no node can start", suggest.Quote(labels[key]))
		}
	}
	if keys >= crowdedRequirements {
		w.Add(at.labels, code.TooManyRequirements, "labels and requirements give each node's claim %d requirements before Karpenter adds its own, "+
			"and with over %d no node can start; move some labels to annotations", keys, claimRequirements)
	}
	for i := range requirements {
		requirements[i].lint(w, home, at.requirements, i)
		key := currentKey(requirements[i].Key)
		if set := allowed[key]; !set.HasValues() && (!set.Absent || slices.Contains(everyNodeHas, key)) && answersForKey(requirements, i) {
			w.Add(at.requirements.Index(i), code.Contradiction, "no node can meet all the requirements on %s, so none can start", suggest.Quote(key))
		}
	}
}

func sortedKeys[V any](m map[string]V) []string {
	keys := slices.AppendSeq(make([]string, 0, len(m)), maps.Keys(m))
	slices.Sort(keys)
	return keys
}

// answersForKey reports whether a contradiction belongs to requirement i: it is
// the last on its key, and none on that key has an error, which would say more.
func answersForKey(requirements []Requirement, i int) bool {
	for j := range requirements {
		if r := &requirements[j]; currentKey(r.Key) == currentKey(requirements[i].Key) && (j > i || !r.wellFormed()) {
			return false
		}
	}
	return true
}

func (r *Requirement) wellFormed() bool {
	switch r.Operator {
	case nodespec.OperatorIn:
		return len(r.Values) > 0
	case nodespec.OperatorNotIn, nodespec.OperatorExists, nodespec.OperatorDoesNotExist:
		return true
	}
	return r.compares() && r.hasBound()
}

func (r *Requirement) lint(w *warnings, home *cloud, list *field.Path, i int) {
	if code, doubt := requirementKeyDoubt(r.Key, home); code != "" {
		w.Add(list.Index(i).Child("key"), code, "%s", doubt)
	}
	switch r.Operator {
	case nodespec.OperatorIn, nodespec.OperatorNotIn:
		if r.Operator == nodespec.OperatorNotIn || r.usableValues() > 0 { // else it has an error
			r.lintValues(w, list, i)
		}
		if at := slices.Index(r.Values, capacityReserved); at >= 0 && home == azureCloud && r.Key == labelCapacityType {
			w.Add(list.Index(i).Child("values").Index(at), code.UnknownValue, "no node on AKS is reserved; the values are spot, on-demand")
		}
	case nodespec.OperatorExists, nodespec.OperatorDoesNotExist:
		if len(r.Values) > 0 {
			w.Add(list.Index(i).Child("values"), code.NoEffect, "the operator %s ignores values; use In or NotIn", r.Operator)
		}
	}
}

func (r *Requirement) lintValues(w *warnings, list *field.Path, i int) {
	for j, value := range r.Values {
		if w.Full() {
			return
		}
		if doubt := valueDoubt(r.Key, value); doubt != "" {
			w.Add(list.Index(i).Child("values").Index(j), code.UnknownValue, "%s", doubt)
		}
	}
}
