package karpenter

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// EC2NodeClassAPIVersion is the apiVersion of an EC2NodeClass.
const EC2NodeClassAPIVersion = "karpenter.k8s.aws/v1"

// +kubebuilder:object:root=true

// EC2NodeClass holds what is AWS's own about a pool's nodes: their image,
// network, disks and kubelet. A NodePool names one. It is cluster-wide.
//
// A string in it is a pointer where the API server tells "" from no value.
type EC2NodeClass struct {
	metav1.TypeMeta   `json:",inline" nodespec:"apiVersion=karpenter.k8s.aws/v1,kind=EC2NodeClass" impact:"none"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what the user asks for.
	Spec EC2NodeClassSpec `json:"spec,omitzero" impact:"roll"`
	// Status is written by Karpenter. No verb but Default looks at it.
	Status EC2NodeClassStatus `json:"status,omitzero" nodespec:"server"`
}

// +kubebuilder:object:root=true

// EC2NodeClassList is a list of EC2NodeClasses, as the API server returns it.
type EC2NodeClassList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	// Items are the classes.
	Items []EC2NodeClass `json:"items"`
}

// EC2NodeClassSpec is the settings of an EC2NodeClass. It can be embedded,
// merged and validated alone.
type EC2NodeClassSpec struct {
	// AMIFamily decides how a node boots. Required unless a term has an alias,
	// whose family is then the default. See [EC2NodeClassSpec.Family].
	AMIFamily AMIFamily `json:"amiFamily,omitempty" rules:"oneof=AL2 AL2023 Bottlerocket Custom Windows2019 Windows2022 Windows2025" nodespec:"noempty,reads=amiSelectorTerms"`
	// AMISelectorTerms select the images. Required; from 1 to 30.
	AMISelectorTerms []AMISelectorTerm `json:"amiSelectorTerms,omitzero" rules:"required,min=1,max=30" nodespec:"unordered,tighten=fewer"`
	// SubnetSelectorTerms select the subnets, of which a node gets one. Required; from 1 to 30.
	SubnetSelectorTerms []SubnetSelectorTerm `json:"subnetSelectorTerms,omitzero" rules:"required,min=1,max=30" nodespec:"unordered,tighten=fewer"`
	// SecurityGroupSelectorTerms select the groups, of which a node gets all. Required; from 1 to 30.
	SecurityGroupSelectorTerms []SecurityGroupSelectorTerm `json:"securityGroupSelectorTerms,omitzero" rules:"required,min=1,max=30" nodespec:"unordered,tighten=fewer"`
	// CapacityReservationSelectorTerms select the reservations that nodes may
	// use. If given, from 1 to 30.
	CapacityReservationSelectorTerms []CapacityReservationSelectorTerm `json:"capacityReservationSelectorTerms,omitzero" rules:"min=1,max=30" nodespec:"unordered,tighten=fewer implied"`
	// PlacementGroupSelector names the nodes' placement group. By default they have none.
	PlacementGroupSelector *PlacementGroupSelector `json:"placementGroupSelector,omitempty" nodespec:"noempty,presence"`

	// Role is the name of the nodes' IAM role. Either it or InstanceProfile is required.
	Role string `json:"role,omitempty" nodespec:"union=identity,noempty,reads=role-or-profile:instanceProfile"`
	// InstanceProfile is the name of an instance profile that you keep yourself.
	InstanceProfile string `json:"instanceProfile,omitempty" nodespec:"union=identity,noempty,reads=role-or-profile:role"`
	// Tags go onto the instances, and onto what else Karpenter creates for them.
	Tags map[string]string `json:"tags,omitzero" nodespec:"presence"`
	// UserData runs or is read when a node boots, in its family's format. It is a secret.
	UserData *string `json:"userData,omitempty" nodespec:"secret,reads=amiFamily amiSelectorTerms"`
	// Kubelet is the settings of each node's kubelet.
	Kubelet *KubeletConfiguration `json:"kubelet,omitempty" nodespec:"presence,reads=kubelet-family:amiFamily kubelet-family:amiSelectorTerms"`

	// BlockDeviceMappings are the EBS disks; at most 50. By default a node has its family's.
	BlockDeviceMappings []BlockDeviceMapping `json:"blockDeviceMappings,omitzero" rules:"max=50" nodespec:"key=deviceName,presence,reads=no-data-disk:amiFamily no-data-disk:amiSelectorTerms no-data-disk:instanceStorePolicy disk-not-counted:amiFamily disk-not-counted:amiSelectorTerms disk-not-counted:instanceStorePolicy disk-not-counted:blockDeviceMappings"`
	// InstanceStorePolicy says what becomes of an instance's own disks. By default they are unused.
	InstanceStorePolicy InstanceStorePolicy `json:"instanceStorePolicy,omitempty" rules:"oneof=RAID0" nodespec:"noempty"`

	// AssociatePublicIPAddress gives each node a public address. By default the subnet decides.
	AssociatePublicIPAddress *bool `json:"associatePublicIPAddress,omitempty"`
	// IPPrefixCount is how many address prefixes a node's first interface starts with, by default none.
	IPPrefixCount *int32 `json:"ipPrefixCount,omitempty" rules:"min=0" impact:"new-nodes"`
	// NetworkInterfaces are those that a node starts with; at most 150. By default it has one.
	NetworkInterfaces []NetworkInterface `json:"networkInterfaces,omitzero" rules:"max=150" nodespec:"key=networkCardIndex,key=deviceIndex,presence,noempty"`
	// ConnectionTracking says how long idle connections are remembered. By default EC2 decides.
	ConnectionTracking *ConnectionTracking `json:"connectionTracking,omitempty" nodespec:"presence"`

	// MetadataOptions guard the instance metadata service. Left out, it gets all its defaults.
	MetadataOptions *MetadataOptions `json:"metadataOptions,omitempty" nodespec:"noempty"`
	// DetailedMonitoring sends metrics to CloudWatch each minute. It is off by
	// default, yet to write false replaces the nodes.
	DetailedMonitoring *bool `json:"detailedMonitoring,omitempty"`
	// CPUOptions are the processor's settings.
	CPUOptions *CPUOptions `json:"cpuOptions,omitempty" nodespec:"noempty,presence"`
	// EnclaveOptions are the settings of Nitro Enclaves, which are off by default.
	EnclaveOptions *EnclaveOptions `json:"enclaveOptions,omitempty" nodespec:"presence"`
	// Context is handed to EC2's CreateFleet as it is.
	Context *string `json:"context,omitempty"`
}

// Switch is a setting that EC2 spells as enabled or disabled.
type Switch string

// The positions of a Switch.
const (
	SwitchEnabled  Switch = "enabled"
	SwitchDisabled Switch = "disabled"
)

// HTTPTokens says whether a request for instance metadata needs a token.
type HTTPTokens string

// The values of HTTPTokens.
const (
	// HTTPTokensRequired allows only IMDSv2.
	HTTPTokensRequired HTTPTokens = "required"
	// HTTPTokensOptional allows IMDSv1 too.
	HTTPTokensOptional HTTPTokens = "optional"
)

// MetadataOptions say who can reach a node's instance metadata service.
type MetadataOptions struct {
	// HTTPEndpoint switches the service. It is enabled by default.
	HTTPEndpoint Switch `json:"httpEndpoint,omitempty" rules:"oneof=enabled disabled" nodespec:"tighten=to:disabled"`
	// HTTPProtocolIPv6 switches its IPv6 address. It is disabled by default.
	HTTPProtocolIPv6 Switch `json:"httpProtocolIPv6,omitempty" rules:"oneof=enabled disabled" nodespec:"tighten=to:disabled"`
	// HTTPPutResponseHopLimit is how many network hops, from 1 to 64, a token
	// travels. The default of 1 keeps out pods that are not on the host's network.
	HTTPPutResponseHopLimit *int64 `json:"httpPutResponseHopLimit,omitempty" rules:"min=1,max=64" nodespec:"tighten=lower"`
	// HTTPTokens is "required" by default.
	HTTPTokens HTTPTokens `json:"httpTokens,omitempty" rules:"oneof=required optional" nodespec:"tighten=to:required"`
}

// CPUOptions are the settings of a node's processor.
type CPUOptions struct {
	// NestedVirtualization lets a node run virtual machines. It is disabled by default.
	NestedVirtualization Switch `json:"nestedVirtualization,omitempty" rules:"oneof=enabled disabled"`
}

// EnclaveOptions are a node's settings for Nitro Enclaves.
type EnclaveOptions struct {
	// Enabled lets a node run enclaves. Required.
	Enabled *bool `json:"enabled,omitempty" rules:"required"`
}
