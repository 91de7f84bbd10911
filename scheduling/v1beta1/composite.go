package v1beta1

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/scheduling"
)

// CompositePodGroupTemplate describes a group whose members are groups. It has
// at least one child, in either list or both.
type CompositePodGroupTemplate struct {
	// Name is a DNS label. Required.
	Name string `json:"name,omitempty" rules:"required,dnslabel"`
	// SchedulingPolicy says whether the members start one by one or together. Required.
	SchedulingPolicy CompositePolicy `json:"schedulingPolicy,omitzero"`
	// SchedulingConstraints limit where all the members run. By default nothing does.
	SchedulingConstraints *scheduling.Constraints `json:"schedulingConstraints,omitempty" nodespec:"presence"`
	// DisruptionMode says whether members are evicted alone. It has no default here.
	DisruptionMode *DisruptionMode `json:"disruptionMode,omitempty"`
	// PriorityClassName names a PriorityClass, by default the cluster's global default.
	PriorityClassName string `json:"priorityClassName,omitempty" rules:"dnssubdomain" nodespec:"reads=one-priority:spec.podGroupTemplates[0].priorityClassName one-priority:spec.compositePodGroupTemplates[0].priorityClassName"`
	// Priority is at most [scheduling.HighestUserPriority], and by default the class's value.
	Priority *int32 `json:"priority,omitempty" rules:"max=1000000000" nodespec:"reads=priority-without-class:priorityClassName one-priority:spec.podGroupTemplates[0].priority one-priority:spec.compositePodGroupTemplates[0].priority"`
	// PreemptionPolicy has no default here.
	PreemptionPolicy *scheduling.PreemptionPolicy `json:"preemptionPolicy,omitempty" rules:"oneof=PreemptLowerPriority Never"`
	// PodGroupTemplates are at most 8 members that hold pods.
	PodGroupTemplates []PodGroupTemplate `json:"podGroupTemplates,omitzero" rules:"unique,max=8" nodespec:"key=name"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields

	// CompositePodGroupTemplates are at most 8 members that hold groups.
	CompositePodGroupTemplates []CompositePodGroupTemplate `json:"compositePodGroupTemplates,omitzero" rules:"unique,max=8" nodespec:"key=name"`
}

// CompositePolicy is how the members of a composite start. Exactly one field is set.
type CompositePolicy struct {
	// Basic schedules each member on its own.
	Basic *scheduling.BasicPolicy `json:"basic,omitempty" nodespec:"union=policy"`
	// Gang schedules no member until enough of them fit.
	Gang *CompositeGangPolicy `json:"gang,omitempty" nodespec:"union=policy"`
}

// CompositeGangPolicy is all-or-nothing scheduling of groups.
type CompositeGangPolicy struct {
	// MinGroupCount is how many member groups must fit at once, at least 1. Required.
	MinGroupCount *int32 `json:"minGroupCount,omitempty" rules:"required,min=1"`
}

// level is an object that holds templates: a spec, or a composite template.
type level struct {
	templates  []PodGroupTemplate
	composites []CompositePodGroupTemplate
	path       *field.Path
	depth      int // of the templates that it holds, from 1
}

func (s *WorkloadSpec) top(path *field.Path) level {
	return level{s.PodGroupTemplates, s.CompositePodGroupTemplates, path, 1}
}

// below returns the level of the composite at position i.
func (l level) below(i int) level {
	return level{l.composites[i].PodGroupTemplates, l.composites[i].CompositePodGroupTemplates, l.compositePath(i), l.depth + 1}
}

func (l level) templatePath(i int) *field.Path { return l.path.Child("podGroupTemplates").Index(i) }

func (l level) compositePath(i int) *field.Path {
	return l.path.Child("compositePodGroupTemplates").Index(i)
}

// all gives the level and every level below it, parents first.
func (l level) all(yield func(level) bool) { l.walk(yield) }

func (l level) walk(yield func(level) bool) bool {
	if !yield(l) {
		return false
	}
	for i := range l.composites {
		if !l.below(i).walk(yield) {
			return false
		}
	}
	return true
}
