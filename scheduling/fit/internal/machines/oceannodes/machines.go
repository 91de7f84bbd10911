package oceannodes

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
)

// lifecycleKey is a label of each of Ocean's nodes.
const lifecycleKey = "spotinst.io/node-lifecycle"

// ec2Machines is what Ocean makes of instance types.
type ec2Machines struct {
	machines.Whole
	choice     Choice
	lifecycles []string // the values of lifecycleKey
	spotOnly   bool
	windows    bool
	diskGiB    int64 // of the disk that pods write to; 0 if only the image knows
	localDisks bool  // pods write to those, where a type has any
}

// newMachines takes a launch spec as it is written, and with what it inherits.
func newMachines(cluster *ocean.AWSCluster, own, effective *ocean.AWSLaunchSpec) *ec2Machines {
	share := ptr.Deref(rules.First(effective.Strategies).SpotPercentage, defaultSpotPercentage)
	script, _ := base64.StdEncoding.DecodeString(effective.UserData.Canonical())
	m := &ec2Machines{
		choice:     AWSChoice(cluster, own),
		lifecycles: []string{"od"}, // a pod that asks for it gets it, whatever the percentage
		spotOnly:   share == defaultSpotPercentage && !ptr.Deref(cluster.FallbackToOnDemand, true),
		windows:    strings.Contains(string(script), "<powershell>"),
		diskGiB:    diskGiB(effective),
		localDisks: rules.OrEmpty(effective.InstanceStorePolicy).InstanceStorePolicyType == ocean.InstanceStorePolicyTypeRAID0,
	}
	if share > 0 {
		m.lifecycles = append(m.lifecycles, "spot")
	}
	return m
}

// diskGiB knows the size only of the root volume, or of the disk that the launch spec names for pods.
func diskGiB(spec *ocean.AWSLaunchSpec) int64 {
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

func (m *ec2Machines) Offers(t *instance.Type) bool {
	return m.Whole.Offers(t) && m.choice.passesFilters(t) && (!m.spotOnly || slices.Contains(t.UsageClasses, "spot"))
}

// traits are the labels below aws.spot.io. Each means what Karpenter's of that name does.
var traits = []string{"instance-category", "instance-family", "instance-generation", "instance-hypervisor", "instance-cpu", "instance-memory"}

func (m *ec2Machines) Label(key string) (machines.Label, bool) {
	switch name, isTrait := strings.CutPrefix(key, "aws.spot.io/"); {
	case isTrait && slices.Contains(traits, name):
		return machines.Label{Trait: machines.Traits[name], Unit: machines.Units[name]}, true
	case key == lifecycleKey:
		return machines.Label{Values: m.lifecycles}, true
	case key == "spotinst.io/gpu-type":
		return machines.Label{NotModelled: "Spot does not publish which types have each value"}, true
	case key == corev1.LabelOSStable && m.windows:
		return machines.Label{Trait: machines.Windows}, true
	}
	return m.Whole.Label(key)
}

func (m *ec2Machines) Size(t *instance.Type) (capacity, allocatable amount.List) {
	capacity = machines.AllOf(t)
	if m.localDisks && t.LocalDiskGB > 0 {
		capacity[amount.Storage] = min(t.LocalDiskGB, amount.Plenty/amount.Gigabyte) * amount.Gigabyte
	} else if m.diskGiB > 0 {
		capacity[amount.Storage] = min(m.diskGiB, amount.Plenty/amount.Gibibyte) * amount.Gibibyte
	}
	return capacity, capacity
}

func (m *ec2Machines) Key() string {
	filters, _ := json.Marshal(m.choice.filters) // plain data
	return fmt.Sprint("ocean", m.spotOnly, m.diskGiB, m.localDisks, string(filters))
}
