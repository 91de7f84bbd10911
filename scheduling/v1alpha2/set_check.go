package v1alpha2

import (
	"iter"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

// checkTogether holds each PodGroup of a set to its Workload and its PriorityClass.
func checkTogether(pass *nodespec.Pass) {
	for o, g := range nodespec.Values[PodGroup](pass.Set) {
		group.CheckClass(pass, o, g.Spec.GroupSpec, nil)
		if ref := g.Spec.PodGroupTemplateRef; ref != nil && ref.Workload != nil {
			group.CheckTemplate(pass, o, group.TemplateReference{
				Workload: ref.Workload.WorkloadName, WorkloadPath: "spec.podGroupTemplateRef.workload.workloadName",
				Template: ref.Workload.PodGroupTemplateName, TemplatePath: "spec.podGroupTemplateRef.workload.podGroupTemplateName",
				Enforced: true,
			}, func(w *Workload) iter.Seq2[string, *PodGroupTemplate] { return w.templates })
		}
	}
}
