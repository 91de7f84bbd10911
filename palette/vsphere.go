package palette

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/rest"
	"github.com/nodespec/nodespec/internal/rules"
)

// VSphereMachinePool is a pool of machines on VMware vSphere: the API's VsphereMachinePoolConfig.
type VSphereMachinePool struct {
	MachinePool `json:",inline"`

	// InstanceType is the hardware of a node. Required.
	InstanceType *VSphereInstanceType `json:"instanceType,omitempty" rules:"required" nodespec:"tighten=keep" impact:"roll"`
	// Placements are where the nodes run. Those of a control plane keep their
	// number, and their Cluster, ResourcePool, Datastore and network name.
	Placements []VSpherePlacement `json:"placements,omitzero" nodespec:"unordered,reads=immutable:isControlPlane" impact:"roll"`
}

// VSphereInstanceType is the hardware of a node on vSphere. Each field is required.
type VSphereInstanceType struct {
	// NumCPUs is in vCPUs.
	NumCPUs *int32 `json:"numCPUs,omitempty" rules:"required,min=1"`
	// MemoryMiB is in MiB.
	MemoryMiB *int64 `json:"memoryMiB,omitempty" rules:"required,min=1"`
	// DiskGiB is in GiB.
	DiskGiB *int32 `json:"diskGiB,omitempty" rules:"required,min=1"`
}

// VSpherePlacement is one place for nodes in vCenter's inventory. Each string is a name or a path there.
type VSpherePlacement struct {
	// UID is given by the server, and goes back to it in a request.
	UID string `json:"uid,omitempty" nodespec:"server"`
	// Datacenter is by default the cluster's.
	Datacenter string `json:"datacenter,omitempty"`
	// Folder holds the machines. By default it is the cluster's.
	Folder string `json:"folder,omitempty"`
	// ImageTemplateFolder holds the images. By default it is spectro-templates.
	ImageTemplateFolder string `json:"imageTemplateFolder,omitempty" nodespec:"default=spectro-templates"`
	// Cluster is the compute cluster.
	Cluster string `json:"cluster,omitempty"`
	// ResourcePool is in that cluster.
	ResourcePool string `json:"resourcePool,omitempty"`
	// Datastore holds the disks.
	Datastore string `json:"datastore,omitempty"`
	// StoragePolicyName applies to the disks.
	StoragePolicyName string `json:"storagePolicyName,omitempty"`
	// Network is where the nodes are attached.
	Network *Network `json:"network,omitempty"`
}

var vSphere = cloud[VSphereMachinePool, *VSphereMachinePool]{
	body:     bodyOf[VSphereMachinePool](rest.Row{Input: "placements", REST: "cloudConfig.placements", Rows: rest.Rows{{Input: "network", Rows: networkRows}}}),
	outline:  (*VSphereMachinePool).addTo,
	validate: (*VSphereMachinePool).validate,
	update:   (*VSphereMachinePool).validateChange,
	impacts:  (*VSphereMachinePool).mendImpacts,
	lint: func(p *VSphereMachinePool, w *warnings, path *field.Path) {
		lintMemory(w, path.Child("instanceType", "memoryMiB"), valueOf(valueOf(p.InstanceType).MemoryMiB))
	},
}

func (p *VSphereMachinePool) validate(path *field.Path) field.ErrorList {
	var errs field.ErrorList
	for i := 0; i < len(p.Placements) && !rules.Full(errs); i++ {
		errs = append(errs, p.Placements[i].Network.validate(path.Child("placements").Index(i).Child("network"))...)
	}
	return errs
}

func (p *VSphereMachinePool) validateChange(old *VSphereMachinePool) field.ErrorList {
	if p.movesControlPlane(old) {
		return field.ErrorList{field.Forbidden(field.NewPath("placements"),
			"a control plane keeps the number of its placements, and their cluster, resource pool, datastore and network; create a new cluster instead").WithOrigin("immutable")}
	}
	return nil
}

func (p *VSphereMachinePool) mendImpacts(old *VSphereMachinePool, changes []nodespec.Change) {
	if !p.movesControlPlane(old) {
		return
	}
	for i, c := range changes {
		_, below, _ := strings.Cut(c.Path, ".")
		if fieldpath.Within(c.Path, "placements") && slices.Contains([]string{"", "cluster", "resourcePool", "datastore", "network.networkName"}, below) {
			changes[i].Impact = nodespec.ImpactRecreate
		}
	}
}

func (p *VSphereMachinePool) movesControlPlane(old *VSphereMachinePool) bool {
	return valueOf(p.IsControlPlane) && valueOf(old.IsControlPlane) && !slices.EqualFunc(p.sites(), old.sites(), slices.Equal)
}

// sites returns the part of each placement that a control plane keeps, sorted.
func (p *VSphereMachinePool) sites() [][]string {
	var sites [][]string
	for _, at := range p.Placements {
		sites = append(sites, []string{at.Cluster, at.ResourcePool, at.Datastore, valueOf(at.Network).NetworkName})
	}
	slices.SortFunc(sites, slices.Compare)
	return sites
}
