package palette

import "github.com/nodespec/nodespec"

const kindName = "palette-openstack-pool"

// System returns the kind of this package and the rules between pools, for a [nodespec.Reader].
func System() nodespec.System {
	return nodespec.System{
		Kinds: []nodespec.Kind{{
			Name: kindName, Terraform: openStackResource, Verbs: nodespec.VerbsOf[OpenStackMachinePool](),
			Evidence: [][]string{{"flavorConfig"}, {"useControlPlaneAsWorker"}, {"nodeRepaveInterval"}, {"isControlPlane", "size"}},
		}},
		Check: checkTogether,
	}
}
