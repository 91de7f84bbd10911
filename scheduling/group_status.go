package scheduling

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// PodGroupStatus is what the cluster reports about a PodGroup, in every version.
type PodGroupStatus struct {
	// Conditions have distinct types. The type that says whether the group is
	// scheduled differs between versions, so each version's package names it.
	Conditions []metav1.Condition `json:"conditions,omitzero" nodespec:"key=type"`
	// ResourceClaimStatuses has at most one entry for each claim of the spec.
	ResourceClaimStatuses []ResourceClaimStatus `json:"resourceClaimStatuses,omitzero" rules:"unique,max=4" nodespec:"key=name"`
}

// ResourceClaimStatus says which object was made from a claim's template.
type ResourceClaimStatus struct {
	// Name is that of a [ResourceClaim] in the spec. Required.
	Name string `json:"name,omitempty"`
	// ResourceClaimName names the object, and is nil if none was needed.
	ResourceClaimName *string `json:"resourceClaimName,omitempty" rules:"dnssubdomain"`
}

// ConditionDisruptionTarget is the type of the condition that is true when a
// group is about to be evicted.
const ConditionDisruptionTarget = "DisruptionTarget"

// The reasons that the scheduler gives in a PodGroup's conditions.
const (
	// ReasonUnschedulable says that the group does not fit.
	ReasonUnschedulable = "Unschedulable"
	// ReasonSchedulerError says that the scheduler itself failed.
	ReasonSchedulerError = "SchedulerError"
	// ReasonPreemptionByScheduler says that the group makes room for higher priorities.
	ReasonPreemptionByScheduler = "PreemptionByScheduler"
)
