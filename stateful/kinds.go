package stateful

import "github.com/nodespec/nodespec"

// System returns the kind of this package, for a [nodespec.Reader].
func System() nodespec.System {
	return nodespec.System{Kinds: []nodespec.Kind{{
		Name: "stateful-azure", PulumiType: "spotinst:StatefulNodeAzure", Terraform: azureNodeResource, Verbs: nodespec.VerbsOf[AzureNode](),
		Evidence: [][]string{{"shouldPersistOsDisk"}, {"shouldPersistDataDisks"}, {"shouldPersistNetwork"}, {"resourceGroupName", "vmSizes", "strategy"}},
	}}}
}
