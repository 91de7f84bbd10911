package fit

import (
	"encoding/base64"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/ocean"
)

// oceanMachines is what Ocean makes of instance types.
type oceanMachines struct {
	wholeMachines
	choice     oceanChoice
	lifecycles []string // the values of spotinst.io/node-lifecycle
	spotOnly   bool
	windows    bool
	diskGiB    int64          // of the disk that pods write to; 0 if only the image knows
	localDisks bool           // pods write to those, where a type has any
	limitNames map[int]string // the inputs behind the pool's limits, by resource
}

// newOceanMachines takes a launch spec as it is written, and with what it inherits.
func newOceanMachines(cluster *ocean.AWSCluster, own, effective *ocean.AWSLaunchSpec) *oceanMachines {
	share := ptr.Deref(rules.First(effective.Strategies).SpotPercentage, oceanSpotPercentage)
	script, _ := base64.StdEncoding.DecodeString(effective.UserData.Canonical())
	m := &oceanMachines{
		choice:     awsChoice(cluster, own),
		lifecycles: []string{"od"}, // a pod that asks for it gets it, whatever the percentage
		spotOnly:   share == oceanSpotPercentage && !ptr.Deref(cluster.FallbackToOnDemand, true),
		windows:    strings.Contains(string(script), "<powershell>"),
		diskGiB:    oceanDiskGiB(effective),
		localDisks: rules.OrEmpty(effective.InstanceStorePolicy).InstanceStorePolicyType == ocean.InstanceStorePolicyTypeRAID0,
	}
	m.limitNames = map[int]string{resNodes: "the cluster's maxSize", resCPU: "the cluster's maxVcpu", resMemory: "the cluster's maxMemoryGib"}
	if own := rules.First(effective.ResourceLimits).MaxInstanceCount; own != nil && *own <= ptr.Deref(cluster.MaxSize, oceanMaxSize) {
		m.limitNames[resNodes] = "maxInstanceCount"
	}
	if share > 0 {
		m.lifecycles = append(m.lifecycles, "spot")
	}
	return m
}

// oceanDiskGiB knows the size only of the root volume, or of the disk that the launch spec names for pods.
func oceanDiskGiB(spec *ocean.AWSLaunchSpec) int64 {
	device := rules.First(spec.EphemeralStorages).EphemeralStorageDeviceName
	if device == "" {
		return int64(ptr.Deref(spec.RootVolumeSize, 0))
	}
	for _, disk := range spec.BlockDeviceMappings {
		if disk.DeviceName == device {
			return int64(max(ptr.Deref(rules.OrEmpty(disk.EBS).VolumeSize, 0), 0))
		}
	}
	return 0
}

func (m *oceanMachines) offers(t *InstanceType) bool {
	return m.wholeMachines.offers(t) && m.choice.allows(t) && (!m.spotOnly || slices.Contains(t.UsageClasses, "spot"))
}

// oceanTraits are the labels below aws.spot.io. Each means what Karpenter's of that name does.
var oceanTraits = []string{"instance-category", "instance-family", "instance-generation", "instance-hypervisor", "instance-cpu", "instance-memory"}

func (m *oceanMachines) label(key string) (label, bool) {
	switch name, isTrait := strings.CutPrefix(key, "aws.spot.io/"); {
	case isTrait && slices.Contains(oceanTraits, name):
		return label{trait: awsTraits[name]}, true
	case key == "spotinst.io/node-lifecycle":
		return label{values: m.lifecycles}, true
	case key == "spotinst.io/gpu-type":
		return label{notModelled: "Spot does not publish which types have each value"}, true
	case key == corev1.LabelOSStable && m.windows:
		return label{trait: windowsTrait}, true
	}
	return m.wholeMachines.label(key)
}

func (m *oceanMachines) size(t *InstanceType) (capacity, allocatable amounts) {
	capacity = wholeMachine(t)
	if m.localDisks && t.LocalDiskGB > 0 {
		capacity[resStorage] = min(t.LocalDiskGB, plenty/gigabyte) * gigabyte
	} else if m.diskGiB > 0 {
		capacity[resStorage] = min(m.diskGiB, plenty/gibibyte) * gibibyte
	}
	return capacity, capacity
}
