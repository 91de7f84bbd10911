package ocean

import (
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/rest"
)

// Rows that several resources share. A row for an input that a resource lacks is passed over.
var (
	capacityRows = rest.Row{REST: "capacity", Rows: rest.Rows{
		{Input: "minSize", REST: "minimum"},
		{Input: "maxSize", REST: "maximum"},
		{Input: "desiredCapacity", REST: "target"},
	}}
	sizeFilterRows = rest.Rows{{Input: "minMemoryGib", REST: "minMemoryGiB"}, {Input: "maxMemoryGib", REST: "maxMemoryGiB"}}
	ec2FilterRows  = slices.Concat(sizeFilterRows, rest.Rows{{Input: "hypervisors", REST: "hypervisor"}, {Input: "isEnaSupported", As: rest.Bool}})
	// GKE's reference spells maxVcpu, headRoom and numOfUnit; the SDK does not.
	limitRows = rest.Row{Input: "resourceLimits", Rows: rest.Rows{{Input: "maxVcpu", REST: "maxVCpu"}, {Input: "maxVcpu", Alias: true}}}
	downRows  = rest.Rows{{Input: "isAggressiveScaleDownEnabled", REST: "aggressiveScaleDown.isEnabled"}}

	scheduleRows = rest.Row{Input: "scheduledTasks", REST: "scheduling", One: true, Rows: rest.Rows{{Input: "tasks", Rows: rest.Rows{
		{Input: "taskParameters", REST: "parameters"},
		{Input: "parameters", Rows: rest.Rows{
			{Input: "parametersClusterRoll", REST: "clusterRoll"},
			{Input: "amiAutoUpdate", Rows: rest.Rows{{Input: "amiAutoUpdateClusterRoll", REST: "clusterRoll"}}},
		}},
	}}}}
	headroomRows = rest.Row{REST: rest.Here, Rows: rest.Rows{
		{Input: "autoscaleHeadrooms", REST: "autoScale.headrooms"},
		{Input: "schedulingTasks", REST: "scheduling.tasks", Rows: rest.Rows{{Input: "taskHeadrooms", REST: "config.headrooms"}}},
		{Input: "strategies", REST: "strategy", One: true},
	}}
	kubernetesSpecRows = rest.Row{REST: rest.Here, Rows: rest.Rows{
		headroomRows,
		{Input: "autoscaleHeadroomsAutomatics", REST: "autoScale", One: true},
		{Input: "schedulingShutdownHours", REST: "scheduling.shutdownHours"},
		{Input: "createOptions", REST: rest.Nowhere},
		{Input: "updatePolicy", REST: rest.Nowhere},
	}}
	blankValueRows = rest.Rows{{Input: "value", Blank: true}}
	imageRows      = rest.Row{Input: "images", Rows: rest.Rows{{Input: "imageId", REST: "id"}}}

	ec2MachineRows = rest.Row{REST: rest.Here, Rows: rest.Rows{
		{Input: "imageId"},
		{Input: "instanceMetadataOptions"},
		{Input: "userData", As: rest.Base64},
		{Input: "iamInstanceProfile", REST: "iamInstanceProfile.arn", As: rest.When(isARN)},
		{Input: "iamInstanceProfile", REST: "iamInstanceProfile.name", As: rest.When(func(text string) bool { return !isARN(text) })},
		{Input: "tags", Rows: rest.Rows{{Input: "key", REST: "tagKey"}, {Input: "value", REST: "tagValue", Blank: true}}},
		{Input: "blockDeviceMappings", Rows: rest.Rows{{Input: "noDevice", As: rest.When(func(text string) bool { return text != "unset" })}}},
	}}
	awsMachineRows = rest.Row{REST: rest.Here, Rows: rest.Rows{
		{Input: "securityGroups", REST: "securityGroupIds"},
		{Input: "reservedEnis", REST: "reservedENIs"},
		{Input: "instanceStorePolicy", Rows: rest.Rows{{Input: "instanceStorePolicyType", REST: "type"}}},
		{Input: "rootVolumeSize"}, {Input: "loadBalancers"}, {Input: "startupTaints"},
	}}
	ec2ClusterRows = rest.Row{REST: rest.Here, Rows: rest.Rows{
		capacityRows, scheduleRows, instanceTypeRows(ec2FilterRows),
		{Input: "subnetIds", REST: "compute.subnetIds"},
		{Input: "logging", Rows: rest.Rows{{Input: "export", Rows: rest.Rows{{Input: "s3s", REST: "s3", One: true}}}}},
		{Input: "updatePolicy", REST: rest.Nowhere},
		{REST: "strategy", Rows: rest.Rows{
			{Input: "fallbackToOndemand", REST: "fallbackToOd"},
			{Input: "clusterOrientations", REST: "clusterOrientation", One: true},
			{Input: "spotPercentage", Percent: true}, {Input: "utilizeReservedInstances"}, {Input: "utilizeCommitments"}, {Input: "drainingTimeout"},
		}},
		{REST: "compute.launchSpecification", Open: true, Rows: rest.Rows{
			ec2MachineRows,
			{Input: "associatePublicIpAddress"}, {Input: "ebsOptimized"}, {Input: "monitoring"}, {Input: "useAsTemplateOnly"},
		}},
	}}
)

func instanceTypeRows(filters rest.Rows) rest.Row {
	return rest.Row{REST: "compute.instanceTypes", Rows: rest.Rows{
		{Input: "whitelists", REST: "whitelist"},
		{Input: "blacklists", REST: "blacklist"},
		{Input: "filters", Rows: filters},
	}}
}

func isARN(text string) bool { return strings.HasPrefix(text, "arn:") }

var awsClusterREST = rest.NewTable[AWSCluster]("cluster", rest.Rows{
	ec2ClusterRows,
	{Input: "controllerId", REST: "controllerClusterId"},
	{Input: "attachLoadBalancers", REST: rest.Nowhere},
	{Input: "detachLoadBalancers", REST: rest.Nowhere},
	{REST: "strategy", Rows: rest.Rows{{Input: "gracePeriod"}, {Input: "maxReplacementLimitPercentage"}, {Input: "spreadNodesBy"}}},
	{REST: "compute.launchSpecification", Rows: rest.Rows{
		awsMachineRows,
		{Input: "keyName", REST: "keyPair"},
		{Input: "resourceTagSpecifications", REST: "resourceTagSpecification", One: true, Rows: rest.Rows{
			{Input: "shouldTagVolumes", REST: "volumes.shouldTag"},
		}},
		{Input: "associateIpv6Address"}, {Input: "primaryIpv6"}, {Input: "healthCheckUnhealthyDurationBeforeReplacement"},
	}},
	{Input: "autoscaler", REST: "autoScaler", Rows: rest.Rows{
		limitRows,
		{Input: "autoscaleIsEnabled", REST: "isEnabled"},
		{Input: "autoscaleIsAutoConfig", REST: "isAutoConfig"},
		{Input: "autoscaleCooldown", REST: "cooldown"},
		{Input: "autoscaleHeadroom", REST: "headroom"},
		{Input: "autoscaleDown", REST: "down", Rows: downRows},
	}},
})

var ecsClusterREST = rest.NewTable[ECSCluster]("cluster", rest.Rows{
	ec2ClusterRows,
	{Input: "autoscaler", REST: "autoScaler", Rows: rest.Rows{limitRows}},
	{Input: "optimizeImages", REST: "compute.optimizeImages"},
	{REST: "compute.launchSpecification", Rows: rest.Rows{{Input: "securityGroupIds"}, {Input: "keyPair"}}},
})

var gkeClusterREST = rest.NewTable[GKECluster]("cluster", rest.Rows{
	capacityRows, scheduleRows, instanceTypeRows(sizeFilterRows),
	{Input: "clusterName", REST: "gke.clusterName"},
	{Input: "location", REST: "gke.masterLocation"},
	{Input: "strategies", REST: "strategy", One: true},
	{Input: "autoUpdates", REST: "autoUpdate", One: true},
	{Input: "updatePolicy", REST: rest.Nowhere},
	{Input: "backendServices", REST: "compute.backendServices", Rows: rest.Rows{
		{Input: "serviceName", REST: "backendServiceName"},
		{Input: "namedPorts", One: true, Rows: rest.Rows{{Input: "ports", As: rest.Int}}},
	}},
	{REST: "compute", Open: true},
	{REST: "compute.launchSpecification", Open: true, Rows: rest.Rows{{Input: "rootVolumeType"}, {Input: "shieldedInstanceConfig"}, {Input: "useAsTemplateOnly"}}},
	{Input: "autoscaler", REST: "autoScaler", Rows: rest.Rows{
		limitRows,
		{Input: "down", Rows: downRows},
		{Input: "headroom", REST: "headRoom", Alias: true, Rows: rest.Rows{{Input: "numOfUnits", REST: "numOfUnit", Alias: true}}},
	}},
})

var awsLaunchSpecREST = rest.NewTable[AWSLaunchSpec]("launchSpec", rest.Rows{
	kubernetesSpecRows, ec2MachineRows, awsMachineRows, imageRows,
	{Input: "labels", Rows: blankValueRows},
	{Input: "taints", Rows: blankValueRows},
	{Input: "instanceTypesFilters", Rows: ec2FilterRows},
	{Input: "preferredOdTypes", REST: "preferredOnDemandTypes"},
	{Input: "resourceLimits", One: true},
	{Input: "elasticIpPools", REST: "elasticIpPool", One: true},
	{Input: "ephemeralStorages", REST: "ephemeralStorage", One: true, Rows: rest.Rows{{Input: "ephemeralStorageDeviceName", REST: "deviceName"}}},
	{Input: "autoscaleDowns", REST: "autoScale.down", One: true, Rows: downRows},
	{Input: "optimizationWindows", REST: "scheduling.optimizationWindows"},
	{Input: "deleteOptions", REST: rest.Nowhere},
})

var ecsLaunchSpecREST = rest.NewTable[ECSLaunchSpec]("launchSpec", rest.Rows{
	headroomRows, ec2MachineRows, imageRows,
	{Input: "attributes", Rows: blankValueRows},
})

var gkeLaunchSpecREST = rest.NewTable[GKELaunchSpec]("launchSpec", rest.Rows{
	kubernetesSpecRows,
	{REST: "autoScale", Open: true},
	{REST: "strategy", Open: true},
	{Input: "nodePoolName", REST: rest.Nowhere},
	{Input: "metadatas", REST: "metadata"},
	{Input: "rootVolumeSize", REST: "rootVolumeSizeInGb"},
	{Input: "filters", Rows: sizeFilterRows},
})
