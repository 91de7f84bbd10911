package karpenter

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
)

// NodeClasses returns the node classes that the pools of [QoveryParameters.NodePools]
// name: default, and gpu if there is a gpu pool. Each is a copy of base with the
// disk_* settings on the disk that holds its pods.
//
// The parameters do not say a class's role, images or network, so those come
// from base. With a nil base the classes hold only their disks, and a warning
// says so. It fails if the parameters are not valid or are for Azure, or a disk
// has a size that a class cannot have.
func (q *QoveryParameters) NodeClasses(base *EC2NodeClass) ([]EC2NodeClass, []nodespec.Warning, error) {
	errs := q.Validate()
	if rules.OrEmpty(q).onAzure() {
		errs = append(errs, field.Forbidden(field.NewPath(qoveryPools, "requirements"), "these are Azure's keys, and an EC2NodeClass is for AWS").WithOrigin("other-cloud"))
	}
	if errs != nil {
		return nil, nil, rules.Error(errs)
	}
	q = q.DeepCopy()
	q.Default()
	classes := []EC2NodeClass{qoveryClass(base, defaultPool, *q.DiskSizeInGiB, q.QoveryDiskSpeed)}
	errs = validateQoveryDisk(*q.DiskSizeInGiB, nil)
	if gpu := q.Pools.GPUOverride; gpu != nil {
		classes = append(classes, qoveryClass(base, gpuPool, *gpu.DiskSizeInGiB, gpu.QoveryDiskSpeed))
		errs = append(errs, validateQoveryDisk(*gpu.DiskSizeInGiB, field.NewPath(qoveryPools, "gpu_override"))...)
	}
	if errs != nil {
		return nil, nil, rules.Error(errs)
	}
	var w warnings
	if base == nil {
		w.Add(nil, code.MissingInput, "the parameters give a node class only its disk; add a role, and terms for its images, subnets and security groups")
	}
	return classes, w, nil
}

func validateQoveryDisk(gibibytes int32, parent *field.Path) field.ErrorList {
	if gibibytes < 1 || gibibytes > 59000 {
		return field.ErrorList{field.Invalid(parent.Child("disk_size_in_gib"), gibibytes, "must be from 1 to 59000 in a node class").WithOrigin("disk-size")}
	}
	return nil
}

func qoveryClass(base *EC2NodeClass, name string, gibibytes int32, speed QoveryDiskSpeed) EC2NodeClass {
	copied := rules.OrEmpty(base).DeepCopy()
	class := EC2NodeClass{
		TypeMeta:   metav1.TypeMeta{APIVersion: EC2NodeClassAPIVersion, Kind: "EC2NodeClass"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: copied.Labels, Annotations: copied.Annotations},
		Spec:       copied.Spec,
	}
	disk := class.Spec.ensurePodDisk()
	disk.VolumeSize = nodespec.Quantity(fmt.Sprint(gibibytes, "Gi"))
	if speed.DiskIOPS != nil {
		disk.IOPS = new(int64(*speed.DiskIOPS))
	}
	if speed.DiskThroughput != nil {
		disk.Throughput = new(int64(*speed.DiskThroughput))
	}
	if disk.VolumeType == "" || speed != (QoveryDiskSpeed{}) {
		disk.VolumeType = VolumeTypeGP3 // Qovery's speeds are those of this type
	}
	return class
}

// ensurePodDisk returns the disk on which pods live, which it adds if the class does not list it.
func (s *EC2NodeClassSpec) ensurePodDisk() *BlockDevice {
	const systemDevice = "/dev/xvda"
	device := systemDevice
	switch family := s.Family(); {
	case family.isWindows():
		device = "/dev/sda1"
	case family == AMIFamilyBottlerocket:
		device = bottlerocketDataDevice
		if len(s.BlockDeviceMappings) == 0 { // a list replaces both of its default disks
			system := &BlockDevice{VolumeSize: "4Gi", VolumeType: VolumeTypeGP3, Encrypted: new(true)}
			s.BlockDeviceMappings = []BlockDeviceMapping{{DeviceName: new(systemDevice), EBS: system}}
		}
	}
	i := slices.IndexFunc(s.BlockDeviceMappings, func(m BlockDeviceMapping) bool { return *rules.OrEmpty(m.RootVolume) })
	if i < 0 {
		i = slices.IndexFunc(s.BlockDeviceMappings, func(m BlockDeviceMapping) bool { return *rules.OrEmpty(m.DeviceName) == device })
	}
	if i < 0 {
		i, s.BlockDeviceMappings = len(s.BlockDeviceMappings), append(s.BlockDeviceMappings, BlockDeviceMapping{DeviceName: &device})
	}
	mapping := &s.BlockDeviceMappings[i]
	mapping.EBS = cmp.Or(mapping.EBS, &BlockDevice{Encrypted: new(true), DeleteOnTermination: new(true)})
	return mapping.EBS
}
