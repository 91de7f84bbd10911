package nodespec

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
)

// TolerationOperator is how a toleration compares a taint's value.
type TolerationOperator string

// The operators of a toleration.
const (
	// TolerationOperatorEqual takes a taint with the same value.
	TolerationOperatorEqual TolerationOperator = "Equal"
	// TolerationOperatorExists takes a taint with any value.
	TolerationOperatorExists TolerationOperator = "Exists"
)

// +kubebuilder:object:generate=true

// Toleration lets a pod run on nodes with the taints that it matches.
type Toleration struct {
	// Key is the taint's key. Left out, with Exists, it matches every key.
	Key string `json:"key,omitempty" rules:"labelkey" nodespec:"reads=operator"`
	// Operator is Equal by default.
	Operator TolerationOperator `json:"operator,omitempty" rules:"oneof=Equal Exists"`
	// Value is the taint's value, for Equal.
	Value string `json:"value,omitempty" rules:"labelvalue" nodespec:"reads=operator"`
	// Effect is the taint's effect. Left out, it matches every effect.
	Effect TaintEffect `json:"effect,omitempty" rules:"oneof=NoSchedule PreferNoSchedule NoExecute"`
	// TolerationSeconds is how many seconds a pod stays after a NoExecute taint
	// appears. By default it stays for good.
	TolerationSeconds *int64 `json:"tolerationSeconds,omitempty" nodespec:"reads=effect"`
}

// Tolerates reports whether the toleration matches a taint.
func (t Toleration) Tolerates(taint Taint) bool {
	if t.Effect != "" && t.Effect != taint.Effect || t.Key != "" && t.Key != taint.Key {
		return false
	}
	equal := t.Operator == "" || t.Operator == TolerationOperatorEqual
	return t.Operator == TolerationOperatorExists || equal && t.Value == taint.Value
}

// ValidateAt checks the toleration by Kubernetes's rules. The errors stand below path.
func (t *Toleration) ValidateAt(path *field.Path) field.ErrorList {
	t = rules.OrEmpty(t)
	errs := rules.Tags(t, path)
	exists := t.Operator == TolerationOperatorExists
	if t.Key == "" && !exists {
		errs = append(errs, field.Required(path.Child("key"), "only the operator Exists does without a key").WithOrigin("toleration-operator"))
	}
	if t.Value != "" && exists {
		errs = append(errs, field.Invalid(path.Child("value"), t.Value, "must be left out with the operator Exists").WithOrigin("toleration-operator"))
	}
	if t.TolerationSeconds != nil && t.Effect != TaintEffectNoExecute {
		errs = append(errs, field.Invalid(path.Child("tolerationSeconds"), *t.TolerationSeconds, "needs the effect NoExecute").WithOrigin("toleration-seconds"))
	}
	return errs
}
