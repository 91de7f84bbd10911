package stateful

// VMSizes are the Azure VM sizes that a node may use, such as standard_d4s_v5.
// Their letter case means nothing.
type VMSizes struct {
	// ODSizes are for on-demand VMs. At least one is required.
	ODSizes []string `json:"odSizes,omitzero" validate:"required,min=1,dive,required" nodespec:"unordered"`
	// SpotSizes are for spot VMs. They or SpotSizeAttributes are required.
	SpotSizes []string `json:"spotSizes,omitzero" validate:"dive,required" nodespec:"unordered"`
	// PreferredSpotSizes are those of SpotSizes that are tried first.
	PreferredSpotSizes []string `json:"preferredSpotSizes,omitzero" nodespec:"unordered"`
	// SpotSizeAttributes choose the spot sizes by their hardware.
	SpotSizeAttributes *SpotSizeAttributes `json:"spotSizeAttributes,omitempty" nodespec:"presence"`
	// ExcludedVMSizes are taken out of what SpotSizeAttributes choose.
	ExcludedVMSizes []string `json:"excludedVmSizes,omitzero" nodespec:"unordered"`
}

// SpotSizeAttributes bound the hardware of a spot VM. A bound of -1 is not set.
type SpotSizeAttributes struct {
	// MinCPU is in vCPUs.
	MinCPU *int32 `json:"minCpu,omitempty" validate:"min=0" nodespec:"unset=-1"`
	// MaxCPU is in vCPUs.
	MaxCPU *int32 `json:"maxCpu,omitempty" validate:"min=0" nodespec:"unset=-1"`
	// MinMemory is in GiB.
	MinMemory *int32 `json:"minMemory,omitempty" validate:"min=0" nodespec:"unset=-1"`
	// MaxMemory is in GiB.
	MaxMemory *int32 `json:"maxMemory,omitempty" validate:"min=0" nodespec:"unset=-1"`
	// MinStorage is in GiB.
	MinStorage *int32 `json:"minStorage,omitempty" validate:"min=0" nodespec:"unset=-1"`
	// MaxStorage is in GiB.
	MaxStorage *int32 `json:"maxStorage,omitempty" validate:"min=0" nodespec:"unset=-1"`
}
