package karpenter

import (
	"math"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// bounds are the least and the most that EC2 takes. The zero value takes nothing.
type bounds struct{ least, most int64 }

func (b bounds) hold(n int64) bool { return b.least <= n && n <= b.most }

// volumeLimits are EC2's limits for one type of volume, from its API reference.
type volumeLimits struct {
	gibibytes, iops, throughput bounds
	iopsPerGiB                  int64
	needsIOPS                   bool
}

var volumeTypes = map[VolumeType]volumeLimits{
	VolumeTypeGP2:      {gibibytes: bounds{1, 16384}},
	VolumeTypeGP3:      {gibibytes: bounds{1, 65536}, iops: bounds{3000, 80000}, iopsPerGiB: 500, throughput: bounds{125, 2000}},
	VolumeTypeIO1:      {gibibytes: bounds{4, 16384}, iops: bounds{100, 64000}, iopsPerGiB: 50, needsIOPS: true},
	VolumeTypeIO2:      {gibibytes: bounds{4, 65536}, iops: bounds{100, 256000}, iopsPerGiB: 1000, needsIOPS: true},
	VolumeTypeSC1:      {gibibytes: bounds{125, 16384}},
	VolumeTypeST1:      {gibibytes: bounds{125, 16384}},
	VolumeTypeStandard: {gibibytes: bounds{1, 1024}},
}

const (
	linuxRootDevice        = "/dev/xvda"
	windowsRootDevice      = "/dev/sda1"
	bottlerocketDataDevice = "/dev/xvdb"
	iopsPerThroughput      = 4 // a gp3 volume needs these for each MiB a second
)

func (s *EC2NodeClassSpec) lintDisks(w *warnings, spec *field.Path) {
	disks := s.BlockDeviceMappings
	if len(disks) == 0 {
		return
	}
	list, devices := spec.Child("blockDeviceMappings"), map[string]bool{}
	for i, disk := range disks {
		switch name := disk.DeviceName; {
		case isBlank(name):
			w.Add(list.Index(i).Child("deviceName"), code.DiskRefused, "EC2 refuses a disk without a deviceName, as in /dev/xvda")
		case devices[*name]:
			w.Add(list.Index(i).Child("deviceName"), code.DiskRefused, "EC2 refuses a second disk at %s", suggest.Quote(*name))
		default:
			devices[*name] = true
		}
		if disk.EBS != nil {
			disk.EBS.lint(w, list.Index(i).Child("ebs"))
		}
	}
	usesOwnDisks := s.InstanceStorePolicy == InstanceStorePolicyRAID0
	isData := func(disk BlockDeviceMapping) bool {
		return disk.DeviceName != nil && *disk.DeviceName == bottlerocketDataDevice
	}
	if s.Family() == AMIFamilyBottlerocket && !usesOwnDisks && !slices.ContainsFunc(disks, isData) {
		w.Add(list, code.NoDataDisk, "Bottlerocket keeps pods and images on %s, which stays at the image's own small size; add a disk with that deviceName", bottlerocketDataDevice)
	}
	if !usesOwnDisks {
		s.lintCountedDisk(w, list)
	}
}

// lintCountedDisk warns where Karpenter takes the pods' room from another disk than the one that seems meant for them.
func (s *EC2NodeClassSpec) lintCountedDisk(w *warnings, list *field.Path) {
	disks, family := s.BlockDeviceMappings, s.Family()
	on := func(device string) func(BlockDeviceMapping) bool {
		return func(disk BlockDeviceMapping) bool { return *rules.OrEmpty(disk.DeviceName) == device }
	}
	root := slices.IndexFunc(disks, func(disk BlockDeviceMapping) bool { return *rules.OrEmpty(disk.RootVolume) })
	device, usual := linuxRootDevice, int64(20)
	if family.isWindows() {
		device, usual = windowsRootDevice, 50
	}
	switch {
	case family == AMIFamilyBottlerocket && root >= 0 && on(device)(disks[root]) && slices.ContainsFunc(disks, on(bottlerocketDataDevice)):
		w.Add(list.Index(root).Child("rootVolume"), code.DiskNotCounted,
			"Karpenter then counts the system's disk for pods, though Bottlerocket keeps them on %s; move rootVolume: true to that disk", bottlerocketDataDevice)
	case family == AMIFamilyBottlerocket || family == AMIFamilyCustom || root >= 0 || slices.ContainsFunc(disks, on(device)):
	default:
		for i, disk := range disks {
			if size, _ := rules.OrEmpty(disk.EBS).gibibytes(); size > usual && !isBlank(disk.DeviceName) {
				w.Add(list.Index(i).Child("deviceName"), code.DiskNotCounted, "%s: Karpenter counts only %s for pods, as %d GiB, and not these %d; "+
					"write that device, or if pods live on this one, give it rootVolume: true", suggest.Quote(*disk.DeviceName), device, usual, size)
				return
			}
		}
	}
}

// gibibytes returns the size that Karpenter asks EC2 for, and whether it is known.
func (d *BlockDevice) gibibytes() (int64, bool) {
	size, err := d.VolumeSize.Parse()
	if err != nil || !isVolumeSize(string(d.VolumeSize)) {
		return 0, false
	}
	return int64(math.Ceil(size.AsApproximateFloat64() / (1 << 30))), true
}

func (d *BlockDevice) lint(w *warnings, path *field.Path) {
	size, sized := d.gibibytes()
	if !sized && isVolumeSize(string(d.VolumeSize)) {
		w.Add(path.Child("volumeSize"), code.DiskRefused, "%s has no number, and EC2 refuses a size of 0", suggest.Quote(string(d.VolumeSize)))
	}
	if !isBlank(d.KMSKeyID) && d.Encrypted != nil && !*d.Encrypted {
		w.Add(path.Child("kmsKeyID"), code.DiskRefused, "EC2 refuses a key for a volume that is not encrypted; write encrypted: true")
	}
	limits, typed := volumeTypes[d.VolumeType]
	if !typed {
		return // the image decides the type
	}
	if sized && !limits.gibibytes.hold(size) {
		w.Add(path.Child("volumeSize"), code.DiskRefused, "%d GiB: EC2 takes from %d to %d for the type %s", size, limits.gibibytes.least, limits.gibibytes.most, d.VolumeType)
	}
	d.lintIOPS(w, limits, path)
	d.lintThroughput(w, limits, path)
}

func (d *BlockDevice) lintIOPS(w *warnings, limits volumeLimits, path *field.Path) {
	refuse := func(format string, args ...any) { w.Add(path.Child("iops"), code.DiskRefused, format, args...) }
	size, sized := d.gibibytes()
	// Up to its least IOPS, a volume of any size will do.
	switch allowed := max(size*limits.iopsPerGiB, limits.iops.least); {
	case d.IOPS == nil && limits.needsIOPS:
		refuse("EC2 needs iops for the type %s, from %d to %d", d.VolumeType, limits.iops.least, limits.iops.most)
	case d.IOPS == nil:
	case limits.iops == bounds{}:
		refuse("EC2 refuses iops for the type %s; leave it out, or use gp3, io1 or io2", d.VolumeType)
	case !limits.iops.hold(*d.IOPS):
		refuse("%d: EC2 takes from %d to %d for the type %s", *d.IOPS, limits.iops.least, limits.iops.most, d.VolumeType)
	case sized && *d.IOPS > allowed:
		refuse("%d: EC2 takes at most %d for %d GiB of the type %s; lower it, or enlarge the volume", *d.IOPS, allowed, size, d.VolumeType)
	}
}

func (d *BlockDevice) lintThroughput(w *warnings, limits volumeLimits, path *field.Path) {
	if d.Throughput == nil {
		return
	}
	refuse := func(format string, args ...any) { w.Add(path.Child("throughput"), code.DiskRefused, format, args...) }
	iops := limits.iops.least
	if d.IOPS != nil {
		iops = max(iops, *d.IOPS)
	}
	switch throughput := *d.Throughput; {
	case limits.throughput == bounds{}:
		refuse("EC2 refuses throughput for the type %s; leave it out, or use gp3", d.VolumeType)
	case !limits.throughput.hold(throughput):
		refuse("%d: EC2 takes from %d to %d for the type %s", throughput, limits.throughput.least, limits.throughput.most, d.VolumeType)
	case throughput*iopsPerThroughput > iops:
		refuse("%d: EC2 takes at most %d with %d iops; raise iops to %d", throughput, iops/iopsPerThroughput, iops, throughput*iopsPerThroughput)
	}
}
