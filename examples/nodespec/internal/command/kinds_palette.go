package command

import "github.com/nodespec/nodespec/palette"

func paletteKinds() []kind {
	return []kind{
		model[palette.AWSMachinePool]{kindID: kindID{name: "palette-aws-pool"}},
		model[palette.EKSMachinePool]{kindID: kindID{name: "palette-eks-pool"}},
		model[palette.AzureMachinePool]{kindID: kindID{name: "palette-azure-pool"}},
		model[palette.AKSMachinePool]{kindID: kindID{name: "palette-aks-pool"}},
		model[palette.GCPMachinePool]{kindID: kindID{name: "palette-gcp-pool"}},
		model[palette.GKEMachinePool]{kindID: kindID{name: "palette-gke-pool"}},
		model[palette.VSphereMachinePool]{kindID: kindID{name: "palette-vsphere-pool"}},
		model[palette.MAASMachinePool]{kindID: kindID{name: "palette-maas-pool"}},
		model[palette.EdgeNativeMachinePool]{kindID: kindID{name: "palette-edge-native-pool"}},
		model[palette.CloudStackMachinePool]{kindID: kindID{name: "palette-cloudstack-pool"}},
		model[palette.OpenStackMachinePool]{kindID: kindID{name: "palette-openstack-pool"}},
	}
}
