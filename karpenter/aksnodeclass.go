package karpenter

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
)

// AKSNodeClassAPIVersion is the apiVersion of an AKSNodeClass. The deprecated
// v1alpha2 has the same fields, and is valid too.
const AKSNodeClassAPIVersion = "karpenter.azure.com/v1beta1"

// +kubebuilder:object:root=true

// AKSNodeClass holds what is Azure's own about a pool's nodes: their image,
// subnet, disk, kubelet and kernel. A NodePool names one. It is cluster-wide.
type AKSNodeClass struct {
	metav1.TypeMeta   `json:",inline" nodespec:"apiVersion=karpenter.azure.com/v1beta1 karpenter.azure.com/v1alpha2,kind=AKSNodeClass" impact:"none"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is what the user asks for.
	Spec AKSNodeClassSpec `json:"spec,omitzero" nodespec:"noempty" impact:"roll"`
	// Status is written by Karpenter. No verb looks at it.
	Status AKSNodeClassStatus `json:"status,omitzero" nodespec:"server"`
}

// +kubebuilder:object:root=true

// AKSNodeClassList is a list of AKSNodeClasses, as the API server returns it.
type AKSNodeClassList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	// Items are the classes.
	Items []AKSNodeClass `json:"items"`
}

// AKSNodeClassSpec is the settings of an AKSNodeClass, of which none is required.
// It can be embedded, merged and validated alone.
type AKSNodeClassSpec struct {
	// ImageFamily is Ubuntu by default.
	ImageFamily ImageFamily `json:"imageFamily,omitempty" rules:"oneof=Ubuntu Ubuntu2204 Ubuntu2404 AzureLinux" nodespec:"default=Ubuntu"`
	// FIPSMode chooses images with FIPS 140 cryptography. By default they have none.
	FIPSMode FIPSMode `json:"fipsMode,omitempty" rules:"oneof=FIPS Disabled" nodespec:"reads=imageFamily security.trustedLaunch,tighten=to:FIPS"`
	// OSDiskSizeGB is in GB, from 30 to 2048. The default is 128.
	OSDiskSizeGB *int32 `json:"osDiskSizeGB,omitempty" rules:"min=30,max=2048" nodespec:"default=128,tighten=lower"`
	// MaxPods is the most pods on a node, from 10 to 250. By default the cluster's network plugin decides.
	MaxPods *int32 `json:"maxPods,omitempty" rules:"min=10,max=250" nodespec:"tighten=lower implied"`
	// VNetSubnetID is the whole resource ID of the nodes' subnet. By default they get the cluster's.
	VNetSubnetID string `json:"vnetSubnetID,omitempty"`
	// Tags go onto the machines, also onto those that run. A key has at most 512
	// characters and none of < > % & ? \, and a value at most 256.
	Tags map[string]string `json:"tags,omitzero" impact:"in-place"`

	// GPU says what a node with GPUs installs. By default it gets their driver.
	GPU *AKSGPU `json:"gpu,omitempty" nodespec:"presence"`
	// ArtifactStreaming lets a container start before its image is pulled whole. It is off by default.
	ArtifactStreaming *ArtifactStreaming `json:"artifactStreaming,omitempty" nodespec:"presence"`
	// Security holds protections of the machine, which are all off by default.
	Security *AKSSecurity `json:"security,omitempty" nodespec:"presence"`
	// Kubelet is the settings of each node's kubelet. Its defaults are filled in only if it is there.
	Kubelet *AKSKubeletConfiguration `json:"kubelet,omitempty" nodespec:"presence"`
	// LinuxOSConfig is the settings of the kernel. By default the image decides.
	LinuxOSConfig *LinuxOSConfiguration `json:"linuxOSConfig,omitempty" nodespec:"presence"`
	// LocalDNS runs a DNS cache on each node. By default there is none.
	LocalDNS *LocalDNS `json:"localDNS,omitempty" nodespec:"presence"`
}

// ImageFamily is the operating system of an AKS node.
type ImageFamily string

// The families. Plain Ubuntu is the release that AKS picks for the cluster's version.
const (
	ImageFamilyUbuntu     ImageFamily = "Ubuntu"
	ImageFamilyUbuntu2204 ImageFamily = "Ubuntu2204"
	ImageFamilyUbuntu2404 ImageFamily = "Ubuntu2404"
	ImageFamilyAzureLinux ImageFamily = "AzureLinux"
)

// FIPSMode says whether an AKS node's image has FIPS 140 cryptography.
type FIPSMode string

// The values of FIPSMode.
const (
	FIPSModeFIPS     FIPSMode = "FIPS"
	FIPSModeDisabled FIPSMode = "Disabled"
)

// GPUMode says who installs the driver of a node's GPUs.
type GPUMode string

// The values of GPUMode.
const (
	// GPUModeDriver lets AKS install it.
	GPUModeDriver GPUMode = "Driver"
	// GPUModeNone leaves it to you.
	GPUModeNone GPUMode = "None"
)

// AKSGPU is the settings of an AKS node that has GPUs.
type AKSGPU struct {
	// Mode is Driver by default.
	Mode GPUMode `json:"mode,omitempty" rules:"oneof=Driver None" nodespec:"default=Driver"`
}

// ArtifactStreaming switches the streaming of container images.
type ArtifactStreaming struct {
	// Enabled is false by default. If it is true, no node is arm64.
	Enabled *bool `json:"enabled,omitempty"`
}

// AKSSecurity holds the protections of an AKS node's machine.
type AKSSecurity struct {
	// EncryptionAtHost encrypts the temporary disk and the disk caches too. It is off by default.
	EncryptionAtHost *bool `json:"encryptionAtHost,omitempty" nodespec:"tighten=to:true"`
	// TrustedLaunch protects the boot. It is on if one of its two parts is.
	TrustedLaunch *TrustedLaunch `json:"trustedLaunch,omitempty" nodespec:"presence"`
}

// TrustedLaunch is Azure's protection of a machine's boot.
type TrustedLaunch struct {
	// VTPM gives the machine a virtual TPM. It is off by default.
	VTPM *bool `json:"vtpm,omitempty" nodespec:"tighten=to:true"`
	// SecureBoot boots only what is signed. It is off by default.
	SecureBoot *bool `json:"secureBoot,omitempty" nodespec:"tighten=to:true"`
}

// AKSNodeClassStatus is what Karpenter reports of a class.
type AKSNodeClassStatus struct {
	// Images are those that new nodes get.
	Images []AKSImage `json:"images,omitzero" rules:"-"`
	// KubernetesVersion is that of new nodes, as in 1.35.2.
	KubernetesVersion string `json:"kubernetesVersion,omitempty"`
	// LocalDNSState is Enabled or Disabled: what the mode of LocalDNS has come to.
	LocalDNSState string `json:"localDNSState,omitempty"`
	// Conditions tell whether the class is ready.
	Conditions []metav1.Condition `json:"conditions,omitzero"`
}

// AKSImage is an image of a class's family.
type AKSImage struct {
	// ID is the resource ID of the image's version.
	ID string `json:"id,omitempty"`
	// Requirements tell which sizes can run it.
	Requirements []nodespec.Requirement `json:"requirements,omitzero"`
}
