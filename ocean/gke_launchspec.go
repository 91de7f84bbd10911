package ocean

import "github.com/nodespec/nodespec"

// GKELaunchSpec is a virtual node group of a [GKECluster]: the inputs of
// spotinst:gke:OceanLaunchSpec. For what it inherits, see [GKECluster.Effective].
type GKELaunchSpec struct {
	// OceanID is the cluster's ID in Spot. Required.
	OceanID string `json:"oceanId,omitempty" rules:"required"`
	// Name is the group's name in Spot.
	Name string `json:"name,omitempty"`
	// NodePoolName is a GKE node pool to copy the settings from. It cannot change.
	NodePoolName string `json:"nodePoolName,omitempty" impact:"recreate"`
	// ServiceAccount is the nodes' identity in Google Cloud. It cannot change.
	ServiceAccount string `json:"serviceAccount,omitempty" impact:"recreate"`

	// SourceImage is the URL of the nodes' image. The default is the node pool's.
	SourceImage string `json:"sourceImage,omitempty" impact:"new-nodes"`
	// Metadatas is the nodes' instance metadata. It holds boot scripts and keys, so it counts as a secret.
	Metadatas []KeyValue `json:"metadatas,omitzero" nodespec:"key=key,secret" impact:"new-nodes"`
	// Labels are the nodes' Kubernetes labels.
	Labels []Label `json:"labels,omitzero" nodespec:"key=key" impact:"new-nodes"`
	// Taints are the nodes' Kubernetes taints, with Kubernetes's spelling of effects.
	Taints []Taint `json:"taints,omitzero" rules:"unique" nodespec:"key=key,key=effect,tighten=more" impact:"new-nodes"`
	// Tags are the nodes' network tags.
	Tags []string `json:"tags,omitzero" impact:"new-nodes"`
	// InstanceTypes are the only machine types to launch. Give this or Filters.
	InstanceTypes []string `json:"instanceTypes,omitzero" nodespec:"union=types,tighten=fewer implied" impact:"new-nodes"`
	// Filters picks machine types by family and size.
	Filters *SizeFilters `json:"filters,omitempty" nodespec:"union=types,tighten=implied" impact:"new-nodes"`
	// RootVolumeSize is in GB. 0 or less means not set.
	RootVolumeSize *int32 `json:"rootVolumeSize,omitempty" nodespec:"unset=nonpositive" impact:"new-nodes"`
	// RootVolumeType is the kind of the nodes' boot disk.
	RootVolumeType GKEDiskType `json:"rootVolumeType,omitempty" rules:"oneof=pd-standard pd-ssd pd-balanced pd-extreme hyperdisk-balanced hyperdisk-balanced-high-availability" impact:"new-nodes"`
	// Storage counts the nodes' local SSDs.
	Storage *LocalStorage `json:"storage,omitempty" impact:"new-nodes"`
	// ShieldedInstanceConfig hardens the nodes' boot.
	ShieldedInstanceConfig *ShieldedInstanceConfig `json:"shieldedInstanceConfig,omitempty" impact:"new-nodes"`
	// NetworkInterfaces join the nodes to networks.
	NetworkInterfaces []NetworkInterface `json:"networkInterfaces,omitzero" nodespec:"unordered" impact:"new-nodes"`

	// Strategies says how nodes are bought. It stands for one object.
	Strategies []GKEStrategy `json:"strategies,omitzero" nodespec:"object,lacks=drainingTimeout provisioningModel shouldUtilizeCommitments"`
	// ResourceLimits bounds the number of nodes.
	ResourceLimits *InstanceLimits `json:"resourceLimits,omitempty"`
	// RestrictScaleDown keeps every node that is not empty. The default is false.
	RestrictScaleDown *bool `json:"restrictScaleDown,omitempty" nodespec:"default=false"`
	// AutoscaleHeadrooms is the spare room to keep, until a scheduling task sets another.
	AutoscaleHeadrooms []nodespec.Headroom `json:"autoscaleHeadrooms,omitzero" nodespec:"unordered,needs=numOfUnits"`
	// AutoscaleHeadroomsAutomatics sizes the spare room by the load. It stands for one object.
	AutoscaleHeadroomsAutomatics []AutomaticHeadroom `json:"autoscaleHeadroomsAutomatics,omitzero" nodespec:"object"`
	// SchedulingTasks change the headroom by the clock.
	SchedulingTasks []HeadroomTask `json:"schedulingTasks,omitzero" nodespec:"unordered,reads=lone-task:schedulingTasks conflicting-tasks:schedulingTasks"`
	// SchedulingShutdownHours says when the group has no nodes. Its windows may overlap.
	SchedulingShutdownHours *ShutdownHours `json:"schedulingShutdownHours,omitempty"`

	// CreateOptions counts only when the group is created.
	CreateOptions *CreateOptions `json:"createOptions,omitempty" impact:"none"`
	// UpdatePolicy says whether every update replaces the running nodes. By default none does.
	UpdatePolicy *UpdatePolicy `json:"updatePolicy,omitempty" nodespec:"lacks=conditionedRoll conditionedRollParams autoApplyTags batchMinHealthyPercentage launchSpecIds respectPdb"`
}
