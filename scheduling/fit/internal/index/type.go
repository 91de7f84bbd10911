package index

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/scheduling/fit/instance"
)

// Clone returns a deep copy.
func Clone(t *instance.Type) instance.Type {
	c := *t
	for _, list := range []*[]string{&c.Architectures, &c.VirtualizationTypes, &c.UsageClasses, &c.RootDeviceTypes} {
		*list = slices.Clone(*list)
	}
	c.NetworkCards, c.Devices = slices.Clone(c.NetworkCards), slices.Clone(c.Devices)
	return c
}

// The bounds on a type's figures are far beyond any machine, and keep the arithmetic within 64 bits.
const (
	MostOfAnything = 1 << 30
	mostDiskGB     = 1 << 21
	mostCounted    = 1 << 16
)

// validate names each fault as describe-instance-types does, since that is where the figures come from.
func validate(t *instance.Type, path *field.Path) field.ErrorList {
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
	within("MemoryInfo.SizeInMiB", t.MemoryMiB, 1, MostOfAnything)
	within("ProcessorInfo.SustainedClockSpeedInGhz", t.ClockMHz, 0, MostOfAnything)
	within("EbsInfo.EbsOptimizedInfo.MaximumBandwidthInMbps", t.EBSMbps, 0, MostOfAnything)
	within("InstanceStorageInfo.TotalSizeInGB", t.LocalDiskGB, 0, mostDiskGB)
	within("NetworkInfo.MaximumNetworkInterfaces", t.NetworkInterfaces, 0, mostCounted)
	within("NetworkInfo.Ipv4AddressesPerInterface", t.AddressesPerInterface, 1, mostCounted)
	within("NetworkInfo.EfaInfo.MaximumEfaInterfaces", t.EFAInterfaces, 0, mostCounted)
	within("NetworkInfo.NetworkCards.BaselineBandwidthInGbps", t.BaselineMbps, 0, MostOfAnything)
	within("NetworkInfo.NetworkCards.PeakBandwidthInGbps", t.PeakMbps, 0, MostOfAnything)
	for _, interfaces := range t.NetworkCards {
		within("NetworkInfo.NetworkCards.MaximumNetworkInterfaces", interfaces, 0, mostCounted)
	}
	for _, d := range t.Devices {
		list, known := deviceLists[d.Kind]
		if !known {
			errs = append(errs, field.NotSupported(path.Child("Devices.Kind"), d.Kind,
				[]instance.DeviceKind{instance.GPU, instance.Neuron, instance.Inference, instance.FPGA, instance.Media}).WithOrigin("oneof"))
			continue
		}
		within(list+".Count", d.Count, 0, mostCounted)
		within(list+".MemoryInfo.SizeInMiB", d.MemoryMiB, 0, MostOfAnything)
		within(list+".CoreInfo.Count", d.Cores, 0, mostCounted)
	}
	return errs
}

var deviceLists = map[instance.DeviceKind]string{
	instance.GPU:       "GpuInfo.Gpus",
	instance.Neuron:    "NeuronInfo.NeuronDevices",
	instance.Inference: "InferenceAcceleratorInfo.Accelerators",
	instance.FPGA:      "FpgaInfo.Fpgas",
	instance.Media:     "MediaAcceleratorInfo.Accelerators",
}
