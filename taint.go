package nodespec

import (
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
