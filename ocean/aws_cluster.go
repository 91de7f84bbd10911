package ocean

// AWSCluster is an Ocean cluster for Kubernetes on AWS: the inputs of spotinst:aws:Ocean.
type AWSCluster struct {
	// Name is the cluster's name in Spot. Pulumi makes one up if there is none.
	Name string `json:"name,omitempty"`
	// ControllerID is the name by which the controller in the cluster reports to Spot.
	ControllerID string `json:"controllerId,omitempty"`
	// Region is the AWS region, such as eu-west-1.
	Region string `json:"region,omitempty"`

	Capacity         `json:",inline"`
	EC2Strategy      `json:",inline"`
	EC2InstanceTypes `json:",inline" impact:"new-nodes"`
	EC2Template      `json:",inline" impact:"new-nodes"`

	// SecurityGroups are the IDs of the nodes' security groups. Required.
	SecurityGroups []string `json:"securityGroups,omitzero" rules:"required" impact:"new-nodes"`
	// KeyName is the EC2 key pair that may log in to the nodes.
	KeyName string `json:"keyName,omitempty" impact:"new-nodes"`
	// RootVolumeSize is in GB. 0 or less means not set.
	RootVolumeSize *int32 `json:"rootVolumeSize,omitempty" nodespec:"unset=nonpositive" impact:"new-nodes"`
	// BlockDeviceMappings are the nodes' disks.
	BlockDeviceMappings []BlockDeviceMapping `json:"blockDeviceMappings,omitzero" nodespec:"lacks=noDevice virtualName" impact:"new-nodes"`
	// InstanceStorePolicy says what becomes of local disks. By default they stay unused.
	InstanceStorePolicy *InstanceStorePolicy `json:"instanceStorePolicy,omitempty" impact:"new-nodes"`
	// AssociateIPv6Address gives each node an IPv6 address. The default is false.
	AssociateIPv6Address *bool `json:"associateIpv6Address,omitempty" nodespec:"default=false" impact:"new-nodes"`
	// PrimaryIPv6 makes that address the primary one. It needs AssociateIPv6Address.
	PrimaryIPv6 *bool `json:"primaryIpv6,omitempty" nodespec:"reads=associateIpv6Address" impact:"new-nodes"`
	// ReservedENIs is how many network interfaces of a node are not for pods. 0 or less means none.
	ReservedENIs *int32 `json:"reservedEnis,omitempty" nodespec:"unset=nonpositive" impact:"new-nodes"`
	// StartupTaints are taints that a node has only while it starts. The user data must set them too.
	StartupTaints []Taint `json:"startupTaints,omitzero" rules:"unique" nodespec:"key=key,key=effect,tighten=more" impact:"new-nodes"`
	// ResourceTagSpecifications says what is tagged besides the instances. It stands for one object.
	ResourceTagSpecifications []ResourceTagSpecification `json:"resourceTagSpecifications,omitzero" nodespec:"object" impact:"new-nodes"`
	// LoadBalancers are those that new nodes join.
	LoadBalancers []LoadBalancer `json:"loadBalancers,omitzero" impact:"new-nodes"`
	// AttachLoadBalancers are those that the provider attaches after an update.
	AttachLoadBalancers []LoadBalancer `json:"attachLoadBalancers,omitzero" nodespec:"needs=type"`
	// DetachLoadBalancers are those that the provider detaches after an update.
	DetachLoadBalancers []LoadBalancer `json:"detachLoadBalancers,omitzero" nodespec:"needs=type"`

	// GracePeriod is the seconds from a launch to the first health check. 0 means not set. The default is 300.
	GracePeriod *int32 `json:"gracePeriod,omitempty" rules:"min=0" nodespec:"unset=zero,default=300"`
	// HealthCheckUnhealthyDurationBeforeReplacement is the seconds that a node may stay unhealthy:
	// a multiple of 60. 0 or less means not set. The default is 120.
	HealthCheckUnhealthyDurationBeforeReplacement *int32 `json:"healthCheckUnhealthyDurationBeforeReplacement,omitempty" rules:"min=60" nodespec:"unset=nonpositive,default=120"`
	// MaxReplacementLimitPercentage is the share of nodes that Ocean may replace at once, 1 to 100.
	// -1 means not set. The default is 10.
	MaxReplacementLimitPercentage *int32 `json:"maxReplacementLimitPercentage,omitempty" rules:"min=1,max=100" nodespec:"unset=-1,default=10,tighten=lower"`
	// SpreadNodesBy is what Ocean evens out between spot markets. The default is count.
	SpreadNodesBy Spread `json:"spreadNodesBy,omitempty" rules:"oneof=vcpu count" nodespec:"default=count"`

	// Autoscaler says how the cluster follows its pods.
	Autoscaler *AWSAutoscaler `json:"autoscaler,omitempty"`
	// ScheduledTasks holds all that happens by the clock. It stands for one object.
	ScheduledTasks []ClusterSchedule `json:"scheduledTasks,omitzero" nodespec:"object,lacks=taskParameters"`
	// Logging says where Ocean's own log goes.
	Logging *Logging `json:"logging,omitempty"`
	// UseAsTemplateOnly lets nodes start from launch specs alone, so one of them needs
	// createOptions.initialNodes. The default is false.
	UseAsTemplateOnly *bool `json:"useAsTemplateOnly,omitempty" nodespec:"default=false"`
	// UpdatePolicy says which updates replace the running nodes. By default none does.
	UpdatePolicy *UpdatePolicy `json:"updatePolicy,omitempty"`
}

// Spread is what Ocean evens out between spot markets.
type Spread string

// The spreads.
const (
	SpreadVCPU  Spread = "vcpu"
	SpreadCount Spread = "count"
)

// ResourceTagSpecification says what is tagged besides the instances.
type ResourceTagSpecification struct {
	// ShouldTagVolumes gives volumes the tags of their node. The default is false.
	ShouldTagVolumes *bool `json:"shouldTagVolumes,omitempty" nodespec:"default=false"`
}
