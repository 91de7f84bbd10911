package stateful

import "github.com/nodespec/nodespec/internal/terraform"

// azureNodeResource is as in version 1.240.0 of Spot's Terraform provider.
var azureNodeResource = &terraform.Resource{
	Type: "spotinst_stateful_node_azure",
	Singular: []string{
		"attachDataDisks", "capacityReservations", "customImages", "dataDisks", "deletes", "detachDataDisks", "extensions", "galleries",
		"importVms", "loadBalancers", "marketplaceImages", "networkInterfaces", "networkSecurityGroups", "schedulingTasks", "secrets",
		"signals", "sourceVaults", "tags", "updateStates",
	},
	Ignored: []string{"id"},
	Defaults: map[string]string{
		"should_deregister_from_lb": "true", "os_disk.size_gb": "-1",
		"min_cpu": "-1", "max_cpu": "-1", "min_memory": "-1", "max_memory": "-1", "min_storage": "-1", "max_storage": "-1",
	},
	NotSet: map[string]string{"availability_vs_cost": "0"}, // the provider never sends a 0
}
