package stateful

import "github.com/nodespec/nodespec"

// System returns the kind of this package, for a [nodespec.Reader].
func System() nodespec.System {
	return nodespec.System{Kinds: []nodespec.Kind{nodespec.KindOf(nodespec.Kind{
		Name: "stateful-azure", PulumiType: "spotinst:StatefulNodeAzure", TerraformType: "spotinst_stateful_node_azure",
		Evidence: [][]string{{"shouldPersistOsDisk"}, {"shouldPersistDataDisks"}, {"shouldPersistNetwork"}, {"resourceGroupName", "vmSizes", "strategy"}},
	}, nodespec.Hooks[AzureNode]{Timeline: (*AzureNode).tracks})}}
}
