package stateful

import "github.com/nodespec/nodespec"

// AzureNode is a stateful node on Azure, as the Pulumi provider takes it.
type AzureNode struct {
	// Name is the node's name in Spot. Pulumi makes one up if it is left out;
	// the REST API does not.
	Name string `json:"name,omitempty"`
	// Description is free text.
	Description string `json:"description,omitempty"`
	// Region is an Azure region, such as westeurope. Required and immutable.
	Region string `json:"region,omitempty" rules:"required" impact:"recreate"`
	// ResourceGroupName is where the VM and its parts are made. Required and immutable.
	ResourceGroupName string `json:"resourceGroupName,omitempty" rules:"required" impact:"recreate"`
	// OS is the image's operating system. Required and immutable.
	OS OS `json:"os,omitempty" rules:"required,oneof=Linux Windows" impact:"recreate"`

	// Strategy chooses between spot and on demand. Required.
	Strategy *Strategy `json:"strategy,omitempty" rules:"required"`
	// Signals are the messages that Spot awaits from a VM.
	Signals []Signal `json:"signals,omitzero" nodespec:"unordered"`
	// SchedulingTasks pause, resume or recycle the node on a schedule.
	SchedulingTasks []SchedulingTask `json:"schedulingTasks,omitzero" nodespec:"unordered,reads=never-resumes:schedulingTasks conflicting-tasks:schedulingTasks"`
	// Health says when a VM counts as broken.
	Health *Health `json:"health,omitempty"`

	// VMSizes are the sizes that a VM may have. Required.
	VMSizes *VMSizes `json:"vmSizes,omitempty" rules:"required" impact:"new-nodes"`
	// Zones are the availability zones "1", "2" or "3". By default the VM is in none.
	Zones []string `json:"zones,omitzero" rules:"dive,oneof=1 2 3" nodespec:"unordered,tighten=fewer" impact:"new-nodes"`
	// PreferredZone is the one of Zones that is tried first.
	PreferredZone string `json:"preferredZone,omitempty" rules:"oneof=1 2 3" nodespec:"reads=zones" impact:"new-nodes"`
	// ProximityPlacementGroups keep the VM physically near others.
	ProximityPlacementGroups []Resource `json:"proximityPlacementGroups,omitzero" nodespec:"unordered" impact:"new-nodes"`
	// VMName is one name for all the node's VMs, of at most 64 characters. It excludes VMNamePrefix.
	VMName string `json:"vmName,omitempty" rules:"max=64" nodespec:"union=vmName,reads=os" impact:"new-nodes"`
	// VMNamePrefix starts the name of each VM, in at most 25 characters. It excludes VMName.
	VMNamePrefix string `json:"vmNamePrefix,omitempty" rules:"max=25" nodespec:"union=vmName,reads=one-name:vmName" impact:"new-nodes"`
	// Tags go on the node's Azure resources. They merge by key.
	Tags []Tag `json:"tags,omitzero" nodespec:"key=tagKey" impact:"new-nodes"`

	// Image is what the VM boots. It cannot change while the OS disk persists.
	Image *Image `json:"image,omitempty" nodespec:"reads=missing-input:importVms" impact:"new-nodes"`
	// LicenseType names a licence that you bring, such as Windows_Server or RHEL_BYOS.
	LicenseType string `json:"licenseType,omitempty" impact:"new-nodes"`
	// Login is the administrator's account. A specialised image takes none. It
	// cannot change while the OS disk persists.
	Login *Login `json:"login,omitempty" impact:"new-nodes"`
	// CustomData is run at the first boot, as plain text or base64. It is
	// secret, and cannot change while the OS disk persists.
	CustomData string `json:"customData,omitempty" nodespec:"secret" impact:"new-nodes"`
	// UserData is base64 that the VM can read from Azure's metadata service. It is secret.
	UserData string `json:"userData,omitempty" nodespec:"secret" impact:"new-nodes"`
	// ShutdownScript is run before a VM ends, in base64. It is secret, and
	// cannot change while the OS disk persists.
	ShutdownScript string `json:"shutdownScript,omitempty" nodespec:"secret" impact:"new-nodes"`
	// Extensions are installed on each VM. They merge by name.
	Extensions []Extension `json:"extensions,omitzero" rules:"unique" nodespec:"key=name" impact:"new-nodes"`
	// BootDiagnostics holds at most one item.
	BootDiagnostics []BootDiagnostics `json:"bootDiagnostics,omitzero" nodespec:"object" impact:"new-nodes"`

	// Security chooses Azure's protections for the VM.
	Security *Security `json:"security,omitempty" impact:"new-nodes"`
	// ManagedServiceIdentities are the identities that the VM may act as.
	ManagedServiceIdentities []ManagedServiceIdentity `json:"managedServiceIdentities,omitzero" nodespec:"unordered" impact:"new-nodes"`
	// Secrets point to certificates that are installed on the VM.
	Secrets []Secret `json:"secrets,omitzero" nodespec:"unordered" impact:"new-nodes"`

	// Network attaches the VM. It cannot change while the network persists.
	Network *Network `json:"network,omitempty" nodespec:"reads=missing-input:importVms" impact:"new-nodes"`
	// LoadBalancers send traffic to the VM.
	LoadBalancers []LoadBalancer `json:"loadBalancers,omitzero" nodespec:"unordered" impact:"new-nodes"`
	// ShouldPersistNetwork keeps the addresses from one VM to the next. Required.
	ShouldPersistNetwork *bool `json:"shouldPersistNetwork,omitempty" rules:"required"`

	// OSDisk overrides the image's own disk settings.
	OSDisk *OSDisk `json:"osDisk,omitempty" impact:"new-nodes"`
	// ShouldPersistOSDisk keeps the OS disk from one VM to the next. Required.
	ShouldPersistOSDisk *bool `json:"shouldPersistOsDisk,omitempty" rules:"required"`
	// OSDiskPersistenceMode is how the OS disk is kept. By default Spot chooses.
	OSDiskPersistenceMode PersistenceMode `json:"osDiskPersistenceMode,omitempty" rules:"oneof=reattach onLaunch"`
	// DataDisks are made with the VM. They merge by LUN.
	DataDisks []DataDisk `json:"dataDisks,omitzero" nodespec:"key=lun" impact:"new-nodes"`
	// ShouldPersistDataDisks keeps the data disks from one VM to the next. Required.
	ShouldPersistDataDisks *bool `json:"shouldPersistDataDisks,omitempty" rules:"required"`
	// DataDisksPersistenceMode is how the data disks are kept. By default Spot chooses.
	DataDisksPersistenceMode PersistenceMode `json:"dataDisksPersistenceMode,omitempty" rules:"oneof=reattach onLaunch"`

	// ImportVMs holds at most one item, which the provider reads only when it creates the node.
	ImportVMs []ImportVM `json:"importVms,omitzero" nodespec:"object" impact:"none"`
	// UpdateStates holds at most one item, which the provider carries out after every update.
	UpdateStates []UpdateState `json:"updateStates,omitzero" nodespec:"object"`
	// AttachDataDisks holds at most one item, which the provider carries out after every update.
	AttachDataDisks []AttachDataDisk `json:"attachDataDisks,omitzero" nodespec:"object"`
	// DetachDataDisks holds at most one item, which the provider carries out after every update.
	DetachDataDisks []DetachDataDisk `json:"detachDataDisks,omitzero" nodespec:"object"`
	// Deletes holds at most one item, which the provider reads when it deletes the node.
	Deletes []Delete `json:"deletes,omitzero" nodespec:"object" impact:"none"`
}

// OS is a family of operating systems.
type OS string

// The operating systems.
const (
	// OSLinux takes an SSH key or a password.
	OSLinux OS = "Linux"
	// OSWindows needs a password.
	OSWindows OS = "Windows"
)

// Resource names an Azure resource.
type Resource struct {
	// Name is required.
	Name string `json:"name,omitempty" rules:"required"`
	// ResourceGroupName is required.
	ResourceGroupName string `json:"resourceGroupName,omitempty" rules:"required"`
}

// Tag is an Azure tag.
type Tag struct {
	// Key has at most 512 characters. Required.
	Key string `json:"tagKey,omitempty" rules:"required,max=512"`
	// Value has at most 512 characters, and is empty by default.
	Value string `json:"tagValue,omitempty" rules:"max=512"`
}

// SchedulingTask acts on the node on a schedule.
type SchedulingTask struct {
	// Type is what the task does. Required.
	Type Action `json:"type,omitempty" rules:"required,oneof=pause resume recycle"`
	// CronExpression has five Unix fields, in UTC. Required.
	CronExpression nodespec.Cron `json:"cronExpression,omitempty" rules:"required,cron=unix"`
	// IsEnabled is required. A disabled task never fires.
	IsEnabled *bool `json:"isEnabled,omitempty" rules:"required"`
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

func isFalse(flag *bool) bool { return flag != nil && !*flag }
