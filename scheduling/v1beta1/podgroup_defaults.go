package v1beta1

import (
	"cmp"

	"github.com/nodespec/nodespec/scheduling"
)

// Default fills in apiVersion, kind, disruptionMode and preemptionPolicy.
func (g *PodGroup) Default() {
	if g == nil {
		return
	}
	g.APIVersion, g.Kind = cmp.Or(g.APIVersion, APIVersion), cmp.Or(g.Kind, "PodGroup")
	g.Spec.DisruptionMode = cmp.Or(g.Spec.DisruptionMode, &DisruptionMode{Single: &SingleDisruptionMode{}})
	g.Spec.PreemptionPolicy = cmp.Or(g.Spec.PreemptionPolicy, new(scheduling.PreemptionPolicyPreemptLowerPriority))
}
