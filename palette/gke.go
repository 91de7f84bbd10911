package palette

import (
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// GKEMachinePool is a node pool of GKE. The API has it as a GcpMachinePoolConfig too.
type GKEMachinePool struct {
	MachinePool `json:",inline"`
	GCPMachines `json:",inline" impact:"roll"`
}

var gke = cloud[GKEMachinePool, *GKEMachinePool]{
	managed: true,
	body:    bodyOf[GKEMachinePool](subnetsRow),
	outline: (*GKEMachinePool).addTo,
	lint:    (*GKEMachinePool).lintGCP,
	within:  func(p, bound *GKEMachinePool) field.ErrorList { return p.zoning().within(bound.zoning()) },
}
