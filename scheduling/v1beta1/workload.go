package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/scheduling"
)

// +kubebuilder:object:root=true

// Workload holds the templates from which a controller makes PodGroups.
type Workload struct {
	// TypeMeta may be empty. Default fills it in.
	metav1.TypeMeta `json:",inline" nodespec:"apiVersion=scheduling.k8s.io/v1beta1,kind=Workload"`
	// ObjectMeta needs a name. The namespace may be left to the request.
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is required. Only the sizes of gangs and the order of templates may change.
	Spec WorkloadSpec `json:"spec,omitzero"`
}

// WorkloadSpec is what a [Workload] asks for. It has exactly one of the two
// lists. All its templates, at any depth, have distinct names, the same
// priorityClassName and the same priority.
type WorkloadSpec struct {
	// ControllerRef names the object that the Workload stands for, if any.
	ControllerRef *scheduling.ControllerReference `json:"controllerRef,omitempty" impact:"recreate"`
	// PodGroupTemplates are at most 8.
	PodGroupTemplates []PodGroupTemplate `json:"podGroupTemplates,omitzero" rules:"unique,max=8" nodespec:"key=name,union=templates" impact:"recreate"`
	// CompositePodGroupTemplates are at most 8 trees, each at most 4 levels
	// deep with its pod group templates.
	CompositePodGroupTemplates []CompositePodGroupTemplate `json:"compositePodGroupTemplates,omitzero" rules:"unique,max=8" nodespec:"key=name,union=templates" impact:"recreate"`
}

// PodGroupTemplate describes the PodGroups of one role in a [Workload].
type PodGroupTemplate struct {
	// Name is a DNS label. Required.
	Name string `json:"name,omitempty" rules:"required,dnslabel"`
	// GroupSpec holds the policy, the constraints, the claims and the priority.
	scheduling.GroupSpec `json:",inline"`
	// DisruptionMode has no default here. Each group gets its own.
	DisruptionMode *DisruptionMode `json:"disruptionMode,omitempty" hint:"v1beta1 has single: {} for Pod, and all: {} for PodGroup"`
	// PreemptionPolicy has no default here either.
	PreemptionPolicy *scheduling.PreemptionPolicy `json:"preemptionPolicy,omitempty" rules:"oneof=PreemptLowerPriority Never"`
}
