package v1alpha2

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

// ToV1beta1 is [PodGroup.ToV1beta1] for a Workload. It also fails if the
// templates differ in priority or priorityClassName, which v1beta1 forbids: make
// them equal, or split the Workload.
func (w *Workload) ToV1beta1() (*v1beta1.Workload, []nodespec.Warning, error) {
	if errs := w.Validate(); len(errs) > 0 {
		return nil, nil, rules.Error(errs)
	}
	w = w.DeepCopy()
	c := conversion{from: APIVersion, to: v1beta1.APIVersion}
	next := &v1beta1.Workload{
		TypeMeta:   metav1.TypeMeta{APIVersion: c.to, Kind: "Workload"},
		ObjectMeta: c.metadata(w.ObjectMeta),
		Spec:       v1beta1.WorkloadSpec{ControllerRef: w.Spec.ControllerRef},
	}
	for _, t := range w.Spec.PodGroupTemplates {
		next.Spec.PodGroupTemplates = append(next.Spec.PodGroupTemplates,
			v1beta1.PodGroupTemplate{Name: t.Name, GroupSpec: t.GroupSpec, DisruptionMode: t.DisruptionMode.toV1beta1()})
	}
	// The templates have the same paths in both versions.
	if errs := next.Validate(); len(errs) > 0 {
		return nil, nil, rules.Error(errs)
	}
	return next, c.warnings, nil
}

// WorkloadFromV1beta1 is the reverse of [Workload.ToV1beta1]. It loses the
// preemptionPolicy Never, with the warning not-carried, and fails on composite
// templates.
func WorkloadFromV1beta1(w *v1beta1.Workload) (*Workload, []nodespec.Warning, error) {
	errs := w.Validate()
	if len(errs) == 0 && len(w.Spec.CompositePodGroupTemplates) > 0 {
		errs = append(errs, field.Forbidden(specPath.Child("compositePodGroupTemplates"),
			"v1alpha2 has no composite templates; list the pod group templates in podGroupTemplates instead").WithOrigin("no-composites"))
	}
	if len(errs) > 0 {
		return nil, nil, rules.Error(errs)
	}
	w = w.DeepCopy()
	c := conversion{from: v1beta1.APIVersion, to: APIVersion}
	previous := &Workload{
		TypeMeta:   metav1.TypeMeta{APIVersion: c.to, Kind: "Workload"},
		ObjectMeta: c.metadata(w.ObjectMeta),
		Spec:       WorkloadSpec{ControllerRef: w.Spec.ControllerRef},
	}
	for i, t := range w.Spec.PodGroupTemplates {
		previous.Spec.PodGroupTemplates = append(previous.Spec.PodGroupTemplates,
			PodGroupTemplate{Name: t.Name, GroupSpec: t.GroupSpec, DisruptionMode: modeFromV1beta1(t.DisruptionMode)})
		c.losePreemptionPolicy(t.PreemptionPolicy, templatesPath.Index(i))
	}
	return previous, c.warnings, nil
}
