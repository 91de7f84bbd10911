package karpenter

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/suggest"
)

// A node's claim holds 100 requirements. Karpenter and the pods add some.
const (
	claimRequirements   = 100
	crowdedRequirements = 90
)

func (t *NodeClaimTemplate) lintLabels(w *warnings, at *specPaths) {
	labels, requirements := t.Metadata.Labels, t.Spec.Requirements
	allowed := allowedBy(requirements)
	keys := len(allowed)
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		path := at.labels.Key(key)
		lintKey(w, key, path)
		lintValue(w, key, labels[key], path)
		if set, required := allowed[currentKey(key)]; !required {
			keys++
		} else if !set.Has(labels[key]) {
			w.Add(path, "contradiction", "the label's value %s does not meet the requirements on it; no node can start", suggest.Quote(labels[key]))
		}
	}
	if keys >= crowdedRequirements {
		w.Add(at.labels, "too-many-requirements", "labels and requirements give each node's claim %d requirements before Karpenter adds its own, "+
			"and with over %d no node can start; move some labels to annotations", keys, claimRequirements)
	}

	last := map[string]int{}
	for i := range requirements {
		last[currentKey(requirements[i].Key)] = i
	}
	broken := map[string]bool{} // an error says more than a contradiction would
	for i := range requirements {
		r, path := &requirements[i], at.requirements.Index(i)
		key := currentKey(r.Key)
		r.lint(w, path)
		broken[key] = broken[key] || !r.wellFormed()
		set := allowed[key]
		if last[key] == i && !broken[key] && !set.HasValues() && (!set.Absent || slices.Contains(everyNodeHas, key)) {
			w.Add(path, "contradiction", "no node can meet all the requirements on %s, so none can start", suggest.Quote(key))
		}
	}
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

func (r *Requirement) lint(w *warnings, path *field.Path) {
	lintKey(w, r.Key, path.Child("key"))
	switch r.Operator {
	case nodespec.OperatorIn, nodespec.OperatorNotIn:
		if r.Operator == nodespec.OperatorIn && r.usableValues() == 0 {
			return // that is an error
		}
		for i, value := range r.Values {
			lintValue(w, r.Key, value, path.Child("values").Index(i))
		}
	case nodespec.OperatorExists, nodespec.OperatorDoesNotExist:
		if len(r.Values) > 0 {
			w.Add(path.Child("values"), "no-effect", "the operator %s ignores values; use In or NotIn", r.Operator)
		}
	}
}

func lintKey(w *warnings, key string, path *field.Path) {
	domain, name, _ := strings.Cut(key, "/")
	if !strings.HasSuffix(domain, awsGroup) || domain == awsGroup && slices.Contains(awsLabels, name) {
		return
	}
	advice := ""
	if meant := suggest.Nearest(name, awsLabels); meant != "" {
		advice = `; did you mean "` + awsGroup + "/" + meant + `"?`
	}
	w.Add(path, "unknown-label", "%s: Karpenter on AWS refuses keys in its domain that it does not know%s", suggest.Quote(key), advice)
}

func lintValue(w *warnings, key, value string, path *field.Path) {
	known := knownValues[currentKey(key)]
	if known == nil || slices.Contains(known, value) {
		return
	}
	advice := "the values are " + strings.Join(known, ", ")
	if meant := cmp.Or(otherSpellings[strings.ToLower(value)], suggest.Nearest(value, known)); slices.Contains(known, meant) {
		advice = "write " + meant
	}
	w.Add(path, "unknown-value", "no node has %s as its %s; %s", suggest.Quote(value), key, advice)
}
