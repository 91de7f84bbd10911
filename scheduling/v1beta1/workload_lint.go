package v1beta1

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

// Lint returns what [PodGroup.Lint] would, for each template.
func (w *Workload) Lint() []nodespec.Warning { return rules.OrEmpty(w).Spec.LintAt(specPath) }

// LintAt is [Workload.Lint] for a spec on its own. The warnings stand below path.
func (s *WorkloadSpec) LintAt(path *field.Path) []nodespec.Warning {
	top := rules.OrEmpty(s).top(path)
	var l group.Linter
	l.Gated(len(top.composites) > 0, compositeGate, path.Child("compositePodGroupTemplates"))
	for level := range top.all {
		for i, template := range level.templates {
			l.List = append(l.List, template.LintAt(level.templatePath(i))...)
		}
		// A composite's constraints need no warning: its gate needs theirs.
		for i, composite := range level.composites {
			l.Priority(composite.PriorityClassName, composite.Priority, level.compositePath(i))
			l.Gated(composite.PreemptionPolicy != nil, preemptionGate, level.compositePath(i).Child("preemptionPolicy"))
		}
	}
	return l.List
}

// LintAt is [Workload.Lint] for a template on its own. The warnings stand below path.
func (t *PodGroupTemplate) LintAt(path *field.Path) []nodespec.Warning {
	t = rules.OrEmpty(t)
	var l group.Linter
	l.Group(&t.GroupSpec, rules.OrEmpty(t.DisruptionMode).All != nil, path)
	l.Gated(t.PreemptionPolicy != nil, preemptionGate, path.Child("preemptionPolicy"))
	return l.List
}
