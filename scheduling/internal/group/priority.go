package group

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling"
)

// AssignPriority does to a PodGroup's spec what admission does, or returns why
// admission refuses and changes nothing. policy points to the spec's
// preemptionPolicy, and is nil for a version that has none.
func AssignPriority(spec *scheduling.GroupSpec, policy **scheduling.PreemptionPolicy, classes []scheduling.PriorityClass) field.ErrorList {
	path := field.NewPath("spec")
	resolved, err := scheduling.ResolvePriority(spec.PriorityClassName, classes)
	if err != nil {
		return field.ErrorList{{
			Type: field.ErrorTypeNotFound, Field: path.Child("priorityClassName").String(), BadValue: field.OmitValueType{}, Detail: err.Error(), Origin: "known-class",
		}}
	}
	source := "as the group has no class"
	if resolved.ClassName != "" {
		source = "as in the class " + suggest.Quote(resolved.ClassName)
	}
	var errs field.ErrorList
	if spec.Priority != nil && *spec.Priority != resolved.Value {
		errs = append(errs, field.Invalid(path.Child("priority"), *spec.Priority, fmt.Sprintf("must be %d, %s", resolved.Value, source)).WithOrigin("class-value"))
	}
	if policy != nil && *policy != nil && **policy != resolved.PreemptionPolicy {
		errs = append(errs, field.Invalid(path.Child("preemptionPolicy"), string(**policy), fmt.Sprintf("must be %s, %s", resolved.PreemptionPolicy, source)).WithOrigin("class-policy"))
	}
	if errs != nil {
		return errs
	}
	spec.PriorityClassName, spec.Priority = resolved.ClassName, &resolved.Value
	if policy != nil {
		*policy = &resolved.PreemptionPolicy
	}
	return nil
}
