package ocean

import "github.com/nodespec/nodespec"

// ECSLaunchSpec is a virtual node group of an [ECSCluster]: the inputs of
// spotinst:ecs:OceanLaunchSpec. For what it inherits, see [ECSCluster.Effective].
type ECSLaunchSpec struct {
	// OceanID is the cluster's ID in Spot. Required.
	OceanID string `json:"oceanId,omitempty" rules:"required"`
	// Name is the group's name in Spot. Pulumi makes one up if there is none.
	Name string `json:"name,omitempty"`

	// Attributes are what ECS placement constraints match. Kubernetes's label rules do not apply.
	Attributes []KeyValue `json:"attributes,omitzero" nodespec:"key=key,needs=value" impact:"new-nodes"`
	// Tags are the nodes' EC2 tags.
	Tags []KeyValue `json:"tags,omitzero" nodespec:"key=key,needs=value" impact:"new-nodes"`
	// ImageID is the nodes' AMI. Give this or Images.
	ImageID string `json:"imageId,omitempty" nodespec:"union=image" impact:"new-nodes"`
	// Images has one AMI for each architecture.
	Images []Image `json:"images,omitzero" nodespec:"union=image" impact:"new-nodes"`
	// UserData is what a node runs when it first boots.
	UserData UserData `json:"userData,omitempty" nodespec:"secret" impact:"new-nodes"`
	// InstanceTypes are the only types to launch.
	InstanceTypes []string `json:"instanceTypes,omitzero" nodespec:"tighten=fewer implied" impact:"new-nodes"`
	// PreferredSpotTypes are tried first for a spot node.
	PreferredSpotTypes []string `json:"preferredSpotTypes,omitzero" impact:"new-nodes"`
	// BlockDeviceMappings are the nodes' disks. Each needs a device name.
	BlockDeviceMappings []BlockDeviceMapping `json:"blockDeviceMappings,omitzero" nodespec:"lacks=dynamicIops,needs=deviceName" impact:"new-nodes"`
	// SubnetIDs are the subnets to launch in.
	SubnetIDs []string `json:"subnetIds,omitzero" nodespec:"tighten=fewer implied" impact:"new-nodes"`
	// SecurityGroupIDs are the nodes' security groups.
	SecurityGroupIDs []string `json:"securityGroupIds,omitzero" impact:"new-nodes"`
	// IAMInstanceProfile is the name or ARN of the nodes' instance profile.
	IAMInstanceProfile string `json:"iamInstanceProfile,omitempty" impact:"new-nodes"`
	// InstanceMetadataOptions guards the nodes' metadata service.
	InstanceMetadataOptions *InstanceMetadataOptions `json:"instanceMetadataOptions,omitempty" impact:"new-nodes"`

	// Strategies says how nodes are bought; ECS has only spotPercentage. It stands for one object.
	Strategies []LaunchStrategy `json:"strategies,omitzero" nodespec:"object,lacks=drainingTimeout orientation utilizeCommitments utilizeReservedInstances"`
	// RestrictScaleDown keeps every node that is not empty. The default is false.
	RestrictScaleDown *bool `json:"restrictScaleDown,omitempty" nodespec:"default=false"`
	// AutoscaleHeadrooms is the spare room to keep, until a scheduling task sets another.
	// Here alone cpuPerUnit is in ECS's CPU units, 1024 to a vCPU. ECS has no gpuPerUnit.
	AutoscaleHeadrooms []nodespec.Headroom `json:"autoscaleHeadrooms,omitzero" nodespec:"unordered,lacks=gpuPerUnit,needs=numOfUnits"`
	// SchedulingTasks change the headroom by the clock. Their cpuPerUnit is in millicores.
	SchedulingTasks []HeadroomTask `json:"schedulingTasks,omitzero" nodespec:"unordered,lacks=gpuPerUnit,reads=lone-task:schedulingTasks conflicting-tasks:schedulingTasks"`
}
