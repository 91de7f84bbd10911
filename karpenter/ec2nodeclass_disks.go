package karpenter

import "github.com/nodespec/nodespec"

// InstanceStorePolicy says what a node does with its instance's own disks.
type InstanceStorePolicy string

// InstanceStorePolicyRAID0 joins the disks into one, which is then the pods' ephemeral storage.
const InstanceStorePolicyRAID0 InstanceStorePolicy = "RAID0"

// VolumeType is a type of EBS volume.
type VolumeType string

// The volume types.
const (
	VolumeTypeGP2      VolumeType = "gp2"
	VolumeTypeGP3      VolumeType = "gp3"
	VolumeTypeIO1      VolumeType = "io1"
	VolumeTypeIO2      VolumeType = "io2"
	VolumeTypeSC1      VolumeType = "sc1"
	VolumeTypeST1      VolumeType = "st1"
	VolumeTypeStandard VolumeType = "standard"
)

// BlockDeviceMapping gives a node one disk.
type BlockDeviceMapping struct {
	// DeviceName is where the disk is attached, as in /dev/xvda.
	DeviceName *string `json:"deviceName,omitempty"`
	// EBS describes the volume.
	EBS *BlockDevice `json:"ebs,omitempty" nodespec:"presence"`
	// RootVolume marks the one disk that holds the kubelet's directory. It is false by default.
	RootVolume *bool `json:"rootVolume,omitempty" nodespec:"unset=zero"`
}

// BlockDevice is an EBS volume. It needs a size or a snapshot. What is left
// out, the image or EC2 decides.
type BlockDevice struct {
	// VolumeSize is a whole number of Gi, G, Ti or T, as in 100Gi.
	VolumeSize nodespec.Quantity `json:"volumeSize,omitempty" pattern:"^[0-9]*[GT]i?$" nodespec:"noempty,reads=size-or-snapshot:snapshotID disk-refused:volumeType"`
	// VolumeType is the type.
	VolumeType VolumeType `json:"volumeType,omitempty" rules:"oneof=standard io1 io2 gp2 sc1 st1 gp3" nodespec:"noempty"`
	// IOPS is in operations a second, for gp3, io1 and io2.
	IOPS *int64 `json:"iops,omitempty" nodespec:"reads=volumeType volumeSize"`
	// Throughput is in MiB a second, for gp3.
	Throughput *int64 `json:"throughput,omitempty" nodespec:"reads=volumeType iops"`
	// Encrypted encrypts the volume.
	Encrypted *bool `json:"encrypted,omitempty"`
	// KMSKeyID names the key that encrypts it.
	KMSKeyID *string `json:"kmsKeyID,omitempty" nodespec:"reads=encrypted"`
	// DeleteOnTermination deletes the volume with its node.
	DeleteOnTermination *bool `json:"deleteOnTermination,omitempty"`
	// SnapshotID names the snapshot that the volume starts as.
	SnapshotID *string `json:"snapshotID,omitempty"`
	// VolumeInitializationRate is in MiB a second, from 100 to 300: how fast the
	// snapshot is loaded. It needs SnapshotID.
	VolumeInitializationRate *int32 `json:"volumeInitializationRate,omitempty" rules:"min=100,max=300" nodespec:"reads=snapshotID"`
}
