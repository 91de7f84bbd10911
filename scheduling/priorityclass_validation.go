package scheduling

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
)

// Validate returns all that the API server would refuse in a new class.
func (c *PriorityClass) Validate() field.ErrorList {
	c = rules.OrEmpty(c)
	errs := builtin.ValidateMeta(&c.ObjectMeta, rules.ClusterWide)
	errs = append(errs, rules.Tags(c, nil)...)
	return append(errs, c.validateValue()...)
}

// validateValue keeps the highest values for the built-in classes.
func (c *PriorityClass) validateValue() field.ErrorList {
	name, namePath := c.Name, field.NewPath("metadata", "name")
	if name == "" {
		name, namePath = c.GenerateName, field.NewPath("metadata", "generateName")
	}
	value := *rules.OrEmpty(c.Value)
	switch fixed, builtIn := systemValue(c.Name); {
	case builtIn && value == fixed && !*rules.OrEmpty(c.GlobalDefault):
	case builtIn:
		return field.ErrorList{field.Invalid(namePath, name,
			fmt.Sprintf("this built-in class has the value %d and is no globalDefault; choose another name", fixed)).WithOrigin("built-in-class")}
	case strings.HasPrefix(name, builtin.SystemPrefix):
		return field.ErrorList{field.Invalid(namePath, name,
			"the prefix system- is kept for "+SystemClusterCritical+" and "+SystemNodeCritical+"; choose another name").WithOrigin("system-prefix")}
	case value > HighestUserPriority:
		return field.ErrorList{field.Invalid(field.NewPath("value"), value, fmt.Sprintf("must be at most %d", HighestUserPriority)).WithOrigin("user-priority")}
	}
	return nil
}

// ValidateUpdate returns all that the API server would refuse when the class
// replaces old. With a nil old it is Validate.
func (c *PriorityClass) ValidateUpdate(old *PriorityClass) field.ErrorList {
	if old == nil {
		return c.Validate()
	}
	is, was := *rules.OrEmpty(c), *old
	is.Default()
	was.Default()
	errs := builtin.ValidateMetaUpdate(&is.ObjectMeta, &was.ObjectMeta, rules.ClusterWide)
	errs = append(errs, builtin.ValidateTypeUpdate(is.TypeMeta, was.TypeMeta)...)
	errs = append(errs, builtin.Immutable(is.Value, was.Value, field.NewPath("value"))...)
	return append(errs, builtin.Immutable(is.PreemptionPolicy, was.PreemptionPolicy, field.NewPath("preemptionPolicy"))...)
}
