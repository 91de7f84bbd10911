package ocean

import "github.com/nodespec/nodespec"

// System returns the kinds of this package and the rules between them, for a [nodespec.Reader].
func System() nodespec.System {
	launchSpec := [][]string{{"oceanId"}, {"autoscaleHeadrooms"}, {"restrictScaleDown"}}
	return nodespec.System{
		Kinds: []nodespec.Kind{
			{
				Name: "ocean-aws-cluster", PulumiType: "spotinst:aws:Ocean", Terraform: awsClusterResource, Verbs: nodespec.VerbsOf[AWSCluster](),
				Evidence: [][]string{{"controllerId"}, {"fallbackToOndemand"}, {"useAsTemplateOnly"}, {"imageId", "subnetIds", "securityGroups"}},
			},
			{
				Name: "ocean-ecs-cluster", PulumiType: "spotinst:ecs:Ocean", Terraform: ecsClusterResource, Verbs: nodespec.VerbsOf[ECSCluster](),
				Evidence: [][]string{{"clusterName", "imageId", "subnetIds", "securityGroupIds"}},
			},
			{
				Name: "ocean-gke-cluster", PulumiType: "spotinst:gke:OceanImport", Terraform: gkeClusterResource, Verbs: nodespec.VerbsOf[GKECluster](),
				Evidence: [][]string{
					{"controllerClusterId"}, {"clusterName", "location", "whitelists"}, {"clusterName", "location", "blacklists"},
					{"clusterName", "location", "autoscaler"}, {"clusterName", "location", "scheduledTasks"}, {"clusterName", "location", "backendServices"},
				},
			},
			{
				Name: "ocean-aws-launchspec", PulumiType: "spotinst:aws:OceanLaunchSpec", Terraform: awsLaunchSpecResource,
				Evidence: launchSpec, Verbs: nodespec.VerbsOf[AWSLaunchSpec](),
			},
			{
				Name: "ocean-ecs-launchspec", PulumiType: "spotinst:ecs:OceanLaunchSpec", Terraform: ecsLaunchSpecResource,
				Evidence: launchSpec, Verbs: nodespec.VerbsOf[ECSLaunchSpec](),
			},
			{
				Name: "ocean-gke-launchspec", PulumiType: "spotinst:gke:OceanLaunchSpec", Terraform: gkeLaunchSpecResource,
				Evidence: launchSpec, Verbs: nodespec.VerbsOf[GKELaunchSpec](),
			},
		},
		Check: checkTogether,
	}
}
