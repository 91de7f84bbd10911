package migrate_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/ocean/migrate"
)

func clusterWith(t testing.TB, override string) *ocean.AWSCluster {
	t.Helper()
	base := laws.Parse[ocean.AWSCluster](t, `{name: prod, imageId: ami-1, subnetIds: [subnet-1], securityGroups: [sg-1], iamInstanceProfile: nodes,
		instanceMetadataOptions: {httpTokens: required, httpPutResponseHopLimit: 2}}`)
	return laws.Edit(t, base, "{"+override+"}")
}

func specWith(t testing.TB, override string) *ocean.AWSLaunchSpec {
	t.Helper()
	return laws.Edit(t, &ocean.AWSLaunchSpec{OceanID: "o-1", Name: "web"}, "{"+override+"}")
}

// at returns the JSON at a dotted path below the spec of a group's pool or class.
func at(t *testing.T, group migrate.Group, path string) any {
	t.Helper()
	data, err := json.Marshal(map[string]any{"name": group.NodePool.Name, "pool": group.NodePool.Spec, "class": group.NodeClass.Spec})
	var value any
	if err != nil || json.Unmarshal(data, &value) != nil {
		t.Fatal(err)
	}
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// about words the warnings that are about one input, as "path code".
func about(warnings []nodespec.Warning) string {
	var said []string
	for _, w := range warnings {
		if strings.Contains(w.Path, ".") && !strings.HasSuffix(w.Path, ".oceanId") {
			said = append(said, strings.Replace(w.Path, "launchSpecs[0]", "spec", 1)+" "+w.Code)
		}
	}
	return strings.Join(said, ", ")
}

// row is a launch spec under a cluster that is only a template, one place of its result, and its warnings.
type row struct{ cluster, spec, path, want, warnings string }

func checkRows(t *testing.T, options migrate.Options, rows []row) {
	t.Helper()
	for _, r := range rows {
		cluster := clusterWith(t, "useAsTemplateOnly: true, name: null, "+r.cluster)
		groups, warnings, err := migrate.ToKarpenter(cluster, []*ocean.AWSLaunchSpec{specWith(t, r.spec)}, options)
		if err != nil {
			t.Errorf("%v: %v", r, err)
			continue
		}
		var want map[string]any
		if err := json.Unmarshal(*laws.Parse[json.RawMessage](t, "{want: "+r.want+"}"), &want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want["want"], at(t, groups[0], r.path)); diff != "" || about(warnings) != r.warnings {
			t.Errorf("{%s} under {%s}: %s\ngot  %s\nwant %s\n%s", r.spec, r.cluster, r.path, about(warnings), r.warnings, diff)
		}
	}
}

func TestPool(t *testing.T) {
	const node, budgets = "pool.template.spec.", "pool.disruption.budgets"
	shares := func(idle, drifted string) string {
		return `[{nodes: "` + idle + `", reasons: [Empty, Underutilized]}, {nodes: "` + drifted + `", reasons: [Drifted]}]`
	}
	checkRows(t, migrate.Options{}, []row{
		{``, ``, node + "expireAfter", `Never`, ""},
		{``, `name: "Web Nodes_1"`, "name", `web-nodes-1`, "spec.name approximate"},
		{``, `name: web.example.com`, "name", `web.example.com`, ""},
		{``, `name: ` + strings.Repeat("a", 62) + "-b", "name", strings.Repeat("a", 62), "spec.name approximate"},
		{``, `name: null`, "name", `launch-spec`, ""},
		{``, `labels: [{key: a, value: b}, {key: karpenter.sh/nodepool, value: c}, {key: kubernetes.io/arch, value: arm64}]`,
			"pool.template.metadata.labels", `{a: b}`, "spec.labels[1] not-carried, spec.labels[2] not-carried"},
		{`startupTaints: [{key: a, effect: NoSchedule}, {key: b, effect: NoExecute}]`, `taints: [{key: a, value: "", effect: NoSchedule}]`,
			node + "startupTaints", `[{key: b, effect: NoExecute}]`, "cluster.startupTaints[0] not-carried"},
		{``, ``, node + "terminationGracePeriod", `300s`, ""},
		{`drainingTimeout: 60`, `strategies: [{drainingTimeout: -1}]`, node + "terminationGracePeriod", `60s`, "cluster.drainingTimeout approximate"},
		{`drainingTimeout: 60`, `strategies: [{drainingTimeout: 400}]`, node + "terminationGracePeriod", `400s`,
			"spec.strategies[0].drainingTimeout approximate, cluster.drainingTimeout not-carried"},
		{``, ``, "pool.limits", `{nodes: "1000"}`, ""},
		{`maxSize: 5`, `resourceLimits: [{maxInstanceCount: 9}]`, "pool.limits", `{nodes: "5"}`, ""},
		{`maxSize: 5`, `resourceLimits: [{maxInstanceCount: 0}]`, "pool.limits", `{nodes: "0"}`, ""},
		{`autoscaler: {resourceLimits: {maxVcpu: 8, maxMemoryGib: 32}}`, ``, "pool.limits", `{nodes: "1000", cpu: "8", memory: 32Gi}`,
			"cluster.autoscaler.resourceLimits.maxMemoryGib approximate"},
		{``, `restrictScaleDown: true`, "pool.disruption.consolidationPolicy", `WhenEmpty`, ""},
		{``, ``, budgets, shares("10%", "0"), ""},
		{``, `autoscaleDowns: [{maxScaleDownPercentage: 0.1}]`, budgets, shares("1%", "0"), "spec.autoscaleDowns[0].maxScaleDownPercentage approximate"},
		{`updatePolicy: {shouldRoll: true, rollConfig: {batchSizePercentage: 20}}`, ``, budgets, shares("10%", "20%"), "cluster.updatePolicy.shouldRoll approximate"},
		{`updatePolicy: {shouldRoll: false, rollConfig: {batchSizePercentage: 20}}`, ``, budgets, shares("10%", "0"), "cluster.updatePolicy.rollConfig.batchSizePercentage not-carried"},
		{``, `updatePolicy: {shouldRoll: true, rollConfig: {batchSizePercentage: 30}}`, budgets, shares("10%", "30%"), "spec.updatePolicy.shouldRoll approximate"},
		{`autoscaler: {autoscaleIsEnabled: false}`, ``, "pool.replicas", `null`, "cluster.autoscaler.autoscaleIsEnabled new-behaviour"},
	})
}

func TestALimitOnNodesIsFirmOnlyInLaterReleases(t *testing.T) {
	for name, want := range map[string]bool{"1.10": true, "1.11": false} {
		release, _ := karpenter.ParseRelease(name)
		_, warnings, err := migrate.ToKarpenter(clusterWith(t, "maxSize: 5"), nil, migrate.Options{Release: release})
		if err != nil || strings.Contains(fmt.Sprint(warnings), "limits.nodes") != want {
			t.Errorf("%s: got %v, %v", name, warnings, err)
		}
	}
}

func TestRequirements(t *testing.T) {
	for _, r := range []struct{ cluster, spec, want, warnings string }{
		{``, ``, "capacity-type In spot on-demand", ""},
		{`spotPercentage: 0, fallbackToOndemand: false`, ``, "capacity-type In on-demand", ""},
		{`fallbackToOndemand: false`, ``, "capacity-type In spot", ""},
		{`fallbackToOndemand: false`, `strategies: [{spotPercentage: 99}]`, "capacity-type In spot on-demand",
			"spec.strategies[0].spotPercentage approximate, cluster.fallbackToOndemand not-carried"},
		{`whitelists: [c5.large]`, ``, "instance-type In c5.large", ""},
		{`whitelists: [c5.large]`, `instanceTypes: [m5.large]`, "instance-type In m5.large", "cluster.whitelists not-carried"},
		{`blacklists: [c5.large]`, `instanceTypes: [m5.large, c5.large]`, "instance-type In m5.large c5.large; instance-type NotIn c5.large", "spec.instanceTypes[1] assumed"},
		{`filters: {architectures: [x86_64, arm64], hypervisors: [nitro]}`, ``, "arch In amd64 arm64; instance-hypervisor In nitro", ""},
		{`filters: {minVcpu: 0, maxVcpu: 8, minMemoryGib: 0.5, maxMemoryGib: -1}`, ``, "instance-cpu Lt 9; instance-memory Gt 511", ""},
		{`filters: {minGpu: 1, maxGpu: 4}`, ``, "instance-gpu-count Gt 0; instance-gpu-count Lt 5", ""},
		{`filters: {minGpu: 0, maxGpu: 2}`, ``, "instance-gpu-count NotIn 4 8", ""},
		{`filters: {includeFamilies: [M5, m99], excludeFamilies: [c5]}`, ``, "instance-family In m5 m99; instance-family NotIn c5", ""},
		{``, `instanceTypesFilters: {includeFamilies: ["c5a*"]}`, "instance-family In c5a c5ad", "spec.instanceTypesFilters.includeFamilies approximate"},
		{`filters: {excludeFamilies: ["t3*"]}`, ``, "instance-family NotIn t3 t3a", "cluster.filters.excludeFamilies approximate"},
		{`filters: {includeFamilies: [m5], minEnis: 4}`, ``, "instance-family In m5; instance-type NotIn m5.large", "cluster.filters.minEnis approximate"},
	} {
		cluster := clusterWith(t, "useAsTemplateOnly: true, name: null, "+r.cluster)
		groups, warnings, err := migrate.ToKarpenter(cluster, []*ocean.AWSLaunchSpec{specWith(t, r.spec)}, migrate.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, q := range groups[0].NodePool.Spec.Template.Spec.Requirements {
			got = append(got, fmt.Sprint(q.Key[strings.Index(q.Key, "/")+1:], " ", q.Operator, " ", strings.Join(q.Values, " ")))
		}
		if !strings.HasPrefix(r.want, "capacity-type") {
			got = got[1:]
		}
		if strings.Join(got, "; ") != r.want || about(warnings) != r.warnings {
			t.Errorf("{%s} under {%s}:\ngot  %v, %s\nwant %s, %s", r.spec, r.cluster, got, about(warnings), r.want, r.warnings)
		}
	}
}

func TestClass(t *testing.T) {
	const disks = "class.blockDeviceMappings"
	checkRows(t, migrate.Options{}, []row{
		{``, ``, "class.amiFamily", `Custom`, ""},
		{``, `images: [{imageId: ami-2}, {imageId: ami-3}]`, "class.amiSelectorTerms", `[{id: ami-2}, {id: ami-3}]`, "cluster.imageId not-carried"},
		{`securityGroups: [sg-1, nodes]`, ``, "class.securityGroupSelectorTerms", `[{id: sg-1}, {name: nodes}]`, ""},
		{`iamInstanceProfile: "arn:aws:iam::1:instance-profile/eks/nodes"`, ``, "class.instanceProfile", `nodes`, ""},
		{`iamInstanceProfile: null, controllerId: eks`, ``, "class.role", `KarpenterNodeRole-eks`, "cluster.iamInstanceProfile assumed, cluster.controllerId not-carried"},
		{`userData: "echo hi"`, ``, "class.userData", `echo hi`, "cluster.userData approximate"},
		{``, `userData: ZWNobyBoaQ==`, "class.userData", `echo hi`, "spec.userData approximate"},
		{``, `userData: H4sIAAAA`, "class.userData", `null`, "spec.userData not-carried"},
		{`tags: [{key: kubernetes.io/cluster/prod, value: owned}, {key: a, value: ""}]`, ``, "class.tags", `{a: ""}`, "cluster.tags[0] not-carried"},
		{``, `tags: [{key: a, value: b}, {key: a, value: c}]`, "class.tags", `{a: c}`, "spec.tags[1] approximate"},
		{``, ``, "class.associatePublicIPAddress", `false`, ""},
		{`monitoring: true`, ``, "class.detailedMonitoring", `true`, ""},
		{`instanceMetadataOptions: null`, ``, "class.metadataOptions", `null`, "cluster.instanceMetadataOptions new-behaviour"},
		{`instanceMetadataOptions: {httpPutResponseHopLimit: 1357997531}`, ``, "class.metadataOptions", `{httpTokens: required}`,
			"cluster.instanceMetadataOptions.httpPutResponseHopLimit new-behaviour"},
		{`rootVolumeSize: 80`, `rootVolumeSize: 0`, disks, `[{deviceName: /dev/xvda, ebs: {volumeSize: 80Gi}}]`, "cluster.rootVolumeSize assumed"},
		{`rootVolumeSize: 80, blockDeviceMappings: [{deviceName: /dev/xvda, ebs: {volumeSize: 30}}]`, ``, disks,
			`[{deviceName: /dev/xvda, ebs: {volumeSize: 30Gi}}]`, "cluster.rootVolumeSize not-carried"},
		{``, `blockDeviceMappings: [{deviceName: a, noDevice: unset, ebs: {snapshotId: snap-1, iops: 0}}, {deviceName: b, ebs: {}}, {ebs: {}}]`, disks,
			`[{deviceName: a, ebs: {snapshotID: snap-1}}, {deviceName: b, ebs: {volumeSize: 20Gi}}]`,
			"spec.blockDeviceMappings[1].ebs.volumeSize assumed, spec.blockDeviceMappings[2] not-carried"},
		{``, `instanceTypes: [m5.xlarge, m5.4xlarge], ephemeralStorages: [{ephemeralStorageDeviceName: a}],
			blockDeviceMappings: [{deviceName: a, ebs: {dynamicVolumeSize: {baseSize: 50, resource: CPU, sizePerResourceUnit: 20}}}]`, disks,
			`[{deviceName: a, rootVolume: true, ebs: {volumeSize: 130Gi}}]`, "spec.blockDeviceMappings[0].ebs.dynamicVolumeSize approximate"},
		{``, `ephemeralStorages: [{ephemeralStorageDeviceName: a}]`, disks, `null`, "spec.ephemeralStorages[0].ephemeralStorageDeviceName not-carried"},
	})
	checkRows(t, migrate.Options{AMIFamily: karpenter.AMIFamilyWindows2022, Role: "mine"}, []row{
		{``, `rootVolumeSize: 80`, disks, `[{deviceName: /dev/sda1, ebs: {volumeSize: 80Gi}}]`, ""},
		{`iamInstanceProfile: null`, ``, "class.role", `mine`, "cluster.blockDeviceMappings new-behaviour"},
	})
	checkRows(t, migrate.Options{RootDevice: "/dev/sda1"}, []row{
		{``, `rootVolumeSize: 80`, disks, `[{deviceName: /dev/sda1, ebs: {volumeSize: 80Gi}}]`, ""},
	})
}

func TestGroupsKeepOceansOrderAndGetNamesOfTheirOwn(t *testing.T) {
	specs := []*ocean.AWSLaunchSpec{specWith(t, `resourceLimits: [{maxInstanceCount: 5}]`), specWith(t, ``), specWith(t, `name: prod`)}
	groups, _, err := migrate.ToKarpenter(clusterWith(t, ""), specs, migrate.Options{})
	var got []string
	for _, g := range groups {
		got = append(got, fmt.Sprint(g.NodePool.Name, " ", g.NodeClass.Name, " ", at(t, g, "pool.weight")))
	}
	if diff := cmp.Diff([]string{"web web 1", "web-2 web-2 3", "prod prod 2", "prod-2 prod-2 <nil>"}, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

func TestASecondItemOfAnObjectIsNamed(t *testing.T) {
	spec := laws.Parse[ocean.AWSLaunchSpec](t, `{oceanId: o-1, resourceLimits: [{maxInstanceCount: 1}, {maxInstanceCount: 2}]}`)
	groups, warnings, err := migrate.ToKarpenter(clusterWith(t, ""), []*ocean.AWSLaunchSpec{spec}, migrate.Options{})
	if err != nil || groups[0].NodePool.Spec.Limits["nodes"] != "1" || about(warnings) != "spec.resourceLimits[1] not-carried" {
		t.Error(err, warnings)
	}
}

func TestMoreLaunchSpecsThanWeights(t *testing.T) {
	specs := slices.Repeat([]*ocean.AWSLaunchSpec{specWith(t, `name: null`)}, 101)
	groups, warnings, err := migrate.ToKarpenter(clusterWith(t, ""), specs, migrate.Options{})
	if err != nil || *groups[0].NodePool.Spec.Weight != 100 || *groups[100].NodePool.Spec.Weight != 1 || !strings.Contains(fmt.Sprint(warnings), "only 100 weights") {
		t.Error(err, warnings)
	}
}

func TestErrors(t *testing.T) {
	for want, r := range map[string]struct {
		cluster, spec string
		options       migrate.Options
	}{
		"launchSpecs[0].strategies[0].spotPercentage: ":                                        {cluster: `spotPercentage: 1`, spec: `strategies: [{spotPercentage: 2}]`},
		"launchSpecs[0]: it would give an EC2NodeClass that Karpenter refuses, at spec.subnet": {spec: `subnetIds: [private]`},
		"launchSpecs[0]: it would give a NodePool that Karpenter refuses":                      {spec: `instanceTypes: ["m5.large, m5.xlarge"]`},
		"cluster.filters: no known instance type":                                              {cluster: `filters: {includeFamilies: ["q*"]}`},
		`options.amiFamily: "al2023"`:                                                          {options: migrate.Options{AMIFamily: "al2023"}},
	} {
		groups, _, err := migrate.ToKarpenter(clusterWith(t, r.cluster), []*ocean.AWSLaunchSpec{specWith(t, r.spec)}, r.options)
		if groups != nil || !strings.HasPrefix(fmt.Sprint(err), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one error that starts with %s", err, want)
		}
	}
}
