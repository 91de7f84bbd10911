package v1beta1

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

const maxDepth = 4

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
	return append(rules.Tags(t, path), rules.OrEmpty(t).validateUnions(path)...)
}

func (t *PodGroupTemplate) validateUnions(path *field.Path) field.ErrorList {
	return append(group.ValidateUnions(&t.GroupSpec, path), t.DisruptionMode.validateIn(path)...)
}

func (t *CompositePodGroupTemplate) validateUnions(path *field.Path) field.ErrorList {
	policy := t.SchedulingPolicy
	errs := builtin.OneOf("basic", policy.Basic != nil, "gang", policy.Gang != nil, path.Child("schedulingPolicy"))
	return append(errs, t.DisruptionMode.validateIn(path)...)
}

func (s *WorkloadSpec) validateAcrossFields(path *field.Path) field.ErrorList {
	errs := group.ValidateControllerRef(s.ControllerRef, path)
	errs = append(errs, builtin.OneOf("podGroupTemplates", len(s.PodGroupTemplates) > 0,
		"compositePodGroupTemplates", len(s.CompositePodGroupTemplates) > 0, path)...)
	top := s.top(path)
	for level := range top.all {
		for i := range level.templates {
			errs = append(errs, level.templates[i].validateUnions(level.templatePath(i))...)
		}
		for i := range level.composites {
			errs = append(errs, level.composites[i].validateUnions(level.compositePath(i))...)
		}
	}
	return append(errs, validateTree(top)...)
}

// validateTree holds the rules about the templates as a whole.
func validateTree(top level) field.ErrorList {
	return slices.Concat(validateShape(top), validateNamesAcrossLists(top), validateOnePriority(top))
}

func validateShape(top level) field.ErrorList {
	var errs field.ErrorList
	for level := range top.all {
		if level.depth > 1 && len(level.templates)+len(level.composites) == 0 {
			errs = append(errs, field.Required(level.path, "give a composite podGroupTemplates or compositePodGroupTemplates of its own").WithOrigin("empty-composite"))
		}
		if level.depth == maxDepth+1 {
			errs = append(errs, field.Forbidden(level.path,
				fmt.Sprintf("templates nest at most %d deep, so this level can hold only podGroupTemplates", maxDepth)).WithOrigin("depth"))
		}
	}
	return errs
}

// validateNamesAcrossLists leaves a name that repeats within one list to that
// list's tag.
func validateNamesAcrossLists(top level) field.ErrorList {
	if len(top.composites) == 0 {
		return nil
	}
	var errs field.ErrorList
	lastList, list := map[string]int{}, 0
	check := func(name string, path *field.Path) {
		if other, taken := lastList[name]; taken && other != list {
			err := field.Duplicate(path.Child("name"), name).WithOrigin("unique")
			err.Detail = "another template of this Workload has that name"
			errs = append(errs, err)
		}
		lastList[name] = list
	}
	for level := range top.all {
		for i := range level.templates {
			check(level.templates[i].Name, level.templatePath(i))
		}
		list++
		for i := range level.composites {
			check(level.composites[i].Name, level.compositePath(i))
		}
		list++
	}
	return errs
}

// ranked is the priority that a template asks for.
type ranked struct {
	name, className string
	priority        *int32
}

// validateOnePriority holds every template to the priority of the first.
func validateOnePriority(top level) field.ErrorList {
	var errs field.ErrorList
	var first *ranked
	check := func(this ranked, path func(int) *field.Path, i int) {
		if first == nil {
			first = new(this)
		}
		if this.className != first.className {
			errs = append(errs, first.differs(path(i).Child("priorityClassName"), first.className != "", suggest.Quote(first.className)))
		}
		if (this.priority == nil) != (first.priority == nil) || this.priority != nil && *this.priority != *first.priority {
			errs = append(errs, first.differs(path(i).Child("priority"), first.priority != nil, fmt.Sprint(*rules.OrEmpty(first.priority))))
		}
	}
	for level := range top.all {
		for i, t := range level.templates {
			check(ranked{t.Name, t.PriorityClassName, t.Priority}, level.templatePath, i)
		}
		for i, t := range level.composites {
			check(ranked{t.Name, t.PriorityClassName, t.Priority}, level.compositePath, i)
		}
	}
	return errs
}

func (r *ranked) differs(path *field.Path, isSet bool, value string) *field.Error {
	if !isSet {
		value = "left out"
	}
	return field.Invalid(path, field.OmitValueType{},
		"must be "+value+", as in the template "+suggest.Quote(r.name)+": in v1beta1 all templates of a Workload have the same priority").WithOrigin("one-priority")
}
