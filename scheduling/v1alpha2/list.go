package v1alpha2

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true

// PodGroupList is what the API server answers to a list request.
type PodGroupList struct {
	// TypeMeta names the list's own kind.
	metav1.TypeMeta `json:",inline" nodespec:"apiVersion=scheduling.k8s.io/v1alpha2,kind=PodGroupList"`
	// ListMeta holds the continue token and the shard.
	metav1.ListMeta `json:"metadata,omitzero"`

	// Items are the PodGroups.
	Items []PodGroup `json:"items,omitzero"`
}

// +kubebuilder:object:root=true

// WorkloadList is what the API server answers to a list request.
type WorkloadList struct {
	// TypeMeta names the list's own kind.
	metav1.TypeMeta `json:",inline" nodespec:"apiVersion=scheduling.k8s.io/v1alpha2,kind=WorkloadList"`
	// ListMeta holds the continue token and the shard.
	metav1.ListMeta `json:"metadata,omitzero"`

	// Items are the Workloads.
	Items []Workload `json:"items,omitzero"`
}
