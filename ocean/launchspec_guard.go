package ocean

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateWithin returns each way in which the launch spec allows more than bound does. A
// guard calls it, and keeps the errors at the paths that it guards. See [nodespec.Layer.Admit].
func (s *AWSLaunchSpec) ValidateWithin(bound *AWSLaunchSpec) field.ErrorList {
	s, bound = rules.OrEmpty(s), rules.OrEmpty(bound)
	at := field.NewPath("resourceLimits").Index(0)
	return append(guard.Tags(s, bound), s.CreateOptions.within(bound.CreateOptions, rules.First(bound.ResourceLimits), at)...)
}

// ValidateWithin is as [AWSLaunchSpec.ValidateWithin].
func (s *GKELaunchSpec) ValidateWithin(bound *GKELaunchSpec) field.ErrorList {
	s, bound = rules.OrEmpty(s), rules.OrEmpty(bound)
	return append(guard.Tags(s, bound), s.CreateOptions.within(bound.CreateOptions, bound.ResourceLimits, field.NewPath("resourceLimits"))...)
}

// within holds the nodes that start at once to the cap of limits, which stand at path.
func (o *CreateOptions) within(bound *CreateOptions, limits *InstanceLimits, path *field.Path) field.ErrorList {
	nodes, before := valueOr(rules.OrEmpty(o).InitialNodes, 0), valueOr(rules.OrEmpty(bound).InitialNodes, 0)
	if most := valueOr(rules.OrEmpty(limits).MaxInstanceCount, -1); most >= 0 && nodes > max(most, before) {
		return field.ErrorList{guard.Loosens(path.Child("maxInstanceCount"), "sets initialNodes to %d, above the cap of %d", nodes, most)}
	}
	return nil
}
