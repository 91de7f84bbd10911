package terraform

// paletteOpenStack is as in version 0.28.3 of Spectro Cloud's Terraform provider, the last that has it.
var paletteOpenStack = &Resource{
	Type: "spectrocloud_cluster_openstack", Root: "machine_pool", Key: "name",
	Moved: map[string]string{
		"size":                          "count",
		"isControlPlane":                "control_plane",
		"useControlPlaneAsWorker":       "control_plane_as_worker",
		"flavorConfig.name":             "instance_type",
		"subnet.id":                     "subnet_id",
		"updateStrategy.type":           "update_strategy",
		"updateStrategy.maxSurge":       "override_scaling[0].max_surge",
		"updateStrategy.maxUnavailable": "override_scaling[0].max_unavailable",
	},
	Ignored:  []string{"node"}, // a request for maintenance
	Defaults: map[string]string{"update_strategy": "RollingUpdateScaleOut"},
}
