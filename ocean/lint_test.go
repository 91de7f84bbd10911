package ocean_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
)

// doubts lists warnings as "code path".
func doubts(warnings []nodespec.Warning) string {
	var all []string
	for _, w := range warnings {
		all = append(all, w.Code+" "+w.Path)
	}
	return strings.Join(all, "; ")
}

func (s sample[T, M]) lints(t *testing.T, table rows) {
	t.Helper()
	s.expect(t, table, func(m M) string { return doubts(m.Lint()) })
}

// tasks takes pairs of a cron and a number of units. A cron that starts with # is disabled.
func tasks(pairs ...string) string {
	var all []string
	for i := 0; i < len(pairs); i += 2 {
		cron, disabled := strings.CutPrefix(pairs[i], "#")
		enabled := map[bool]string{false: "true", true: "false"}[disabled]
		all = append(all, `{isEnabled: `+enabled+`, taskType: manualHeadroomUpdate, cronExpression: "`+cron+
			`", taskHeadrooms: [{cpuPerUnit: 1000, numOfUnits: `+pairs[i+1]+`}]}`)
	}
	return "schedulingTasks: [" + strings.Join(all, ", ") + "]"
}

func TestEachItemHoldsOneTypeName(t *testing.T) {
	lists := rows{
		`instanceTypes: ["m5.large, m5.xlarge"]`:     "malformed-type instanceTypes[0]",
		`instanceTypes: [m5.large, "m5.xlarge "]`:    "malformed-type instanceTypes[1]",
		`instanceTypes: [m5.large, c7i-flex.xlarge]`: "",
	}
	awsSpec.lints(t, lists)
	ecsSpec.lints(t, lists)
	gkeSpec.lints(t, lists)
	awsSpec.lints(t, rows{`preferredSpotTypes: ["a;b"], preferredOdTypes: ["a,b"]`: "malformed-type preferredSpotTypes[0]; malformed-type preferredOdTypes[0]"})
	awsCluster.lints(t, rows{
		`whitelists: ["a,b"]`:                           "malformed-type whitelists[0]",
		`blacklists: ["a b"]`:                           "malformed-type blacklists[0]",
		`filters: {includeFamilies: ["c*", "m5, m6i"]}`: "malformed-type filters.includeFamilies[1]",
	})
}

func TestLaunchSpecLint(t *testing.T) {
	table := rows{
		``: "",
		`autoscaleHeadrooms: [{numOfUnits: 1, cpuPerUnit: 2, memoryPerUnit: 4294967296}]`: "suspect-unit autoscaleHeadrooms[0].cpuPerUnit; suspect-unit autoscaleHeadrooms[0].memoryPerUnit",
		`autoscaleHeadrooms: [{numOfUnits: 1}]`:                                           "empty-headroom autoscaleHeadrooms[0]",
		task("0 7 * * *", ""):                                                             "lone-task schedulingTasks[0]; empty-headroom schedulingTasks[0].taskHeadrooms",
		tasks("0 7 * * *", "5", "0 19 * * *", "0"):                                        "",
		tasks("#0 7 * * *", "5"):                                                          "",
		tasks("#0 7 * * *", "5", "0 7 * * *", "1"):                                        "lone-task schedulingTasks[1]",
		tasks("0 7 * * *", "5", "0 19 * * *", "5"):                                        "lone-task schedulingTasks[0]",
		tasks("0 7 * * 1-5", "5", "0 7 * * 6,7", "1"):                                     "",
		tasks("0 7 * * 1-5", "5", "0 7 1 * *", "1"):                                       "conflicting-tasks schedulingTasks[1].cronExpression",
		tasks("0 7 * * *", "5", "0 7 1 * *", "5", "0 9 * * *", "1"):                       "",
		tasks("0 0 31 2 *", "5"):                                                          "schedule-never-fires schedulingTasks[0].cronExpression",
	}
	awsSpec.lints(t, table)
	ecsSpec.lints(t, table)
	gkeSpec.lints(t, table)

	const ebs, grows = "against-reference blockDeviceMappings[0].ebs.", `{baseSize: 1, sizePerResourceUnit: 1, resource: `
	awsSpec.lints(t, rows{
		`tags: [{key: a, value: b}, {key: a, value: c}]`:                                              "duplicate-key tags[1]",
		`blockDeviceMappings: [{ebs: {volumeType: gp2, throughput: 125}}]`:                            ebs + "throughput",
		`blockDeviceMappings: [{ebs: {volumeType: gp3, throughput: 125}}]`:                            "",
		`blockDeviceMappings: [{ebs: {volumeType: io2, iops: 1, dynamicIops: ` + grows + `memory}}}]`: ebs + "dynamicIops",
		`blockDeviceMappings: [{ebs: {dynamicVolumeSize: ` + grows + `memory}}}]`:                     ebs + "volumeType; " + ebs + "dynamicVolumeSize.resource",
		`optimizationWindows: {windows: [{duration: 0m}]}`:                                            "empty-window optimizationWindows.windows[0].duration",
	})
	ecsSpec.lints(t, rows{`imageId: ami-1, images: [{imageId: ami-2}]`: "against-reference images"})

	spec := awsSpec.with(t, "")
	spec.Strategies = append(spec.Strategies, spec.Strategies...)
	if got := doubts(spec.Lint()); got != "extra-item strategies[1]" {
		t.Errorf("two strategies: %s", got)
	}
}

func TestClusterLint(t *testing.T) {
	table := rows{
		``:                                  "",
		`updatePolicy: {shouldRoll: false}`: "no-effect updatePolicy.conditionedRoll",
		`updatePolicy: {rollConfig: null}`:  "missing-input updatePolicy.rollConfig",
		`updatePolicy: {shouldRoll: false, conditionedRoll: null, rollConfig: null}`: "",
		`maxSize: 9, desiredCapacity: 9`:                                             "",
		`maxSize: 9, desiredCapacity: 10`:                                            "outside-limits desiredCapacity",
		`minSize: 2, desiredCapacity: 1`:                                             "outside-limits desiredCapacity",
		shutdown(`"Mon:06:00-Mon:06:00"`):                                            "empty-window scheduledTasks[0].shutdownHours.timeWindows[0]",
	}
	awsCluster.lints(t, table)
	ecsCluster.lints(t, table)
	gkeCluster.lints(t, table)

	const room = `: {numOfUnits: 1, cpuPerUnit: 500}}`
	awsCluster.lints(t, rows{
		`autoscaler: {autoscaleHeadroom` + room:                                               "",
		`autoscaler: {enableAutomaticAndManualHeadroom: false, autoscaleHeadroom` + room:      "headroom-ignored autoscaler.autoscaleHeadroom",
		`updatePolicy: {conditionedRollParams: [whitelist, associate_ipv6_address, imageId]}`: "unknown-roll-param updatePolicy.conditionedRollParams[2]",
		`updatePolicy: {conditionedRoll: false, conditionedRollParams: [image_id]}`:           "no-effect updatePolicy.conditionedRollParams",
		`region: null, controllerId: null`:                                                    "missing-input controllerId; missing-input region",
		`rootVolumeSize: 19`:                                                                  "against-reference rootVolumeSize",
		`rootVolumeSize: 20`:                                                                  "",
		`blockDeviceMappings: [{}]`:                                                           "against-reference rootVolumeSize",
		`primaryIpv6: true`:                                                                   "no-effect primaryIpv6",
		`scheduledTasks: [{tasks: [{taskType: amiAutoUpdate}]}]`:                              "missing-input scheduledTasks[0].tasks[0].cronExpression",
	})
	ecsCluster.lints(t, rows{
		`autoscaler: {headroom` + room:                     "",
		`autoscaler: {isAutoConfig: true, headroom` + room: "headroom-ignored autoscaler.headroom",
	})
	gkeCluster.lints(t, rows{
		`autoscaler: {headroom` + room:                                  "headroom-ignored autoscaler.headroom",
		`autoscaler: {isAutoConfig: false, headroom` + room:             "",
		`autoscaler: {cooldown: 180, down: {evaluationPeriods: 3}}`:     "",
		`autoscaler: {cooldown: 179, down: {evaluationPeriods: 2}}`:     "against-reference autoscaler.cooldown; against-reference autoscaler.down.evaluationPeriods",
		`backendServices: [{locationType: regional, namedPorts: [{}]}]`: "missing-input backendServices[0].scheme; no-effect backendServices[0].namedPorts",
	})
}

func TestPartsLintAtTheCallersPath(t *testing.T) {
	path := field.NewPath("mine")
	for want, warnings := range map[string][]nodespec.Warning{
		"empty-headroom mine.taskHeadrooms":        (*ocean.HeadroomTask)(nil).LintAt(path),
		"schedule-never-fires mine.cronExpression": (&ocean.ClusterTask{CronExpression: "0 0 31 2 *"}).LintAt(path),
		"empty-window mine.timeWindows[0]":         (&ocean.ShutdownHours{TimeWindows: []nodespec.Window{"Mon:00:00-Mon:00:00"}}).LintAt(path),
		"no-effect mine.conditionedRoll":           (&ocean.UpdatePolicy{ConditionedRoll: new(true)}).LintAt(path),
	} {
		if got := doubts(warnings); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
