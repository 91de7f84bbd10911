package scheduling

// GroupSpec says how one group of pods is scheduled. It is the part that a
// PodGroup's spec and a Workload's template have in common, in every version.
type GroupSpec struct {
	// SchedulingPolicy says whether the pods start one by one or together. Required.
	SchedulingPolicy Policy `json:"schedulingPolicy,omitzero"`
	// SchedulingConstraints limit where the group may run. By default nothing does.
	SchedulingConstraints *Constraints `json:"schedulingConstraints,omitempty" nodespec:"presence"`
	// ResourceClaims are the devices that the pods share: at most 4, with distinct names.
	ResourceClaims []ResourceClaim `json:"resourceClaims,omitzero" rules:"unique,max=4" nodespec:"key=name,ordered"`
	// PriorityClassName names a [PriorityClass], by default the cluster's global default.
	PriorityClassName string `json:"priorityClassName,omitempty" rules:"dnssubdomain" nodespec:"reads=one-priority:spec.podGroupTemplates[0].priorityClassName one-priority:spec.compositePodGroupTemplates[0].priorityClassName"`
	// Priority is at most [HighestUserPriority]. Admission sets it to the value
	// of the class, and refuses any other.
	Priority *int32 `json:"priority,omitempty" rules:"max=1000000000" nodespec:"reads=priority-without-class:priorityClassName one-priority:spec.podGroupTemplates[0].priority one-priority:spec.compositePodGroupTemplates[0].priority"`
}

// Policy is how the pods of a group start. Exactly one field is set.
type Policy struct {
	// Basic schedules each pod on its own.
	Basic *BasicPolicy `json:"basic,omitempty" nodespec:"union=policy"`
	// Gang schedules no pod until enough of them fit.
	Gang *GangPolicy `json:"gang,omitempty" nodespec:"union=policy"`
}

// BasicPolicy has no settings.
type BasicPolicy struct{}

// GangPolicy is all-or-nothing scheduling.
type GangPolicy struct {
	// MinCount is how many pods must fit at once, at least 1. Required.
	MinCount *int32 `json:"minCount,omitempty" rules:"required,min=1"`
}

// Constraints limit where a group may run.
type Constraints struct {
	// Topology holds at most one constraint.
	Topology []TopologyConstraint `json:"topology,omitzero" rules:"max=1"`
}

// TopologyConstraint keeps a group within one domain, such as a rack.
type TopologyConstraint struct {
	// Key is the node label whose value all the group's nodes share. Required.
	Key string `json:"key,omitempty" rules:"required,labelkey"`
}

// ResourceClaim gives a group devices through dynamic resource allocation. It
// has exactly one of ResourceClaimName and ResourceClaimTemplateName.
type ResourceClaim struct {
	// Name is the DNS label by which pods refer to the claim. Required.
	Name string `json:"name,omitempty" rules:"required,dnslabel"`
	// ResourceClaimName names a ResourceClaim object in the group's namespace.
	ResourceClaimName *string `json:"resourceClaimName,omitempty" rules:"dnssubdomain" nodespec:"union=source"`
	// ResourceClaimTemplateName names the ResourceClaimTemplate from which the
	// group gets a claim of its own.
	ResourceClaimTemplateName *string `json:"resourceClaimTemplateName,omitempty" rules:"dnssubdomain" nodespec:"union=source"`
}

// ControllerReference names the object that a Workload stands for, such as a
// Job in the same namespace.
type ControllerReference struct {
	// APIGroup is the object's group without a version, by default the core group.
	APIGroup string `json:"apiGroup,omitempty" rules:"dnssubdomain"`
	// Kind is the object's kind. Required.
	Kind string `json:"kind,omitempty" rules:"required"`
	// Name is the object's name. Required.
	Name string `json:"name,omitempty" rules:"required"`
}
