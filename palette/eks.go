package palette

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
)

// EKSMachinePool is a managed node group of EKS: the API's EksMachinePoolConfig.
type EKSMachinePool struct {
	MachinePool `json:",inline"`
	EC2Machines `json:",inline" impact:"roll"`

	// AMIType is the kind of image, by default AL2023_x86_64_STANDARD.
	AMIType string `json:"amiType,omitempty" nodespec:"default=AL2023_x86_64_STANDARD" impact:"roll"`
	// EnableAWSLaunchTemplate has Palette make a launch template for the group. It is false by default.
	EnableAWSLaunchTemplate *bool `json:"enableAwsLaunchTemplate,omitempty" nodespec:"unset=zero" impact:"roll"`
	// AWSLaunchTemplate holds the settings that a node group takes only through a template.
	AWSLaunchTemplate *AWSLaunchTemplate `json:"awsLaunchTemplate,omitempty" impact:"roll"`
}

// AWSLaunchTemplate sets the image, the root disk and the security groups of an EKS pool.
type AWSLaunchTemplate struct {
	// AMI pins the image. Without its ID, Palette repaves whenever it takes a newer one.
	AMI *AWSAMIReference `json:"ami,omitempty"`
	// ImageLookupBaseOS is the operating system to search an image for.
	ImageLookupBaseOS string `json:"imageLookupBaseOS,omitempty"`
	// ImageLookupFormat is the pattern of that image's name.
	ImageLookupFormat string `json:"imageLookupFormat,omitempty"`
	// ImageLookupOrg is the account that owns that image.
	ImageLookupOrg string `json:"imageLookupOrg,omitempty"`
	// AdditionalSecurityGroups go on the nodes, beside the cluster's. None occurs twice.
	AdditionalSecurityGroups []AWSResourceReference `json:"additionalSecurityGroups,omitzero" nodespec:"unordered"`
	// RootVolume is the root disk, but for its size, which is the pool's RootDeviceSize.
	RootVolume *AWSRootVolume `json:"rootVolume,omitempty"`
}

// AWSAMIReference names an image, or a family in which to find one.
type AWSAMIReference struct {
	// ID is such as ami-0a1b2c3d.
	ID string `json:"id,omitempty"`
	// EKSOptimizedLookupType is AmazonLinux or AmazonLinuxGPU.
	EKSOptimizedLookupType string `json:"eksOptimizedLookupType,omitempty" rules:"oneof=AmazonLinux AmazonLinuxGPU"`
}

// AWSRootVolume is a node's root disk on EBS.
type AWSRootVolume struct {
	// DeviceName is such as /dev/xvda.
	DeviceName string `json:"deviceName,omitempty"`
	// Type is such as gp3.
	Type string `json:"type,omitempty"`
	// IOPS is in operations a second.
	IOPS *int64 `json:"iops,omitempty" rules:"min=0" nodespec:"unset=zero"`
	// Throughput is in MiB a second.
	Throughput *int64 `json:"throughput,omitempty" rules:"min=0" nodespec:"unset=zero"`
	// Encrypted is false by default.
	Encrypted *bool `json:"encrypted,omitempty" nodespec:"unset=zero,tighten=to:true"`
	// EncryptionKey is the ID or the ARN of a KMS key. By default it is the account's.
	EncryptionKey string `json:"encryptionKey,omitempty"`
}

var eks = cloud[EKSMachinePool, *EKSMachinePool]{
	managed:  true,
	body:     bodyOf[EKSMachinePool](subnetsRow),
	outline:  (*EKSMachinePool).addTo,
	validate: (*EKSMachinePool).validate,
	lint:     (*EKSMachinePool).lint,
	within:   func(p, bound *EKSMachinePool) field.ErrorList { return p.withinEC2(&bound.EC2Machines) },
}

func (p *EKSMachinePool) validate(path *field.Path) field.ErrorList {
	groups, at := valueOf(p.AWSLaunchTemplate).AdditionalSecurityGroups, path.Child("awsLaunchTemplate", "additionalSecurityGroups")
	return slices.Concat(p.validateEC2(path), validateReferences(groups, at), validateDistinct(groups, at))
}

func (p *EKSMachinePool) lint(w *warnings, path *field.Path) {
	p.lintInstanceType(w, path, p.InstanceType)
	p.lintEC2(w, path)
	if strings.HasPrefix(p.AMIType, "AL2_") {
		w.Add(path.Child("amiType"), code.AgainstReference, "%s: Amazon Linux 2 is closed to new pools; take an AL2023 type", suggest.Quote(p.AMIType))
	}
}
