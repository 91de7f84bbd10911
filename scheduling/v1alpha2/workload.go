package v1alpha2

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/scheduling"
)

// +kubebuilder:object:root=true

// Workload holds the templates from which a controller makes PodGroups.
type Workload struct {
	// TypeMeta may be empty. Default fills it in.
	metav1.TypeMeta `json:",inline" nodespec:"apiVersion=scheduling.k8s.io/v1alpha2,kind=Workload"`
	// ObjectMeta needs a name. The namespace may be left to the request.
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is required, and immutable.
	Spec WorkloadSpec `json:"spec,omitzero"`
}

// WorkloadSpec is what a [Workload] asks for.
type WorkloadSpec struct {
	// ControllerRef names the object that the Workload stands for, if any.
	ControllerRef *scheduling.ControllerReference `json:"controllerRef,omitempty" impact:"recreate"`
	// PodGroupTemplates are 1 to 8, with distinct names. Required.
	PodGroupTemplates []PodGroupTemplate `json:"podGroupTemplates,omitzero" rules:"required,unique,min=1,max=8" nodespec:"key=name,ordered" impact:"recreate"`
}

// PodGroupTemplate describes the PodGroups of one role in a [Workload].
type PodGroupTemplate struct {
	// Name is a DNS label. Required.
	Name string `json:"name,omitempty" rules:"required,dnslabel"`
	// GroupSpec holds the policy, the constraints, the claims and the priority.
	scheduling.GroupSpec `json:",inline"`
	// DisruptionMode has no default here. Each group gets its own.
	DisruptionMode *DisruptionMode `json:"disruptionMode,omitempty" rules:"oneof=Pod PodGroup"`
}
