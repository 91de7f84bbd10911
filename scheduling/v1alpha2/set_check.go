package v1alpha2

import (
	"iter"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

// checkTogether holds each PodGroup of a set to its Workload and its PriorityClass.
func checkTogether(set *nodespec.Set) map[*nodespec.Object]nodespec.Findings {
	found := map[*nodespec.Object]nodespec.Findings{}
	for o, g := range nodespec.Values[PodGroup](set) {
		found[o] = group.CheckClass(set, o, g.Spec.GroupSpec, nil)
		if ref := g.Spec.PodGroupTemplateRef; ref != nil && ref.Workload != nil {
			found[o] = append(found[o], group.CheckTemplate(set, o, group.TemplateReference{
				Workload: ref.Workload.WorkloadName, WorkloadPath: "spec.podGroupTemplateRef.workload.workloadName",
				Template: ref.Workload.PodGroupTemplateName, TemplatePath: "spec.podGroupTemplateRef.workload.podGroupTemplateName",
				Enforced: true,
			}, func(w *Workload) iter.Seq2[string, *PodGroupTemplate] { return w.templates })...)
		}
	}
	return found
}
