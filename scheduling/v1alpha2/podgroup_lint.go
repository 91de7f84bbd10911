package v1alpha2

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

// Lint names the feature gates that the group needs besides GenericWorkload,
// and warns of a priority that admission is apt to refuse.
func (g *PodGroup) Lint() []nodespec.Warning { return rules.OrEmpty(g).Spec.LintAt(specPath) }

// LintAt is [PodGroup.Lint] for a spec on its own. The warnings stand below path.
func (s *PodGroupSpec) LintAt(path *field.Path) []nodespec.Warning {
	spec := *rules.OrEmpty(s)
	if *rules.OrEmpty(spec.DisruptionMode) == DisruptionModePod {
		spec.DisruptionMode = nil // Default writes it, and nothing is lost with it
	}
	return lintGroup(&spec.GroupSpec, spec.DisruptionMode, path)
}

func lintGroup(spec *scheduling.GroupSpec, mode *DisruptionMode, path *field.Path) []nodespec.Warning {
	const gate = "WorkloadAwarePreemption"
	var l group.Linter
	l.Group(spec, *rules.OrEmpty(mode) == DisruptionModePodGroup, path)
	l.Gated(spec.PriorityClassName != "", gate, path.Child("priorityClassName"))
	l.Gated(spec.Priority != nil, gate, path.Child("priority"))
	l.Gated(mode != nil, gate, path.Child("disruptionMode"))
	return l.List
}
