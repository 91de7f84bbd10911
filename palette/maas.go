package palette

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rest"
)

// MAASMachinePool is a pool of bare-metal machines from Canonical's MAAS: the API's MaasMachinePoolConfig.
type MAASMachinePool struct {
	MachinePool `json:",inline"`

	// InstanceType is the least that a machine must have. Required.
	InstanceType *MAASInstanceType `json:"instanceType,omitempty" rules:"required" impact:"roll"`
	// ResourcePool is the one of MAAS that the machines come from. Required.
	ResourcePool string `json:"resourcePool,omitempty" rules:"required" impact:"roll"`
	// AZs are the zones of MAAS that the nodes are spread over.
	AZs []string `json:"azs,omitzero" nodespec:"unordered,tighten=fewer" impact:"roll"`
	// Tags are those of MAAS that a machine must have.
	Tags []string `json:"tags,omitzero" nodespec:"unordered,tighten=more" impact:"roll"`
	// UseLXDVM makes each node a virtual machine on an LXD host. It is false by default.
	UseLXDVM *bool `json:"useLxdVm,omitempty" nodespec:"unset=zero" impact:"roll"`
	// Network is where such virtual machines are attached.
	Network *Network `json:"network,omitempty" impact:"roll"`
}

// MAASInstanceType is the least that a machine must have. With 0, the default, any amount will do.
type MAASInstanceType struct {
	// MinCPU is in cores.
	MinCPU *int32 `json:"minCPU,omitempty" rules:"min=0" nodespec:"unset=zero,tighten=higher"`
	// MinMemInMB is in MiB.
	MinMemInMB *int32 `json:"minMemInMB,omitempty" rules:"min=0" nodespec:"unset=zero,tighten=higher"`
	// MinDiskSizeInGB is in GB.
	MinDiskSizeInGB *int32 `json:"minDiskSizeInGB,omitempty" rules:"min=0" nodespec:"unset=zero,tighten=higher"`
}

var maas = cloud[MAASMachinePool, *MAASMachinePool]{
	body: bodyOf[MAASMachinePool](
		// The 0 keeps an instanceType that asks for nothing in the body, which requires one.
		rest.Row{Input: "instanceType", REST: "cloudConfig.instanceType", Rows: rest.Rows{{Input: "minCPU", Otherwise: 0}}},
		rest.Row{Input: "network", REST: "cloudConfig.network", Rows: networkRows},
	),
	outline: (*MAASMachinePool).addTo,
	validate: func(p *MAASMachinePool, path *field.Path) field.ErrorList {
		return p.Network.validate(path.Child("network"))
	},
	lint: func(p *MAASMachinePool, w *warnings, path *field.Path) {
		lintMemory(w, path.Child("instanceType", "minMemInMB"), int64(valueOf(valueOf(p.InstanceType).MinMemInMB)))
	},
}
