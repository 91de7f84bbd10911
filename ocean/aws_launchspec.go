package ocean

import "github.com/nodespec/nodespec"

// AWSLaunchSpec is a virtual node group of an [AWSCluster]: the inputs of
// spotinst:aws:OceanLaunchSpec. For what it inherits, see [AWSCluster.Effective].
type AWSLaunchSpec struct {
	// OceanID is the cluster's ID in Spot. Required, and cannot change.
	OceanID string `json:"oceanId,omitempty" rules:"required" impact:"recreate"`
	// Name is the group's name in Spot.
	Name string `json:"name,omitempty"`

	// ImageID is the nodes' AMI. It excludes Images.
	ImageID string `json:"imageId,omitempty" nodespec:"union=image" impact:"new-nodes"`
	// Images has one AMI for each architecture.
	Images []Image `json:"images,omitzero" rules:"exclusive" nodespec:"union=image" impact:"new-nodes"`
	// UserData is what a node runs when it first boots.
	UserData UserData `json:"userData,omitempty" nodespec:"secret" impact:"new-nodes"`
	// Labels are the nodes' Kubernetes labels. Each needs a value, which may be empty.
	Labels []Label `json:"labels,omitzero" nodespec:"key=key,needs=value" impact:"new-nodes"`
	// Taints are the nodes' Kubernetes taints. Each needs a value, which may be empty.
	Taints []Taint `json:"taints,omitzero" rules:"unique" nodespec:"key=key,key=effect,needs=value,tighten=more" impact:"new-nodes"`
	// StartupTaints are taints that a node has only while it starts. The user data must set them too.
	StartupTaints []Taint `json:"startupTaints,omitzero" rules:"unique" nodespec:"key=key,key=effect,tighten=more" impact:"new-nodes"`
	// Tags are the nodes' EC2 tags.
	Tags []KeyValue `json:"tags,omitzero" nodespec:"key=key,needs=value" impact:"new-nodes"`

	// InstanceTypes are the only types to launch. It excludes InstanceTypesFilters.
	InstanceTypes []string `json:"instanceTypes,omitzero" nodespec:"union=types,tighten=fewer implied" impact:"new-nodes"`
	// InstanceTypesFilters picks types by their traits. The images give the architectures.
	InstanceTypesFilters *EC2Filters `json:"instanceTypesFilters,omitempty" rules:"exclusive" nodespec:"union=types,lacks=architectures,tighten=implied" impact:"new-nodes"`
	// PreferredSpotTypes are tried first for a spot node.
	PreferredSpotTypes []string `json:"preferredSpotTypes,omitzero" impact:"new-nodes"`
	// PreferredODTypes are tried first for an on-demand node.
	PreferredODTypes []string `json:"preferredOdTypes,omitzero" impact:"new-nodes"`

	// BlockDeviceMappings are the nodes' disks.
	BlockDeviceMappings []BlockDeviceMapping `json:"blockDeviceMappings,omitzero" nodespec:"union=disks" impact:"new-nodes"`
	// RootVolumeSize is in GB. 0 or less means not set. It excludes BlockDeviceMappings.
	RootVolumeSize *int32 `json:"rootVolumeSize,omitempty" rules:"exclusive" nodespec:"union=disks,unset=nonpositive" impact:"new-nodes"`
	// EphemeralStorages names the disk that holds pods' ephemeral storage. It stands for one object.
	EphemeralStorages []EphemeralStorage `json:"ephemeralStorages,omitzero" nodespec:"object" impact:"new-nodes"`
	// InstanceStorePolicy says what becomes of local disks.
	InstanceStorePolicy *InstanceStorePolicy `json:"instanceStorePolicy,omitempty" impact:"new-nodes"`

	// SubnetIDs are the subnets to launch in.
	SubnetIDs []string `json:"subnetIds,omitzero" nodespec:"tighten=fewer implied" impact:"new-nodes"`
	// SecurityGroups are the IDs of the nodes' security groups.
	SecurityGroups []string `json:"securityGroups,omitzero" impact:"new-nodes"`
	// AssociatePublicIPAddress gives each node a public address.
	AssociatePublicIPAddress *bool `json:"associatePublicIpAddress,omitempty" impact:"new-nodes"`
	// ElasticIPPools picks the Elastic IPs that nodes get. It stands for one object.
	ElasticIPPools []ElasticIPPool `json:"elasticIpPools,omitzero" nodespec:"object" impact:"new-nodes"`
	// ReservedENIs is how many network interfaces of a node are not for pods. 0 or less means not set.
	ReservedENIs *int32 `json:"reservedEnis,omitempty" nodespec:"unset=nonpositive" impact:"new-nodes"`
	// LoadBalancers are those that new nodes join.
	LoadBalancers []LoadBalancer `json:"loadBalancers,omitzero" nodespec:"needs=type" impact:"new-nodes"`
	// IAMInstanceProfile is the name or ARN of the nodes' instance profile.
	IAMInstanceProfile string `json:"iamInstanceProfile,omitempty" impact:"new-nodes"`
	// InstanceMetadataOptions guards the nodes' metadata service.
	InstanceMetadataOptions *InstanceMetadataOptions `json:"instanceMetadataOptions,omitempty" impact:"new-nodes"`

	// Strategies says how nodes are bought. It stands for one object.
	Strategies []LaunchStrategy `json:"strategies,omitzero" nodespec:"object"`
	// ResourceLimits bounds the number of nodes. It stands for one object.
	ResourceLimits []InstanceLimits `json:"resourceLimits,omitzero" nodespec:"object"`
	// AutoscaleDowns says how fast the group shrinks. It stands for one object.
	AutoscaleDowns []ScaleDown `json:"autoscaleDowns,omitzero" nodespec:"object,lacks=evaluationPeriods"`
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
	// OptimizationWindows says when Ocean may move pods that it otherwise leaves alone.
	OptimizationWindows *OptimizationWindows `json:"optimizationWindows,omitempty"`

	// CreateOptions counts only when the group is created.
	CreateOptions *CreateOptions `json:"createOptions,omitempty" impact:"none"`
	// DeleteOptions counts only when the group is deleted.
	DeleteOptions *DeleteOptions `json:"deleteOptions,omitempty" impact:"none"`
	// UpdatePolicy says whether every update replaces the running nodes. By default none does.
	UpdatePolicy *UpdatePolicy `json:"updatePolicy,omitempty" nodespec:"lacks=conditionedRoll conditionedRollParams autoApplyTags batchMinHealthyPercentage launchSpecIds"`
}

// EphemeralStorage names the disk that holds pods' ephemeral storage.
type EphemeralStorage struct {
	// EphemeralStorageDeviceName is a device of the launch spec or its image. The default is the root device.
	EphemeralStorageDeviceName string `json:"ephemeralStorageDeviceName,omitempty"`
}

// ElasticIPPool picks the Elastic IPs that nodes get.
type ElasticIPPool struct {
	// TagSelector is the tag that they carry.
	TagSelector *TagSelector `json:"tagSelector,omitempty"`
}

// TagSelector matches AWS resources by one tag.
type TagSelector struct {
	// TagKey is the tag's key. Required.
	TagKey string `json:"tagKey,omitempty" rules:"required"`
	// TagValue is the tag's value, if it matters.
	TagValue string `json:"tagValue,omitempty"`
}

// CreateOptions counts only when a launch spec is created.
type CreateOptions struct {
	// InitialNodes is how many nodes start at once. The default is none.
	InitialNodes *int32 `json:"initialNodes,omitempty" rules:"min=0"`
}

// DeleteOptions counts only when a launch spec is deleted.
type DeleteOptions struct {
	// ForceDelete deletes even the last launch spec of a cluster that is only a template. Required.
	ForceDelete *bool `json:"forceDelete,omitempty" rules:"required"`
	// DeleteNodes drains and ends its nodes too. The default is false.
	DeleteNodes *bool `json:"deleteNodes,omitempty" nodespec:"default=false"`
}
