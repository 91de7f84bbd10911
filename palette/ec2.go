package palette

// EC2Machines is what the pools on AWS and on EKS share.
type EC2Machines struct {
	// InstanceType is one of EC2's, such as m6i.large. AWS requires it.
	InstanceType string `json:"instanceType,omitempty" nodespec:"tighten=keep"`
	// InstanceConfig describes that type. The server writes it.
	InstanceConfig *InstanceConfig `json:"instanceConfig,omitempty" nodespec:"server" hint:"set instanceType"`
	// RootDeviceSize is the root disk in GB, from 1 to 2000.
	RootDeviceSize *int64 `json:"rootDeviceSize,omitempty" rules:"min=1,max=2000" nodespec:"unset=zero" hint:"GB"`
	// CapacityType is on-demand by default.
	CapacityType CapacityType `json:"capacityType,omitempty" rules:"oneof=on-demand spot host-resource-group" nodespec:"default=on-demand,tighten=own"`
	// SpotMarketOptions count while CapacityType is spot.
	SpotMarketOptions *SpotMarketOptions `json:"spotMarketOptions,omitempty" nodespec:"reads=no-effect:capacityType"`
	// AZs are the availability zones that the nodes are spread over.
	AZs []string `json:"azs,omitzero" nodespec:"unordered,reads=contradiction:subnetIds,tighten=fewer"`
	// SubnetIDs gives the subnet of each zone, in a network of your own. Its zones win over AZs.
	SubnetIDs map[string]string `json:"subnetIds,omitzero"`
}

// CapacityType is how EC2 sells a pool's machines.
type CapacityType string

// The capacity types.
const (
	// CapacityTypeOnDemand machines run until they are stopped.
	CapacityTypeOnDemand CapacityType = "on-demand"
	// CapacityTypeSpot machines cost less, and EC2 may take them back.
	CapacityTypeSpot CapacityType = "spot"
	// CapacityTypeHostResourceGroup machines run on dedicated hosts.
	CapacityTypeHostResourceGroup CapacityType = "host-resource-group"
)

// SpotMarketOptions bound what a spot machine on EC2 costs.
type SpotMarketOptions struct {
	// MaxPrice is in US dollars an hour, as in "0.12". Without it, or with 0, the pool sets no cap.
	MaxPrice string `json:"maxPrice,omitempty" nodespec:"tighten=own"`
}

// AWSResourceReference points to a resource by ID, by ARN or by filters. One of them is required.
type AWSResourceReference struct {
	// ID is such as sg-0a1b2c3d.
	ID string `json:"id,omitempty"`
	// ARN is the resource's full name.
	ARN string `json:"arn,omitempty"`
	// Filters are those of EC2's describe calls. None occurs twice.
	Filters []AWSResourceFilter `json:"filters,omitzero" nodespec:"unordered"`
}

// AWSResourceFilter matches the resources that have one of some values.
type AWSResourceFilter struct {
	// Name is the property, such as tag:team.
	Name string `json:"name,omitempty"`
	// Values holds none twice.
	Values []string `json:"values,omitzero" rules:"unique" nodespec:"unordered"`
}

func (m *EC2Machines) zoning() zoning { return zoning{m.AZs, m.SubnetIDs} }
