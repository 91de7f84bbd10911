package stateful

// VMSizes are the Azure VM sizes that a node may use, such as standard_d4s_v5.
// Their letter case means nothing.
type VMSizes struct {
	// ODSizes are for on-demand VMs. At least one is required.
	ODSizes []string `json:"odSizes,omitzero" rules:"required,min=1,dive,required" nodespec:"unordered,tighten=fewer anycase"`
	// SpotSizes are for spot VMs. They or SpotSizeAttributes are required.
	SpotSizes []string `json:"spotSizes,omitzero" rules:"dive,required" nodespec:"unordered,reads=spotSizeAttributes,tighten=fewer anycase implied with:spotSizeAttributes with:excludedVmSizes"`
	// PreferredSpotSizes are those of SpotSizes that are tried first.
	PreferredSpotSizes []string `json:"preferredSpotSizes,omitzero" nodespec:"unordered,reads=spotSizes"`
	// SpotSizeAttributes choose the spot sizes by their hardware.
	SpotSizeAttributes *SpotSizeAttributes `json:"spotSizeAttributes,omitempty" nodespec:"presence,tighten=implied with:spotSizes with:excludedVmSizes"`
	// ExcludedVMSizes are taken out of what SpotSizeAttributes choose.
	ExcludedVMSizes []string `json:"excludedVmSizes,omitzero" nodespec:"unordered,reads=spotSizeAttributes,tighten=more anycase with:spotSizes"`
}

// SpotSizeAttributes bound the hardware of a spot VM. A bound of -1 is not set.
type SpotSizeAttributes struct {
	// MinCPU is in vCPUs.
	MinCPU *int32 `json:"minCpu,omitempty" rules:"min=0" nodespec:"unset=-1,reads=maxCpu,tighten=higher"`
	// MaxCPU is in vCPUs.
	MaxCPU *int32 `json:"maxCpu,omitempty" rules:"min=0" nodespec:"unset=-1,tighten=lower"`
	// MinMemory is in GiB.
	MinMemory *int32 `json:"minMemory,omitempty" rules:"min=0" nodespec:"unset=-1,reads=maxMemory,tighten=higher"`
	// MaxMemory is in GiB.
	MaxMemory *int32 `json:"maxMemory,omitempty" rules:"min=0" nodespec:"unset=-1,tighten=lower"`
	// MinStorage is in GiB.
	MinStorage *int32 `json:"minStorage,omitempty" rules:"min=0" nodespec:"unset=-1,reads=maxStorage,tighten=higher"`
	// MaxStorage is in GiB.
	MaxStorage *int32 `json:"maxStorage,omitempty" rules:"min=0" nodespec:"unset=-1,tighten=lower"`
}
