package palette

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rest"
	"github.com/nodespec/nodespec/internal/suggest"
)

// AzureMachinePool is a pool of Azure machines that Palette runs itself: the API's AzureMachinePoolConfig.
type AzureMachinePool struct {
	MachinePool   `json:",inline"`
	AzureMachines `json:",inline" impact:"roll"`
}

// AzureMachines is what the pools on Azure and on AKS share.
type AzureMachines struct {
	// InstanceType is one of Azure's sizes, such as Standard_D4s_v5.
	InstanceType string `json:"instanceType,omitempty" nodespec:"tighten=keep"`
	// InstanceConfig describes that size. The server writes it.
	InstanceConfig *InstanceConfig `json:"instanceConfig,omitempty" nodespec:"server" hint:"set instanceType"`
	// OSDisk is the root disk.
	OSDisk *AzureOSDisk `json:"osDisk,omitempty" nodespec:"reads=system-pool-os:isSystemNodePool"`
	// OSType is by default that of OSDisk, and else Linux.
	OSType OSType `json:"osType,omitempty" rules:"oneof=Linux Windows" nodespec:"reads=system-pool-os:isSystemNodePool"`
	// IsSystemNodePool marks a pool for AKS's own pods. It is false by default.
	IsSystemNodePool *bool `json:"isSystemNodePool,omitempty" nodespec:"unset=zero"`
	// SpotVMOptions makes the machines spot ones, even if it is empty. A request has no place for it.
	SpotVMOptions *SpotVMOptions `json:"spotVMOptions,omitempty" nodespec:"presence"`
	// AZs are the availability zones that the nodes are spread over, such as "1".
	AZs []string `json:"azs,omitzero" nodespec:"unordered,tighten=fewer"`
}

// AzureOSDisk is a node's root disk on Azure.
type AzureOSDisk struct {
	// DiskSizeGB is in GB.
	DiskSizeGB *int32 `json:"diskSizeGB,omitempty" rules:"min=0" nodespec:"unset=zero"`
	// ManagedDisk gives the kind of storage.
	ManagedDisk *AzureManagedDisk `json:"managedDisk,omitempty"`
	// OSType is by default the pool's.
	OSType OSType `json:"osType,omitempty" rules:"oneof=Linux Windows"`
}

// AzureManagedDisk gives a disk's kind of storage.
type AzureManagedDisk struct {
	// StorageAccountType is such as Premium_LRS.
	StorageAccountType string `json:"storageAccountType,omitempty"`
}

// SpotVMOptions bound what a spot machine on Azure costs.
type SpotVMOptions struct {
	// MaxPrice is in US dollars an hour.
	MaxPrice string `json:"maxPrice,omitempty"`
}

// OSType is the operating system of a node on Azure.
type OSType string

// The operating systems.
const (
	// OSTypeLinux is the default.
	OSTypeLinux OSType = "Linux"
	// OSTypeWindows is for workers.
	OSTypeWindows OSType = "Windows"
)

var azureRows = rest.Rows{
	{Input: "isSystemNodePool", REST: "cloudConfig.isSystemNodePool"},
	{Input: "isSystemNodePool", REST: "managedPoolConfig.isSystemNodePool"},
	{Input: "osType", REST: "managedPoolConfig.osType"},
	nowhere("spotVMOptions"),
}

var azure = cloud[AzureMachinePool, *AzureMachinePool]{
	body:     bodyOf[AzureMachinePool](azureRows...),
	outline:  (*AzureMachinePool).addTo,
	defaults: (*AzureMachinePool).defaultOS,
	complete: (*AzureMachinePool).completeOS,
	lint:     func(p *AzureMachinePool, w *warnings, path *field.Path) { p.lintAzure(&p.MachinePool, w, path) },
}

func (m *AzureMachines) os() OSType {
	if m.OSType == "" && valueOf(m.OSDisk).OSType == OSTypeWindows {
		return OSTypeWindows
	}
	return cmp.Or(m.OSType, OSTypeLinux)
}

func (m *AzureMachines) defaultOS() { m.OSType = m.os() }

// completeOS names the system in both places, since the API takes each for Linux by
// default, and Palette's own provider sends the disk's on Azure and both on AKS.
func (m *AzureMachines) completeOS() {
	m.defaultOS()
	disk := valueOf(m.OSDisk)
	disk.OSType = cmp.Or(disk.OSType, m.OSType)
	m.OSDisk = &disk
}

func (m *AzureMachines) lintAzure(pool *MachinePool, w *warnings, path *field.Path) {
	pool.lintInstanceType(w, path, m.InstanceType)
	if disk := valueOf(m.OSDisk).OSType; disk != "" && disk != m.os() {
		w.Add(path.Child("osDisk", "osType"), code.Contradiction, "%s: the pool's osType is %s", suggest.Quote(string(disk)), suggest.Quote(string(m.os())))
	}
}
