package v1beta1

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

var specPath = field.NewPath("spec")

// Validate returns all that the API server would refuse in a new group. Like
// the server, it ignores the status.
func (g *PodGroup) Validate() field.ErrorList {
	g = rules.OrEmpty(g)
	return slices.Concat(builtin.ValidateMeta(&g.ObjectMeta, rules.Namespaced), rules.Tags(g, nil), g.Spec.validateAcrossFields(specPath))
}

// ValidateAt checks a spec on its own. The errors stand below path.
func (s *PodGroupSpec) ValidateAt(path *field.Path) field.ErrorList {
	return append(rules.Tags(s, path), rules.OrEmpty(s).validateAcrossFields(path)...)
}

func (s *PodGroupSpec) validateAcrossFields(path *field.Path) field.ErrorList {
	errs := append(group.ValidateUnions(&s.GroupSpec, path), s.DisruptionMode.validateIn(path)...)
	if s.ParentCompositePodGroupName != nil && s.WorkloadRef == nil {
		errs = append(errs, field.Required(path.Child("workloadRef"), "a group with a parentCompositePodGroupName must name its template").WithOrigin("needs-workload"))
	}
	return errs
}

// validateIn checks the mode, which may be nil, of the object at path.
func (m *DisruptionMode) validateIn(path *field.Path) field.ErrorList {
	if m == nil {
		return nil
	}
	return builtin.OneOf("single", m.Single != nil, "all", m.All != nil, path.Child("disruptionMode"))
}

// ValidateUpdate returns all that the API server would refuse when the group
// replaces old: any change to the spec but a valid new minCount, and faults in
// the metadata. With a nil old it is Validate.
func (g *PodGroup) ValidateUpdate(old *PodGroup) field.ErrorList {
	if old == nil {
		return g.Validate()
	}
	is, was := *rules.OrEmpty(g), *old
	is.Default()
	was.Default()
	return slices.Concat(
		builtin.ValidateMetaUpdate(&is.ObjectMeta, &was.ObjectMeta, rules.Namespaced),
		builtin.ValidateTypeUpdate(is.TypeMeta, was.TypeMeta),
		builtin.Immutable(is.Spec.ParentCompositePodGroupName, was.Spec.ParentCompositePodGroupName, specPath.Child("parentCompositePodGroupName")),
		builtin.Immutable(is.Spec.WorkloadRef, was.Spec.WorkloadRef, specPath.Child("workloadRef")),
		group.ValidateUpdate(&is.Spec.GroupSpec, &was.Spec.GroupSpec, specPath),
		builtin.Immutable(is.Spec.DisruptionMode, was.Spec.DisruptionMode, specPath.Child("disruptionMode")),
		builtin.Immutable(is.Spec.PreemptionPolicy, was.Spec.PreemptionPolicy, specPath.Child("preemptionPolicy")),
	)
}

// ValidateStatusUpdate returns all that the API server would refuse when the
// group is sent to the status subresource of old. The spec is taken from old,
// and a nil old stands for the group itself with an empty status.
func (g *PodGroup) ValidateStatusUpdate(old *PodGroup) field.ErrorList {
	return group.ValidateStatusUpdate(rules.OrEmpty(g).reported(), old.reported())
}

func (g *PodGroup) reported() *group.Reported {
	if g == nil {
		return nil
	}
	return &group.Reported{Meta: g.ObjectMeta, Claims: g.Spec.ResourceClaims, Status: g.Status}
}
