package migrate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
)

// defaultDiskGiB is the size of the disk in EKS's Linux images, and of Karpenter's default one.
const defaultDiskGiB = 20

func (c *conversion) disks() []karpenter.BlockDeviceMapping {
	var disks []karpenter.BlockDeviceMapping
	if len(c.spec.BlockDeviceMappings) > 0 {
		list := c.input("blockDeviceMappings")
		for i, mapping := range c.spec.BlockDeviceMappings {
			if volume := c.volume(mapping, list.Index(i)); volume != nil {
				disks = append(disks, karpenter.BlockDeviceMapping{DeviceName: new(mapping.DeviceName), EBS: volume})
			}
		}
	}
	disks = c.withRootVolume(disks)
	c.markEphemeralStorage(disks)
	c.markRootDevice(disks)
	if disks == nil && c.family() != karpenter.AMIFamilyCustom {
		c.warn(c.sharedPath("blockDeviceMappings"), code.NewBehaviour,
			"where no disk is set, Karpenter uses its own encrypted gp3 disks for %s and not the image's; for others, set the class's blockDeviceMappings", c.family())
	}
	return disks
}

func indexOfDevice(disks []karpenter.BlockDeviceMapping, device string) int {
	return slices.IndexFunc(disks, func(disk karpenter.BlockDeviceMapping) bool { return *disk.DeviceName == device })
}

func (c *conversion) usualRootDevice() string {
	if strings.HasPrefix(string(c.family()), "Windows") {
		return "/dev/sda1"
	}
	return "/dev/xvda"
}

// markRootDevice has Karpenter count a root disk for pods that is not where it looks by itself.
func (c *conversion) markRootDevice(disks []karpenter.BlockDeviceMapping) {
	i := indexOfDevice(disks, c.RootDevice)
	if i < 0 || c.RootDevice == c.usualRootDevice() || c.family() == karpenter.AMIFamilyCustom || c.family() == karpenter.AMIFamilyBottlerocket {
		return
	}
	if !slices.ContainsFunc(disks, func(disk karpenter.BlockDeviceMapping) bool { return disk.RootVolume != nil }) {
		disks[i].RootVolume = new(true)
	}
}

func (c *conversion) withRootVolume(disks []karpenter.BlockDeviceMapping) []karpenter.BlockDeviceMapping {
	if c.spec.RootVolumeSize == nil {
		return disks
	}
	path, device := c.input("rootVolumeSize"), cmp.Or(c.RootDevice, c.usualRootDevice())
	if indexOfDevice(disks, device) >= 0 {
		c.warn(path, code.NotCarried, "blockDeviceMappings has %s too, and that one is kept", suggest.Quote(device))
		return disks
	}
	if c.RootDevice == "" && c.family() == karpenter.AMIFamilyCustom {
		c.warn(path, code.Assumed, "Ocean does not name the image's root device, so this sizes %s; if the image boots from another, as Ubuntu does from /dev/sda1, give the root device", device)
	}
	// It goes last, where Karpenter looks for the pods' disk of a custom image.
	return append(disks, karpenter.BlockDeviceMapping{DeviceName: &device, EBS: &karpenter.BlockDevice{VolumeSize: c.size(int64(*c.spec.RootVolumeSize), path)}})
}

func (c *conversion) markEphemeralStorage(disks []karpenter.BlockDeviceMapping) {
	path := c.input("ephemeralStorages[0].ephemeralStorageDeviceName")
	device := rules.First(c.own.EphemeralStorages).EphemeralStorageDeviceName
	if i := indexOfDevice(disks, device); i >= 0 {
		disks[i].RootVolume = new(true)
	} else if device != "" {
		c.warn(path, code.NotCarried, "no disk of the class is %s; add it to the class's blockDeviceMappings, with its size and rootVolume: true", suggest.Quote(device))
	}
}

// volume returns nil for a mapping that a class cannot hold.
func (c *conversion) volume(mapping ocean.BlockDeviceMapping, path *field.Path) *karpenter.BlockDevice {
	switch {
	case ptr.Deref(mapping.NoDevice, "unset") != "unset":
		c.warn(path, code.NotCarried, "with noDevice it takes away a disk of the image, which a class cannot; build an image without that disk")
		return nil
	case mapping.VirtualName != "":
		c.warn(path, code.NotCarried, "with virtualName it is a local disk, which a class cannot name; current types attach theirs unasked, and instanceStorePolicy: RAID0 uses them")
		return nil
	case mapping.EBS == nil || mapping.DeviceName == "":
		c.warn(path, code.NotCarried, "a class's disk needs both deviceName and ebs; add it to the class with both")
		return nil
	}
	ebs, path := mapping.EBS, path.Child("ebs")
	volume := &karpenter.BlockDevice{
		VolumeType:          karpenter.VolumeType(ebs.VolumeType),
		IOPS:                c.amount(ebs.IOPS, ebs.DynamicIOPS, path.Child("dynamicIops")),
		Throughput:          c.amount(ebs.Throughput, nil, nil),
		Encrypted:           ebs.Encrypted,
		KMSKeyID:            unlessEmpty(ebs.KMSKeyID),
		SnapshotID:          unlessEmpty(ebs.SnapshotID),
		DeleteOnTermination: ebs.DeleteOnTermination,
	}
	if size := c.amount(ebs.VolumeSize, ebs.DynamicVolumeSize, path.Child("dynamicVolumeSize")); size != nil {
		volume.VolumeSize = c.size(*size, path)
	} else if volume.SnapshotID == nil {
		volume.VolumeSize = c.size(defaultDiskGiB, path)
		c.warn(path.Child("volumeSize"), code.Assumed, "a class's disk needs a size or a snapshot, so it has %s; raise that if the image's disk is larger", volume.VolumeSize)
	}
	return volume
}

// amount returns a volume's fixed figure, or else what the growing one gives the pool's smallest node.
func (c *conversion) amount(fixed *int32, growing *ocean.DynamicSize, growingPath *field.Path) *int64 {
	if n := ptr.Deref(fixed, 0); n > 0 {
		if growing != nil {
			c.warn(growingPath, code.NotCarried, "the fixed figure beside it is kept, since a class's disks are the same on every node")
		}
		return new(int64(n))
	}
	if growing == nil {
		return nil
	}
	n := int64(ptr.Deref(growing.BaseSize, 0)) + int64(ptr.Deref(growing.SizePerResourceUnit, 0))*c.fewestUnits(growing.Resource)
	c.warn(growingPath, code.Approximate, "a class's disks are the same on every node, so this is %d, as for the pool's smallest type; raise it for larger nodes", n)
	if n == 0 {
		return nil
	}
	return &n
}

// fewestUnits returns the least vCPUs, or GiB of memory, among the pool's types. It is 1 if none is known.
func (c *conversion) fewestUnits(resource ocean.DynamicResource) int64 {
	if fewest, known := c.fewest[resource]; known {
		return fewest
	}
	fewest := int64(math.MaxInt64)
	for _, name := range c.types() {
		if t, known := c.Catalog.Lookup(name); known && resource == ocean.DynamicResourceMemory {
			fewest = min(fewest, t.MemoryMiB/1024)
		} else if known {
			fewest = min(fewest, t.VCPUs)
		}
	}
	if fewest == math.MaxInt64 {
		fewest = 1
	}
	c.fewest[resource] = fewest
	return fewest
}

func (c *conversion) instanceStorePolicy() karpenter.InstanceStorePolicy {
	c.input("instanceStorePolicy")
	return karpenter.InstanceStorePolicy(rules.OrEmpty(c.spec.InstanceStorePolicy).InstanceStorePolicyType)
}

// size reads Spot's "GB" as GiB, since Spot hands the number to EC2.
func (c *conversion) size(gib int64, path *field.Path) nodespec.Quantity {
	if gib <= 1 {
		c.warn(path, code.DiskTooSmall, "Karpenter keeps 1Gi and a tenth of the pods' disk for the node; if that is this disk, it starts no node")
	}
	return nodespec.Quantity(itoa(gib) + "Gi")
}

func unlessEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
