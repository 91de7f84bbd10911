package stateful

// OSDisk is the disk that a VM boots from.
type OSDisk struct {
	// Type is any but PremiumV2_LRS and UltraSSD_LRS. Required.
	Type DiskType `json:"type,omitempty" rules:"required,oneof=Standard_LRS StandardSSD_LRS StandardSSD_ZRS Premium_LRS Premium_ZRS"`
	// SizeGB is at least 1. Left out or -1, Spot chooses.
	SizeGB *int32 `json:"sizeGb,omitempty" rules:"min=1" nodespec:"unset=-1"`
	// Caching is left to Azure by default.
	Caching Caching `json:"caching,omitempty" rules:"oneof=None ReadOnly ReadWrite"`
}

// DataDisk is an empty disk that is made with a VM.
type DataDisk struct {
	// LUN is the disk's slot, from 0 and distinct among the data disks. Required.
	LUN *int32 `json:"lun,omitempty" rules:"required,min=0"`
	// Type is required.
	Type DiskType `json:"type,omitempty" rules:"required,oneof=Standard_LRS StandardSSD_LRS StandardSSD_ZRS Premium_LRS Premium_ZRS PremiumV2_LRS UltraSSD_LRS"`
	// SizeGB is at least 1. Required.
	SizeGB *int32 `json:"sizeGb,omitempty" rules:"required,min=1"`
}

// DiskType is the SKU of a managed disk. LRS keeps its copies in one zone, and ZRS in three.
type DiskType string

// The disk types.
const (
	// DiskTypeStandardLRS is a hard disk.
	DiskTypeStandardLRS DiskType = "Standard_LRS"
	// DiskTypeStandardSSDLRS is a standard SSD.
	DiskTypeStandardSSDLRS DiskType = "StandardSSD_LRS"
	// DiskTypeStandardSSDZRS is a standard SSD across zones.
	DiskTypeStandardSSDZRS DiskType = "StandardSSD_ZRS"
	// DiskTypePremiumLRS is a premium SSD.
	DiskTypePremiumLRS DiskType = "Premium_LRS"
	// DiskTypePremiumZRS is a premium SSD across zones.
	DiskTypePremiumZRS DiskType = "Premium_ZRS"
	// DiskTypePremiumV2LRS is a premium SSD v2, for data only.
	DiskTypePremiumV2LRS DiskType = "PremiumV2_LRS"
	// DiskTypeUltraSSDLRS is an ultra disk, for data only.
	DiskTypeUltraSSDLRS DiskType = "UltraSSD_LRS"
)

// Caching is what a VM's host caches of a disk.
type Caching string

// The caching modes.
const (
	// CachingNone caches nothing.
	CachingNone Caching = "None"
	// CachingReadOnly caches reads.
	CachingReadOnly Caching = "ReadOnly"
	// CachingReadWrite caches writes too.
	CachingReadWrite Caching = "ReadWrite"
)

// PersistenceMode is how a disk gets from one VM to the next.
type PersistenceMode string

// The persistence modes.
const (
	// PersistenceModeReattach moves the disk itself, as long as the zone stays the same.
	PersistenceModeReattach PersistenceMode = "reattach"
	// PersistenceModeOnLaunch makes a new disk from a snapshot of the old one.
	PersistenceModeOnLaunch PersistenceMode = "onLaunch"
)
