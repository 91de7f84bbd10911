package v1beta1

import (
	"iter"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

// checkTogether holds each PodGroup of a set to its Workload and its PriorityClass.
func checkTogether(pass *nodespec.Pass) {
	for o, g := range nodespec.Values[PodGroup](pass.Set) {
		group.CheckClass(pass, o, g.Spec.GroupSpec, &g.Spec.PreemptionPolicy)
		if ref := g.Spec.WorkloadRef; ref != nil {
			group.CheckTemplate(pass, o, group.TemplateReference{
				Workload: ref.WorkloadName, WorkloadPath: "spec.workloadRef.workloadName",
				Template: ref.TemplateName, TemplatePath: "spec.workloadRef.templateName",
			}, func(w *Workload) iter.Seq2[string, *PodGroupTemplate] { return w.templates })
		}
	}
}
