// Package group holds the rules and the logic that PodGroups and Workloads
// have in every version. A rule on one field is in that field's tag instead.
package group

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
)

// ValidateUnions checks the policy and the claims of a spec or a template.
func ValidateUnions(spec *scheduling.GroupSpec, path *field.Path) field.ErrorList {
	policy := spec.SchedulingPolicy
	errs := builtin.OneOf("basic", policy.Basic != nil, "gang", policy.Gang != nil, path.Child("schedulingPolicy"))
	for i, claim := range spec.ResourceClaims {
		errs = append(errs, builtin.OneOf("resourceClaimName", claim.ResourceClaimName != nil,
			"resourceClaimTemplateName", claim.ResourceClaimTemplateName != nil, path.Child("resourceClaims").Index(i))...)
	}
	return errs
}

// ValidateControllerRef checks that a reference, which may be nil, makes a URL.
func ValidateControllerRef(ref *scheduling.ControllerReference, spec *field.Path) field.ErrorList {
	if ref == nil {
		return nil
	}
	path := spec.Child("controllerRef")
	return append(builtin.PathSegment(ref.Kind, path.Child("kind")), builtin.PathSegment(ref.Name, path.Child("name"))...)
}

// ValidateUpdate refuses every change but that of a gang's minCount, which it
// holds to its rules. What did not change is not checked again.
func ValidateUpdate(spec, old *scheduling.GroupSpec, path *field.Path) field.ErrorList {
	return slices.Concat(
		validatePolicyUpdate(spec.SchedulingPolicy, old.SchedulingPolicy, path.Child("schedulingPolicy")),
		builtin.Immutable(spec.SchedulingConstraints, old.SchedulingConstraints, path.Child("schedulingConstraints")),
		builtin.Immutable(spec.ResourceClaims, old.ResourceClaims, path.Child("resourceClaims")),
		builtin.Immutable(spec.PriorityClassName, old.PriorityClassName, path.Child("priorityClassName")),
		builtin.Immutable(spec.Priority, old.Priority, path.Child("priority")),
	)
}

func validatePolicyUpdate(policy, old scheduling.Policy, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	if (policy.Basic == nil) != (old.Basic == nil) || (policy.Gang == nil) != (old.Gang == nil) {
		errs = builtin.Immutable(policy, old, path)
	}
	if Resized(policy, old) {
		errs = append(errs, rules.Tags(policy.Gang, path.Child("gang"))...)
	}
	return errs
}

// Resized reports whether both policies are gangs, with different counts.
func Resized(policy, old scheduling.Policy) bool {
	return policy.Gang != nil && old.Gang != nil && *rules.OrEmpty(policy.Gang.MinCount) != *rules.OrEmpty(old.Gang.MinCount)
}
