package v1alpha2

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
)

// Lint returns what [PodGroup.Lint] would, for each template.
func (w *Workload) Lint() []nodespec.Warning { return rules.OrEmpty(w).Spec.LintAt(specPath) }

// LintAt is [Workload.Lint] for a spec on its own. The warnings stand below path.
func (s *WorkloadSpec) LintAt(path *field.Path) []nodespec.Warning {
	var warnings []nodespec.Warning
	for i, template := range rules.OrEmpty(s).PodGroupTemplates {
		warnings = append(warnings, template.LintAt(path.Child("podGroupTemplates").Index(i))...)
	}
	return warnings
}

// LintAt is [Workload.Lint] for a template on its own. The warnings stand below path.
func (t *PodGroupTemplate) LintAt(path *field.Path) []nodespec.Warning {
	t = rules.OrEmpty(t)
	return lintGroup(&t.GroupSpec, t.DisruptionMode, path)
}
