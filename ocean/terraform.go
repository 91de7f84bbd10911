package ocean

import (
	"maps"

	"github.com/nodespec/nodespec/internal/terraform"
)

// The resources of Spot's Terraform provider, as of its version 1.240.0.
var (
	awsClusterResource = newResource("spotinst_ocean_aws", "", map[string]string{
		"max_size": "1000", "autoscale_is_enabled": "true", "auto_headroom_percentage": "-1",
		"health_check_unhealthy_duration_before_replacement": "120", "max_replacement_limit_percentage": "-1",
		"ami_auto_update_cluster_roll.batch_size_percentage": "-1", "ami_auto_update_cluster_roll.batch_min_healthy_percentage": "-1",
		"parameters_cluster_roll.batch_size_percentage": "-1", "parameters_cluster_roll.batch_min_healthy_percentage": "-1",
	})
	ecsClusterResource = newResource("spotinst_ocean_ecs", "", nil)
	gkeClusterResource = newResource("spotinst_ocean_gke_import", "", map[string]string{
		"auto_update.is_enabled": "true", "autoscaler.is_enabled": "true", "is_auto_config": "true", "auto_headroom_percentage": "-1",
		"cluster_roll.batch_size_percentage": "-1", "cluster_roll.batch_min_healthy_percentage": "-1",
	})
	awsLaunchSpecResource = newResource("spotinst_ocean_aws_launch_spec", "ocean_id", map[string]string{
		"auto_headroom_percentage": "-1", "max_scale_down_percentage": "-1", "draining_timeout": "-1", "no_device": "unset",
	})
	ecsLaunchSpecResource = newResource("spotinst_ocean_ecs_launch_spec", "ocean_id", nil)
	gkeLaunchSpecResource = newResource("spotinst_ocean_gke_launch_spec", "ocean_id", map[string]string{"auto_headroom_percentage": "-1"})
)

// singularInTerraform are the inputs to which Pulumi has added a plural.
var singularInTerraform = []string{
	"attachLoadBalancers", "autoUpdates", "autoscaleDowns", "autoscaleHeadroomsAutomatics", "blacklists", "clusterOrientations",
	"detachLoadBalancers", "elasticIpPools", "ephemeralStorages", "hypervisors", "metadatas", "resourceTagSpecifications", "s3s",
	"scheduledTasks", "schedulingTasks", "strategies", "taskHeadrooms", "whitelists",
}

// newResource adds to a resource's own defaults those that hold wherever the attribute is.
func newResource(name, parent string, own map[string]string) *terraform.Resource {
	defaults := map[string]string{
		"availability_vs_cost": "balanced", "fallback_to_ondemand": "true", "utilize_reserved_instances": "true",
	}
	for _, number := range []string{
		"spot_percentage", "preemptible_percentage", "min_instance_count", "max_instance_count", "min_enis", "min_gpu", "max_gpu",
		"min_network_performance", "max_network_performance", "min_vcpu", "filters.max_vcpu", "instance_types_filters.max_vcpu",
		"min_memory_gib", "filters.max_memory_gib", "instance_types_filters.max_memory_gib",
	} {
		defaults[number] = "-1"
	}
	maps.Copy(defaults, own)
	return &terraform.Resource{
		Type: name, Parent: parent, Singular: singularInTerraform, Ignored: []string{"id", "cluster_controller_id"}, Defaults: defaults,
		Fillers: []string{"desired_capacity", "max_size"},
		NotSet: map[string]string{
			"http_put_response_hop_limit": "1357997531",
			"no_device":                   "unset",
			"user_data":                   "da39a3ee5e6b4b0d3255bfef95601890afd80709", // the SHA-1 of "", left in old states
		},
	}
}
