package karpenter

import (
	"slices"
	"strconv"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/labelset"
)

// Karpenter's own operators, beside those of Kubernetes.
const (
	// OperatorGte asks for a whole number at or above the one value.
	OperatorGte nodespec.Operator = "Gte"
	// OperatorLte asks for a whole number at or below the one value.
	OperatorLte nodespec.Operator = "Lte"
)

// Requirement narrows one label of the nodes that a pool may launch.
type Requirement struct {
	// Key is the label's key. Required.
	Key string `json:"key,omitempty" rules:"required,labelkey,max=316"`
	// Operator is required.
	Operator nodespec.Operator `json:"operator,omitempty" rules:"required,oneof=In NotIn Exists DoesNotExist Gt Lt Gte Lte"`
	// Values are one or more for In, and one whole number from 0 for a comparison.
	Values []string `json:"values,omitzero" rules:"dive,labelvalue" nodespec:"unordered,reads=unknown-value:key unknown-value:operator no-effect:operator comparison-value:operator in-needs-values:operator capacity-type:key capacity-type:operator"`
	// MinValues is how many different values, from 1 to 50, must be left to
	// choose from at a launch. By default one is enough.
	MinValues *int64 `json:"minValues,omitempty" rules:"min=1,max=50" nodespec:"reads=key operator values"`
}

// Kubernetes returns the requirement that takes the same nodes in a pod's node
// affinity: Gte 4 becomes Gt 3. MinValues has no part in it.
func (r Requirement) Kubernetes() nodespec.Requirement {
	converted := nodespec.Requirement{Key: r.Key, Operator: r.Operator, Values: slices.Clone(r.Values)}
	switch bound, ok := r.bound(); {
	case r.Operator == nodespec.OperatorExists || r.Operator == nodespec.OperatorDoesNotExist:
		converted.Values = nil
	case r.Operator == nodespec.OperatorNotIn && len(r.Values) == 0:
		converted.Operator, converted.Values = nodespec.OperatorExists, nil // as Karpenter reads it
	case !ok:
	case r.Operator == OperatorGte && bound == 0 || r.Operator == OperatorLte && bound+1 < 0:
		converted.Operator, converted.Values = nodespec.OperatorExists, nil // no bound lies beyond it
	case r.Operator == OperatorGte:
		converted.Operator, converted.Values[0] = nodespec.OperatorGt, strconv.FormatInt(bound-1, 10)
	case r.Operator == OperatorLte:
		converted.Operator, converted.Values[0] = nodespec.OperatorLt, strconv.FormatInt(bound+1, 10)
	}
	return converted
}

// bound returns the one value of a comparison, and whether it is valid.
func (r *Requirement) bound() (int64, bool) {
	if len(r.Values) != 1 {
		return 0, false
	}
	bound, err := strconv.ParseInt(r.Values[0], 10, 64)
	return bound, err == nil && bound >= 0
}

func (r *Requirement) compares() bool {
	return r.Operator == nodespec.OperatorGt || r.Operator == nodespec.OperatorLt || r.Operator == OperatorGte || r.Operator == OperatorLte
}

// allowedLabels holds what each label may be, by its current key.
type allowedLabels map[string]labelset.Set

func allowedBy(requirements []Requirement) allowedLabels {
	allowed := make(allowedLabels, len(requirements))
	var further map[string][]labelset.Set // joined at once, which costs less than one by one
	for _, r := range requirements {
		key, set := currentKey(r.Key), labelset.New(string(r.Operator), r.Values)
		if _, seen := allowed[key]; !seen {
			allowed[key] = set
			continue
		}
		if further == nil {
			further = map[string][]labelset.Set{}
		}
		further[key] = append(further[key], set)
	}
	for key, sets := range further {
		allowed[key] = allowed[key].Intersect(sets...)
	}
	return allowed
}

func (a allowedLabels) of(key string) labelset.Set {
	if set, ok := a[key]; ok {
		return set
	}
	return labelset.All()
}

// currentKey returns the key that Karpenter reads in place of a deprecated one.
func currentKey(key string) string { return labelset.CurrentKey(key) }
