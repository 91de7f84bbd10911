package machines

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
)

// The traits that more than one label reads.
var (
	Name    = index.TextTrait(func(t *instance.Type) string { return t.Name })
	Family  = index.TextTrait((*instance.Type).Family)
	Windows = index.TextTrait(func(t *instance.Type) string {
		if Architecture(t) == "amd64" {
			return "windows"
		}
		return ""
	})
	architecture = index.TextTrait(Architecture)
)

// Units has the unit of each of the Traits that is a size.
var Units = map[string]string{
	"instance-cpu": "vCPUs", "instance-memory": "MiB", "instance-gpu-memory": "MiB", "instance-local-nvme": "GB",
	"instance-ebs-bandwidth": "Mbit/s", "instance-network-bandwidth": "Mbit/s", "instance-cpu-sustained-clock-speed-mhz": "MHz",
}

// Traits are the labels that systems derive from a type, by their names below a system's domain.
var Traits = map[string]*index.Trait{
	"instance-family":     Family,
	"instance-size":       index.TextTrait(func(t *instance.Type) string { return strings.TrimPrefix(t.Name, t.Family()+".") }),
	"instance-category":   index.TextTrait(func(t *instance.Type) string { category, _ := nameParts(t); return category }),
	"instance-generation": index.TextTrait(func(t *instance.Type) string { _, generation := nameParts(t); return generation }),
	"instance-capability-flex": index.TextTrait(func(t *instance.Type) string {
		return strconv.FormatBool(strings.Contains(t.Family(), "-flex"))
	}),

	"instance-cpu":                           index.NumberTrait(func(t *instance.Type) int64 { return t.VCPUs }),
	"instance-memory":                        index.NumberTrait(func(t *instance.Type) int64 { return t.MemoryMiB }),
	"instance-cpu-manufacturer":              index.TextTrait(func(t *instance.Type) string { return kebab(t.CPUManufacturer) }),
	"instance-cpu-sustained-clock-speed-mhz": index.TextTrait(func(t *instance.Type) string { return strconv.FormatInt(t.ClockMHz, 10) }),
	// Bare metal has the label too, with an empty value.
	"instance-hypervisor": {Of: func(t *instance.Type) []string { return []string{t.Hypervisor} }},

	"instance-ebs-bandwidth":                   index.NumberTrait(func(t *instance.Type) int64 { return t.EBSMbps }),
	"instance-network-bandwidth":               index.NumberTrait(func(t *instance.Type) int64 { return t.BaselineMbps }),
	"instance-encryption-in-transit-supported": index.TextTrait(func(t *instance.Type) string { return strconv.FormatBool(t.EncryptionInTransit) }),
	"instance-local-nvme": index.NumberTrait(func(t *instance.Type) int64 {
		if t.LocalNVMe {
			return t.LocalDiskGB
		}
		return 0
	}),

	"instance-gpu-name":                 deviceTrait(gpusOf, deviceName),
	"instance-gpu-manufacturer":         deviceTrait(gpusOf, deviceManufacturer),
	"instance-gpu-count":                deviceTrait(gpusOf, deviceCount),
	"instance-gpu-memory":               deviceTrait(gpusOf, func(d instance.Device) string { return strconv.FormatInt(d.MemoryMiB, 10) }),
	"instance-accelerator-name":         deviceTrait(acceleratorsOf, deviceName),
	"instance-accelerator-manufacturer": deviceTrait(acceleratorsOf, deviceManufacturer),
	"instance-accelerator-count":        deviceTrait(acceleratorsOf, deviceCount),
}

// familyName is a category and a generation, with the size of its memory between them in u-6tb1.
var familyName = regexp.MustCompile(`^([a-z]+)(?:-\d+tb)?(\d+)`)

func nameParts(t *instance.Type) (category, generation string) {
	if parts := familyName.FindStringSubmatch(t.Name); parts != nil {
		return parts[1], parts[2]
	}
	return "", ""
}

// deviceTrait is a label that a machine has only if all its devices are of one model.
func deviceTrait(of func(*instance.Type) []instance.Device, value func(instance.Device) string) *index.Trait {
	return index.TextTrait(func(t *instance.Type) string {
		if devices := of(t); len(devices) == 1 {
			return value(devices[0])
		}
		return ""
	})
}

func gpusOf(t *instance.Type) []instance.Device { return t.DevicesOf(instance.GPU) }

func acceleratorsOf(t *instance.Type) []instance.Device {
	if neurons := t.DevicesOf(instance.Neuron); neurons != nil {
		return neurons
	}
	return t.DevicesOf(instance.Inference)
}

func deviceName(d instance.Device) string  { return kebab(d.Name) }
func deviceCount(d instance.Device) string { return strconv.FormatInt(d.Count, 10) }

func deviceManufacturer(d instance.Device) string {
	if d.Kind == instance.Neuron {
		return "aws"
	}
	return kebab(d.Manufacturer)
}

func kebab(words string) string { return strings.ToLower(strings.ReplaceAll(words, " ", "-")) }
