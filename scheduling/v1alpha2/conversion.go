package v1alpha2

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

// conversion carries the parts of a valid object, which it may change, from one
// apiVersion to the other.
type conversion struct {
	from, to string
	warnings lint.List
}

func (c *conversion) lose(path *field.Path, format string, args ...any) {
	c.warnings.Add(path, code.NotCarried, format, args...)
}

func (c *conversion) metadata(meta metav1.ObjectMeta) metav1.ObjectMeta {
	if len(meta.ManagedFields) > 0 {
		c.lose(field.NewPath("metadata", "managedFields"), "describes the fields of %s; the server will write it anew", c.from)
		meta.ManagedFields = nil
	}
	// The garbage collector cannot look up an owner in a version that is not served.
	for i, owner := range meta.OwnerReferences {
		if owner.APIVersion == c.from && (owner.Kind == "Workload" || owner.Kind == "PodGroup") {
			meta.OwnerReferences[i].APIVersion = c.to
		}
	}
	return meta
}

// losePreemptionPolicy is silent on the default, which is what v1alpha2 does.
func (c *conversion) losePreemptionPolicy(policy *scheduling.PreemptionPolicy, path *field.Path) {
	if *rules.OrEmpty(policy) == scheduling.PreemptionPolicyNever {
		c.lose(path.Child("preemptionPolicy"), "Never: a group has no preemptionPolicy in v1alpha2; set it on the pods, through their PriorityClass")
	}
}

func (m *DisruptionMode) toV1beta1() *v1beta1.DisruptionMode {
	switch {
	case m == nil:
		return nil
	case *m == DisruptionModePodGroup:
		return &v1beta1.DisruptionMode{All: &v1beta1.AllDisruptionMode{}}
	}
	return &v1beta1.DisruptionMode{Single: &v1beta1.SingleDisruptionMode{}}
}

func modeFromV1beta1(m *v1beta1.DisruptionMode) *DisruptionMode {
	switch {
	case m == nil:
		return nil
	case m.All != nil:
		return new(DisruptionModePodGroup)
	}
	return new(DisruptionModePod)
}
