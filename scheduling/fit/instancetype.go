package fit

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/rules"
)

// InstanceType is one of EC2's machines. Words are in EC2's spelling.
type InstanceType struct {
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
	DeviceGPU       DeviceKind = "gpu"
	DeviceNeuron    DeviceKind = "neuron"
	DeviceInference DeviceKind = "inference"
	DeviceFPGA      DeviceKind = "fpga"
	DeviceMedia     DeviceKind = "media"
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
func (t *InstanceType) Family() string {
	family, _, _ := strings.Cut(rules.OrEmpty(t).Name, ".")
	return family
}

// GPUs returns the number of whole GPUs, of any manufacturer.
func (t *InstanceType) GPUs() int64 {
	var count int64
	for _, gpu := range rules.OrEmpty(t).devices(DeviceGPU) {
		count += gpu.Count
	}
	return count
}

func (t *InstanceType) devices(kind DeviceKind) []Device {
	var found []Device
	for _, d := range t.Devices {
		if d.Kind == kind {
			found = append(found, d)
		}
	}
	return found
}

func (t *InstanceType) clone() InstanceType {
	c := *t
	for _, list := range []*[]string{&c.Architectures, &c.VirtualizationTypes, &c.UsageClasses, &c.RootDeviceTypes} {
		*list = slices.Clone(*list)
	}
	c.NetworkCards, c.Devices = slices.Clone(c.NetworkCards), slices.Clone(c.Devices)
	return c
}

// The bounds on a type's figures are far beyond any machine, and keep the arithmetic within 64 bits.
const (
	mostOfAnything = 1 << 30
	mostDiskGB     = 1 << 21
	mostCounted    = 1 << 16
)

// validate names each fault as describe-instance-types does, since that is where the figures come from.
func (t *InstanceType) validate(path *field.Path) field.ErrorList {
	var errs field.ErrorList
	within := func(name string, value, least, most int64) {
		if value < least || value > most {
			errs = append(errs, field.Invalid(path.Child(name), value, fmt.Sprintf("must be from %d to %d", least, most)).WithOrigin("range"))
		}
	}
	if family, size, _ := strings.Cut(t.Name, "."); family == "" || size == "" || names.LabelValue(t.Name) != nil {
		errs = append(errs, field.Invalid(path.Child("InstanceType"), t.Name, "must be a family and a size, as in m5.large").WithOrigin("type-name"))
	}
	if len(t.Architectures) == 0 {
		errs = append(errs, field.Required(path.Child("ProcessorInfo.SupportedArchitectures"), "such as x86_64 or arm64").WithOrigin("required"))
	}
	if len(t.NetworkCards) == 0 {
		errs = append(errs, field.Required(path.Child("NetworkInfo.NetworkCards"), "the cards decide how many pods a node holds").WithOrigin("required"))
	} else {
		within("NetworkInfo.DefaultNetworkCardIndex", t.DefaultNetworkCard, 0, int64(len(t.NetworkCards)-1))
	}
	within("VCpuInfo.DefaultVCpus", t.VCPUs, 1, mostCounted)
	within("MemoryInfo.SizeInMiB", t.MemoryMiB, 1, mostOfAnything)
	within("ProcessorInfo.SustainedClockSpeedInGhz", t.ClockMHz, 0, mostOfAnything)
	within("EbsInfo.EbsOptimizedInfo.MaximumBandwidthInMbps", t.EBSMbps, 0, mostOfAnything)
	within("InstanceStorageInfo.TotalSizeInGB", t.LocalDiskGB, 0, mostDiskGB)
	within("NetworkInfo.MaximumNetworkInterfaces", t.NetworkInterfaces, 0, mostCounted)
	within("NetworkInfo.Ipv4AddressesPerInterface", t.AddressesPerInterface, 1, mostCounted)
	within("NetworkInfo.EfaInfo.MaximumEfaInterfaces", t.EFAInterfaces, 0, mostCounted)
	within("NetworkInfo.NetworkCards.BaselineBandwidthInGbps", t.BaselineMbps, 0, mostOfAnything)
	within("NetworkInfo.NetworkCards.PeakBandwidthInGbps", t.PeakMbps, 0, mostOfAnything)
	for _, interfaces := range t.NetworkCards {
		within("NetworkInfo.NetworkCards.MaximumNetworkInterfaces", interfaces, 0, mostCounted)
	}
	for _, d := range t.Devices {
		list, known := deviceLists[d.Kind]
		if !known {
			errs = append(errs, field.NotSupported(path.Child("Devices.Kind"), d.Kind,
				[]DeviceKind{DeviceGPU, DeviceNeuron, DeviceInference, DeviceFPGA, DeviceMedia}).WithOrigin("oneof"))
			continue
		}
		within(list+".Count", d.Count, 0, mostCounted)
		within(list+".MemoryInfo.SizeInMiB", d.MemoryMiB, 0, mostOfAnything)
		within(list+".CoreInfo.Count", d.Cores, 0, mostCounted)
	}
	return errs
}

var deviceLists = map[DeviceKind]string{
	DeviceGPU:       "GpuInfo.Gpus",
	DeviceNeuron:    "NeuronInfo.NeuronDevices",
	DeviceInference: "InferenceAcceleratorInfo.Accelerators",
	DeviceFPGA:      "FpgaInfo.Fpgas",
	DeviceMedia:     "MediaAcceleratorInfo.Accelerators",
}
