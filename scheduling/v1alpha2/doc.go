// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional

// Package v1alpha2 holds [PodGroup] and [Workload] as Kubernetes 1.36 serves
// them. Their specs are immutable.
//
// Kubernetes 1.37 serves only their successors in package v1beta1. The ToV1beta1
// methods lead there, and [PodGroupFromV1beta1] and [WorkloadFromV1beta1] back.
package v1alpha2
