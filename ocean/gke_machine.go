package ocean

// GKEDiskType is a kind of Google Cloud disk.
type GKEDiskType string

// The disk types. The provider's docs name the first three, the REST reference all.
const (
	GKEDiskTypePDStandard                        GKEDiskType = "pd-standard"
	GKEDiskTypePDSSD                             GKEDiskType = "pd-ssd"
	GKEDiskTypePDBalanced                        GKEDiskType = "pd-balanced"
	GKEDiskTypePDExtreme                         GKEDiskType = "pd-extreme"
	GKEDiskTypeHyperdiskBalanced                 GKEDiskType = "hyperdisk-balanced"
	GKEDiskTypeHyperdiskBalancedHighAvailability GKEDiskType = "hyperdisk-balanced-high-availability"
)

// ShieldedInstanceConfig hardens the boot of a Google Cloud machine.
type ShieldedInstanceConfig struct {
	// EnableSecureBoot runs signed boot code only.
	EnableSecureBoot *bool `json:"enableSecureBoot,omitempty"`
	// EnableIntegrityMonitoring compares each boot with a known good one.
	EnableIntegrityMonitoring *bool `json:"enableIntegrityMonitoring,omitempty"`
}

// LocalStorage counts the local SSDs of a node. In each count, 0 means not set.
type LocalStorage struct {
	// LocalSSDCount is the number of plain local SSDs.
	LocalSSDCount *int32 `json:"localSsdCount,omitempty" rules:"min=0" nodespec:"unset=zero"`
	// LocalNVMeSSDCount is the number of NVMe SSDs given as raw devices.
	LocalNVMeSSDCount *int32 `json:"localNvmeSsdCount,omitempty" rules:"min=0" nodespec:"unset=zero"`
	// LocalSSDEphemeralStorageCount is the number of SSDs that hold pods' ephemeral storage.
	LocalSSDEphemeralStorageCount *int32 `json:"localSsdEphemeralStorageCount,omitempty" rules:"min=0" nodespec:"unset=zero"`
}

// NetworkInterface joins a Google Cloud machine to a network.
type NetworkInterface struct {
	// Network is the network's name. Required.
	Network string `json:"network,omitempty" rules:"required"`
	// ProjectID is the network's project, if that is not the cluster's.
	ProjectID string `json:"projectId,omitempty"`
	// AccessConfigs give the interface external addresses.
	AccessConfigs []AccessConfig `json:"accessConfigs,omitzero" nodespec:"unordered"`
	// AliasIPRanges give it further internal addresses.
	AliasIPRanges []AliasIPRange `json:"aliasIpRanges,omitzero" nodespec:"unordered"`
}

// AccessConfig gives an interface an external address.
type AccessConfig struct {
	// Name is any name for it.
	Name string `json:"name,omitempty"`
	// Type is Google Cloud's word for the kind of access, such as ONE_TO_ONE_NAT.
	Type string `json:"type,omitempty"`
}

// AliasIPRange gives an interface further internal addresses.
type AliasIPRange struct {
	// IPCIDRRange is a range, or just its size, as in /24. Required.
	IPCIDRRange string `json:"ipCidrRange,omitempty" rules:"required"`
	// SubnetworkRangeName is the subnet's secondary range to take it from. Required.
	SubnetworkRangeName string `json:"subnetworkRangeName,omitempty" rules:"required"`
}
