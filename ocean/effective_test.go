package ocean_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/ocean"
)

func inherits[C, S any](t *testing.T, effective func(*C, *S) (*S, nodespec.Origins), cluster, spec, want string) {
	t.Helper()
	got, _ := effective(laws.Parse[C](t, "{"+cluster+"}"), laws.Parse[S](t, "{"+spec+"}"))
	if diff := cmp.Diff(laws.Parse[S](t, "{"+want+"}"), got); diff != "" {
		t.Errorf("{%s} under {%s}:\n%s", spec, cluster, diff)
	}
}

func TestEffective(t *testing.T) {
	const ec2 = `imageId: a, userData: b, tags: [{key: c, value: ""}], subnetIds: [d], iamInstanceProfile: e,
		instanceMetadataOptions: {httpTokens: required}, blockDeviceMappings: [{deviceName: f}]`
	const aws = ec2 + `, securityGroups: [g], associatePublicIpAddress: false, reservedEnis: 1, loadBalancers: [{name: h}],
		startupTaints: [{key: i}], instanceStorePolicy: {instanceStorePolicyType: RAID0}`
	for _, c := range [][3]string{
		{``, ``, ``},
		{aws, ``, aws},
		{`tags: [{key: a}]`, `tags: [{key: b}]`, `tags: [{key: b}]`},
		{`tags: [{key: a}]`, `tags: []`, `tags: [{key: a}]`},
		{`imageId: a`, `images: [{imageId: b}]`, `images: [{imageId: b}]`},
		{`rootVolumeSize: 30`, `rootVolumeSize: 0`, `rootVolumeSize: 30`},
		{`rootVolumeSize: 30`, `blockDeviceMappings: [{}]`, `blockDeviceMappings: [{}]`},
		{`whitelists: [a]`, ``, `instanceTypes: [a]`},
		{`filters: {minVcpu: 2, architectures: [arm64]}`, ``, `instanceTypesFilters: {minVcpu: 2}`},
		{`filters: {minVcpu: 2}`, `instanceTypes: [b]`, `instanceTypes: [b]`},
		{`instanceMetadataOptions: {httpPutResponseHopLimit: 2}`, `instanceMetadataOptions: {httpTokens: required}`, `instanceMetadataOptions: {httpTokens: required}`},
		{`spotPercentage: 70, utilizeCommitments: true, drainingTimeout: 0, clusterOrientations: [{availabilityVsCost: cheapest}]`,
			`strategies: [{spotPercentage: -1, utilizeCommitments: false}]`,
			`strategies: [{spotPercentage: 70, utilizeCommitments: false, orientation: {availabilityVsCost: cheapest}}]`},
		{`autoscaler: {autoscaleHeadroom: {numOfUnits: 1}, autoscaleDown: {maxScaleDownPercentage: 5, evaluationPeriods: 3}}`, ``, `autoscaleDowns: [{maxScaleDownPercentage: 5}]`},
		{`tags: [{key: a, value: x}, {key: b}, {key: a, value: z}]`, ``, `tags: [{key: a, value: x}, {key: a, value: z}, {key: b}]`},
	} {
		inherits(t, (*ocean.AWSCluster).Effective, c[0], c[1], c[2])
	}
	inherits(t, (*ocean.ECSCluster).Effective, ec2+`, securityGroupIds: [g], spotPercentage: 0, whitelists: [h]`, ``,
		ec2+`, securityGroupIds: [g], strategies: [{spotPercentage: 0}], instanceTypes: [h]`)
	const gke = `rootVolumeType: pd-ssd, filters: {minVcpu: 2}, shieldedInstanceConfig: {enableSecureBoot: false}, `
	inherits(t, (*ocean.GKECluster).Effective, gke+`strategies: [{preemptiblePercentage: 5, provisioningModel: SPOT}]`, `name: a`,
		gke+`name: a, strategies: [{preemptiblePercentage: 5}]`)
}

func TestEffectiveLeavesItsInputsAndIsStable(t *testing.T) {
	clusters, specs := laws.Values(awsCluster.with(t, "")), laws.Values(awsSpec.with(t, ""))
	laws.Check(t, func(t *rapid.T) {
		cluster, spec := clusters.Draw(t, "cluster"), specs.Draw(t, "spec")
		clusterBefore, specBefore := cluster.DeepCopy(), spec.DeepCopy()
		once, _ := cluster.Effective(spec)
		twice, _ := cluster.Effective(once)
		cluster.ValidateWith(spec, nil)
		cluster.LintWith(spec, nil)
		if diff := cmp.Diff([]any{clusterBefore, specBefore, once}, []any{cluster, spec, twice}); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestValidateWith(t *testing.T) {
	spec := awsSpec.with(t, `autoscaleDowns: [{maxScaleDownPercentage: 5}], instanceTypesFilters: {}`)
	const filters = "Forbidden launchSpecs[0].instanceTypesFilters"
	awsCluster.expect(t, rows{
		``:                                   filters,
		`blacklists: [a]`:                    filters,
		`filters: {}`:                        filters,
		`whitelists: [], spotPercentage: -1`: "",
		`whitelists: [], spotPercentage: 0`:  "Forbidden launchSpecs[0].strategies[0].spotPercentage",
		`whitelists: [], imageId: null`:      "Required cluster.imageId",
		`whitelists: [], autoscaler: {autoscaleDown: {maxScaleDownPercentage: 0}}`: "",
		`whitelists: [], autoscaler: {autoscaleDown: {maxScaleDownPercentage: 1}}`: "Forbidden launchSpecs[0].autoscaleDowns[0].maxScaleDownPercentage",
	}, func(c *ocean.AWSCluster) string {
		c.Default() // must cause no clash
		return faults(c.ValidateWith(spec))
	})
	ecsCluster.expect(t, rows{
		``:                   "Required launchSpecs[1].oceanId",
		`spotPercentage: 50`: "Forbidden launchSpecs[0].strategies[0].spotPercentage; Required launchSpecs[1].oceanId",
	}, func(c *ocean.ECSCluster) string {
		return faults(c.ValidateWith(ecsSpec.with(t, `strategies: [{spotPercentage: 1}]`), nil))
	})
	gkeCluster.expect(t, rows{
		``: "",
		`strategies: [{preemptiblePercentage: 0}]`: "Forbidden launchSpecs[0].strategies[0].preemptiblePercentage",
	}, func(c *ocean.GKECluster) string { return faults(c.ValidateWith(gkeSpec.with(t, ""))) })
}

func TestLintWith(t *testing.T) {
	const noFirstNode = "no-first-node cluster.useAsTemplateOnly"
	spec := awsSpec.with(t, `resourceLimits: [{minInstanceCount: 3}], `+tasks("0 7 * * *", "5", "0 19 * * *", "0"))
	awsCluster.expect(t, rows{
		`maxSize: 3`:              "",
		`maxSize: 2`:              "outside-limits cluster.maxSize",
		`useAsTemplateOnly: true`: noFirstNode,
		`whitelists: [m6i.large]`: "type-not-allowed launchSpecs[0].instanceTypes[1]",
		`blacklists: [m6i.large]`: "type-not-allowed launchSpecs[0].instanceTypes[0]",
		`autoscaler: {enableAutomaticAndManualHeadroom: null}`: "headroom-ignored launchSpecs[0].autoscaleHeadrooms; headroom-ignored launchSpecs[0].schedulingTasks[0].taskHeadrooms",
	}, func(c *ocean.AWSCluster) string { return doubts(c.LintWith(spec)) })
	gkeSpec.expect(t, rows{`createOptions: {initialNodes: 0}`: noFirstNode, `createOptions: {initialNodes: 1}`: ""},
		func(s *ocean.GKELaunchSpec) string {
			return doubts(gkeCluster.with(t, `useAsTemplateOnly: true`).LintWith(s))
		})
	template := ecsCluster.with(t, `useAsTemplateOnly: true`)
	if alone, with := doubts(template.LintWith()), doubts(template.LintWith(ecsSpec.with(t, ""))); alone != noFirstNode || with != "" {
		t.Errorf("ECS alone: %s; with a launch spec: %s", alone, with)
	}
}
