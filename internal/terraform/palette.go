package terraform

import "maps"

type moved = map[string]string

// paletteClusters are as in version 0.29.9 of Spectro Cloud's Terraform provider.
// OpenStack's is as in 0.28.3, the last that has it.
var paletteClusters = []*Resource{
	paletteCluster("openstack", Resource{Moved: moved{"flavorConfig.name": "instance_type", "subnet.id": "subnet_id"}}),
	paletteCluster("aws", Resource{
		Moved: onEC2(moved{"additionalSecurityGroups": "additional_security_groups"}),
		Items: map[string]*Resource{"additionalSecurityGroups": byID},
	}),
	paletteCluster("eks", Resource{
		Moved: onEC2(moved{
			"awsLaunchTemplate.ami.id":                   "eks_launch_template[0].ami_id",
			"awsLaunchTemplate.rootVolume.type":          "eks_launch_template[0].root_volume_type",
			"awsLaunchTemplate.rootVolume.iops":          "eks_launch_template[0].root_volume_iops",
			"awsLaunchTemplate.rootVolume.throughput":    "eks_launch_template[0].root_volume_throughput",
			"awsLaunchTemplate.additionalSecurityGroups": "eks_launch_template[0].additional_security_groups",
		}),
		Items: map[string]*Resource{"awsLaunchTemplate.additionalSecurityGroups": byID},
	}),
	paletteCluster("azure", Resource{Moved: moved{"osDisk.diskSizeGB": "disk[0].size_gb", "osDisk.managedDisk.storageAccountType": "disk[0].type"}}),
	paletteCluster("aks", Resource{Moved: moved{"osDisk.diskSizeGB": "disk_size_gb", "osDisk.managedDisk.storageAccountType": "storage_account_type"}}),
	paletteCluster("gcp", Resource{Moved: moved{"rootDeviceSize": "disk_size_gb"}}),
	paletteCluster("gke", Resource{Moved: moved{"rootDeviceSize": "disk_size_gb"}}),
	paletteCluster("vsphere", Resource{
		Moved: moved{
			"instanceType.numCPUs":   "instance_type[0].cpu",
			"instanceType.memoryMiB": "instance_type[0].memory_mb",
			"instanceType.diskGiB":   "instance_type[0].disk_size_gb",
			"placements":             "placement",
		},
		Items: map[string]*Resource{"placements": {
			Moved: moved{"network.networkName": "network", "network.parentPoolRef.uid": "static_ip_pool_id", "network.staticIp": "static_ip_pool_id"},
			Flags: []string{"staticIp"}, Ignored: []string{"id"},
		}},
	}),
	paletteCluster("maas", Resource{
		Moved: moved{
			"instanceType.minCPU":       "instance_type[0].min_cpu",
			"instanceType.minMemInMB":   "instance_type[0].min_memory_mb",
			"resourcePool":              "placement[0].resource_pool",
			"tags":                      "node_tags",
			"network.networkName":       "network[0].network_name",
			"network.staticIp":          "network[0].static_ip",
			"network.parentPoolRef.uid": "network[0].parent_pool_uid",
		},
		Ignored: []string{"placement[0].id"},
	}),
	paletteCluster("edge_native", Resource{
		Moved: moved{"machinePoolProperties.archType": "arch_type", "hosts": "edge_host"},
		Items: map[string]*Resource{"hosts": {Moved: moved{
			"nic.nicName": "nic_name", "nic.ip": "static_ip", "nic.subnet": "subnet_mask", "nic.gateway": "default_gateway", "nic.dns": "dns_servers",
			"twoNodeCandidatePriority": "two_node_role",
		}}},
	}),
	paletteCluster("apache_cloudstack", Resource{
		Moved:   moved{"offering.name": "offering", "networks": "network"},
		Items:   map[string]*Resource{"networks": {Moved: moved{"id": "network_id", "name": "network_name"}, Ignored: []string{"ip_address"}}},
		Ignored: []string{"instance_config"},
	}),
}

var byID = &Resource{Moved: moved{"id": ""}}

func onEC2(own moved) moved {
	maps.Copy(own, moved{"rootDeviceSize": "disk_size_gb", "spotMarketOptions.maxPrice": "max_price", "subnetIds": "az_subnets"})
	return own
}

// paletteCluster adds what the pools of all clouds share.
func paletteCluster(cloud string, r Resource) *Resource {
	r.Type, r.Root, r.Key = "spectrocloud_cluster_"+cloud, "machine_pool", "name"
	maps.Copy(r.Moved, moved{
		"size":                          "count",
		"minSize":                       "min",
		"maxSize":                       "max",
		"isControlPlane":                "control_plane",
		"useControlPlaneAsWorker":       "control_plane_as_worker",
		"overrideClusterAPIConfig":      "override_cluster_api_config",
		"updateStrategy.type":           "update_strategy",
		"updateStrategy.maxSurge":       "override_scaling[0].max_surge",
		"updateStrategy.maxUnavailable": "override_scaling[0].max_unavailable",
	})
	r.Ignored = append(r.Ignored, "node") // a request for maintenance
	r.Defaults = map[string]string{"update_strategy": "RollingUpdateScaleOut"}
	return &r
}
