package ocean_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

// diffs changes a sample that has the given policy on both sides.
func (s sample[T, M]) diffs(t *testing.T, policy string, table rows) {
	t.Helper()
	for override, want := range table {
		changes := s.with(t, policy+override).Diff(s.with(t, policy))
		if got := nodespec.MaxImpact(changes).String(); got != want || strings.Contains(fmt.Sprint(changes), "s3cret") {
			t.Errorf("%s with {%s%s}: %v, want %s", s, policy, override, changes, want)
		}
	}
}

const (
	noPolicy   = `updatePolicy: null, `
	alwaysRoll = `updatePolicy: {shouldRoll: true, conditionedRoll: null}, `
	newTag     = `tags: [{key: a, value: b}]`
)

func TestConditionedRoll(t *testing.T) {
	shared := rows{
		`subnetIds: [a]`: "roll", `whitelists: [a]`: "roll", `blacklists: [a]`: "roll", `userData: s3cret`: "roll", `imageId: a`: "roll",
		`iamInstanceProfile: a`: "roll", `associatePublicIpAddress: true`: "roll", `instanceMetadataOptions: {httpTokens: required}`: "roll",
		newTag: "roll", `monitoring: true`: "new-nodes", `maxSize: 60`: "in-place", `spotPercentage: 0`: "in-place",
		`spotPercentage: -1`: "none", `fallbackToOndemand: true`: "none",
	}
	awsCluster.diffs(t, "", shared)
	ecsCluster.diffs(t, "", shared)
	awsCluster.diffs(t, "", rows{
		`securityGroups: [a]`: "roll", `keyName: a`: "roll", `loadBalancers: [{name: a}]`: "roll", `ebsOptimized: true`: "roll",
		`rootVolumeSize: 90`: "roll", `blockDeviceMappings: [{deviceName: a}]`: "new-nodes",
	})
	ecsCluster.diffs(t, "", rows{
		`keyPair: a`: "roll", `blockDeviceMappings: [{deviceName: a}]`: "roll", `optimizeImages: {performAt: never}`: "roll",
		`securityGroupIds: [a]`: "new-nodes", `ebsOptimized: true`: "new-nodes",
	})
	gkeCluster.diffs(t, "", rows{
		`backendServices: [{serviceName: a}]`: "roll", `rootVolumeType: pd-ssd`: "roll", `whitelists: [a]`: "roll",
		`shieldedInstanceConfig: {enableSecureBoot: true}`: "new-nodes", `maxSize: 60`: "in-place",
		`location: b`: "recreate", `clusterName: b`: "recreate",
	})
	awsCluster.diffs(t, `updatePolicy: {conditionedRollParams: [max_size, scheduled_task]}, `, rows{
		`imageId: a`: "new-nodes", `maxSize: 60`: "roll", shutdown(""): "roll", newTag: "roll",
	})
	awsCluster.diffs(t, `updatePolicy: {autoApplyTags: true}, `, rows{newTag: "in-place"})
}

func TestUnconditionedRoll(t *testing.T) {
	awsCluster.diffs(t, noPolicy, rows{`imageId: a`: "new-nodes", newTag: "new-nodes", `maxSize: 60`: "in-place"})
	awsCluster.diffs(t, `updatePolicy: {shouldRoll: false}, `, rows{`imageId: a`: "new-nodes"})
	awsCluster.diffs(t, alwaysRoll, rows{`maxSize: 60`: "roll", ``: "none"})
	awsSpec.diffs(t, alwaysRoll, rows{`name: a`: "roll", `oceanId: b`: "recreate", `createOptions: {initialNodes: 1}`: "none"})
	gkeSpec.diffs(t, alwaysRoll, rows{`name: a`: "roll", `nodePoolName: b`: "recreate", `serviceAccount: b`: "recreate"})
	gkeSpec.diffs(t, noPolicy, rows{`metadatas: [{key: kube-env, value: s3cret}]`: "new-nodes", `oceanId: b`: "in-place"})
	ecsSpec.diffs(t, "", rows{`userData: s3cret`: "new-nodes", tasks("0 7 * * *", "1"): "in-place"})
}

func TestUserDataMakesEveryUpdateOfAnAWSLaunchSpecRoll(t *testing.T) {
	const script, policy = `userData: s3cret, `, `updatePolicy: {rollConfig: {batchSizePercentage: 7}}`
	const rolling = `updatePolicy: {shouldRoll: true}, `
	for change, otherwise := range (rows{`createOptions: {initialNodes: 1}`: "none", `deleteOptions: {forceDelete: true}`: "none"}) {
		awsSpec.diffs(t, rolling+script, rows{change: "roll"})
		awsSpec.diffs(t, rolling, rows{change: otherwise})
		awsSpec.diffs(t, script, rows{change: otherwise})
	}
	awsSpec.diffs(t, rolling+script, rows{``: "none", `oceanId: b`: "recreate"})

	old := awsSpec.with(t, rolling+script)
	if changes := laws.Edit(t, old, "{"+policy+"}").Diff(old); nodespec.MaxImpact(changes) != nodespec.ImpactRoll {
		t.Errorf("a change of the policy alone: %v, want a roll", changes)
	}
}

func TestGKEControllerIDIsNeverSentAgain(t *testing.T) {
	gkeCluster.diffs(t, alwaysRoll, rows{`controllerClusterId: other`: "none"})
}

func TestOnlyTheNewPolicyCounts(t *testing.T) {
	quiet, rolling := awsCluster.with(t, noPolicy), awsCluster.with(t, alwaysRoll+`maxSize: 60`)
	for want, changes := range map[nodespec.Impact][]nodespec.Change{
		nodespec.ImpactRoll:    rolling.Diff(quiet),
		nodespec.ImpactInPlace: append(quiet.Diff(rolling), awsCluster.with(t, alwaysRoll).Diff(quiet)...),
	} {
		if nodespec.MaxImpact(changes) != want {
			t.Errorf("%v, want %v", changes, want)
		}
	}
}

func TestDiffComparesMeaning(t *testing.T) {
	old := awsSpec.with(t, `userData: "echo hi", `+tasks("0 7 * * 1-5", "5", "0 0 * * 0", "1"))
	updated := awsSpec.with(t, `userData: ZWNobyBoaQ==, rootVolumeSize: 0, `+tasks("0 0 * * 7", "1", " 0 7 * * MON-FRI ", "5"))
	if changes := updated.Diff(old); changes != nil {
		t.Error(changes)
	}
}
