package v1beta1

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

const maxTemplates = 8

// ValidateUpdate returns all that the API server would refuse when the Workload
// replaces old. Templates are matched by name: they may move within their list
// and resize their gangs, and nothing else. With a nil old it is Validate.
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
		validateLevelUpdate(is.Spec.top(specPath), was.Spec.top(specPath)),
		rules.Ratchet(validateTree(is.Spec.top(specPath)), &is, &was, func() field.ErrorList { return validateTree(was.Spec.top(specPath)) }),
	)
}

func validateLevelUpdate(is, was level) field.ErrorList {
	return slices.Concat(
		validateListUpdate(is.templates, was.templates, is.path.Child("podGroupTemplates"),
			func(t *PodGroupTemplate) string { return t.Name }, (*PodGroupTemplate).validateUpdate),
		validateListUpdate(is.composites, was.composites, is.path.Child("compositePodGroupTemplates"),
			func(t *CompositePodGroupTemplate) string { return t.Name }, (*CompositePodGroupTemplate).validateUpdate),
	)
}

// validateListUpdate pairs each template with the first stored one of its name.
// A list that changes at all is held to its size and to distinct names again.
func validateListUpdate[T any](list, old []T, path *field.Path,
	nameOf func(*T) string, validatePair func(template, old *T, path *field.Path) field.ErrorList,
) field.ErrorList {
	if equality.Semantic.DeepEqual(list, old) {
		return nil
	}
	var errs field.ErrorList
	if len(list) > maxTemplates {
		errs = append(errs, field.TooMany(path, len(list), maxTemplates).WithOrigin("max"))
	}
	stored, kept := map[string]*T{}, map[string]bool{}
	for i := range slices.Backward(old) {
		stored[nameOf(&old[i])] = &old[i]
	}
	for i := range list {
		name := nameOf(&list[i])
		if kept[name] {
			errs = append(errs, field.Duplicate(path.Index(i), name).WithOrigin("unique"))
		}
		kept[name] = true
		if stored[name] == nil {
			errs = append(errs, field.Forbidden(path.Index(i), "the template "+suggest.Quote(name)+" cannot be added; create a new Workload instead").WithOrigin("immutable"))
		} else {
			errs = append(errs, validatePair(&list[i], stored[name], path.Index(i))...)
		}
	}
	for i := range old {
		if name := nameOf(&old[i]); !kept[name] {
			errs = append(errs, field.Forbidden(path, "the template "+suggest.Quote(name)+" cannot be removed; create a new Workload instead").WithOrigin("immutable"))
			kept[name] = true // once for each name
		}
	}
	return errs
}

func (t *PodGroupTemplate) validateUpdate(old *PodGroupTemplate, path *field.Path) field.ErrorList {
	return slices.Concat(
		group.ValidateUpdate(&t.GroupSpec, &old.GroupSpec, path),
		builtin.Immutable(t.DisruptionMode, old.DisruptionMode, path.Child("disruptionMode")),
		builtin.Immutable(t.PreemptionPolicy, old.PreemptionPolicy, path.Child("preemptionPolicy")),
	)
}

func (t *CompositePodGroupTemplate) validateUpdate(old *CompositePodGroupTemplate, path *field.Path) field.ErrorList {
	return slices.Concat(
		t.SchedulingPolicy.validateUpdate(old.SchedulingPolicy, path.Child("schedulingPolicy")),
		builtin.Immutable(t.SchedulingConstraints, old.SchedulingConstraints, path.Child("schedulingConstraints")),
		builtin.Immutable(t.DisruptionMode, old.DisruptionMode, path.Child("disruptionMode")),
		builtin.Immutable(t.PriorityClassName, old.PriorityClassName, path.Child("priorityClassName")),
		builtin.Immutable(t.Priority, old.Priority, path.Child("priority")),
		builtin.Immutable(t.PreemptionPolicy, old.PreemptionPolicy, path.Child("preemptionPolicy")),
		validateLevelUpdate(
			level{templates: t.PodGroupTemplates, composites: t.CompositePodGroupTemplates, path: path},
			level{templates: old.PodGroupTemplates, composites: old.CompositePodGroupTemplates}),
	)
}

func (p CompositePolicy) validateUpdate(old CompositePolicy, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	if (p.Basic == nil) != (old.Basic == nil) || (p.Gang == nil) != (old.Gang == nil) {
		errs = builtin.Immutable(p, old, path)
	}
	if p.Gang != nil && old.Gang != nil && *rules.OrEmpty(p.Gang.MinGroupCount) != *rules.OrEmpty(old.Gang.MinGroupCount) {
		errs = append(errs, rules.Tags(p.Gang, path.Child("gang"))...)
	}
	return errs
}
