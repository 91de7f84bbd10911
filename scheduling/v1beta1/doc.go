// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional

// Package v1beta1 holds [PodGroup] and [Workload] as Kubernetes 1.37 serves
// them. In their specs only the size of a gang may change.
//
// Package v1alpha2 has the forms of Kubernetes 1.36, and converts both ways.
package v1beta1
