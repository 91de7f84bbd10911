package fitjudge

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"sync"

	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

var catalogFile = flag.String("catalog", "", "a `file` that aws ec2 describe-instance-types printed; by default the built-in table, turned back into that form")

// machines is some instance types, as each side has them.
type machines struct {
	ours   *fit.Catalog
	theirs []ec2types.InstanceTypeInfo
}

var allMachines = sync.OnceValue(func() machines {
	var m machines
	if *catalogFile == "" {
		m.ours = ec2.Catalog()
		for t := range m.ours.All() {
			m.theirs = append(m.theirs, described(t))
		}
	} else {
		data := must(os.ReadFile(*catalogFile))
		m.ours = must(fit.ReadCatalog(data))
		m.theirs = convert[struct{ InstanceTypes []ec2types.InstanceTypeInfo }](json.RawMessage(data)).InstanceTypes
	}
	// These are the filters of the provider's call to EC2.
	m.theirs = slices.DeleteFunc(m.theirs, func(t ec2types.InstanceTypeInfo) bool {
		architectures := t.ProcessorInfo.SupportedArchitectures
		return !slices.Contains(t.SupportedVirtualizationTypes, "hvm") || !slices.Contains(architectures, "x86_64") && !slices.Contains(architectures, "arm64")
	})
	return m
})

func (m machines) only(picked []ec2types.InstanceTypeInfo) machines {
	var types []fit.InstanceType
	for _, info := range picked {
		t, _ := m.ours.Lookup(string(info.InstanceType))
		types = append(types, t)
	}
	return machines{must(fit.NewCatalog("", types)), picked}
}

type object = map[string]any

// described returns a type in the form of EC2's answer.
func described(t fit.InstanceType) ec2types.InstanceTypeInfo {
	either := func(condition bool, yes, no string) string { return map[bool]string{true: yes, false: no}[condition] }
	network := object{
		"DefaultNetworkCardIndex": t.DefaultNetworkCard, "Ipv4AddressesPerInterface": t.AddressesPerInterface,
		"EnaSupport": either(t.ENA, "required", "unsupported"), "EncryptionInTransitSupported": t.EncryptionInTransit,
	}
	var cards []object
	for i, interfaces := range t.NetworkCards {
		cards = append(cards, object{"NetworkCardIndex": i, "MaximumNetworkInterfaces": interfaces})
	}
	if network["NetworkCards"] = cards; t.EFAInterfaces > 0 {
		network["EfaInfo"] = object{"MaximumEfaInterfaces": t.EFAInterfaces}
	}
	info := object{
		"InstanceType": t.Name, "Hypervisor": t.Hypervisor, "SupportedUsageClasses": t.UsageClasses, "SupportedVirtualizationTypes": t.VirtualizationTypes,
		"VCpuInfo": object{"DefaultVCpus": t.VCPUs}, "MemoryInfo": object{"SizeInMiB": t.MemoryMiB}, "NetworkInfo": network,
		"ProcessorInfo": object{
			"Manufacturer": t.CPUManufacturer, "SupportedArchitectures": t.Architectures, "SustainedClockSpeedInGhz": float64(t.ClockMHz) / 1000,
			"SupportedFeatures": []string{either(t.NestedVirtualization, "nested-virtualization", "")},
		},
		"EbsInfo": object{"EbsOptimizedSupport": either(t.EBSMbps > 0, "default", "unsupported"), "EbsOptimizedInfo": object{"MaximumBandwidthInMbps": t.EBSMbps}},
	}
	if t.LocalDiskGB > 0 {
		info["InstanceStorageInfo"] = object{"TotalSizeInGB": t.LocalDiskGB, "NvmeSupport": either(t.LocalNVMe, "required", "unsupported")}
	}
	lists := map[fit.DeviceKind][2]string{
		fit.DeviceGPU: {"GpuInfo", "Gpus"}, fit.DeviceNeuron: {"NeuronInfo", "NeuronDevices"}, fit.DeviceInference: {"InferenceAcceleratorInfo", "Accelerators"},
	}
	for _, d := range t.Devices {
		if list, ok := lists[d.Kind]; ok {
			info[list[0]] = object{list[1]: []object{{
				"Name": d.Name, "Manufacturer": d.Manufacturer, "Count": d.Count, "MemoryInfo": object{"SizeInMiB": d.MemoryMiB}, "CoreInfo": object{"Count": d.Cores},
			}}}
		}
	}
	return *convert[ec2types.InstanceTypeInfo](info)
}

// convert reads a value's JSON as a T.
func convert[T any](value any) *T {
	converted := new(T)
	if err := json.Unmarshal(must(json.Marshal(value)), converted); err != nil {
		panic(err)
	}
	return converted
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
