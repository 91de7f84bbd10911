package ocean

import "github.com/nodespec/nodespec"

// System returns the kinds of this package and the rules between them, for a [nodespec.Reader].
func System() nodespec.System {
	launchSpec := [][]string{{"oceanId"}, {"autoscaleHeadrooms"}, {"restrictScaleDown"}}
	return nodespec.System{
		Kinds: []nodespec.Kind{
			nodespec.KindOf(nodespec.Kind{
				Name: "ocean-aws-cluster", PulumiType: "spotinst:aws:Ocean", TerraformType: "spotinst_ocean_aws",
				Evidence: [][]string{{"controllerId"}, {"fallbackToOndemand"}, {"useAsTemplateOnly"}, {"imageId", "subnetIds", "securityGroups"}},
			}, nodespec.Hooks[AWSCluster]{Timeline: shutdownTracks[*AWSCluster]}),
			nodespec.KindOf(nodespec.Kind{
				Name: "ocean-ecs-cluster", PulumiType: "spotinst:ecs:Ocean", TerraformType: "spotinst_ocean_ecs",
				Evidence: [][]string{{"clusterName", "imageId", "subnetIds", "securityGroupIds"}},
			}, nodespec.Hooks[ECSCluster]{Timeline: shutdownTracks[*ECSCluster]}),
			nodespec.KindOf(nodespec.Kind{
				Name: "ocean-gke-cluster", PulumiType: "spotinst:gke:OceanImport", TerraformType: "spotinst_ocean_gke_import",
				Evidence: [][]string{
					{"controllerClusterId"}, {"clusterName", "location", "whitelists"}, {"clusterName", "location", "blacklists"},
					{"clusterName", "location", "autoscaler"}, {"clusterName", "location", "scheduledTasks"}, {"clusterName", "location", "backendServices"},
				},
			}, nodespec.Hooks[GKECluster]{Timeline: shutdownTracks[*GKECluster]}),
			nodespec.KindOf(nodespec.Kind{
				Name: "ocean-aws-launchspec", PulumiType: "spotinst:aws:OceanLaunchSpec", TerraformType: "spotinst_ocean_aws_launch_spec",
				Evidence: launchSpec, Parent: "ocean-aws-cluster",
			}, nodespec.Hooks[AWSLaunchSpec]{Timeline: (*AWSLaunchSpec).tracks}),
			nodespec.KindOf(nodespec.Kind{
				Name: "ocean-ecs-launchspec", PulumiType: "spotinst:ecs:OceanLaunchSpec", TerraformType: "spotinst_ocean_ecs_launch_spec",
				Evidence: launchSpec, Parent: "ocean-ecs-cluster",
			}, nodespec.Hooks[ECSLaunchSpec]{Timeline: headroomTracks[*ECSLaunchSpec]}),
			nodespec.KindOf(nodespec.Kind{
				Name: "ocean-gke-launchspec", PulumiType: "spotinst:gke:OceanLaunchSpec", TerraformType: "spotinst_ocean_gke_launch_spec",
				Evidence: launchSpec, Parent: "ocean-gke-cluster",
			}, nodespec.Hooks[GKELaunchSpec]{Timeline: (*GKELaunchSpec).tracks}),
		},
		Rules: []nodespec.Rule{{Name: "cluster-and-launch-specs", Check: checkFamilies}},
	}
}
