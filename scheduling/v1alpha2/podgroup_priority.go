package v1alpha2

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/internal/group"
)

// AssignPriority sets priority and priorityClassName as admission does for a
// new group, by [scheduling.ResolvePriority]. It refuses an unknown class and a
// priority other than the class's, and then changes nothing.
//
// The server validates afterwards, and so refuses the value of a system class.
func (g *PodGroup) AssignPriority(classes []scheduling.PriorityClass) field.ErrorList {
	return group.AssignPriority(&rules.OrEmpty(g).Spec.GroupSpec, nil, classes)
}
