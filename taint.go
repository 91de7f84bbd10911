package nodespec

import (
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/rules"
)

// TaintEffect is what a taint does to the pods that do not tolerate it.
type TaintEffect string

// The effects of a taint.
const (
	// TaintEffectNoSchedule keeps new pods off the node.
	TaintEffectNoSchedule TaintEffect = "NoSchedule"
	// TaintEffectPreferNoSchedule keeps new pods off the node if they fit elsewhere.
	TaintEffectPreferNoSchedule TaintEffect = "PreferNoSchedule"
	// TaintEffectNoExecute also evicts the pods that are running.
	TaintEffectNoExecute TaintEffect = "NoExecute"
)

// +kubebuilder:object:generate=true

// Taint marks a node so that only pods that tolerate it run there. Its key and
// effect identify it.
type Taint struct {
	// Key is a label key. Required.
	Key string `json:"key,omitempty" rules:"required,labelkey"`
	// Value is a label value, by default empty.
	Value string `json:"value,omitempty"` // untagged, since Karpenter has its own rule
	// Effect is required.
	Effect TaintEffect `json:"effect,omitempty" rules:"required,oneof=NoSchedule PreferNoSchedule NoExecute"`
	// TimeAdded is when the taint was put on the node.
	TimeAdded *metav1.Time `json:"timeAdded,omitempty,omitzero"`
}

// String returns the taint as kubectl writes it: key=value:effect.
func (t Taint) String() string {
	if t.Value == "" {
		return t.Key + ":" + string(t.Effect)
	}
	return t.Key + "=" + t.Value + ":" + string(t.Effect)
}

// ValidateAt checks the taint by Kubernetes's rules. The errors stand below path.
func (t *Taint) ValidateAt(path *field.Path) field.ErrorList {
	t = rules.OrEmpty(t)
	errs := rules.Tags(t, path)
	if err := names.LabelValue(t.Value); err != nil {
		errs = append(errs, field.Invalid(path.Child("value"), t.Value, err.Error()).WithOrigin("labelvalue"))
	}
	return errs
}

// ValidateTaints checks each taint, and that no key and effect occur twice. The
// errors stand below path.
func ValidateTaints(taints []Taint, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	seen := make(map[Taint]bool, len(taints))
	for i := 0; i < len(taints) && !rules.Full(errs); i++ {
		errs = append(errs, taints[i].ValidateAt(path.Index(i))...)
		id := Taint{Key: taints[i].Key, Effect: taints[i].Effect}
		if seen[id] {
			errs = append(errs, field.Duplicate(path.Index(i), id.String()).WithOrigin("unique"))
		}
		seen[id] = true
	}
	return errs
}

// TolerationOperator is how a toleration compares a taint's value.
type TolerationOperator string

// The operators of a toleration.
const (
	// TolerationOperatorEqual takes a taint with the same value.
	TolerationOperatorEqual TolerationOperator = "Equal"
	// TolerationOperatorExists takes a taint with any value.
	TolerationOperatorExists TolerationOperator = "Exists"
	// TolerationOperatorGt takes a taint whose value is a greater whole number. Like Lt, it
	// needs Kubernetes's feature gate TaintTolerationComparisonOperators.
	TolerationOperatorGt TolerationOperator = "Gt"
	// TolerationOperatorLt takes a taint whose value is a lesser whole number.
	TolerationOperatorLt TolerationOperator = "Lt"
)

// +kubebuilder:object:generate=true

// Toleration lets a pod run on nodes with the taints that it matches.
type Toleration struct {
	// Key is the taint's key. Left out, with Exists, it matches every key.
	Key string `json:"key,omitempty" rules:"labelkey" nodespec:"reads=operator"`
	// Operator is Equal by default.
	Operator TolerationOperator `json:"operator,omitempty" rules:"oneof=Equal Exists Gt Lt"`
	// Value is the taint's value for Equal, and a whole number for Gt and Lt.
	Value string `json:"value,omitempty" nodespec:"reads=operator"`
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
	if t.compares() {
		bound, isBound := wholeNumber(t.Value)
		value, isValue := wholeNumber(taint.Value)
		return isBound && isValue && value != bound && (value > bound) == (t.Operator == TolerationOperatorGt)
	}
	equal := t.Operator == "" || t.Operator == TolerationOperatorEqual
	return t.Operator == TolerationOperatorExists || equal && t.Value == taint.Value
}

func (t Toleration) compares() bool {
	return t.Operator == TolerationOperatorGt || t.Operator == TolerationOperatorLt
}

// wholeNumber reads as Kubernetes does, which takes no plus sign and no leading zero.
func wholeNumber(text string) (int64, bool) {
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil && strconv.FormatInt(n, 10) == text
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
	if _, ok := wholeNumber(t.Value); t.compares() && !ok {
		errs = append(errs, field.Invalid(path.Child("value"), t.Value, "must be a whole number without a leading zero, with Gt and Lt").WithOrigin("toleration-operator"))
	}
	if err := names.LabelValue(t.Value); err != nil && !t.compares() {
		errs = append(errs, field.Invalid(path.Child("value"), t.Value, err.Error()).WithOrigin("toleration-value"))
	}
	if t.TolerationSeconds != nil && t.Effect != TaintEffectNoExecute {
		errs = append(errs, field.Invalid(path.Child("tolerationSeconds"), *t.TolerationSeconds, "needs the effect NoExecute").WithOrigin("toleration-seconds"))
	}
	return errs
}
