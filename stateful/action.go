package stateful

// Action moves a node to another state. What persists is kept through each.
type Action string

// The actions.
const (
	// ActionPause ends the VM.
	ActionPause Action = "pause"
	// ActionResume launches a VM for a paused node.
	ActionResume Action = "resume"
	// ActionRecycle ends the VM and launches one with the current settings.
	ActionRecycle Action = "recycle"
)

// UpdateState asks the provider for an action.
type UpdateState struct {
	// State is required.
	State Action `json:"state,omitempty" rules:"required,oneof=pause resume recycle"`
}

// AttachDataDisk asks the provider to make a disk and add it to the running VM.
type AttachDataDisk struct {
	// Name is the new disk's. Required.
	Name string `json:"dataDiskName,omitempty" rules:"required"`
	// ResourceGroupName is required.
	ResourceGroupName string `json:"dataDiskResourceGroupName,omitempty" rules:"required"`
	// Type is required.
	Type DiskType `json:"storageAccountType,omitempty" rules:"required,oneof=Standard_LRS StandardSSD_LRS StandardSSD_ZRS Premium_LRS Premium_ZRS PremiumV2_LRS UltraSSD_LRS"`
	// SizeGB is at least 1. Required.
	SizeGB *int32 `json:"sizeGb,omitempty" rules:"required,min=1"`
	// LUN is the disk's slot, by default the next free one.
	LUN *int32 `json:"lun,omitempty" rules:"min=0" nodespec:"unset=-1"`
	// Zone is "1", "2" or "3". By default the disk is in none.
	Zone string `json:"zone,omitempty" rules:"oneof=1 2 3"`
}

// DetachDataDisk asks the provider to take a disk off the running VM.
type DetachDataDisk struct {
	// Name is the disk's. Required.
	Name string `json:"dataDiskName,omitempty" rules:"required"`
	// ResourceGroupName is required.
	ResourceGroupName string `json:"dataDiskResourceGroupName,omitempty" rules:"required"`
	// ShouldDeallocate deletes the disk too. Required.
	ShouldDeallocate *bool `json:"shouldDeallocate,omitempty" rules:"required"`
	// TTLInHours delays that deletion. It is 0 by default.
	TTLInHours *int32 `json:"ttlInHours,omitempty" rules:"min=0" nodespec:"unset=-1"`
}

// ImportVM makes the node from a VM that exists.
type ImportVM struct {
	// OriginalVMName is required.
	OriginalVMName string `json:"originalVmName,omitempty" rules:"required"`
	// ResourceGroupName is that VM's. Required.
	ResourceGroupName string `json:"resourceGroupName,omitempty" rules:"required"`
	// DrainingTimeout is the seconds that the VM gets to finish its connections, up to 1800.
	DrainingTimeout *int32 `json:"drainingTimeout,omitempty" rules:"min=0,max=1800" nodespec:"unset=-1" hint:"seconds"`
	// ResourcesRetentionTime is the hours that its resources are kept, up to 731.
	ResourcesRetentionTime *int32 `json:"resourcesRetentionTime,omitempty" rules:"min=0,max=731" nodespec:"unset=-1" hint:"hours"`
}

// Delete says what goes with the node when it is deleted. Each flag is false
// by default unless it says otherwise.
type Delete struct {
	// ShouldTerminateVM ends the VM. Required.
	ShouldTerminateVM *bool `json:"shouldTerminateVm,omitempty" rules:"required"`
	// ShouldDeregisterFromLB is true by default. Only a VM that stays may have false.
	ShouldDeregisterFromLB *bool `json:"shouldDeregisterFromLb,omitempty" nodespec:"reads=shouldTerminateVm"`
	// ShouldRevertToOD moves a VM that stays to on demand.
	ShouldRevertToOD *bool `json:"shouldRevertToOd,omitempty" nodespec:"reads=shouldTerminateVm"`
	// DiskShouldDeallocate deletes the disks.
	DiskShouldDeallocate *bool `json:"diskShouldDeallocate,omitempty"`
	// DiskTTLInHours delays that.
	DiskTTLInHours *int32 `json:"diskTtlInHours,omitempty" rules:"min=0" nodespec:"unset=-1"`
	// SnapshotShouldDeallocate deletes the snapshots.
	SnapshotShouldDeallocate *bool `json:"snapshotShouldDeallocate,omitempty"`
	// SnapshotTTLInHours delays that.
	SnapshotTTLInHours *int32 `json:"snapshotTtlInHours,omitempty" rules:"min=0" nodespec:"unset=-1"`
	// NetworkShouldDeallocate deletes the network cards.
	NetworkShouldDeallocate *bool `json:"networkShouldDeallocate,omitempty"`
	// NetworkTTLInHours delays that.
	NetworkTTLInHours *int32 `json:"networkTtlInHours,omitempty" rules:"min=0" nodespec:"unset=-1"`
	// PublicIPShouldDeallocate deletes the public addresses.
	PublicIPShouldDeallocate *bool `json:"publicIpShouldDeallocate,omitempty"`
	// PublicIPTTLInHours delays that.
	PublicIPTTLInHours *int32 `json:"publicIpTtlInHours,omitempty" rules:"min=0" nodespec:"unset=-1"`
}
