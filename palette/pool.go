package palette

import "github.com/nodespec/nodespec"

// +kubebuilder:object:generate=false

// MachinePool is the part of a pool that is the same on every cloud. Embed it
// in the pool of a cloud of your own, as [AWSMachinePool] does.
//
// It has no DeepCopy, which such a pool would inherit, and which would drop that
// pool's own fields. [nodespec.Merge] with one argument copies any pool whole.
//
// Palette's API leaves out zeros, so 0 and false mean the same as not set. In
// an override they still replace the value below.
type MachinePool struct {
	// Name identifies the pool in its cluster. It is immutable.
	Name string `json:"name,omitempty" impact:"recreate"`
	// IsControlPlane is false, for a worker pool, by default. It is immutable.
	IsControlPlane *bool `json:"isControlPlane,omitempty" nodespec:"unset=zero,reads=no-effect:size" impact:"recreate"`
	// UseControlPlaneAsWorker lifts the control-plane taint. It is false by default.
	UseControlPlaneAsWorker *bool `json:"useControlPlaneAsWorker,omitempty" nodespec:"unset=zero,reads=isControlPlane"`

	// Size is the number of nodes: 1, 3 or 5 for a control plane.
	Size *int32 `json:"size,omitempty" rules:"min=0" nodespec:"unset=zero,reads=control-plane-size:isControlPlane outside-limits:minSize outside-limits:maxSize"`
	// MinSize is the fewest nodes that the autoscaler keeps.
	MinSize *int32 `json:"minSize,omitempty" rules:"min=0" nodespec:"unset=zero,reads=maxSize,tighten=higher"`
	// MaxSize is the most nodes that the autoscaler makes. With 0, the default, there is no autoscaling.
	MaxSize *int32 `json:"maxSize,omitempty" rules:"min=0" nodespec:"unset=zero,tighten=lower"`

	// Labels are free words that describe the pool, such as worker or gpu. They
	// are not Kubernetes labels; those are AdditionalLabels.
	Labels []string `json:"labels,omitzero" nodespec:"unordered,reads=contradiction:isControlPlane"`
	// AdditionalLabels are Kubernetes labels for the nodes.
	AdditionalLabels map[string]string `json:"additionalLabels,omitzero" rules:"dive,keys,labelkey,endkeys,labelvalue" nodespec:"reads=contradiction:machinePoolProperties"`
	// AdditionalAnnotations are Kubernetes annotations for the nodes and their Machine objects.
	AdditionalAnnotations map[string]string `json:"additionalAnnotations,omitzero"`
	// AdditionalTags are free text for the cloud's resources.
	AdditionalTags map[string]string `json:"additionalTags,omitzero"`
	// Taints go on the nodes. They merge by key and effect.
	Taints []nodespec.Taint `json:"taints,omitzero" rules:"-" nodespec:"key=key,key=effect,tighten=more"`

	// Properties say what kind of machine a node is.
	Properties *MachinePoolProperties `json:"machinePoolProperties,omitempty" impact:"roll"`
	// OverrideKubeadmConfiguration is YAML with kubelet arguments and commands
	// to run around kubeadm, for workers only. Such commands often hold
	// credentials, so it is treated as a secret.
	OverrideKubeadmConfiguration string `json:"overrideKubeadmConfiguration,omitempty" nodespec:"secret,reads=isControlPlane" impact:"roll"`
	// OverrideClusterAPIConfig is YAML that Palette lays over the pool's Cluster API
	// objects last, so it beats the other fields. It is treated as a secret too.
	OverrideClusterAPIConfig string `json:"overrideClusterAPIConfig,omitempty" nodespec:"secret" impact:"roll"`
	// OverrideHealthCheckConfiguration is YAML that says when a node counts as
	// broken. It is not for EKS, AKS or GKE.
	OverrideHealthCheckConfiguration string `json:"overrideHealthCheckConfiguration,omitempty" impact:"roll"`

	// UpdateStrategy says how nodes are replaced in a repave.
	UpdateStrategy *UpdateStrategy `json:"updateStrategy,omitempty"`
	// NodeRepaveInterval is the seconds that a new node must be ready before
	// the next is replaced. It is 0 by default, and must be for a control plane.
	NodeRepaveInterval *int32 `json:"nodeRepaveInterval,omitempty" rules:"min=0" nodespec:"unset=zero" hint:"seconds"`
	// SkipK8sUpgrade is disabled by default. Enabled, it holds a worker pool at its
	// Kubernetes version while the cluster moves on. Disabling it again repaves the pool.
	SkipK8sUpgrade SkipK8sUpgrade `json:"skipK8sUpgrade,omitempty" rules:"oneof=enabled disabled" nodespec:"reads=no-effect:isControlPlane" impact:"roll"`
}

// SkipK8sUpgrade says whether a pool sits out the cluster's Kubernetes upgrades.
type SkipK8sUpgrade string

// The values of SkipK8sUpgrade.
const (
	// SkipK8sUpgradeEnabled keeps the pool's version, up to three minor versions behind.
	SkipK8sUpgradeEnabled SkipK8sUpgrade = "enabled"
	// SkipK8sUpgradeDisabled upgrades the pool with its cluster.
	SkipK8sUpgradeDisabled SkipK8sUpgrade = "disabled"
)

// MachinePoolProperties say what kind of machine a node is.
type MachinePoolProperties struct {
	// ArchType is amd64 by default.
	ArchType ArchType `json:"archType,omitempty" rules:"oneof=amd64 arm64"`
}

// ArchType is a processor architecture, as Kubernetes spells it.
type ArchType string

// The architectures.
const (
	// ArchTypeAMD64 is also known as x86_64.
	ArchTypeAMD64 ArchType = "amd64"
	// ArchTypeARM64 is also known as aarch64.
	ArchTypeARM64 ArchType = "arm64"
)

// UpdateStrategy says how nodes are replaced in a repave.
type UpdateStrategy struct {
	// Type is RollingUpdateScaleOut by default.
	Type UpdateStrategyType `json:"type,omitempty" rules:"oneof=RollingUpdateScaleOut RollingUpdateScaleIn OverrideScaling"`
	// MaxSurge is how many nodes may be added, as in "1" or "20%". OverrideScaling needs it.
	MaxSurge string `json:"maxSurge,omitempty"`
	// MaxUnavailable is how many nodes may be missing, in the same form. OverrideScaling needs it.
	MaxUnavailable string `json:"maxUnavailable,omitempty" nodespec:"reads=no-progress:maxSurge"`
}

// UpdateStrategyType is the order in which nodes come and go.
type UpdateStrategyType string

// The types of update strategy.
const (
	// UpdateStrategyTypeRollingUpdateScaleOut adds a node before it removes one.
	UpdateStrategyTypeRollingUpdateScaleOut UpdateStrategyType = "RollingUpdateScaleOut"
	// UpdateStrategyTypeRollingUpdateScaleIn removes a node before it adds one.
	UpdateStrategyTypeRollingUpdateScaleIn UpdateStrategyType = "RollingUpdateScaleIn"
	// UpdateStrategyTypeOverrideScaling follows MaxSurge and MaxUnavailable.
	UpdateStrategyTypeOverrideScaling UpdateStrategyType = "OverrideScaling"
)

// valueOf reads a field as the API does, where not set is zero.
func valueOf[T any](field *T) (value T) {
	if field != nil {
		value = *field
	}
	return value
}
