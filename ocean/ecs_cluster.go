package ocean

import "github.com/nodespec/nodespec"

// ECSCluster is an Ocean cluster for Amazon ECS: the inputs of spotinst:ecs:Ocean.
type ECSCluster struct {
	// Name is the cluster's name in Spot. Pulumi makes one up if there is none.
	Name string `json:"name,omitempty"`
	// ClusterName is its name in ECS. Required.
	ClusterName string `json:"clusterName,omitempty" rules:"required"`
	// Region is the AWS region, such as eu-west-1. Required.
	Region string `json:"region,omitempty" rules:"required"`

	Capacity         `json:",inline"`
	EC2Strategy      `json:",inline"`
	EC2InstanceTypes `json:",inline" impact:"new-nodes"`
	EC2Template      `json:",inline" impact:"new-nodes"`

	// SecurityGroupIDs are the nodes' security groups. Required.
	SecurityGroupIDs []string `json:"securityGroupIds,omitzero" rules:"required" impact:"new-nodes"`
	// KeyPair is the EC2 key pair that may log in to the nodes.
	KeyPair string `json:"keyPair,omitempty" impact:"new-nodes"`
	// BlockDeviceMappings are the nodes' disks. Each needs a device name.
	BlockDeviceMappings []BlockDeviceMapping `json:"blockDeviceMappings,omitzero" nodespec:"lacks=dynamicIops,needs=deviceName" impact:"new-nodes"`
	// OptimizeImages keeps an ECS-optimised image up to date.
	OptimizeImages *OptimizeImages `json:"optimizeImages,omitempty"`

	// Autoscaler says how the cluster follows its tasks.
	Autoscaler *ECSAutoscaler `json:"autoscaler,omitempty" nodespec:"lacks=gpuPerUnit evaluationPeriods isAggressiveScaleDownEnabled"`
	// ScheduledTasks holds all that happens by the clock. It stands for one object.
	ScheduledTasks []ClusterSchedule `json:"scheduledTasks,omitzero" nodespec:"object,lacks=optimizationWindows parameters taskParameters"`
	// Logging says where Ocean's own log goes.
	Logging *Logging `json:"logging,omitempty"`
	// UseAsTemplateOnly lets nodes start from launch specs alone. The default is false.
	UseAsTemplateOnly *bool `json:"useAsTemplateOnly,omitempty" nodespec:"default=false"`
	// UpdatePolicy says which updates replace the running nodes. By default none does.
	UpdatePolicy *UpdatePolicy `json:"updatePolicy,omitempty" nodespec:"lacks=conditionedRollParams launchSpecIds respectPdb"`
}

// OptimizeImages keeps an ECS-optimised image up to date.
type OptimizeImages struct {
	// ShouldOptimizeECSAMI switches the updates on. Required.
	ShouldOptimizeECSAMI *bool `json:"shouldOptimizeEcsAmi,omitempty" rules:"required"`
	// PerformAt says when they may happen. Required.
	PerformAt PerformAt `json:"performAt,omitempty" rules:"required,oneof=always never timeWindow"`
	// TimeWindows are the hours for timeWindow, which needs at least one. They may overlap.
	TimeWindows []nodespec.Window `json:"timeWindows,omitzero" rules:"dive,window" nodespec:"reads=needs-window:performAt"`
}

// PerformAt says when an image may be updated.
type PerformAt string

// The times.
const (
	PerformAtAlways     PerformAt = "always"
	PerformAtNever      PerformAt = "never"
	PerformAtTimeWindow PerformAt = "timeWindow"
)
