package fit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/karpenter"
)

const (
	capacityTypeKey = "karpenter.sh/capacity-type"
	zoneIDKey       = "topology.k8s.aws/zone-id"

	noReservations = "capacity reservations are not known offline"
)

var windowsBuilds = map[karpenter.AMIFamily]string{
	karpenter.AMIFamilyWindows2019: "10.0.17763",
	karpenter.AMIFamilyWindows2022: "10.0.20348",
	karpenter.AMIFamilyWindows2025: "10.0.26100",
}

func (m *ec2Machines) label(key string) (label, bool) {
	switch build := windowsBuilds[m.family]; {
	case key == corev1.LabelOSStable && build != "":
		return label{trait: windowsTrait}, true
	case key == corev1.LabelWindowsBuild:
		return label{values: strings.Fields(build)}, true
	case key == capacityTypeKey && m.mayReserve:
		return label{trait: capacityTypeTrait, lastResort: "reserved"}, true
	case key == capacityTypeKey:
		return label{trait: capacityTypeTrait}, true
	case key == zoneIDKey:
		return label{anyValue: true, notModelled: "the ID of a zone differs by account"}, true
	}
	domain, name, _ := strings.Cut(key, "/")
	if domain != m.group {
		return wholeMachines{}.label(key)
	}
	switch name {
	case "instance-tenancy":
		return label{values: []string{"dedicated", "default"}}, true
	case "placement-group-id", "placement-group-partition":
		return label{notModelled: "placement groups are not known offline"}, true
	case "capacity-reservation-id", "capacity-reservation-type", "capacity-reservation-interruptible":
		if m.mayReserve {
			return label{notModelled: noReservations}, true
		}
		return label{}, true
	case "compute-type":
		return label{values: []string{"auto"}}, m.group == autoModeGroup
	}
	t, known := awsTraits[name]
	return label{trait: t}, known
}

var (
	capacityTypeTrait = &trait{func(t *InstanceType) []string {
		return slices.DeleteFunc(slices.Clone(t.UsageClasses), func(class string) bool { return class != "on-demand" && class != "spot" })
	}}
	windowsTrait = textTrait(func(t *InstanceType) string {
		if architectureOf(t) == "amd64" {
			return "windows"
		}
		return ""
	})
	familyTrait = textTrait((*InstanceType).Family)
)

// awsTraits are the labels that Karpenter derives from a type, by their names below the cloud's group.
var awsTraits = map[string]*trait{
	"instance-family":     familyTrait,
	"instance-size":       textTrait(func(t *InstanceType) string { return strings.TrimPrefix(t.Name, t.Family()+".") }),
	"instance-category":   textTrait(func(t *InstanceType) string { category, _ := nameParts(t); return category }),
	"instance-generation": textTrait(func(t *InstanceType) string { _, generation := nameParts(t); return generation }),
	"instance-capability-flex": textTrait(func(t *InstanceType) string {
		return strconv.FormatBool(strings.Contains(t.Family(), "-flex"))
	}),

	"instance-cpu":                           numberTrait(func(t *InstanceType) int64 { return t.VCPUs }),
	"instance-memory":                        numberTrait(func(t *InstanceType) int64 { return t.MemoryMiB }),
	"instance-cpu-manufacturer":              textTrait(func(t *InstanceType) string { return kebab(t.CPUManufacturer) }),
	"instance-cpu-sustained-clock-speed-mhz": textTrait(func(t *InstanceType) string { return strconv.FormatInt(t.ClockMHz, 10) }),
	// Bare metal has the label too, with an empty value.
	"instance-hypervisor": {func(t *InstanceType) []string { return []string{t.Hypervisor} }},

	"instance-ebs-bandwidth":                   numberTrait(func(t *InstanceType) int64 { return t.EBSMbps }),
	"instance-network-bandwidth":               numberTrait(func(t *InstanceType) int64 { return t.BaselineMbps }),
	"instance-encryption-in-transit-supported": textTrait(func(t *InstanceType) string { return strconv.FormatBool(t.EncryptionInTransit) }),
	"instance-local-nvme": numberTrait(func(t *InstanceType) int64 {
		if t.LocalNVMe {
			return t.LocalDiskGB
		}
		return 0
	}),

	"instance-gpu-name":                 deviceTrait(gpusOf, deviceName),
	"instance-gpu-manufacturer":         deviceTrait(gpusOf, deviceManufacturer),
	"instance-gpu-count":                deviceTrait(gpusOf, deviceCount),
	"instance-gpu-memory":               deviceTrait(gpusOf, func(d Device) string { return strconv.FormatInt(d.MemoryMiB, 10) }),
	"instance-accelerator-name":         deviceTrait(acceleratorsOf, deviceName),
	"instance-accelerator-manufacturer": deviceTrait(acceleratorsOf, deviceManufacturer),
	"instance-accelerator-count":        deviceTrait(acceleratorsOf, deviceCount),
}

// familyName is a category and a generation, with the size of its memory between them in u-6tb1.
var familyName = regexp.MustCompile(`^([a-z]+)(?:-\d+tb)?(\d+)`)

func nameParts(t *InstanceType) (category, generation string) {
	if parts := familyName.FindStringSubmatch(t.Name); parts != nil {
		return parts[1], parts[2]
	}
	return "", ""
}

// deviceTrait is a label that a machine has only if all its devices are of one model.
func deviceTrait(of func(*InstanceType) []Device, value func(Device) string) *trait {
	return textTrait(func(t *InstanceType) string {
		if devices := of(t); len(devices) == 1 {
			return value(devices[0])
		}
		return ""
	})
}

func gpusOf(t *InstanceType) []Device { return t.devices(DeviceGPU) }

func acceleratorsOf(t *InstanceType) []Device {
	if neurons := t.devices(DeviceNeuron); neurons != nil {
		return neurons
	}
	return t.devices(DeviceInference)
}

func deviceName(d Device) string  { return kebab(d.Name) }
func deviceCount(d Device) string { return strconv.FormatInt(d.Count, 10) }

func deviceManufacturer(d Device) string {
	if d.Kind == DeviceNeuron {
		return "aws"
	}
	return kebab(d.Manufacturer)
}

func kebab(words string) string { return strings.ToLower(strings.ReplaceAll(words, " ", "-")) }
