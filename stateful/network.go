package stateful

// Network attaches a VM to a virtual network.
type Network struct {
	// VirtualNetworkName is required.
	VirtualNetworkName string `json:"virtualNetworkName,omitempty" rules:"required"`
	// ResourceGroupName is the virtual network's. Required.
	ResourceGroupName string `json:"networkResourceGroupName,omitempty" rules:"required"`
	// NetworkInterfaces has at least one item, and exactly one that is primary. Required.
	NetworkInterfaces []NetworkInterface `json:"networkInterfaces,omitzero" rules:"required,min=1"`
}

// NetworkInterface is one network card of a VM.
type NetworkInterface struct {
	// SubnetName is required.
	SubnetName string `json:"subnetName,omitempty" rules:"required"`
	// IsPrimary is required.
	IsPrimary *bool `json:"isPrimary,omitempty" rules:"required" nodespec:"reads=networkInterfaces"`
	// PrivateIPAddresses are tried before Azure picks an address.
	PrivateIPAddresses []string `json:"privateIpAddresses,omitzero" rules:"unique,dive,ip" nodespec:"unordered"`
	// AdditionalIPConfigurations give the card more private addresses. Their names are distinct.
	AdditionalIPConfigurations []IPConfiguration `json:"additionalIpConfigurations,omitzero" rules:"unique" nodespec:"key=name"`
	// AssignPublicIP is false by default.
	AssignPublicIP *bool `json:"assignPublicIp,omitempty"`
	// PublicIPSKU is required with AssignPublicIP. Spot also spells it in capitals.
	PublicIPSKU PublicIPSKU `json:"publicIpSku,omitempty" rules:"oneof=Standard Basic STANDARD BASIC" nodespec:"reads=assignPublicIp"`
	// PublicIPs are tried before Azure makes a new public address.
	PublicIPs []NetworkResource `json:"publicIps,omitzero" nodespec:"unordered"`
	// EnableIPForwarding lets the VM act as a router. It is false by default.
	EnableIPForwarding *bool `json:"enableIpForwarding,omitempty"`
	// NetworkSecurityGroups holds at most one item.
	NetworkSecurityGroups []NetworkResource `json:"networkSecurityGroups,omitzero" nodespec:"object"`
	// ApplicationSecurityGroups take in the card's first address.
	ApplicationSecurityGroups []NetworkResource `json:"applicationSecurityGroups,omitzero" nodespec:"unordered"`
}

// NetworkResource is a [Resource] in the provider's spelling for networks.
type NetworkResource struct {
	// Name is required.
	Name string `json:"name,omitempty" rules:"required"`
	// ResourceGroupName is required.
	ResourceGroupName string `json:"networkResourceGroupName,omitempty" rules:"required"`
}

// IPConfiguration is one more private address of a network card.
type IPConfiguration struct {
	// Name is required.
	Name string `json:"name,omitempty" rules:"required"`
	// PrivateIPAddressVersion is required.
	PrivateIPAddressVersion IPVersion `json:"privateIpAddressVersion,omitempty" rules:"required,oneof=IPv4 IPv6"`
}

// IPVersion is a version of the Internet Protocol.
type IPVersion string

// The IP versions.
const (
	// IPVersion4 is IPv4.
	IPVersion4 IPVersion = "IPv4"
	// IPVersion6 is IPv6.
	IPVersion6 IPVersion = "IPv6"
)

// PublicIPSKU is Azure's tier of a public address.
type PublicIPSKU string

// The tiers of a public address.
const (
	// PublicIPSKUStandard is closed until a security group opens it.
	PublicIPSKUStandard PublicIPSKU = "Standard"
	// PublicIPSKUBasic is the older tier, without zones.
	PublicIPSKUBasic PublicIPSKU = "Basic"
)

// LoadBalancer sends traffic to a VM.
type LoadBalancer struct {
	Resource `json:",inline"`
	// Type is required.
	Type LoadBalancerType `json:"type,omitempty" rules:"required,oneof=loadBalancer applicationGateway"`
	// SKU is Azure's tier, such as Standard or WAF_v2.
	SKU string `json:"sku,omitempty"`
	// BackendPoolNames are the pools that the VM joins. Required.
	BackendPoolNames []string `json:"backendPoolNames,omitzero" rules:"required" nodespec:"unordered"`
}

// LoadBalancerType is a kind of Azure load balancer.
type LoadBalancerType string

// The kinds of load balancer.
const (
	// LoadBalancerTypeLoadBalancer works on TCP and UDP.
	LoadBalancerTypeLoadBalancer LoadBalancerType = "loadBalancer"
	// LoadBalancerTypeApplicationGateway works on HTTP.
	LoadBalancerTypeApplicationGateway LoadBalancerType = "applicationGateway"
)
