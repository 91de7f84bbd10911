package palette

import (
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// OpenStackMachinePool is a pool of nodes on OpenStack: the API's OpenStackMachinePoolConfig,
// which Palette had up to 4.8.
type OpenStackMachinePool struct {
	MachinePool `json:",inline"`

	// FlavorConfig is the hardware of a node. Required.
	FlavorConfig *OpenStackFlavorConfig `json:"flavorConfig,omitempty" rules:"required" impact:"roll"`
	// Flavor is the flavor's name as the API returns it. It is never sent, so
	// Diff ignores it and Merge takes it from the base only.
	Flavor string `json:"flavor,omitempty" nodespec:"server" hint:"set flavorConfig.name"`
	// DiskGiB is the size of a volume to boot from. With 0, the default, a node boots from the flavor's disk.
	DiskGiB *int32 `json:"diskGiB,omitempty" rules:"min=0" nodespec:"unset=zero" impact:"roll"`
	// Image is what a node boots. By default it comes from the cluster's profile.
	Image string `json:"image,omitempty" impact:"roll"`
	// AZs are the availability zones that the nodes are spread over.
	AZs []string `json:"azs,omitzero" nodespec:"unordered,tighten=fewer" impact:"roll"`
	// Subnet is where the nodes are attached. By default it is the cluster's.
	Subnet *OpenStackResource `json:"subnet,omitempty" impact:"roll"`
}

// OpenStackFlavorConfig names an OpenStack flavor, and may describe it.
type OpenStackFlavorConfig struct {
	// Name is required.
	Name string `json:"name,omitempty" rules:"required"`
	// NumCPUs is in vCPUs.
	NumCPUs *int32 `json:"numCPUs,omitempty" rules:"min=0" nodespec:"unset=zero,describes=name"`
	// MemoryMiB is in MiB.
	MemoryMiB *int64 `json:"memoryMiB,omitempty" rules:"min=0" nodespec:"unset=zero,describes=name"`
	// DiskGiB is the flavor's own disk, in GiB.
	DiskGiB *int32 `json:"diskGiB,omitempty" rules:"min=0" nodespec:"unset=zero,describes=name"`
}

// OpenStackResource points to an OpenStack resource by ID, by name or by both.
type OpenStackResource struct {
	// ID is a UUID.
	ID string `json:"id,omitempty"`
	// Name need not be unique in OpenStack.
	Name string `json:"name,omitempty"`
}

var openStack = cloud[OpenStackMachinePool, *OpenStackMachinePool]{
	relabelsInPlace: true,
	body:            bodyOf[OpenStackMachinePool](nowhere("image")),
	outline:         (*OpenStackMachinePool).addTo,
	lint: func(p *OpenStackMachinePool, w *warnings, path *field.Path) {
		lintMemory(w, path.Child("flavorConfig", "memoryMiB"), valueOf(valueOf(p.FlavorConfig).MemoryMiB))
	},
}
