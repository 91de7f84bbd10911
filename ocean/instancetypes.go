package ocean

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
)

// EC2InstanceTypes says which types a cluster on AWS or ECS may launch. At most
// one field is set; with none, it may launch any.
type EC2InstanceTypes struct {
	// Whitelists are the only types to launch.
	Whitelists []string `json:"whitelists,omitzero" nodespec:"union=types,tighten=fewer"`
	// Blacklists are types never to launch.
	Blacklists []string `json:"blacklists,omitzero" rules:"exclusive" nodespec:"union=types,tighten=more"`
	// Filters picks types by their traits.
	Filters *EC2Filters `json:"filters,omitempty" rules:"exclusive" nodespec:"union=types"`
}

// SizeFilters picks instance types by family and size. A type must pass every
// filter. In each number, -1 means not set.
type SizeFilters struct {
	// IncludeFamilies are the only families to take. An asterisk is a wildcard, as in c*.
	IncludeFamilies []string `json:"includeFamilies,omitzero" nodespec:"unordered,tighten=fewer anycase wildcards"`
	// ExcludeFamilies are families to pass over, with the same wildcard.
	ExcludeFamilies []string `json:"excludeFamilies,omitzero" nodespec:"unordered,tighten=more anycase wildcards"`
	// MinVCPU is the fewest vCPUs.
	MinVCPU *int32 `json:"minVcpu,omitempty" rules:"min=0" nodespec:"unset=-1,reads=maxVcpu,tighten=higher"`
	// MaxVCPU is the most vCPUs, at least 1.
	MaxVCPU *int32 `json:"maxVcpu,omitempty" rules:"min=1" nodespec:"unset=-1,tighten=lower"`
	// MinMemoryGiB is the least memory, in GiB.
	MinMemoryGiB *nodespec.Fraction `json:"minMemoryGib,omitempty" rules:"min=0" nodespec:"unset=-1,reads=maxMemoryGib,tighten=higher"`
	// MaxMemoryGiB is the most memory, in GiB.
	MaxMemoryGiB *nodespec.Fraction `json:"maxMemoryGib,omitempty" rules:"min=0" nodespec:"unset=-1,tighten=lower"`
}

func (f *SizeFilters) check(path *field.Path) field.ErrorList {
	return slices.Concat(
		notAbove(path, "minVcpu", f.MinVCPU, "maxVcpu", f.MaxVCPU),
		notAbove(path, "minMemoryGib", f.MinMemoryGiB, "maxMemoryGib", f.MaxMemoryGiB))
}

// EC2Filters picks EC2 instance types by their traits. A type must pass every
// filter, and passes a list by matching one item. In each number, -1 means not set.
type EC2Filters struct {
	SizeFilters `json:",inline"`

	// Architectures are the processors to take. A launch spec has no such filter.
	Architectures []Architecture `json:"architectures,omitzero" rules:"dive,oneof=i386 x86_64 arm64" nodespec:"unordered,tighten=fewer"`
	// Categories are the purposes to take.
	Categories []Category `json:"categories,omitzero" rules:"dive,oneof=Accelerated_computing Compute_optimized General_purpose Memory_optimized Storage_optimized" nodespec:"unordered,tighten=fewer"`
	// DiskTypes are the kinds of disk to take.
	DiskTypes []EC2DiskType `json:"diskTypes,omitzero" rules:"dive,oneof=NVMe EBS SSD HDD" nodespec:"unordered,tighten=fewer"`
	// Hypervisors are the hypervisors to take.
	Hypervisors []Hypervisor `json:"hypervisors,omitzero" rules:"dive,oneof=nitro xen" nodespec:"unordered,tighten=fewer"`
	// RootDeviceTypes are the kinds of boot device to take.
	RootDeviceTypes []RootDeviceType `json:"rootDeviceTypes,omitzero" rules:"dive,oneof=ebs instance-store" nodespec:"unordered,tighten=fewer"`
	// VirtualizationTypes are the kinds of virtualisation to take.
	VirtualizationTypes []VirtualizationType `json:"virtualizationTypes,omitzero" rules:"dive,oneof=hvm paravirtual" nodespec:"unordered,tighten=fewer"`
	// ExcludeMetal passes over bare metal. The default is false.
	ExcludeMetal *bool `json:"excludeMetal,omitempty" nodespec:"default=false,tighten=to:true"`
	// IsENASupported takes only the types with, or without, enhanced networking: the string "true" or "false".
	IsENASupported string `json:"isEnaSupported,omitempty" rules:"oneof=true false" nodespec:"tighten=keep"`
	// MinENIs is the fewest network interfaces.
	MinENIs *int32 `json:"minEnis,omitempty" rules:"min=0" nodespec:"unset=-1,tighten=higher"`
	// MinGPU is the fewest GPUs.
	MinGPU *int32 `json:"minGpu,omitempty" rules:"min=0" nodespec:"unset=-1,reads=maxGpu,tighten=higher"`
	// MaxGPU is the most GPUs, at least 1.
	MaxGPU *int32 `json:"maxGpu,omitempty" rules:"min=1" nodespec:"unset=-1,tighten=lower"`
	// MinNetworkPerformance is the least bandwidth, in Gib/s.
	MinNetworkPerformance *int32 `json:"minNetworkPerformance,omitempty" rules:"min=0" nodespec:"unset=-1,reads=maxNetworkPerformance,tighten=higher"`
	// MaxNetworkPerformance is the most bandwidth, in Gib/s, at least 1.
	MaxNetworkPerformance *int32 `json:"maxNetworkPerformance,omitempty" rules:"min=1" nodespec:"unset=-1,tighten=lower"`
}

func (f *EC2Filters) check(path *field.Path) field.ErrorList {
	return slices.Concat(f.SizeFilters.check(path),
		notAbove(path, "minGpu", f.MinGPU, "maxGpu", f.MaxGPU),
		notAbove(path, "minNetworkPerformance", f.MinNetworkPerformance, "maxNetworkPerformance", f.MaxNetworkPerformance))
}

// Architecture is a kind of processor, in EC2's spelling.
type Architecture string

// The architectures.
const (
	ArchitectureI386  Architecture = "i386"
	ArchitectureX8664 Architecture = "x86_64"
	ArchitectureARM64 Architecture = "arm64"
)

// Category is what an instance type is made for.
type Category string

// The categories.
const (
	CategoryAcceleratedComputing Category = "Accelerated_computing"
	CategoryComputeOptimized     Category = "Compute_optimized"
	CategoryGeneralPurpose       Category = "General_purpose"
	CategoryMemoryOptimized      Category = "Memory_optimized"
	CategoryStorageOptimized     Category = "Storage_optimized"
)

// EC2DiskType is a kind of disk that an instance type has.
type EC2DiskType string

// The disk types.
const (
	EC2DiskTypeNVMe EC2DiskType = "NVMe"
	EC2DiskTypeEBS  EC2DiskType = "EBS"
	EC2DiskTypeSSD  EC2DiskType = "SSD"
	EC2DiskTypeHDD  EC2DiskType = "HDD"
)

// Hypervisor is what runs an instance.
type Hypervisor string

// The hypervisors.
const (
	HypervisorNitro Hypervisor = "nitro"
	HypervisorXen   Hypervisor = "xen"
)

// RootDeviceType is what an instance boots from.
type RootDeviceType string

// The root device types.
const (
	RootDeviceTypeEBS           RootDeviceType = "ebs"
	RootDeviceTypeInstanceStore RootDeviceType = "instance-store"
)

// VirtualizationType is how an instance is virtualised.
type VirtualizationType string

// The virtualisation types.
const (
	VirtualizationTypeHVM         VirtualizationType = "hvm"
	VirtualizationTypeParavirtual VirtualizationType = "paravirtual"
)
