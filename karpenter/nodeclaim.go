package karpenter

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
)

// +kubebuilder:object:root=true

// NodeClaim is Karpenter's record of one node, with only the fields that fit and
// forecast read. It is not a model: read it from a cluster, and never write it back.
type NodeClaim struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is the pool's template on the day on which the claim was made.
	Spec NodeClaimSpec `json:"spec,omitzero"`
	// Status tells what was launched.
	Status NodeClaimStatus `json:"status,omitzero"`
}

// +kubebuilder:object:root=true

// NodeClaimList is a list of NodeClaims, as the API server returns it.
type NodeClaimList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	// Items are the claims.
	Items []NodeClaim `json:"items"`
}

// NodeClaimSpec is what a claim keeps of its pool's template. Later changes of
// the pool do not reach it.
type NodeClaimSpec struct {
	// Taints stay on the node.
	Taints []nodespec.Taint `json:"taints,omitzero"`
	// StartupTaints are on the node until it is initialized.
	StartupTaints []nodespec.Taint `json:"startupTaints,omitzero"`
	// NodeClassRef names the class that the node was launched from.
	NodeClassRef *NodeClassReference `json:"nodeClassRef,omitempty"`
	// TerminationGracePeriod is the longest that the node may take to drain. By
	// default there is no end.
	TerminationGracePeriod nodespec.Duration `json:"terminationGracePeriod,omitempty"`
	// ExpireAfter is the node's life from the claim's creation, or Never. The default is 720h.
	ExpireAfter nodespec.Duration `json:"expireAfter,omitempty"`
}

// NodeClaimStatus is what Karpenter reports of a claim.
type NodeClaimStatus struct {
	// ProviderID is the instance's ID, which its Node has too. It is empty before the launch.
	ProviderID string `json:"providerID,omitempty"`
	// NodeName is the name of the Node, once it has registered.
	NodeName string `json:"nodeName,omitempty"`
	// ImageID is the image that the instance runs.
	ImageID string `json:"imageID,omitempty"`
	// Capacity is the amount of each resource that the node has.
	Capacity map[string]nodespec.Quantity `json:"capacity,omitzero"`
	// Allocatable is the part of the capacity that pods may request.
	Allocatable map[string]nodespec.Quantity `json:"allocatable,omitzero"`
	// Conditions are such as Launched, Initialized and Drifted.
	Conditions []metav1.Condition `json:"conditions,omitzero"`
}
