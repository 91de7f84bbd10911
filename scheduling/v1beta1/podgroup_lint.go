package v1beta1

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

const (
	compositeGate  = "CompositePodGroup"
	preemptionGate = "PodGroupPreemptionPolicy"
)

// Lint names the feature gates that the group needs besides GenericWorkload,
// and warns of a priority that admission is apt to refuse.
func (g *PodGroup) Lint() []nodespec.Warning { return rules.OrEmpty(g).Spec.LintAt(specPath) }

// LintAt is [PodGroup.Lint] for a spec on its own. The warnings stand below path.
func (s *PodGroupSpec) LintAt(path *field.Path) []nodespec.Warning {
	s = rules.OrEmpty(s)
	var l group.Linter
	l.Gated(s.ParentCompositePodGroupName != nil, compositeGate, path.Child("parentCompositePodGroupName"))
	l.Group(&s.GroupSpec, rules.OrEmpty(s.DisruptionMode).All != nil, path)
	// Default writes the other policy, and nothing is lost with that.
	l.Gated(*rules.OrEmpty(s.PreemptionPolicy) == scheduling.PreemptionPolicyNever, preemptionGate, path.Child("preemptionPolicy"))
	return l.List
}
