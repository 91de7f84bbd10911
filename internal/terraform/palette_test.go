package terraform_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/palette"
)

// Each pool has every attribute of the provider's schema, as a plan has them.
const (
	anyPool = `name: a, additional_labels: {b: c}, additional_annotations: null, taints: [], node: [], update_strategy: RollingUpdateScaleOut,
		override_scaling: [], override_kubeadm_configuration: "", `
	managedPool   = anyPool + `count: 1, override_cluster_api_config: "d: e", `
	unmanagedPool = anyPool + `control_plane: true, control_plane_as_worker: true, node_repave_interval: 0, override_health_check_configuration: "f: g", `
	cloudPool     = unmanagedPool + `count: 1, override_cluster_api_config: "", `

	asAnyPool       = `name: a, additionalLabels: {b: c}, `
	asManagedPool   = asAnyPool + `size: 1, overrideClusterAPIConfig: "d: e", `
	asUnmanagedPool = asAnyPool + `isControlPlane: true, useControlPlaneAsWorker: true, overrideHealthCheckConfiguration: "f: g", `
	asCloudPool     = asUnmanagedPool + `size: 1, `
)

func clusterOfOne(pool string) string {
	return poolsOf("{" + strings.ReplaceAll(pool, "\t", " ") + "}")
}

func readsAs[T any](t *testing.T, cloud, attributes, want string) {
	t.Helper()
	cluster := clusterOfOne(attributes)
	for _, before := range []string{"", cluster} {
		set := read(planOf("{}", change{address: "spectrocloud_cluster_" + cloud + ".a", before: before, after: cluster}))
		got := nodespec.ValueOf[T](set.Objects()[0])
		if found, differences := findings(set), nodespec.Diff(laws.Parse[T](t, "{"+want+"}"), got); found != nil || differences != nil {
			t.Errorf("%s: %v %v", cloud, found, differences)
		}
	}
}

func TestPoolsOfEachPaletteCloud(t *testing.T) {
	readsAs[palette.AWSMachinePool](t, "aws",
		cloudPool+`min: 1, max: 3, skip_k8s_upgrade: disabled, instance_type: h, disk_size_gb: 65, capacity_type: host-resource-group, max_price: "", azs: [],
			az_subnets: {i: j}, additional_security_groups: [k, l], host_resource_group_arn: m, license_configuration_arns: [o]`,
		asCloudPool+`minSize: 1, maxSize: 3, instanceType: h, rootDeviceSize: 65, capacityType: host-resource-group, subnetIds: {i: j}, `+
			`additionalSecurityGroups: [{id: k}, {id: l}], hostResourceGroupArn: m, licenseConfigurationArns: [o]`)
	readsAs[palette.EKSMachinePool](t, "eks",
		managedPool+`min: 0, max: 0, instance_type: h, disk_size_gb: 9, ami_type: i, capacity_type: spot, max_price: "0.5", azs: [j], az_subnets: null,
			eks_launch_template: [{ami_id: k, root_volume_type: l, root_volume_iops: 7, root_volume_throughput: 8, additional_security_groups: [m]}]`,
		asManagedPool+`instanceType: h, rootDeviceSize: 9, amiType: i, capacityType: spot, spotMarketOptions: {maxPrice: "0.5"}, azs: [j], `+
			`awsLaunchTemplate: {ami: {id: k}, rootVolume: {type: l, iops: 7, throughput: 8}, additionalSecurityGroups: [{id: m}]}`)
	readsAs[palette.AzureMachinePool](t, "azure",
		cloudPool+`instance_type: h, disk: [{size_gb: 9, type: i}], azs: ["1"], is_system_node_pool: false, os_type: Linux`,
		asCloudPool+`instanceType: h, osDisk: {diskSizeGB: 9, managedDisk: {storageAccountType: i}}, azs: ["1"]`)
	readsAs[palette.AKSMachinePool](t, "aks",
		managedPool+`min: 1, max: 2, instance_type: h, disk_size_gb: 9, storage_account_type: i, is_system_node_pool: true, os_type: Linux, os_sku: Ubuntu`,
		asManagedPool+`minSize: 1, maxSize: 2, instanceType: h, osDisk: {diskSizeGB: 9, managedDisk: {storageAccountType: i}}, isSystemNodePool: true, osSku: Ubuntu`)
	readsAs[palette.GCPMachinePool](t, "gcp", cloudPool+`instance_type: h, disk_size_gb: 65, azs: [i]`, asCloudPool+`instanceType: h, rootDeviceSize: 65, azs: [i]`)
	readsAs[palette.GKEMachinePool](t, "gke", managedPool+`instance_type: h, disk_size_gb: 60`, asManagedPool+`instanceType: h, rootDeviceSize: 60`)
	readsAs[palette.VSphereMachinePool](t, "vsphere",
		cloudPool+`instance_type: [{cpu: 2, memory_mb: 4096, disk_size_gb: 9}], placement: [{id: h, cluster: i, resource_pool: j, datastore: k, network: l, static_ip_pool_id: m}]`,
		asCloudPool+`instanceType: {numCPUs: 2, memoryMiB: 4096, diskGiB: 9}, `+
			`placements: [{cluster: i, resourcePool: j, datastore: k, network: {networkName: l, staticIp: true, parentPoolRef: {uid: m}}}]`)
	readsAs[palette.MAASMachinePool](t, "maas",
		cloudPool+`instance_type: [{min_cpu: 2, min_memory_mb: 4096}], azs: [h], node_tags: [i], placement: [{id: j, resource_pool: k}], use_lxd_vm: true,
			network: [{network_name: l, parent_pool_uid: m, static_ip: true}]`,
		asCloudPool+`instanceType: {minCPU: 2, minMemInMB: 4096}, azs: [h], tags: [i], resourcePool: k, useLxdVm: true, network: {networkName: l, staticIp: true, parentPoolRef: {uid: m}}`)
	readsAs[palette.EdgeNativeMachinePool](t, "edge_native",
		unmanagedPool+`arch_type: arm64, edge_host: [{host_uid: h, host_name: i, static_ip: j, nic_name: k, default_gateway: l, subnet_mask: m, dns_servers: [o], two_node_role: primary},
			{host_uid: p, host_name: "", static_ip: "", dns_servers: [], two_node_role: secondary}]`,
		asUnmanagedPool+`machinePoolProperties: {archType: arm64}, hosts: [{hostUid: p, twoNodeCandidatePriority: secondary}, `+
			`{hostUid: h, hostName: i, nic: {ip: j, nicName: k, gateway: l, subnet: m, dns: [o]}, twoNodeCandidatePriority: primary}]`)
	readsAs[palette.CloudStackMachinePool](t, "apache_cloudstack",
		cloudPool+`offering: h, instance_config: [{disk_gib: 9}], template: [{id: "", name: i}], network: [{network_id: j, network_name: k, ip_address: l}]`,
		asCloudPool+`offering: {name: h}, template: {name: i}, networks: [{id: j, name: k}]`)
}

func TestChangesOfPaletteCloudsAreSpelledAsTheProviders(t *testing.T) {
	const (
		eks     = `name: a, count: 1, instance_type: b, `
		vSphere = `name: a, count: 1, control_plane: true, control_plane_as_worker: true, instance_type: [{cpu: 2, memory_mb: 4096, disk_size_gb: 9}], `
		edge    = `name: a, control_plane: true, control_plane_as_worker: true, `
	)
	for _, r := range []struct{ cloud, before, after, unknown, want string }{
		{"eks", eks + `az_subnets: {c: d}`, eks + `az_subnets: {c: e}`, "{}", `machine_pool[name=a].az_subnets["c"]: "d" -> "e" (roll)`},
		{"eks", eks + `eks_launch_template: [{additional_security_groups: [c]}]`, eks + `eks_launch_template: [{additional_security_groups: [d]}]`, "{}",
			`machine_pool[name=a].eks_launch_template[0].additional_security_groups[0]: "c" -> "d" (roll)`},
		{"eks", eks + `eks_launch_template: [{additional_security_groups: [c]}]`, eks + `eks_launch_template: [{additional_security_groups: [null]}]`,
			`{eks_launch_template: [{additional_security_groups: [true]}]}`, `machine_pool[name=a].eks_launch_template[0].additional_security_groups`},
		{"eks", eks + `eks_launch_template: [{ami_id: c, novelty: d}]`, eks + `eks_launch_template: [{ami_id: c, novelty: e}]`, "{}", `eks_launch_template[0].novelty`},
		{"vsphere", vSphere + `placement: [{network: b, static_ip_pool_id: c}]`, vSphere + `placement: [{network: b, static_ip_pool_id: d}]`, `{placement: [{id: true}]}`,
			`machine_pool[name=a].placement[0].static_ip_pool_id: "c" -> "d" (roll)`},
		{"edge_native", edge + `edge_host: [{host_uid: b, static_ip: c}]`, edge + `edge_host: [{host_uid: b, static_ip: d}]`, "{}",
			`machine_pool[name=a].edge_host[host_uid=b].static_ip: "c" -> "d" (roll)`},
	} {
		got := changes(t, read(planOf("{}", change{
			address: "spectrocloud_cluster_" + r.cloud + ".a", before: clusterOfOne(r.before), after: clusterOfOne(r.after), unknown: "{machine_pool: [" + r.unknown + "]}",
		})))
		if len(got) != 1 || !strings.Contains(got[0], r.want) {
			t.Errorf("%s\ngot  %q\nwant %s", r.after, got, r.want)
		}
	}
}

func TestRulesOfPaletteCloudsInAPlan(t *testing.T) {
	const eks = `name: a, instance_type: b, `
	for _, r := range []struct{ cloud, pool, unknown, want string }{
		{"eks", eks + `count: 1, min: 1, max: 5`, "{}", ""},
		{"eks", eks + `count: 2, min: 0, max: 5`, "{}", ""},
		{"eks", eks + `count: 2, min: 1, max: 5`, "{}", "machine_pool[0].count"},
		{"eks", eks + `min: 1, max: 5`, "{count: true}", ""},
		{"gke", eks + `count: 0`, "{}", "machine_pool"},
		{"gke", eks, "{count: true}", ""},
		{"gcp", eks + `count: 1`, "{}", "machine_pool"},
		{"edge_native", `name: a, control_plane: true, control_plane_as_worker: true`, "{edge_host: true}", ""},
		{"edge_native", `name: a, edge_host: [{host_uid: b, two_node_role: primary}]`, "{}", "machine_pool[0].edge_host[0].two_node_role"},
	} {
		address := "spectrocloud_cluster_" + r.cloud + ".a"
		got := places(read(planOf("{}", change{address: address, after: clusterOfOne(r.pool), unknown: "{machine_pool: [" + r.unknown + "]}"})))
		if diff := cmp.Diff(r.want, strings.ReplaceAll(strings.Join(got, ", "), address+": ", "")); diff != "" {
			t.Errorf("%s:\n%s", r.pool, diff)
		}
	}
}
