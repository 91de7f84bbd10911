package v1alpha2

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

// ToV1beta1 returns the group as Kubernetes 1.37 takes it. It fails if the group
// is not valid. The error holds [nodespec.Findings].
//
// Owner references to a Workload or a PodGroup move to the new version too.
// Only managedFields is lost, with the warning not-carried.
func (g *PodGroup) ToV1beta1() (*v1beta1.PodGroup, []nodespec.Warning, error) {
	if errs := g.Validate(); len(errs) > 0 {
		return nil, nil, rules.Error(errs)
	}
	g = g.DeepCopy()
	c := conversion{from: APIVersion, to: v1beta1.APIVersion}
	next := &v1beta1.PodGroup{
		TypeMeta:   metav1.TypeMeta{APIVersion: c.to, Kind: "PodGroup"},
		ObjectMeta: c.metadata(g.ObjectMeta),
		Spec:       v1beta1.PodGroupSpec{GroupSpec: g.Spec.GroupSpec, DisruptionMode: g.Spec.DisruptionMode.toV1beta1()},
		Status:     renameCondition(g.Status, ConditionScheduled, v1beta1.ConditionScheduled),
	}
	if ref := g.Spec.PodGroupTemplateRef; ref != nil {
		next.Spec.WorkloadRef = &v1beta1.WorkloadReference{WorkloadName: ref.Workload.WorkloadName, TemplateName: ref.Workload.PodGroupTemplateName}
	}
	return next, c.warnings, nil
}

// PodGroupFromV1beta1 is the reverse of [PodGroup.ToV1beta1]. It also loses a
// parentCompositePodGroupName and the preemptionPolicy Never, each with the
// warning not-carried.
func PodGroupFromV1beta1(g *v1beta1.PodGroup) (*PodGroup, []nodespec.Warning, error) {
	if errs := g.Validate(); len(errs) > 0 {
		return nil, nil, rules.Error(errs)
	}
	g = g.DeepCopy()
	c := conversion{from: v1beta1.APIVersion, to: APIVersion}
	previous := &PodGroup{
		TypeMeta:   metav1.TypeMeta{APIVersion: c.to, Kind: "PodGroup"},
		ObjectMeta: c.metadata(g.ObjectMeta),
		Spec:       PodGroupSpec{GroupSpec: g.Spec.GroupSpec, DisruptionMode: modeFromV1beta1(g.Spec.DisruptionMode)},
		Status:     renameCondition(g.Status, v1beta1.ConditionScheduled, ConditionScheduled),
	}
	if ref := g.Spec.WorkloadRef; ref != nil {
		previous.Spec.PodGroupTemplateRef = &TemplateReference{
			Workload: &WorkloadReference{WorkloadName: ref.WorkloadName, PodGroupTemplateName: ref.TemplateName},
		}
	}
	if parent := g.Spec.ParentCompositePodGroupName; parent != nil {
		c.lose(specPath.Child("parentCompositePodGroupName"), "%q: v1alpha2 has no composite groups, so this group is scheduled on its own", *parent)
	}
	c.losePreemptionPolicy(g.Spec.PreemptionPolicy, specPath)
	return previous, c.warnings, nil
}

// renameCondition changes status's own list. It never makes two of one type.
func renameCondition(status scheduling.PodGroupStatus, from, to string) scheduling.PodGroupStatus {
	find := func(name string) int {
		return slices.IndexFunc(status.Conditions, func(c metav1.Condition) bool { return c.Type == name })
	}
	if i := find(from); i >= 0 && find(to) < 0 {
		status.Conditions[i].Type = to
	}
	return status
}
