package v1alpha2

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

var specPath = field.NewPath("spec")

// Validate returns all that the API server would refuse in a new group. Like
// the server, it ignores the status.
func (g *PodGroup) Validate() field.ErrorList {
	g = rules.OrEmpty(g)
	return slices.Concat(builtin.ValidateMeta(&g.ObjectMeta, rules.Namespaced), rules.Tags(g, nil), group.ValidateUnions(&g.Spec.GroupSpec, specPath))
}

// ValidateAt checks a spec on its own. The errors stand below path.
func (s *PodGroupSpec) ValidateAt(path *field.Path) field.ErrorList {
	return append(rules.Tags(s, path), group.ValidateUnions(&rules.OrEmpty(s).GroupSpec, path)...)
}

// ValidateUpdate returns all that the API server would refuse when the group
// replaces old: any change to the spec, and faults in the metadata. With a nil
// old it is Validate.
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
		builtin.Immutable(is.Spec.PodGroupTemplateRef, was.Spec.PodGroupTemplateRef, specPath.Child("podGroupTemplateRef")),
		immutableGroup(&is.Spec.GroupSpec, &was.Spec.GroupSpec, specPath),
		builtin.Immutable(is.Spec.DisruptionMode, was.Spec.DisruptionMode, specPath.Child("disruptionMode")),
	)
}

// immutableGroup refuses every change, that of minCount too.
func immutableGroup(spec, old *scheduling.GroupSpec, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	rest := *spec
	if group.Resized(spec.SchedulingPolicy, old.SchedulingPolicy) {
		errs = builtin.Immutable(spec.SchedulingPolicy.Gang.MinCount, old.SchedulingPolicy.Gang.MinCount, path.Child("schedulingPolicy", "gang", "minCount"))
		rest.SchedulingPolicy.Gang = old.SchedulingPolicy.Gang
	}
	return append(errs, group.ValidateUpdate(&rest, old, path)...)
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
