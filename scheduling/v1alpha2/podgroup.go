package v1alpha2

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/scheduling"
)

// +kubebuilder:object:root=true

// PodGroup is a set of pods that the scheduler handles as one.
type PodGroup struct {
	// TypeMeta may be empty. Default fills it in.
	metav1.TypeMeta `json:",inline" nodespec:"apiVersion=scheduling.k8s.io/v1alpha2,kind=PodGroup"`
	// ObjectMeta needs a name. The namespace may be left to the request.
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is required, and immutable.
	Spec PodGroupSpec `json:"spec,omitzero" retired:"workloadRef: that is v1beta1; write podGroupTemplateRef.workload, with workloadName and podGroupTemplateName"`
	// Status is the cluster's to write. Only [PodGroup.ValidateStatusUpdate] checks it.
	Status scheduling.PodGroupStatus `json:"status,omitzero" rules:"-" nodespec:"server"`
}

// PodGroupSpec is what a [PodGroup] asks for.
type PodGroupSpec struct {
	// PodGroupTemplateRef names the template that the group was made from, if any.
	PodGroupTemplateRef *TemplateReference `json:"podGroupTemplateRef,omitempty" impact:"recreate"`
	// GroupSpec holds the policy, the constraints, the claims and the priority.
	scheduling.GroupSpec `json:",inline" impact:"recreate"`
	// DisruptionMode is [DisruptionModePod] by default.
	DisruptionMode *DisruptionMode `json:"disruptionMode,omitempty" rules:"oneof=Pod PodGroup" impact:"recreate"`
}

// TemplateReference says where a group's template is.
type TemplateReference struct {
	// Workload is the only kind of place. Required.
	Workload *WorkloadReference `json:"workload,omitempty" rules:"required"`
}

// WorkloadReference names a template of a [Workload] in the same namespace.
type WorkloadReference struct {
	// WorkloadName is the Workload's name. Required.
	WorkloadName string `json:"workloadName,omitempty" rules:"required,dnssubdomain"`
	// PodGroupTemplateName is the template's name. Required.
	PodGroupTemplateName string `json:"podGroupTemplateName,omitempty" rules:"required,dnslabel"`
}

// DisruptionMode says what preemption may evict.
type DisruptionMode string

// The disruption modes.
const (
	// DisruptionModePod lets single pods be evicted.
	DisruptionModePod DisruptionMode = "Pod"
	// DisruptionModePodGroup evicts all pods of the group or none.
	DisruptionModePodGroup DisruptionMode = "PodGroup"
)

// ConditionScheduled is the type of the condition that says whether the group's
// policy has been met.
const ConditionScheduled = "PodGroupScheduled"
