package nodespec

import (
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateLabels checks keys and values by Kubernetes's rules for labels. The
// errors stand below path, in the order of the keys.
func ValidateLabels(labels map[string]string, path *field.Path) field.ErrorList {
	return rules.Labels(labels, path)
}

// Operator is how a requirement compares a node's label.
type Operator string

// The operators of a requirement.
const (
	// OperatorIn asks for one of the values.
	OperatorIn Operator = "In"
	// OperatorNotIn asks for none of the values. A missing label meets it.
	OperatorNotIn Operator = "NotIn"
	// OperatorExists asks for the label, with any value.
	OperatorExists Operator = "Exists"
	// OperatorDoesNotExist asks that the label is missing.
	OperatorDoesNotExist Operator = "DoesNotExist"
	// OperatorGt asks for a whole number above the one value.
	OperatorGt Operator = "Gt"
	// OperatorLt asks for a whole number below the one value.
	OperatorLt Operator = "Lt"
)

// +kubebuilder:object:generate=true

// Requirement is a condition on one label of a node, as in a pod's node affinity.
type Requirement struct {
	// Key is the label's key. Required.
	Key string `json:"key,omitempty" rules:"required,labelkey"`
	// Operator is required.
	Operator Operator `json:"operator,omitempty" rules:"required,oneof=In NotIn Exists DoesNotExist Gt Lt"`
	// Values are one or more for In and NotIn, one whole number for Gt and Lt,
	// and else none.
	Values []string `json:"values,omitzero" rules:"dive,labelvalue" nodespec:"unordered,reads=operator"`
}

// Matches reports whether a node with these labels meets the requirement.
func (r Requirement) Matches(labels map[string]string) bool {
	allowed := labelset.New(string(r.Operator), r.Values)
	if value, ok := labels[r.Key]; ok {
		return allowed.Has(value)
	}
	return allowed.Absent
}

// ValidateAt checks the requirement by Kubernetes's rules. The errors stand below path.
func (r *Requirement) ValidateAt(path *field.Path) field.ErrorList {
	r = rules.OrEmpty(r)
	errs := rules.Tags(r, path)
	values, with := path.Child("values"), "the operator "+string(r.Operator)
	switch r.Operator {
	case OperatorIn, OperatorNotIn:
		if len(r.Values) == 0 {
			errs = append(errs, field.Required(values, with+" needs at least one value").WithOrigin("operator-values"))
		}
	case OperatorExists, OperatorDoesNotExist:
		if len(r.Values) > 0 {
			errs = append(errs, field.Forbidden(values, with+" takes no values").WithOrigin("operator-values"))
		}
	case OperatorGt, OperatorLt:
		if len(r.Values) != 1 {
			errs = append(errs, field.Invalid(values, field.OmitValueType{}, with+" needs exactly one value, not "+strconv.Itoa(len(r.Values))).WithOrigin("operator-values"))
		} else if _, err := strconv.ParseInt(r.Values[0], 10, 64); err != nil {
			errs = append(errs, field.Invalid(values.Index(0), r.Values[0], with+" needs a whole number").WithOrigin("operator-values"))
		}
	}
	return errs
}
