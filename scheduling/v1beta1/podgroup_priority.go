package v1beta1

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

// AssignPriority sets priority, priorityClassName and preemptionPolicy as
// admission does for a new group, by [scheduling.ResolvePriority]. It refuses an
// unknown class, and a priority or a policy other than the class's, and then
// changes nothing.
//
// The server defaults first, and so refuses a group that leaves out its policy
// when the class says Never. Calling this before Default gives the group that
// policy. The server validates last, and so refuses the value of a system class.
func (g *PodGroup) AssignPriority(classes []scheduling.PriorityClass) field.ErrorList {
	spec := &rules.OrEmpty(g).Spec
	return group.AssignPriority(&spec.GroupSpec, &spec.PreemptionPolicy, classes)
}
