package v1alpha2

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

// NewPodGroup returns a group with the given name, in the Workload's namespace,
// that copies the named template and refers back to it. It has no owner and no
// defaults yet. It fails if the Workload has no name or no such template.
func (w *Workload) NewPodGroup(name, templateName string) (*PodGroup, error) {
	w = rules.OrEmpty(w)
	template, err := group.Template(w.Name, templateName, w.templates)
	if err != nil {
		return nil, err
	}
	template = template.DeepCopy()
	return &PodGroup{
		TypeMeta:   metav1.TypeMeta{APIVersion: APIVersion, Kind: "PodGroup"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: w.Namespace},
		Spec: PodGroupSpec{
			PodGroupTemplateRef: &TemplateReference{Workload: &WorkloadReference{WorkloadName: w.Name, PodGroupTemplateName: templateName}},
			GroupSpec:           template.GroupSpec,
			DisruptionMode:      template.DisruptionMode,
		},
	}, nil
}

func (w *Workload) templates(yield func(string, *PodGroupTemplate) bool) {
	for i := range w.Spec.PodGroupTemplates {
		if template := &w.Spec.PodGroupTemplates[i]; !yield(template.Name, template) {
			return
		}
	}
}
