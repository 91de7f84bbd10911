package v1beta1

import (
	"iter"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

// checkTogether holds each PodGroup of a set to its Workload and its PriorityClass.
func checkTogether(set *nodespec.Set) map[*nodespec.Object]nodespec.Findings {
	found := map[*nodespec.Object]nodespec.Findings{}
	for o, g := range nodespec.Values[PodGroup](set) {
		found[o] = group.CheckClass(set, o, g.Spec.GroupSpec, &g.Spec.PreemptionPolicy)
		if ref := g.Spec.WorkloadRef; ref != nil {
			found[o] = append(found[o], group.CheckTemplate(set, o, group.TemplateReference{
				Workload: ref.WorkloadName, WorkloadPath: "spec.workloadRef.workloadName",
				Template: ref.TemplateName, TemplatePath: "spec.workloadRef.templateName",
			}, func(w *Workload) iter.Seq2[string, *PodGroupTemplate] { return w.templates })...)
		}
	}
	return found
}
