// Package instance describes one of EC2's instance types. Package fit has the catalogue of them.
package instance

import (
	"strings"

	"github.com/nodespec/nodespec/internal/rules"
)

// Type is one of EC2's machines. Words are in EC2's spelling.
type Type struct {
	// Name is the family and the size, as in m5.large. Required.
	Name string
	// VCPUs is the number of vCPUs, at least 1.
	VCPUs int64
	// MemoryMiB is the memory in MiB, at least 1.
	MemoryMiB int64

	// Architectures are such as x86_64, i386 and arm64. At least one is required.
	Architectures []string
	// CPUManufacturer is such as Intel, AMD or AWS.
	CPUManufacturer string
	// ClockMHz is the sustained clock speed in MHz, or 0 if EC2 gives none.
	ClockMHz int64
	// NestedVirtualization says that the machine can run machines of its own.
	NestedVirtualization bool
	// Hypervisor is nitro or xen, and "" on bare metal.
	Hypervisor string
	// BareMetal says that the machine is a whole server.
	BareMetal bool
	// VirtualizationTypes are among hvm and paravirtual.
	VirtualizationTypes []string
	// UsageClasses are among on-demand, spot and capacity-block.
	UsageClasses []string

	// RootDeviceTypes are among ebs and instance-store.
	RootDeviceTypes []string
	// EBSMbps is the most bandwidth to EBS in Mbit/s, or 0 if the type is not optimised for EBS by default.
	EBSMbps int64
	// LocalDiskGB is the size of all local disks together, in GB of 10⁹ bytes. Most types have none.
	LocalDiskGB int64
	// LocalDiskType is ssd or hdd, and "" without local disks.
	LocalDiskType string
	// LocalNVMe says that the local disks are NVMe.
	LocalNVMe bool

	// NetworkInterfaces is the most interfaces of the whole machine.
	NetworkInterfaces int64
	// NetworkCards holds the most interfaces of each card, by its index. At least one is required.
	NetworkCards []int64
	// DefaultNetworkCard is the index of the card from which pods get their addresses.
	DefaultNetworkCard int64
	// AddressesPerInterface is the most IPv4 addresses of one interface, at least 1.
	AddressesPerInterface int64
	// BaselineMbps is the bandwidth that all cards keep up together, in Mbit/s.
	BaselineMbps int64
	// PeakMbps is the bandwidth that all cards reach together in a burst, in Mbit/s.
	PeakMbps int64
	// ENA says that the machine can use enhanced networking.
	ENA bool
	// EFAInterfaces is the most Elastic Fabric Adapters.
	EFAInterfaces int64
	// EncryptionInTransit says that traffic between such machines is encrypted.
	EncryptionInTransit bool

	// Devices are the GPUs and other accelerators, one item for each model.
	Devices []Device
}

// DeviceKind is the list in which EC2 describes a device.
type DeviceKind string

// The kinds of device. EC2 lists an Inferentia chip both as neuron and as inference.
const (
	GPU       DeviceKind = "gpu"
	Neuron    DeviceKind = "neuron"
	Inference DeviceKind = "inference"
	FPGA      DeviceKind = "fpga"
	Media     DeviceKind = "media"
)

// Device is the accelerators of one model in a machine.
type Device struct {
	// Kind is required.
	Kind DeviceKind
	// Manufacturer is such as NVIDIA.
	Manufacturer string
	// Name is the model, such as A10G.
	Name string
	// Count is the number of devices. It is 0 for a share of one GPU.
	Count int64
	// MemoryMiB is the memory of one device, in MiB.
	MemoryMiB int64
	// Cores is the number of cores of one Neuron device, and 0 for other kinds.
	Cores int64
}

// Family returns the name up to its dot, such as m5.
func (t *Type) Family() string {
	family, _, _ := strings.Cut(rules.OrEmpty(t).Name, ".")
	return family
}

// GPUs returns the number of whole GPUs, of any manufacturer.
func (t *Type) GPUs() int64 {
	var count int64
	for _, gpu := range t.DevicesOf(GPU) {
		count += gpu.Count
	}
	return count
}

// DevicesOf returns the devices of one kind.
func (t *Type) DevicesOf(kind DeviceKind) []Device {
	var found []Device
	for _, d := range rules.OrEmpty(t).Devices {
		if d.Kind == kind {
			found = append(found, d)
		}
	}
	return found
}
