package fit_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit"
)

// describedType is a made-up machine with something of everything.
const describedType = `{"InstanceType": "z9d.large", "BareMetal": false, "Hypervisor": "nitro", "FreeTierEligible": false,
  "SupportedRootDeviceTypes": ["ebs"], "SupportedUsageClasses": ["on-demand", "spot"], "SupportedVirtualizationTypes": ["hvm"],
  "VCpuInfo": {"DefaultVCpus": 2}, "MemoryInfo": {"SizeInMiB": 8192},
  "ProcessorInfo": {"Manufacturer": "AMD", "SupportedArchitectures": ["x86_64"], "SustainedClockSpeedInGhz": 3.3, "SupportedFeatures": ["nested-virtualization"]},
  "EbsInfo": {"EbsOptimizedSupport": "default", "EbsOptimizedInfo": {"MaximumBandwidthInMbps": 4750}},
  "InstanceStorageInfo": {"TotalSizeInGB": 75, "NvmeSupport": "required", "Disks": [{"Type": "ssd"}]},
  "NetworkInfo": {"DefaultNetworkCardIndex": 0, "MaximumNetworkInterfaces": 5, "Ipv4AddressesPerInterface": 10, "EnaSupport": "required",
    "EncryptionInTransitSupported": true, "EfaInfo": {"MaximumEfaInterfaces": 1}, "NetworkCards": [
      {"MaximumNetworkInterfaces": 3, "BaselineBandwidthInGbps": 0.781, "PeakBandwidthInGbps": 12.5},
      {"MaximumNetworkInterfaces": 2, "BaselineBandwidthInGbps": 1, "PeakBandwidthInGbps": 10}]},
  "GpuInfo": {"Gpus": [{"Name": "L4", "Manufacturer": "NVIDIA", "Count": 2, "MemoryInfo": {"SizeInMiB": 22888}}]},
  "NeuronInfo": {"NeuronDevices": [{"Name": "Trainium", "Count": 1, "CoreInfo": {"Count": 2}}]}}`

const described = `{"InstanceTypes": [` + describedType + `]}`

func TestReadCatalog(t *testing.T) {
	want := []fit.InstanceType{{
		Name: "z9d.large", VCPUs: 2, MemoryMiB: 8192, Architectures: []string{"x86_64"}, CPUManufacturer: "AMD", ClockMHz: 3300, NestedVirtualization: true,
		Hypervisor: "nitro", VirtualizationTypes: []string{"hvm"}, UsageClasses: []string{"on-demand", "spot"},
		RootDeviceTypes: []string{"ebs"}, EBSMbps: 4750, LocalDiskGB: 75, LocalDiskType: "ssd", LocalNVMe: true,
		NetworkInterfaces: 5, NetworkCards: []int64{3, 2}, AddressesPerInterface: 10, BaselineMbps: 1781, PeakMbps: 22500, ENA: true, EFAInterfaces: 1, EncryptionInTransit: true,
		Devices: []fit.Device{{Kind: fit.DeviceGPU, Manufacturer: "NVIDIA", Name: "L4", Count: 2, MemoryMiB: 22888}, {Kind: fit.DeviceNeuron, Name: "Trainium", Count: 1, Cores: 2}},
	}}
	asYAML, _ := yaml.JSONToYAML([]byte(described))
	var fromPowerShell []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(described, "\n", "\r\n"))) {
		fromPowerShell = append(fromPowerShell, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"JSON": described, "YAML": string(asYAML), "UTF-16": string(fromPowerShell), "two regions": described + "\n" + described,
		"pages": `{"InstanceTypes": [], "NextToken": "2"}` + described, "the list alone": "[" + describedType + "]",
	} {
		catalog, err := fit.ReadCatalog([]byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, slices.Collect(catalog.All())); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAMalformedCatalogIsPlaced(t *testing.T) {
	edit := func(old, updated string) string { return strings.Replace(described, old, updated, 1) }
	for text, want := range map[string]string{
		"":                                       "InstanceTypes: ",
		`{"Reservations": []}`:                   "aws ec2 describe-instance-types",
		described[:200]:                          "not valid JSON",
		`{"InstanceTypes": 5}`:                   "InstanceTypes: must be a list, not number",
		edit("8192", `"8192"`):                   "InstanceTypes[0].MemoryInfo.SizeInMiB: must be a whole number, not string",
		edit("8192", "-1"):                       "InstanceTypes[0].MemoryInfo.SizeInMiB: -1: must be from 1 to",
		edit("DefaultVCpus", "Other"):            "InstanceTypes[0].VCpuInfo.DefaultVCpus: 0: must be from 1 to",
		edit("z9d.large", "large"):               "must be a family and a size",
		edit(`CardIndex": 0`, `CardIndex": 2`):   "DefaultNetworkCardIndex: 2: must be from 0 to 1",
		edit(`{"Ins`, `{"NextToken": "2", "Ins`): "NextToken: more types follow",
		described + edit("8192", "4096"):         "InstanceTypes[1].InstanceType: \"z9d.large\": is listed twice",
	} {
		_, err := fit.ReadCatalog([]byte(text))
		if !errors.As(err, new(nodespec.Findings)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestACatalogSharesNoMemory(t *testing.T) {
	catalog, _ := fit.ReadCatalog([]byte(described))
	taken, _ := catalog.Lookup("z9d.large")
	taken.NetworkCards[0], taken.Devices[0].Count = 0, 0
	if again, _ := catalog.Lookup("z9d.large"); again.NetworkCards[0] != 3 || again.GPUs() != 2 {
		t.Errorf("it changed: %+v", again)
	}
}

// Whatever passes as a catalogue can be asked.
func FuzzReadCatalog(f *testing.F) {
	f.Add([]byte(described))
	pool, spec := poolText{spec: "limits: {cpu: '10'}", class: "instanceStorePolicy: RAID0"}.build(f), podText(f, "cpu: 1", spreads(spreadOver(aws+"gpu-name", 1, "")))
	f.Fuzz(func(t *testing.T, data []byte) {
		catalog, err := fit.ReadCatalog(data)
		if err != nil {
			if !errors.As(err, new(nodespec.Findings)) {
				t.Fatalf("%T: %v", err, err)
			}
			return
		}
		cluster, err := fit.NewCluster(fit.Config{Catalog: catalog, Pools: []fit.Pool{pool, {Name: "plain"}}})
		if err != nil {
			t.Fatal(err)
		}
		checkAnswer(t, answerOf(t, cluster, appOf(spec, 100)))
	})
}
