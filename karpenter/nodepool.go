package karpenter

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
)

// APIVersion is the apiVersion of a NodePool.
const APIVersion = "karpenter.sh/v1"

// +kubebuilder:object:root=true

// NodePool tells Karpenter which nodes it may launch, and when it may take them
// away. It is cluster-wide.
type NodePool struct {
	metav1.TypeMeta   `json:",inline" nodespec:"apiVersion=karpenter.sh/v1,kind=NodePool" impact:"none"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what the user asks for.
	Spec NodePoolSpec `json:"spec,omitzero" nodespec:"noempty"`
	// Status is written by Karpenter. No verb but Default looks at it.
	Status NodePoolStatus `json:"status,omitzero" nodespec:"server"`
}

// +kubebuilder:object:root=true

// NodePoolList is a list of NodePools, as the API server returns it.
type NodePoolList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	// Items are the pools.
	Items []NodePool `json:"items"`
}

// NodePoolSpec is the settings of a NodePool. It can be embedded, merged and
// validated alone.
type NodePoolSpec struct {
	// Template describes the nodes. Required.
	Template NodeClaimTemplate `json:"template,omitzero" impact:"roll"`
	// Disruption says when nodes may be taken away. Left out, it gets all its
	// defaults.
	Disruption *Disruption `json:"disruption,omitempty"`
	// Limits caps the sum of each resource, such as cpu, memory or nodes, over
	// the pool. By default there is no cap.
	Limits map[string]nodespec.Quantity `json:"limits,omitzero" rules:"dive,quantity" nodespec:"reads=static-limit:replicas limit-too-low:replicas,tighten=lower,known=cpu memory nodes pods ephemeral-storage nvidia.com/gpu"`
	// Weight is from 1 to 100. Pools of higher weight are tried first, and those
	// without one last.
	Weight *int32 `json:"weight,omitempty" rules:"min=1,max=100" nodespec:"reads=static-weight:replicas"`
	// Replicas makes the pool static, with this many nodes. A static pool has no
	// weight and no limit but nodes, and cannot become dynamic.
	Replicas *int64 `json:"replicas,omitempty" rules:"min=0,max=2147483647" nodespec:"tighten=lower"`
}

// NodeClaimTemplate describes the nodes of a pool. A change to it replaces them,
// even one from no list or map to an empty one.
type NodeClaimTemplate struct {
	// Metadata goes onto each node.
	Metadata NodeMetadata `json:"metadata,omitzero"`
	// Spec is required.
	Spec NodeClaimTemplateSpec `json:"spec,omitzero" retired:"kubelet: since v1 the kubelet's settings belong to the node class, at spec.kubelet of the EC2NodeClass"`
}

// NodeMetadata is the labels and annotations of a pool's nodes.
type NodeMetadata struct {
	// Labels are at most 100. Each is also a requirement on the node.
	Labels map[string]string `json:"labels,omitzero" rules:"max=100" nodespec:"presence,reads=contradiction:spec.requirements too-many-requirements:spec.requirements unknown-label:spec.nodeClassRef.group foreign-label:spec.nodeClassRef.group"`
	// Annotations are free.
	Annotations map[string]string `json:"annotations,omitzero" nodespec:"presence"`
}

// NodeClaimTemplateSpec is what a pool's nodes must be, and how long they live.
type NodeClaimTemplateSpec struct {
	// Taints stay on the node. A value must be a label key or empty.
	Taints []nodespec.Taint `json:"taints,omitzero" nodespec:"key=key,key=effect,presence,reads=taint-twice:taints,tighten=more" retired:"operator: it belongs to a pod's toleration; a taint has only key, value and effect | tolerationSeconds: it belongs to a pod's toleration"`
	// StartupTaints are on the node at first, for a daemon to remove. Pods need
	// not tolerate them.
	StartupTaints []nodespec.Taint `json:"startupTaints,omitzero" nodespec:"key=key,key=effect,presence,reads=taint-twice:taints taint-twice:startupTaints,tighten=more" retired:"operator: it belongs to a pod's toleration; a taint has only key, value and effect | tolerationSeconds: it belongs to a pod's toleration"`
	// Requirements narrow the nodes that may be launched. Required, though it may
	// be empty; at most 100.
	Requirements []Requirement `json:"requirements,omitzero" rules:"required,max=100" nodespec:"key=key,reads=contradiction:requirements unknown-label:nodeClassRef.group foreign-label:nodeClassRef.group,tighten=own adds"`
	// NodeClassRef names the cloud's own settings. Required.
	NodeClassRef *NodeClassReference `json:"nodeClassRef,omitempty" rules:"required" retired:"apiVersion: since v1 write group, without the version, as in group: karpenter.k8s.aws"`
	// TerminationGracePeriod is the longest that a node may take to drain, in
	// whole h, m and s. By default there is no end.
	TerminationGracePeriod nodespec.Duration `json:"terminationGracePeriod,omitempty" rules:"duration=hms" nodespec:"reads=auto-mode-life:expireAfter"`
	// ExpireAfter is a node's life, in whole h, m and s, or Never. The default is 720h.
	// On EKS Auto Mode it is 336h, and with the grace period at most 21 days.
	ExpireAfter nodespec.Duration `json:"expireAfter,omitempty" rules:"duration=hms-never" nodespec:"reads=auto-mode-life:terminationGracePeriod"`
}

// NodeClassReference names a cloud's node class, such as an EC2NodeClass.
type NodeClassReference struct {
	// Group is the API group, without a version. Required and immutable.
	Group string `json:"group,omitempty" rules:"required" impact:"recreate"`
	// Kind is required and immutable.
	Kind string `json:"kind,omitempty" rules:"required" impact:"recreate"`
	// Name is required.
	Name string `json:"name,omitempty" rules:"required"`
}

// NodePoolStatus is what Karpenter reports of a pool.
type NodePoolStatus struct {
	// Resources is the sum of each resource over the pool's nodes.
	Resources map[string]nodespec.Quantity `json:"resources,omitzero"`
	// Nodes is the number of nodes, by default 0.
	Nodes *int64 `json:"nodes,omitempty"`
	// NodeClassObservedGeneration is the node class's generation that Karpenter last saw.
	NodeClassObservedGeneration *int64 `json:"nodeClassObservedGeneration,omitempty"`
	// Conditions tell whether the pool is ready.
	Conditions []metav1.Condition `json:"conditions,omitzero"`
}
