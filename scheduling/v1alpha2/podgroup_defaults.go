package v1alpha2

import "cmp"

// Default fills in apiVersion, kind and disruptionMode.
func (g *PodGroup) Default() {
	if g == nil {
		return
	}
	g.APIVersion, g.Kind = cmp.Or(g.APIVersion, APIVersion), cmp.Or(g.Kind, "PodGroup")
	g.Spec.DisruptionMode = cmp.Or(g.Spec.DisruptionMode, new(DisruptionModePod))
}
