package stateful

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rest"
)

// MarshalREST returns the body that creates the node in Spot's REST
// API. It holds the secrets. The warnings name what the body cannot carry, such
// as Deletes, which is a request of its own there.
func (n *AzureNode) MarshalREST() ([]byte, []nodespec.Warning, error) {
	return azureNodeREST.Marshal(n)
}

// UnmarshalREST replaces the node with the one in a request body, a response of
// one item, or a bare item of Spot's REST API. The warnings name the fields
// that the provider has no input for, and each value that would not be written
// back as it came. After an error the node is as it was.
//
// Spot never returns a password. To check an edit of a returned Windows node,
// use ValidateUpdate, which does not ask for one anew.
func (n *AzureNode) UnmarshalREST(data []byte) ([]nodespec.Warning, error) {
	return azureNodeREST.Unmarshal(data, n)
}

// MarshalRESTUpdate returns the body that updates old to this node. It holds only what
// differs: an object merges, a list is replaced, and null deletes. It does not validate.
func (n *AzureNode) MarshalRESTUpdate(old *AzureNode) ([]byte, []nodespec.Warning, error) {
	return azureNodeREST.MarshalUpdate(n, old)
}

// RESTSpelling lets a layer be read as a body of Spot's API, where null removes.
func (*AzureNode) RESTSpelling() nodespec.Spelling[AzureNode] { return azureNodeREST }

var azureNodeREST = rest.NewTable[AzureNode]("statefulNode", rest.Rows{
	{Input: "strategy", Rows: rest.Rows{
		{Input: "preferredLifeCycle", REST: "preferredLifecycle"},
		{Input: "fallbackToOnDemand", REST: "fallbackToOd"},
		{Input: "capacityReservations", REST: "capacityReservation", One: true, Rows: rest.Rows{
			{Input: "capacityReservationGroups", Rows: rest.Rows{
				{Input: "crgName", REST: "name"},
				{Input: "crgResourceGroupName", REST: "resourceGroupName"},
				{Input: "crgShouldPrioritize", REST: "shouldPrioritize"},
			}},
		}},
	}},
	{Input: "signals", REST: "strategy.signals"},
	{Input: "schedulingTasks", REST: "scheduling.tasks"},
	{REST: "persistence", Rows: rest.Rows{
		{Input: "shouldPersistNetwork"},
		{Input: "shouldPersistOsDisk"},
		{Input: "osDiskPersistenceMode"},
		{Input: "shouldPersistDataDisks"},
		{Input: "dataDisksPersistenceMode"},
	}},
	{REST: "compute", Rows: rest.Rows{
		{Input: "os"},
		{Input: "zones"},
		{Input: "preferredZone"},
		{Input: "vmSizes", Rows: rest.Rows{
			{Input: "spotSizeAttributes", Rows: rest.Rows{
				{Input: "maxStorage"},
				{Input: "maxStorage", REST: "MaxStorage", Alias: true}, // as the API reference has it
			}},
		}},
		{REST: "launchSpecification", Open: true, Rows: launchSpecificationREST},
	}},
	{Input: "importVms", REST: rest.Nowhere},
	{Input: "updateStates", REST: rest.Nowhere},
	{Input: "attachDataDisks", REST: rest.Nowhere},
	{Input: "detachDataDisks", REST: rest.Nowhere},
	{Input: "deletes", REST: rest.Nowhere},
})

var launchSpecificationREST = rest.Rows{
	{Input: "proximityPlacementGroups"},
	{Input: "vmName"},
	{Input: "vmNamePrefix"},
	{Input: "tags"},
	{Input: "image", Rows: rest.Rows{
		{Input: "marketplaceImages", REST: "marketplace", One: true},
		{Input: "customImages", REST: "custom", One: true, Rows: rest.Rows{
			{Input: "customImageResourceGroupName", REST: "resourceGroupName"},
		}},
		{Input: "galleries", REST: "gallery", One: true, Rows: rest.Rows{
			{Input: "galleryResourceGroupName", REST: "resourceGroupName"},
		}},
	}},
	{Input: "licenseType"},
	{Input: "login"},
	{Input: "customData", As: rest.Base64},
	{Input: "userData"},
	{Input: "shutdownScript"},
	{Input: "extensions", Rows: rest.Rows{
		{Input: "publicSettings", As: rest.Settings},
		{Input: "protectedSettings", As: rest.Settings},
	}},
	{Input: "bootDiagnostics", One: true, Rows: rest.Rows{
		{Input: "storageUrl"}, // as Spot's SDK sends it
		{Input: "storageUrl", REST: "storageUri", Alias: true}, // as the API reference has it
	}},
	{Input: "security", Rows: rest.Rows{
		{Input: "vtpmEnabled", REST: "vTpmEnabled"},
		{Input: "confidentialOsDiskEncryption", As: rest.Bool},
	}},
	{Input: "managedServiceIdentities"},
	{Input: "secrets", Rows: rest.Rows{{Input: "sourceVaults", REST: "sourceVault", One: true}}},
	{Input: "network", Rows: rest.Rows{
		networkGroupREST,
		{Input: "networkInterfaces", Rows: rest.Rows{
			{Input: "publicIps", Rows: rest.Rows{networkGroupREST}},
			{Input: "networkSecurityGroups", REST: "networkSecurityGroup", One: true, Rows: rest.Rows{networkGroupREST}},
			{Input: "applicationSecurityGroups", Rows: rest.Rows{networkGroupREST}},
		}},
	}},
	{Input: "loadBalancers", REST: "loadBalancersConfig.loadBalancers", Rows: rest.Rows{{Input: "sku", REST: "loadBalancerSku"}}},
	{Input: "osDisk", Rows: rest.Rows{diskSizeREST}},
	{Input: "dataDisks", Rows: rest.Rows{diskSizeREST}},
}

var (
	networkGroupREST = rest.Row{Input: "networkResourceGroupName", REST: "resourceGroupName"}
	diskSizeREST     = rest.Row{Input: "sizeGb", REST: "sizeGB"}
)
