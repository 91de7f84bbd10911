// Package fleet is a small CRD that holds layers of nodespec types. A Fleet is a
// nodespec.Model itself, so the same admission serves it and a NodePool.
//
// +groupName=nodespec.example.com
// +versionName=v1
// +kubebuilder:object:generate=true
package fleet

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
)

// AddToScheme registers Fleet and its list.
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "nodespec.example.com", Version: "v1"}
	scheme.AddKnownTypes(version, &Fleet{})
	scheme.AddKnownTypeWithName(version.WithKind("FleetList"), &List{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}

// Fleet describes one team's nodes on several systems, in layers.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
type Fleet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is the layers.
	Spec Spec `json:"spec"`
	// Status is written by the reconciler.
	//
	// +optional
	Status Status `json:"status,omitzero"`
}

// ApproveRollAnnotation lets the reconciler replace nodes while it holds the fleet's metadata.generation.
const ApproveRollAnnotation = "nodespec.example.com/approve-roll"

// ConditionApplied is true when the NodePool and the EC2NodeClass are as the layers say.
const ConditionApplied = "Applied"

// The reasons of [ConditionApplied].
const (
	ReasonApplied         = "Applied"
	ReasonRollNotApproved = "RollNotApproved"
	ReasonConflict        = "Conflict" // another manager has set a field to another value
	ReasonFailed          = "Failed"
)

// Status is what the reconciler reports.
type Status struct {
	// Conditions holds [ConditionApplied].
	//
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitzero"`
	// NodesToReplace is how many running nodes the change that waits for approval would replace.
	//
	// +optional
	NodesToReplace int32 `json:"nodesToReplace,omitempty"`
}

// List is a list of Fleets.
//
// +kubebuilder:object:root=true
type List struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	// Items are the fleets.
	Items []Fleet `json:"items"`
}

// Spec is the layers of a Fleet.
type Spec struct {
	// Layers are resolved in order: a later one wins.
	//
	// +listType=map
	// +listMapKey=name
	Layers []Layer `json:"layers"`
}

// Layer is nodespec.Layer[Settings] written out, since controller-gen takes no
// generic type.
type Layer struct {
	// Name stands for the layer in errors.
	//
	// +required
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name,omitempty"`
	// Set holds the values that the layer says.
	Set *Settings `json:"set,omitempty"`
	// Unset holds the paths that it removes, such as nodePool.spec.weight.
	//
	// +optional
	Unset []string `json:"unset,omitzero"`
	// Locked holds the paths that no later layer may change.
	//
	// +optional
	Locked []string `json:"locked,omitzero"`
	// TightenOnly holds the paths at which later layers may allow less, and never more.
	//
	// +optional
	TightenOnly []string `json:"tightenOnly,omitzero"`
}

// Settings is what a layer can say. Each part may be partial.
type Settings struct {
	// NodePool is the team's pool on Karpenter.
	NodePool *karpenter.NodePool `json:"nodePool,omitempty"`
	// NodeClass is that pool's settings on AWS.
	NodeClass *karpenter.EC2NodeClass `json:"nodeClass,omitempty"`
	// LaunchSpec is its virtual node group on Spot Ocean.
	LaunchSpec *ocean.AWSLaunchSpec `json:"launchSpec,omitempty"`
	// MachinePool is its pool on Palette.
	MachinePool *palette.OpenStackMachinePool `json:"machinePool,omitempty"`
}
