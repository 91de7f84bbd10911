package fit

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
)

// ReadCatalog reads what "aws ec2 describe-instance-types" prints, as JSON or
// YAML. Several pages or regions may follow each other. The error is a
// [nodespec.Findings].
func ReadCatalog(data []byte) (*Catalog, error) {
	var types []InstanceType
	cutShort := false
	for doc, err := range nodespec.Split(data) {
		if err != nil {
			return nil, err
		}
		var page struct {
			InstanceTypes []json.RawMessage
			NextToken     string
		}
		text, err := doc.MarshalJSON()
		if err == nil && text[0] == '[' { // as --query InstanceTypes prints it
			err = json.Unmarshal(text, &page.InstanceTypes)
		} else if err == nil {
			err = json.Unmarshal(text, &page)
		}
		if err != nil {
			return nil, misread(nil, err)
		}
		for _, item := range page.InstanceTypes {
			var described describedType
			if err := json.Unmarshal(item, &described); err != nil {
				return nil, misread(field.NewPath("InstanceTypes").Index(len(types)), err)
			}
			types = append(types, described.instanceType())
		}
		cutShort = page.NextToken != ""
	}
	if cutShort {
		return nil, nodespec.Findings{{Path: "NextToken", Message: "more types follow this page; list them all, without --max-items or --no-paginate"}}
	}
	return NewCatalog("", types)
}

// misread words the error of encoding/json without Go's names.
func misread(path *field.Path, err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return nodespec.Findings{{Message: err.Error()}}
	}
	if wrong.Field != "" {
		path = path.Child(wrong.Field)
	}
	wanted := map[reflect.Kind]string{
		reflect.Struct: "an object", reflect.Slice: "a list", reflect.String: "a string",
		reflect.Bool: "true or false", reflect.Int64: "a whole number", reflect.Float64: "a number",
	}[wrong.Type.Kind()]
	return nodespec.NewFindings(field.ErrorList{field.TypeInvalid(path, field.OmitValueType{}, "must be "+wanted+", not "+wrong.Value).WithOrigin("type")})
}

// describedType is the part of EC2's answer that an InstanceType holds.
type describedType struct {
	InstanceType                 string
	BareMetal                    bool
	Hypervisor                   string
	SupportedRootDeviceTypes     []string
	SupportedUsageClasses        []string
	SupportedVirtualizationTypes []string
	VCpuInfo                     struct{ DefaultVCpus int64 }
	MemoryInfo                   struct{ SizeInMiB int64 }
	ProcessorInfo                struct {
		Manufacturer                              string
		SupportedArchitectures, SupportedFeatures []string
		SustainedClockSpeedInGhz                  float64
	}
	EbsInfo struct {
		EbsOptimizedSupport string
		EbsOptimizedInfo    struct{ MaximumBandwidthInMbps int64 }
	}
	InstanceStorageInfo struct {
		TotalSizeInGB int64
		NvmeSupport   string
		Disks         []struct{ Type string }
	}
	NetworkInfo struct {
		DefaultNetworkCardIndex, MaximumNetworkInterfaces, Ipv4AddressesPerInterface int64

		EnaSupport                   string
		EncryptionInTransitSupported bool
		EfaInfo                      struct{ MaximumEfaInterfaces int64 }
		NetworkCards                 []struct {
			MaximumNetworkInterfaces                     int64
			BaselineBandwidthInGbps, PeakBandwidthInGbps float64
		}
	}
	GpuInfo                                        struct{ Gpus []describedDevice }
	NeuronInfo                                     struct{ NeuronDevices []describedDevice }
	FpgaInfo                                       struct{ Fpgas []describedDevice }
	InferenceAcceleratorInfo, MediaAcceleratorInfo struct{ Accelerators []describedDevice }
}

type describedDevice struct {
	Manufacturer, Name string
	Count              int64
	MemoryInfo         struct{ SizeInMiB int64 }
	CoreInfo           struct{ Count int64 }
}

func (d *describedType) instanceType() InstanceType {
	processor, disks, network := &d.ProcessorInfo, &d.InstanceStorageInfo, &d.NetworkInfo
	t := InstanceType{
		Name:                  d.InstanceType,
		VCPUs:                 d.VCpuInfo.DefaultVCpus,
		MemoryMiB:             d.MemoryInfo.SizeInMiB,
		Architectures:         processor.SupportedArchitectures,
		CPUManufacturer:       processor.Manufacturer,
		ClockMHz:              thousandths(processor.SustainedClockSpeedInGhz),
		NestedVirtualization:  slices.Contains(processor.SupportedFeatures, "nested-virtualization"),
		Hypervisor:            d.Hypervisor,
		BareMetal:             d.BareMetal,
		VirtualizationTypes:   d.SupportedVirtualizationTypes,
		UsageClasses:          d.SupportedUsageClasses,
		RootDeviceTypes:       d.SupportedRootDeviceTypes,
		LocalDiskGB:           disks.TotalSizeInGB,
		LocalNVMe:             disks.TotalSizeInGB > 0 && disks.NvmeSupport != "unsupported",
		NetworkInterfaces:     network.MaximumNetworkInterfaces,
		DefaultNetworkCard:    network.DefaultNetworkCardIndex,
		AddressesPerInterface: network.Ipv4AddressesPerInterface,
		ENA:                   network.EnaSupport != "unsupported",
		EFAInterfaces:         network.EfaInfo.MaximumEfaInterfaces,
		EncryptionInTransit:   network.EncryptionInTransitSupported,
	}
	if d.EbsInfo.EbsOptimizedSupport == "default" {
		t.EBSMbps = d.EbsInfo.EbsOptimizedInfo.MaximumBandwidthInMbps
	}
	if len(disks.Disks) > 0 {
		t.LocalDiskType = disks.Disks[0].Type
	}
	for _, card := range network.NetworkCards {
		t.NetworkCards = append(t.NetworkCards, card.MaximumNetworkInterfaces)
		t.BaselineMbps += thousandths(card.BaselineBandwidthInGbps)
		t.PeakMbps += thousandths(card.PeakBandwidthInGbps)
	}
	add := func(kind DeviceKind, devices []describedDevice) {
		for _, d := range devices {
			t.Devices = append(t.Devices, Device{
				Kind: kind, Manufacturer: d.Manufacturer, Name: d.Name, Count: d.Count, MemoryMiB: d.MemoryInfo.SizeInMiB, Cores: d.CoreInfo.Count,
			})
		}
	}
	add(DeviceGPU, d.GpuInfo.Gpus)
	add(DeviceNeuron, d.NeuronInfo.NeuronDevices)
	add(DeviceInference, d.InferenceAcceleratorInfo.Accelerators)
	add(DeviceFPGA, d.FpgaInfo.Fpgas)
	add(DeviceMedia, d.MediaAcceleratorInfo.Accelerators)
	return t
}

// thousandths turns giga into mega. An absurd figure stays absurd, for validation to find.
func thousandths(giga float64) int64 {
	return int64(math.Round(max(-2*index.MostOfAnything, min(giga*1000, 2*index.MostOfAnything))))
}
