package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

// NewPodGroup returns a group with the given name, in the Workload's namespace,
// that copies the named template and refers back to it. The template may be at
// any depth; the group's parent is then the caller's to set. It has no owner and
// no defaults yet. It fails if the Workload has no name or no such template.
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
			WorkloadRef:      &WorkloadReference{WorkloadName: w.Name, TemplateName: templateName},
			GroupSpec:        template.GroupSpec,
			DisruptionMode:   template.DisruptionMode,
			PreemptionPolicy: template.PreemptionPolicy,
		},
	}, nil
}

func (w *Workload) templates(yield func(string, *PodGroupTemplate) bool) {
	for level := range w.Spec.top(specPath).all {
		for i := range level.templates {
			if !yield(level.templates[i].Name, &level.templates[i]) {
				return
			}
		}
	}
}
