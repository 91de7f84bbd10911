package karpenternodes

import (
	"fmt"
	"slices"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
)

// readDisks finds the volume that Karpenter counts for pods, and the way to a larger one.
func (m *ec2Machines) readDisks(mappings []karpenter.BlockDeviceMapping) {
	device := "/dev/xvda"
	m.disk = 20 * amount.Gibibyte
	switch {
	case m.windows:
		device, m.disk = "/dev/sda1", 50*amount.Gibibyte
	case m.family == karpenter.AMIFamilyBottlerocket:
		device = "/dev/xvdb"
	}
	root := slices.IndexFunc(mappings, func(b karpenter.BlockDeviceMapping) bool { return *rules.OrEmpty(b.RootVolume) })
	usual := slices.IndexFunc(mappings, func(b karpenter.BlockDeviceMapping) bool { return deviceOf(b) == device })
	if m.family == karpenter.AMIFamilyCustom {
		usual = len(mappings) - 1
	}
	counted := -1
	for _, i := range []int{usual, root} {
		if i >= 0 && sizeOf(mappings[i]) >= 0 {
			counted, device, m.disk = i, deviceOf(mappings[i]), sizeOf(mappings[i])
		}
	}
	m.largerDisk = fmt.Sprintf("give %s a larger volumeSize in the class's blockDeviceMappings", suggest.Quote(device))
	largest := m.disk
	for _, b := range mappings {
		if sizeOf(b) <= largest {
			continue
		}
		largest = sizeOf(b)
		remedy := "if pods live on the latter, give it rootVolume: true in the class; if not, enlarge the former"
		if counted >= 0 && counted == root {
			remedy = "if pods live on the latter, move rootVolume: true to it in the class; if not, enlarge the former"
		}
		m.largerDisk = fmt.Sprintf("have Karpenter count another disk: it counts %s for %s, and not the %s of %s; %s",
			amount.Spell(amount.Storage, m.disk), suggest.Quote(device), amount.Spell(amount.Storage, largest), suggest.Quote(deviceOf(b)), remedy)
	}
}

func deviceOf(b karpenter.BlockDeviceMapping) string { return *rules.OrEmpty(b.DeviceName) }

// sizeOf returns -1 for a disk that has no size.
func sizeOf(b karpenter.BlockDeviceMapping) int64 {
	size, err := rules.OrEmpty(b.EBS).VolumeSize.Parse()
	if err != nil {
		return -1
	}
	return amount.Of(size)
}

func (m *ec2Machines) LargerDisk() string {
	if m.localDisks {
		return "allow a type with larger local disks"
	}
	return m.largerDisk
}
