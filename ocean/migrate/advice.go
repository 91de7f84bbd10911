package migrate

// Advice that several inputs share.
const (
	headroomAdvice = "Karpenter keeps no spare room; run placeholder pods of a low priority that request as much"
	floorAdvice    = "Karpenter starts nodes only for pending pods; for a fixed number, add a pool with spec.replicas. " +
		"Karpenter itself needs nodes that it does not manage"
	shutdownAdvice    = "Karpenter has no shutdown hours; scale the workloads to 0 by the clock, and their empty nodes go"
	balancerAdvice    = "Karpenter adds no node to a load balancer; use a TargetGroupBinding of the AWS Load Balancer Controller"
	commitmentAdvice  = "Karpenter does not know of reserved instances or savings plans; add an on-demand pool of a higher weight, with limits of their size"
	orientationAdvice = "Karpenter always weighs price against spare capacity in one way; to steer it, narrow the pool's instance types"
	preferenceAdvice  = "a pool has no preferred types; add a copy of it with only these types and a higher weight"
	addressAdvice     = "Karpenter gives IPv6 addresses if the cluster is an IPv6 cluster; otherwise let the subnets assign them"
	healthAdvice      = "Karpenter has its own fixed times and limit for unhealthy nodes, and replaces them only with its feature gate NodeRepair"
	rollAdvice        = "Karpenter has no such setting for a roll; it replaces the nodes that differ from their pool or class, as the Drifted budget allows"
)

// noCounterpart says what to do in place of each input that Karpenter has no place for, by the input's name.
var noCounterpart = map[string]string{
	"controllerId": "Karpenter has no such ID; give its controller the name of the cluster in EKS, as CLUSTER_NAME",
	"region":       "Karpenter starts nodes in the region where its controller runs",
	"oceanId":      "a pool belongs to the cluster that you apply it to",

	"minSize":          floorAdvice,
	"desiredCapacity":  floorAdvice,
	"minInstanceCount": floorAdvice,
	"createOptions":    floorAdvice,
	"deleteOptions":    "to delete a NodePool drains and ends its nodes; to keep them, delete it with --cascade=orphan",

	"autoscaleHeadroom":                headroomAdvice,
	"autoscaleHeadrooms":               headroomAdvice,
	"autoscaleHeadroomsAutomatics":     headroomAdvice,
	"autoHeadroomPercentage":           headroomAdvice,
	"autoscaleIsAutoConfig":            headroomAdvice,
	"enableAutomaticAndManualHeadroom": headroomAdvice,
	"schedulingTasks":                  headroomAdvice + ", and scale them by the clock",

	"autoscaleCooldown":           "Karpenter does not pause between scalings; to keep idle nodes longer, raise the pool's consolidateAfter",
	"evaluationPeriods":           "Spot no longer uses it; to keep idle nodes longer, raise the pool's consolidateAfter",
	"extendedResourceDefinitions": "Karpenter knows GPUs and AWS's own devices; declare any other resource in a NodeOverlay",

	"shutdownHours":           shutdownAdvice,
	"schedulingShutdownHours": shutdownAdvice,
	"tasks": "Karpenter runs no tasks; in place of clusterRoll, set the pool's expireAfter, " +
		"and in place of amiAutoUpdate, select the image by an alias such as al2023@latest",
	"optimizationWindows": "a budget can only forbid disruption, so no window lifts a pod's protection; remove that protection by the clock",

	"conditionedRoll":           rollAdvice,
	"conditionedRollParams":     rollAdvice,
	"batchMinHealthyPercentage": rollAdvice,
	"batchSizePercentage":       "no pool rolls by this policy; to have Karpenter replace nodes that are out of date, set the pool's Drifted budget to this share",
	"launchSpecIds":             "each pool has a Drifted budget of its own; set it to 0 in the pools that must not roll",
	"respectPdb":                "Karpenter keeps to pod disruption budgets until the pool's terminationGracePeriod ends",
	"autoApplyTags":             "Karpenter does not tag running nodes again; a change of the class's tags replaces them",

	"utilizeReservedInstances": commitmentAdvice,
	"utilizeCommitments":       commitmentAdvice,
	"clusterOrientations":      orientationAdvice,
	"orientation":              orientationAdvice,
	"spreadNodesBy":            "Karpenter does not spread nodes over spot markets; give the pods topology spread constraints",
	"preferredSpotTypes":       preferenceAdvice,
	"preferredOdTypes":         preferenceAdvice,

	"gracePeriod": healthAdvice,
	"healthCheckUnhealthyDurationBeforeReplacement": healthAdvice,
	"maxReplacementLimitPercentage":                 healthAdvice,

	"loadBalancers":        balancerAdvice,
	"attachLoadBalancers":  balancerAdvice,
	"detachLoadBalancers":  balancerAdvice,
	"associateIpv6Address": addressAdvice,
	"primaryIpv6":          addressAdvice,
	"elasticIpPools":       "Karpenter attaches no Elastic IP; attach one in the user data, or send the traffic through a NAT gateway",
	"reservedEnis":         "in Karpenter this holds for all pools; set RESERVED_ENIS on its controller",

	"keyName":                   "a class has no key pair; log in through Session Manager, or add the key in the user data",
	"ebsOptimized":              "a class has no such setting; the current instance types are optimised for EBS by default",
	"resourceTagSpecifications": "Karpenter always puts the class's tags on volumes too",
	"logging":                   "Karpenter logs to its pod's output; collect it there",
}
