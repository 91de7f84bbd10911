package v1alpha2

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

var templatesPath = specPath.Child("podGroupTemplates")

// Validate returns all that the API server would refuse in a new Workload.
func (w *Workload) Validate() field.ErrorList {
	w = rules.OrEmpty(w)
	return slices.Concat(builtin.ValidateMeta(&w.ObjectMeta, rules.Namespaced), rules.Tags(w, nil), w.Spec.validateAcrossFields(specPath))
}

// ValidateAt checks a spec on its own. The errors stand below path.
func (s *WorkloadSpec) ValidateAt(path *field.Path) field.ErrorList {
	return append(rules.Tags(s, path), rules.OrEmpty(s).validateAcrossFields(path)...)
}

// ValidateAt checks a template on its own. The errors stand below path.
func (t *PodGroupTemplate) ValidateAt(path *field.Path) field.ErrorList {
	return append(rules.Tags(t, path), group.ValidateUnions(&rules.OrEmpty(t).GroupSpec, path)...)
}

func (s *WorkloadSpec) validateAcrossFields(path *field.Path) field.ErrorList {
	errs := group.ValidateControllerRef(s.ControllerRef, path)
	path = path.Child("podGroupTemplates")
	for i := range s.PodGroupTemplates {
		errs = append(errs, group.ValidateUnions(&s.PodGroupTemplates[i].GroupSpec, path.Index(i))...)
	}
	return errs
}

// ValidateUpdate returns all that the API server would refuse when the Workload
// replaces old: any change to the spec, and faults in the metadata. With a nil
// old it is Validate.
func (w *Workload) ValidateUpdate(old *Workload) field.ErrorList {
	if old == nil {
		return w.Validate()
	}
	is, was := *rules.OrEmpty(w), *old
	is.Default()
	was.Default()
	return slices.Concat(
		builtin.ValidateMetaUpdate(&is.ObjectMeta, &was.ObjectMeta, rules.Namespaced),
		builtin.ValidateTypeUpdate(is.TypeMeta, was.TypeMeta),
		builtin.Immutable(is.Spec.ControllerRef, was.Spec.ControllerRef, specPath.Child("controllerRef")),
		immutableTemplates(is.Spec.PodGroupTemplates, was.Spec.PodGroupTemplates),
	)
}

func immutableTemplates(templates, old []PodGroupTemplate) field.ErrorList {
	errs := builtin.Immutable(namesOf(templates), namesOf(old), templatesPath)
	if len(errs) > 0 {
		return errs
	}
	for i, template := range templates {
		path := templatesPath.Index(i)
		errs = append(errs, immutableGroup(&template.GroupSpec, &old[i].GroupSpec, path)...)
		errs = append(errs, builtin.Immutable(template.DisruptionMode, old[i].DisruptionMode, path.Child("disruptionMode"))...)
	}
	return errs
}

func namesOf(templates []PodGroupTemplate) []string {
	var names []string
	for _, template := range templates {
		names = append(names, template.Name)
	}
	return names
}
