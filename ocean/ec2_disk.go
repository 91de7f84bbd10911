package ocean

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
)

// BlockDeviceMapping is one disk of an EC2 node.
type BlockDeviceMapping struct {
	// DeviceName is where it appears, such as /dev/xvda.
	DeviceName string `json:"deviceName,omitempty"`
	// EBS makes it an EBS volume.
	EBS *EBS `json:"ebs,omitempty"`
	// VirtualName makes it a local disk, such as ephemeral0. An AWS cluster has no such input.
	VirtualName string `json:"virtualName,omitempty"`
	// NoDevice, even if empty, takes away the image's device of this name. The
	// word "unset" means not set. An AWS cluster has no such input.
	NoDevice *string `json:"noDevice,omitempty"`
}

// EBS is an EBS volume.
type EBS struct {
	// VolumeType is its kind.
	VolumeType VolumeType `json:"volumeType,omitempty" rules:"oneof=standard io1 io2 gp2 gp3 st1 sc1"`
	// VolumeSize is in GB. 0 means not set. Give this or DynamicVolumeSize.
	VolumeSize *int32 `json:"volumeSize,omitempty" rules:"min=0" nodespec:"union=size,unset=zero"`
	// DynamicVolumeSize is in GB, and grows with the node's vCPUs.
	DynamicVolumeSize *DynamicSize `json:"dynamicVolumeSize,omitempty" nodespec:"union=size"`
	// IOPS is in operations a second. 0 means not set. Give this or DynamicIOPS.
	IOPS *int32 `json:"iops,omitempty" rules:"min=0" nodespec:"union=iops,unset=zero"`
	// DynamicIOPS is in operations a second, and grows with the node. ECS has no such input.
	DynamicIOPS *DynamicSize `json:"dynamicIops,omitempty" nodespec:"union=iops"`
	// Throughput is in MiB/s, 125 to 1000, for gp3. 0 or less means not set.
	Throughput *int32 `json:"throughput,omitempty" rules:"min=125,max=1000" nodespec:"unset=nonpositive"`
	// SnapshotID is a snapshot to start from.
	SnapshotID string `json:"snapshotId,omitempty"`
	// Encrypted encrypts it.
	Encrypted *bool `json:"encrypted,omitempty"`
	// KMSKeyID is the ID, alias or ARN of the key to encrypt with.
	KMSKeyID string `json:"kmsKeyId,omitempty"`
	// DeleteOnTermination deletes it with its node.
	DeleteOnTermination *bool `json:"deleteOnTermination,omitempty"`
}

func (e *EBS) lint(w *warnings, path *field.Path) {
	if valueOr(e.Throughput, 0) > 0 && e.VolumeType != "" && e.VolumeType != VolumeTypeGP3 {
		w.Add(path.Child("throughput"), code.AgainstReference, "Spot's reference allows a throughput only with the volumeType gp3")
	}
	if e.VolumeType == "" && (e.DynamicVolumeSize != nil || e.DynamicIOPS != nil) {
		w.Add(path.Child("volumeType"), code.AgainstReference, "Spot's reference asks for a volumeType with dynamicVolumeSize or dynamicIops")
	}
	if e.DynamicVolumeSize != nil && e.DynamicVolumeSize.Resource == DynamicResourceMemory {
		w.Add(path.Child("dynamicVolumeSize", "resource"), code.AgainstReference, "Spot's reference lets a volume's size grow with CPU only")
	}
}

// VolumeType is a kind of EBS volume.
type VolumeType string

// The volume types.
const (
	VolumeTypeStandard VolumeType = "standard"
	VolumeTypeIO1      VolumeType = "io1"
	VolumeTypeIO2      VolumeType = "io2"
	VolumeTypeGP2      VolumeType = "gp2"
	VolumeTypeGP3      VolumeType = "gp3"
	VolumeTypeST1      VolumeType = "st1"
	VolumeTypeSC1      VolumeType = "sc1"
)

// DynamicSize is an amount that grows with the node. All fields are required.
type DynamicSize struct {
	// BaseSize is the amount that every node gets.
	BaseSize *int32 `json:"baseSize,omitempty" rules:"required,min=0"`
	// Resource is what it grows with.
	Resource DynamicResource `json:"resource,omitempty" rules:"required,oneof=CPU memory"`
	// SizePerResourceUnit is what each unit of the resource adds.
	SizePerResourceUnit *int32 `json:"sizePerResourceUnit,omitempty" rules:"required,min=0"`
}

// DynamicResource is what a [DynamicSize] grows with.
type DynamicResource string

// The resources.
const (
	DynamicResourceCPU    DynamicResource = "CPU"
	DynamicResourceMemory DynamicResource = "memory"
)

// InstanceStorePolicy says what becomes of a node's local disks.
type InstanceStorePolicy struct {
	// InstanceStorePolicyType is how they are joined. The user data must do the joining.
	InstanceStorePolicyType InstanceStorePolicyType `json:"instanceStorePolicyType,omitempty" rules:"oneof=RAID0"`
}

// InstanceStorePolicyType is a way to join local disks.
type InstanceStorePolicyType string

// InstanceStorePolicyTypeRAID0 stripes them into one.
const InstanceStorePolicyTypeRAID0 InstanceStorePolicyType = "RAID0"
