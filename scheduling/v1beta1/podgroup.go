package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/scheduling"
)

// +kubebuilder:object:root=true

// PodGroup is a set of pods that the scheduler handles as one.
type PodGroup struct {
	// TypeMeta may be empty. Default fills it in.
	metav1.TypeMeta `json:",inline" nodespec:"apiVersion=scheduling.k8s.io/v1beta1,kind=PodGroup"`
	// ObjectMeta needs a name. The namespace may be left to the request.
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is required, and immutable but for a gang's minCount.
	Spec PodGroupSpec `json:"spec,omitzero" retired:"podGroupTemplateRef: that is v1alpha2; write workloadRef, with workloadName and templateName"`
	// Status is the cluster's to write. Only [PodGroup.ValidateStatusUpdate] checks it.
	Status scheduling.PodGroupStatus `json:"status,omitzero" rules:"-" nodespec:"server"`
}

// PodGroupSpec is what a [PodGroup] asks for.
type PodGroupSpec struct {
	// ParentCompositePodGroupName names the CompositePodGroup above this group,
	// if any. It needs WorkloadRef.
	ParentCompositePodGroupName *string `json:"parentCompositePodGroupName,omitempty" rules:"dnssubdomain" impact:"recreate"`
	// WorkloadRef names the template that the group was made from, if any.
	WorkloadRef *WorkloadReference `json:"workloadRef,omitempty" impact:"recreate"`
	// GroupSpec holds the policy, the constraints, the claims and the priority.
	scheduling.GroupSpec `json:",inline" impact:"recreate"`
	// DisruptionMode is single by default.
	DisruptionMode *DisruptionMode `json:"disruptionMode,omitempty" impact:"recreate" hint:"v1beta1 has single: {} for Pod, and all: {} for PodGroup"`
	// PreemptionPolicy is [scheduling.PreemptionPolicyPreemptLowerPriority] by default.
	// Admission refuses one that differs from the class's.
	PreemptionPolicy *scheduling.PreemptionPolicy `json:"preemptionPolicy,omitempty" rules:"oneof=PreemptLowerPriority Never" impact:"recreate"`
}

// WorkloadReference names a template of a [Workload] in the same namespace.
type WorkloadReference struct {
	// WorkloadName is the Workload's name. Required.
	WorkloadName string `json:"workloadName,omitempty" rules:"required,dnssubdomain"`
	// TemplateName is the template's name. Required.
	TemplateName string `json:"templateName,omitempty" rules:"required,dnslabel"`
}

// DisruptionMode says what preemption may evict. Exactly one field is set.
type DisruptionMode struct {
	// Single lets the members of the group be evicted one by one.
	Single *SingleDisruptionMode `json:"single,omitempty" nodespec:"union=mode"`
	// All evicts all members or none.
	All *AllDisruptionMode `json:"all,omitempty" nodespec:"union=mode"`
}

// SingleDisruptionMode has no settings.
type SingleDisruptionMode struct{}

// AllDisruptionMode has no settings.
type AllDisruptionMode struct{}

// ConditionScheduled is the type of the condition that says whether the group's
// policy has been met at least once.
const ConditionScheduled = "PodGroupInitiallyScheduled"
