package palette

import "github.com/nodespec/nodespec"

const kindName = "palette-openstack-pool"

// System returns the kind of this package and the rules between pools, for a [nodespec.Reader].
func System() nodespec.System {
	return nodespec.System{
		Kinds: []nodespec.Kind{nodespec.KindOf(nodespec.Kind{
			Name: kindName, TerraformType: "spectrocloud_cluster_openstack",
			Evidence: [][]string{{"flavorConfig"}, {"useControlPlaneAsWorker"}, {"nodeRepaveInterval"}, {"isControlPlane", "size"}},
		}, nodespec.Hooks[OpenStackMachinePool]{})},
		Rules: []nodespec.Rule{{Name: "pools-together", Check: checkTogether}},
	}
}
