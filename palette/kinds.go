package palette

import "github.com/nodespec/nodespec"

// System returns the kinds of this package and the rules between pools, for a [nodespec.Reader].
func System() nodespec.System {
	var s nodespec.System
	addKind[AWSMachinePool](&s, "aws", "aws", []string{"instanceType", "rootDeviceSize"}, []string{"instanceType", "name", "size", "labels"})
	addKind[EKSMachinePool](&s, "eks", "eks", []string{"awsLaunchTemplate"})
	addKind[AzureMachinePool](&s, "azure", "azure", []string{"instanceType", "osDisk"})
	addKind[AKSMachinePool](&s, "aks", "aks", []string{"isSystemNodePool"})
	addKind[GCPMachinePool](&s, "gcp", "gcp")
	addKind[GKEMachinePool](&s, "gke", "gke")
	addKind[VSphereMachinePool](&s, "vsphere", "vsphere", []string{"instanceType", "placements"})
	addKind[MAASMachinePool](&s, "maas", "maas", []string{"instanceType", "resourcePool"})
	addKind[EdgeNativeMachinePool](&s, "edge-native", "edge_native", []string{"hosts", "isControlPlane"})
	addKind[CloudStackMachinePool](&s, "cloudstack", "apache_cloudstack", []string{"offering", "size"})
	addKind[OpenStackMachinePool](&s, "openstack", "openstack", append(evidenceOfAPool, []string{"flavorConfig"})...)
	s.Rules = append(s.Rules, nodespec.Rule{Name: "count-is-min", Check: checkEKSCount})
	return s
}

// addKind takes the cloud's names here and in Terraform, and the fields that mark its documents.
// Marks only admit a document; the fields then decide among all kinds. So each mark is listed once.
func addKind[T any, P interface {
	Pool[T]
	nodespec.Model[T]
}](s *nodespec.System, cloud, inTerraform string, evidence ...[]string) {
	name := "palette-" + cloud + "-pool"
	s.Kinds = append(s.Kinds, nodespec.KindOf[T, P](nodespec.Kind{
		Name: name, TerraformType: "spectrocloud_cluster_" + inTerraform, Evidence: evidence,
	}, nodespec.Hooks[T]{}))
	s.Rules = append(s.Rules, nodespec.Rule{Name: "pools-together", Check: func(pass *nodespec.Pass) { checkTogether[T, P](pass, name) }})
}

var evidenceOfAPool = [][]string{{"useControlPlaneAsWorker"}, {"nodeRepaveInterval"}, {"isControlPlane", "size"}, {"machinePoolProperties"}, {"skipK8sUpgrade"}}
