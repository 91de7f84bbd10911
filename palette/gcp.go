package palette

import (
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// GCPMachinePool is a pool of Compute Engine machines that Palette runs itself: the API's GcpMachinePoolConfig.
type GCPMachinePool struct {
	MachinePool `json:",inline"`
	GCPMachines `json:",inline" impact:"roll"`
}

// GCPMachines is what the pools on GCP and on GKE share.
type GCPMachines struct {
	// InstanceType is a machine type, such as n2-standard-4. Required.
	InstanceType string `json:"instanceType,omitempty" rules:"required" nodespec:"tighten=keep"`
	// InstanceConfig describes that type. The server writes it.
	InstanceConfig *InstanceConfig `json:"instanceConfig,omitempty" nodespec:"server" hint:"set instanceType"`
	// RootDeviceSize is the root disk in GB, by default 30.
	RootDeviceSize *int64 `json:"rootDeviceSize,omitempty" rules:"min=0" nodespec:"unset=zero,default=30" hint:"GB"`
	// AZs are the zones that the nodes are spread over.
	AZs []string `json:"azs,omitzero" nodespec:"unordered,reads=contradiction:subnetIds,tighten=fewer"`
	// Subnet is the subnetwork of all the nodes.
	Subnet string `json:"subnet,omitempty"`
	// SubnetIDs gives the subnet of each zone, in a network of your own. Its zones win over AZs.
	SubnetIDs map[string]string `json:"subnetIds,omitzero"`
}

var gcp = cloud[GCPMachinePool, *GCPMachinePool]{
	body:    bodyOf[GCPMachinePool](subnetsRow),
	outline: (*GCPMachinePool).addTo,
	lint:    (*GCPMachinePool).lintGCP,
	within:  func(p, bound *GCPMachinePool) field.ErrorList { return p.zoning().within(bound.zoning()) },
}

func (m *GCPMachines) zoning() zoning { return zoning{m.AZs, m.SubnetIDs} }

func (m *GCPMachines) lintGCP(w *warnings, path *field.Path) { m.zoning().lint(w, path) }
