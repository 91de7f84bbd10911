package terraform

import "maps"

// The resources of Spot's Terraform provider, as of its version 1.240.0.
var (
	AWSCluster = oceanResource("spotinst_ocean_aws", "", map[string]string{
		"max_size": "1000", "autoscale_is_enabled": "true", "auto_headroom_percentage": "-1",
		"health_check_unhealthy_duration_before_replacement": "120", "max_replacement_limit_percentage": "-1",
		"ami_auto_update_cluster_roll.batch_size_percentage": "-1", "ami_auto_update_cluster_roll.batch_min_healthy_percentage": "-1",
		"parameters_cluster_roll.batch_size_percentage": "-1", "parameters_cluster_roll.batch_min_healthy_percentage": "-1",
	})
	ECSCluster = oceanResource("spotinst_ocean_ecs", "", nil)
	GKECluster = oceanResource("spotinst_ocean_gke_import", "", map[string]string{
		"auto_update.is_enabled": "true", "autoscaler.is_enabled": "true", "is_auto_config": "true", "auto_headroom_percentage": "-1",
		"cluster_roll.batch_size_percentage": "-1", "cluster_roll.batch_min_healthy_percentage": "-1",
	})
	awsLaunchSpec = oceanResource("spotinst_ocean_aws_launch_spec", "ocean_id", map[string]string{
		"auto_headroom_percentage": "-1", "max_scale_down_percentage": "-1", "draining_timeout": "-1", "no_device": "unset",
	})
	ecsLaunchSpec = oceanResource("spotinst_ocean_ecs_launch_spec", "ocean_id", nil)
	gkeLaunchSpec = oceanResource("spotinst_ocean_gke_launch_spec", "ocean_id", map[string]string{"auto_headroom_percentage": "-1"})
)

// singularInOcean are the inputs to which Pulumi has added a plural.
var singularInOcean = []string{
	"attachLoadBalancers", "autoUpdates", "autoscaleDowns", "autoscaleHeadroomsAutomatics", "blacklists", "clusterOrientations",
	"detachLoadBalancers", "elasticIpPools", "ephemeralStorages", "hypervisors", "metadatas", "resourceTagSpecifications", "s3s",
	"scheduledTasks", "schedulingTasks", "strategies", "taskHeadrooms", "whitelists",
}

// oceanResource adds to a resource's own defaults those that hold wherever the attribute is.
func oceanResource(name, parent string, own map[string]string) *Resource {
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
	return &Resource{
		Type: name, Parent: parent, Singular: singularInOcean, Ignored: []string{"id", "cluster_controller_id"}, Defaults: defaults,
		Fillers: []string{"desired_capacity", "max_size"}, SendsZero: sendsZero[name],
		Rolls: name != "spotinst_ocean_ecs_launch_spec", RollInputs: rollInputs[name],
		NotSet: map[string]string{
			"http_put_response_hop_limit": "1357997531",
			"no_device":                   "unset",
			"user_data":                   "da39a3ee5e6b4b0d3255bfef95601890afd80709", // the SHA-1 of "", left in old states
		},
	}
}

var sendsZero = map[string][]string{"spotinst_ocean_gke_import": {"desired_capacity"}}

// rollInputs are the inputs whose change starts a conditioned roll, by the resource's type.
var rollInputs = map[string][]string{
	"spotinst_ocean_aws": {
		"subnet_ids", "whitelist", "blacklist", "user_data", "image_id", "security_groups", "key_name", "iam_instance_profile",
		"associate_public_ip_address", "load_balancers", "instance_metadata_options", "ebs_optimized", "root_volume_size",
	},
	// The provider also lists security_groups, which ECS calls security_group_ids, so that one never rolls.
	"spotinst_ocean_ecs": {
		"subnet_ids", "whitelist", "blacklist", "user_data", "image_id", "key_pair", "iam_instance_profile",
		"associate_public_ip_address", "block_device_mappings", "optimize_images", "instance_metadata_options",
	},
	"spotinst_ocean_gke_import": {"backend_services", "root_volume_type", "whitelist"},
}

// statefulNode is as in version 1.240.0 of Spot's Terraform provider.
var statefulNode = &Resource{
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
