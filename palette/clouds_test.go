package palette_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/palette"
)

func TestFindingsOfEachCloud(t *testing.T) {
	const (
		scaling = `updateStrategy: {type: OverrideScaling, maxSurge: "1", maxUnavailable: "0"}`
		onHosts = `capacityType: host-resource-group, spotMarketOptions: null`
		noRoles = `{hostUid: edge-4c4c4544, twoNodeCandidatePriority: null}, {hostUid: edge-5a5a3137, twoNodeCandidatePriority: null}`
	)
	licenses := func(n int) string { return "licenseConfigurationArns: [" + strings.Repeat("a,", n) + "]" }
	for name, rows := range map[string][]row{
		"aws": {
			{`instanceType: null`, "instanceType Required"},
			{`rootDeviceSize: -1`, "rootDeviceSize Invalid"},
			{`rootDeviceSize: 0`, ""},
			{`rootDeviceSize: 2000`, ""},
			{`rootDeviceSize: 2001`, "rootDeviceSize Invalid"},
			{`{capacityType: Spot, spotMarketOptions: null}`, "capacityType NotSupported"},
			{`capacityType: null`, "spotMarketOptions.maxPrice no-effect"},
			{`spotMarketOptions: {maxPrice: "0.0"}`, ""},
			{`spotMarketOptions: {maxPrice: "$0.25"}`, "spotMarketOptions.maxPrice Invalid"},
			{`{` + onHosts + `}`, "hostResourceGroupArn missing-input"},
			{`{` + onHosts + `, hostResourceGroupArn: a}`, "licenseConfigurationArns Required"},
			{`{` + onHosts + `, hostResourceGroupArn: a, ` + licenses(10) + `}`, ""},
			{`{hostResourceGroupArn: a, ` + licenses(11) + `}`, "licenseConfigurationArns TooMany, hostResourceGroupArn no-effect"},
			{`azs: [eu-west-1a, eu-west-1b]`, ""},
			{`azs: [eu-west-1a, eu-west-1c]`, "azs[1] contradiction"},
			{`additionalSecurityGroups: [{arn: a}, {}]`, "additionalSecurityGroups[1] Required"},
			{`additionalSecurityGroups: [{filters: [{name: a, values: [b, b]}]}]`, "additionalSecurityGroups[0].filters[0].values[1] Duplicate"},
			{`additionalSecurityGroups: [{filters: [{name: a}, {name: a}]}]`, "additionalSecurityGroups[0].filters Invalid"},
			{scaling, ""},
			{`{skipK8sUpgrade: enabled, overrideHealthCheckConfiguration: "maxUnhealthy: 40%", overrideClusterAPIConfig: "a: b"}`, ""},
			{`{overrideHealthCheckConfiguration: 40%, overrideClusterAPIConfig: "[a]"}`, "overrideClusterAPIConfig not-yaml, overrideHealthCheckConfiguration not-yaml"},
		},
		"eks": {
			{`instanceType: null`, "instanceType missing-input"},
			{`size: 5`, ""}, // only the Terraform provider wants minSize here
			{`amiType: AL2_x86_64_GPU`, "amiType against-reference"},
			{`amiType: BOTTLEROCKET_x86_64`, ""},
			{`awsLaunchTemplate: {ami: {eksOptimizedLookupType: Ubuntu}}`, "awsLaunchTemplate.ami.eksOptimizedLookupType NotSupported"},
			{`awsLaunchTemplate: {additionalSecurityGroups: [{id: a}, {id: b}, {id: a}]}`, "awsLaunchTemplate.additionalSecurityGroups Invalid"},
			{scaling, "updateStrategy.type Invalid"},
			{`{skipK8sUpgrade: enabled, overrideHealthCheckConfiguration: "a: b"}`, "skipK8sUpgrade no-effect, overrideHealthCheckConfiguration no-effect"},
			{`isControlPlane: true`, "isControlPlane no-effect"},
			{`{isControlPlane: true, size: 0, minSize: 0, maxSize: 0, instanceType: null}`, ""},
		},
		"azure": {
			{`size: 2`, "size Invalid"},
			{`osType: windows`, "osType NotSupported"},
			{`osDisk: {osType: Windows}`, ""},
			{`{osType: Linux, osDisk: {osType: Windows}}`, "osDisk.osType contradiction"},
			{`instanceType: null`, "instanceType missing-input"},
		},
		"aks": {
			{`{osType: Windows, osSku: null}`, "osType Invalid"},
			{`{osDisk: {osType: Windows}, osSku: null}`, "osDisk.osType Invalid"},
			{`{osType: Windows, osSku: Windows2022, isSystemNodePool: false}`, ""},
			{`{osType: Windows, isSystemNodePool: false}`, "osSku Invalid"},
			{`osSku: Windows2022`, "osSku Invalid"},
			{`maxSize: 1000`, ""},
			{`maxSize: 1001`, "maxSize Invalid"},
			{scaling, "updateStrategy.type Invalid"},
		},
		"gcp": {
			{`instanceType: null`, "instanceType Required"},
			{`subnetIds: {europe-west4-a: a}`, "azs[1] contradiction"},
			{scaling, ""},
		},
		"gke": {{scaling, "updateStrategy.type Invalid"}},
		"vsphere": {
			{`instanceType: null`, "instanceType Required"},
			{`instanceType: {numCPUs: 0, memoryMiB: null, diskGiB: 1}`, "instanceType.numCPUs Invalid, instanceType.memoryMiB Required"},
			{`instanceType: {memoryMiB: 16}`, "instanceType.memoryMiB suspect-unit"},
			{`placements: [{network: {networkName: a}}, {network: {staticIp: true}}]`,
				"placements[1].network.networkName Required, placements[1].network.parentPoolRef.uid Required"},
		},
		"maas": {
			{`{instanceType: null, resourcePool: null}`, "instanceType Required, resourcePool Required"},
			{`instanceType: {minCPU: 0, minMemInMB: 64}`, "instanceType.minMemInMB suspect-unit"},
			{`network: {networkName: a, staticIp: true}`, "network.parentPoolRef.uid Required"},
			{`network: {networkName: a, staticIp: true, parentPoolRef: {uid: b}}`, ""},
		},
		"edge-native": {
			{`hosts: null`, "hosts Required"},
			{`hosts: []`, "hosts Invalid"},
			{`size: 2`, ""},
			{`size: 3`, "size contradiction"},
			{`hosts: [` + noRoles + `]`, "hosts Invalid"},
			{`{size: 2, hosts: [` + noRoles + `]}`, "size Invalid"},
			{`hosts: [` + noRoles + `, {hostUid: c}]`, ""},
			{`hosts: [` + noRoles + `, {hostUid: c}, {hostUid: d}]`, "hosts against-reference"},
			{`hosts: [` + noRoles + `, {hostUid: c}, {hostUid: d}, {hostUid: e}, {hostUid: f}]`, "hosts Invalid"},
			{`hosts: [{hostUid: c}, {hostUid: c}, {hostUid: d}]`, "hosts[3] Duplicate"},
			{`hosts: [{hostUid: c, twoNodeCandidatePriority: primary}]`, "hosts[2].twoNodeCandidatePriority Invalid"},
			{`hosts: [{hostUid: edge-5a5a3137, twoNodeCandidatePriority: null}]`, "hosts[0].twoNodeCandidatePriority Invalid"},
		},
		"cloudstack": {
			{`offering: null`, "offering Required"},
			{`{offering: {name: null}, template: {name: null}, networks: [{id: a}, {}]}`, "offering Required, template Required, networks[1] Required"},
		},
	} {
		for _, r := range append(rows, row{`{}`, ""}) {
			if got := clouds[name].findings(t, r.edit); got != r.want {
				t.Errorf("%s: %s\ngot  %s\nwant %s", name, r.edit, got, r.want)
			}
		}
	}
}

// step is an edit of a sample that has had another.
type step struct{ cloud, before, edit, want string }

func TestUpdatesOfEachCloud(t *testing.T) {
	const (
		edgeWorkers = `isControlPlane: false, useControlPlaneAsWorker: false`
		placed      = `{placements: [{cluster: a, folder: x}, {cluster: b}]}`
	)
	for _, s := range []step{
		{"aws", `{}`, `{size: 9, maxSize: 30, labels: [worker, gpu], nodeRepaveInterval: 5}`, "size in-place, maxSize in-place, labels in-place, nodeRepaveInterval in-place"},
		{"aws", `{}`, `{instanceType: a, rootDeviceSize: 9, capacityType: on-demand}`, "instanceType roll, rootDeviceSize roll, capacityType roll"},
		{"aws", `{}`, `{additionalLabels: {a: b}, taints: []}`, "additionalLabels[a] roll, taints[key=workload,effect=NoSchedule] roll"},
		{"eks", `{}`, `{capacityType: on-demand, amiType: null, azs: [eu-west-1b, eu-west-1a]}`, ""},
		{"eks", `{}`, `{overrideClusterAPIConfig: "a: b"}`, "overrideClusterAPIConfig roll"},
		{"azure", `{}`, `{osType: Linux, osDisk: {osType: Linux}}`, ""},
		{"azure", `{}`, `osType: Windows`, "osType roll"},
		{"azure", `{}`, `spotVMOptions: {}`, "spotVMOptions roll"},
		{"aks", `{}`, `osSku: Ubuntu`, "osSku Invalid, osSku recreate"},
		{"aks", `osSku: null`, `osSku: Ubuntu`, "osSku Invalid, osSku recreate"},
		{"gcp", `rootDeviceSize: null`, `rootDeviceSize: 30`, ""},
		{"vsphere", placed, `placements: [{cluster: b, imageTemplateFolder: spectro-templates}, {cluster: a, folder: x}]`, ""},
		{"vsphere", placed, `placements: [{cluster: a, folder: z}, {cluster: b}]`, "placements[0].folder roll"},
		{"vsphere", placed, `placements: [{cluster: c, folder: z}, {cluster: b}]`, "placements Forbidden, placements[0].folder roll, placements[0].cluster recreate"},
		{"vsphere", placed, `placements: [{cluster: b}]`, "placements Forbidden, placements[0] recreate"},
		{"vsphere", `{isControlPlane: false, placements: [{cluster: a}]}`, `placements: [{cluster: b}]`, "placements[0].cluster roll"},
		{"edge-native", `{}`, `size: 2`, ""},
		{"edge-native", `{}`, `hosts: [{hostUid: c}]`, "hosts[hostUid=c] in-place"},
		{"edge-native", `hosts: [{hostUid: c}]`, `hosts: [{hostUid: c, $patch: delete}]`, "hosts[hostUid=c] roll"},
		{"edge-native", `hosts: [{hostUid: c}]`, `hosts: [{hostUid: c, nic: {ip: a}}]`, "hosts[hostUid=c].nic.ip roll"},
		{"edge-native", `{skipK8sUpgrade: enabled, ` + edgeWorkers + `}`, `hosts: [{hostUid: c}]`, "hosts Forbidden, hosts[hostUid=c] recreate"},
		{"edge-native", `{skipK8sUpgrade: enabled, ` + edgeWorkers + `}`, `{hosts: [{hostUid: c}], skipK8sUpgrade: disabled}`, "skipK8sUpgrade roll, hosts[hostUid=c] in-place"},
	} {
		if got := clouds[s.cloud].update(t, s.before, s.edit); got != s.want {
			t.Errorf("%s: %s, then %s\ngot  %s\nwant %s", s.cloud, s.before, s.edit, got, s.want)
		}
	}
}

func TestWhatLoosensEachCloud(t *testing.T) {
	for _, s := range []step{
		{"aws", `{}`, `{maxSize: 5, capacityType: on-demand, spotMarketOptions: {maxPrice: ".2"}, subnetIds: {eu-west-1a: null}}`, ""},
		{"aws", `{}`, `size: 21`, "maxSize Forbidden"},
		{"aws", `{}`, `subnetIds: {eu-west-1c: a}`, "azs Forbidden"},
		{"aws", `{}`, `azs: [eu-west-1c]`, "azs Forbidden"},
		{"aws", `{}`, `subnetIds: null`, "azs Forbidden"},
		{"aws", `{}`, `{subnetIds: null, azs: [eu-west-1a]}`, ""},
		{"aws", `{}`, `spotMarketOptions: {maxPrice: "0.26"}`, "spotMarketOptions.maxPrice Forbidden"},
		{"aws", `{}`, `spotMarketOptions: {maxPrice: "0"}`, "spotMarketOptions.maxPrice Forbidden"},
		{"eks", `{}`, `capacityType: spot`, "capacityType Forbidden"},
		{"eks", `{}`, `subnetIds: {eu-west-1c: a}`, "azs Forbidden"},
		{"eks", `{}`, `awsLaunchTemplate: null`, "awsLaunchTemplate.rootVolume.encrypted Forbidden"},
		{"azure", `{}`, `azs: ["1", "4"]`, "azs Forbidden"},
		{"gcp", `{}`, `subnetIds: {europe-west4-a: a}`, ""},
		{"gcp", `{}`, `subnetIds: {europe-west4-c: a}`, "azs Forbidden"},
		{"gke", `azs: [a]`, `subnetIds: {b: c}`, "azs Forbidden"},
		{"maas", `{}`, `{tags: [nvme, gpu], instanceType: {minCPU: 17}}`, ""},
		{"maas", `{}`, `{tags: [gpu], instanceType: {minCPU: 15}}`, "instanceType.minCPU Forbidden, tags Forbidden"},
		{"edge-native", `{}`, `hosts: [{hostUid: c}]`, "maxSize Forbidden"},
		{"edge-native", `size: 2`, `hosts: [{hostUid: c}]`, "maxSize Forbidden"},
	} {
		if got := clouds[s.cloud].loosenings(t, s.before, s.edit); got != s.want {
			t.Errorf("%s: %s, then %s\ngot  %s\nwant %s", s.cloud, s.before, s.edit, got, s.want)
		}
	}
}

func TestAPatchGetsRoundNoGuard(t *testing.T) {
	type layer = nodespec.Layer[palette.AWSMachinePool]
	pool := laws.Read[palette.AWSMachinePool](t, cloudSamples+"palette-aws-pool.yaml")
	patch := layer{Set: laws.Parse[palette.AWSMachinePool](t, `overrideClusterAPIConfig: "a: b"`)}
	for _, base := range []layer{{TightenOnly: []string{"maxSize"}}, {TightenOnly: []string{"spotMarketOptions.maxPrice"}}, {Locked: []string{"azs"}}, {Locked: []string{"instanceType"}}, {Locked: []string{"name"}}} {
		base.Set = pool
		if _, _, err := nodespec.Resolve(base, patch); (err == nil) != slices.Contains(base.Locked, "name") {
			t.Errorf("with %v%v guarded: %v", base.TightenOnly, base.Locked, err)
		}
	}
}
