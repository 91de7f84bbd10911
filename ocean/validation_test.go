package ocean_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
)

// rows maps an override of a sample to what is found in the result.
type rows map[string]string

// faults lists errors as "type path", as in "Required imageId; Invalid minSize".
func faults(errs field.ErrorList) string {
	var all []string
	for _, err := range errs {
		all = append(all, strings.TrimPrefix(string(err.Type), "FieldValue")+" "+err.Field)
	}
	return strings.Join(all, "; ")
}

func (s sample[T, M]) expect(t *testing.T, table rows, find func(M) string) {
	t.Helper()
	for override, want := range table {
		if got := find(s.with(t, override)); got != want {
			t.Errorf("%s with {%s}:\n got %s\nwant %s", s, override, got, want)
		}
	}
}

func (s sample[T, M]) validates(t *testing.T, table rows) {
	t.Helper()
	s.expect(t, table, func(m M) string { return faults(m.Validate()) })
}

func task(cron, rest string) string {
	return `schedulingTasks: [{isEnabled: true, taskType: manualHeadroomUpdate, cronExpression: "` + cron + `", ` + rest + `}]`
}

func shutdown(windows string) string {
	return `scheduledTasks: [{shutdownHours: {isEnabled: true, timeWindows: [` + windows + `]}}]`
}

func TestLaunchSpecsShareRules(t *testing.T) {
	table := rows{
		``:                                        "",
		`oceanId: null`:                           "Required oceanId",
		task(" * * * * * ", ""):                   "",
		task("0 6 * * 7", ""):                     "",
		task("0 6 * * 8", ""):                     "Invalid schedulingTasks[0].cronExpression",
		task("0 0 7 * * *", ""):                   "Invalid schedulingTasks[0].cronExpression",
		task("@daily", ""):                        "Invalid schedulingTasks[0].cronExpression",
		`schedulingTasks: [{}]`:                   "Required schedulingTasks[0].isEnabled; Required schedulingTasks[0].taskType; Required schedulingTasks[0].cronExpression",
		`autoscaleHeadrooms: [{numOfUnits: 0}]`:   "",
		`autoscaleHeadrooms: [{numOfUnits: -1}]`:  "Invalid autoscaleHeadrooms[0].numOfUnits",
		`autoscaleHeadrooms: [{cpuPerUnit: 500}]`: "Required autoscaleHeadrooms[0].numOfUnits",
		task("0 7 * * *", "taskHeadrooms: [{}]"):  "Required schedulingTasks[0].taskHeadrooms[0].numOfUnits",
		`schedulingTasks: [{isEnabled: false, taskType: clusterRoll, cronExpression: "0 7 * * *"}]`: "NotSupported schedulingTasks[0].taskType",
	}
	awsSpec.validates(t, table)
	ecsSpec.validates(t, table)
	gkeSpec.validates(t, table)
}

func TestKubernetesLaunchSpecRules(t *testing.T) {
	table := rows{
		`labels: [{key: team, value: ""}]`:                                                       "",
		`labels: [{key: team, value: "a b"}]`:                                                    "Invalid labels[0].value",
		`labels: [{key: "my team", value: a}]`:                                                   "Invalid labels[1].key",
		`autoscaleHeadroomsAutomatics: [{autoHeadroomPercentage: 200}]`:                          "",
		`autoscaleHeadroomsAutomatics: [{autoHeadroomPercentage: 201}]`:                          "Invalid autoscaleHeadroomsAutomatics[0].autoHeadroomPercentage",
		`autoscaleHeadrooms: [{numOfUnits: 1, gpuPerUnit: 1}]`:                                   "",
		`createOptions: {initialNodes: 0}`:                                                       "",
		`createOptions: {initialNodes: -1}`:                                                      "Invalid createOptions.initialNodes",
		`schedulingShutdownHours: {timeWindows: ["Mon:00:00-Wed:00:00", "Tue:00:00-Thu:00:00"]}`: "",
		`schedulingShutdownHours: {timeWindows: ["Mon:24:00-Wed:00:00"]}`:                        "Invalid schedulingShutdownHours.timeWindows[0]",
		`schedulingShutdownHours: {isEnabled: true, timeWindows: []}`:                            "Required schedulingShutdownHours.timeWindows",
		`schedulingShutdownHours: {isEnabled: false, timeWindows: []}`:                           "",
		`updatePolicy: {shouldRoll: true, conditionedRoll: true}`:                                "Forbidden updatePolicy.conditionedRoll",
	}
	awsSpec.validates(t, table)
	gkeSpec.validates(t, table)
}

func TestAWSLaunchSpecRules(t *testing.T) {
	const disk = `blockDeviceMappings: [{deviceName: /dev/xvda}]`
	const window = `optimizationWindows: {isEnabled: true, windows: [{cronExpression: "0 0 * * *", `
	awsSpec.validates(t, rows{
		`labels: [{key: team}]`:                                                                              "Required labels[0].value",
		`taints: [{key: a, value: b, effect: NO_SCHEDULE}]`:                                                  "NotSupported taints[1].effect",
		`startupTaints: [{key: a, effect: NoSchedule}, {key: a, effect: NoExecute}]`:                         "",
		`startupTaints: [{key: a, effect: NoSchedule}, {key: a, effect: NoSchedule}]`:                        "Duplicate startupTaints[1]",
		`strategies: [{spotPercentage: -2}]`:                                                                 "Invalid strategies[0].spotPercentage",
		`strategies: [{spotPercentage: -1, drainingTimeout: -1}]`:                                            "",
		`strategies: [{spotPercentage: 100, drainingTimeout: 300}]`:                                          "",
		`strategies: [{spotPercentage: 101, drainingTimeout: 299}]`:                                          "Invalid strategies[0].spotPercentage; Invalid strategies[0].drainingTimeout",
		`resourceLimits: [{minInstanceCount: 20}]`:                                                           "",
		`resourceLimits: [{minInstanceCount: 21}]`:                                                           "Invalid resourceLimits[0].minInstanceCount",
		`resourceLimits: [{maxInstanceCount: -1}]`:                                                           "",
		`autoscaleDowns: [{maxScaleDownPercentage: 0}]`:                                                      "",
		`autoscaleDowns: [{maxScaleDownPercentage: 0.09}]`:                                                   "Invalid autoscaleDowns[0].maxScaleDownPercentage",
		`autoscaleDowns: [{maxScaleDownPercentage: 0.1}]`:                                                    "",
		`autoscaleDowns: [{maxScaleDownPercentage: 100.1}]`:                                                  "Invalid autoscaleDowns[0].maxScaleDownPercentage",
		`imageId: ami-1, images: [{imageId: ami-2}]`:                                                         "Forbidden images",
		`imageId: ami-1, images: []`:                                                                         "",
		`instanceTypes: [m6i.large], instanceTypesFilters: {}`:                                               "Forbidden instanceTypesFilters",
		`instanceTypesFilters: {architectures: [arm64]}`:                                                     "Forbidden instanceTypesFilters.architectures",
		disk + `, rootVolumeSize: 1`:                                                                         "Forbidden rootVolumeSize",
		disk + `, rootVolumeSize: 0`:                                                                         "",
		`blockDeviceMappings: [{ebs: {throughput: 0}}, {ebs: {throughput: 125}}, {ebs: {throughput: 1000}}]`: "",
		`blockDeviceMappings: [{ebs: {throughput: 124}}, {ebs: {throughput: 1001}}]`:                         "Invalid blockDeviceMappings[0].ebs.throughput; Invalid blockDeviceMappings[1].ebs.throughput",
		`loadBalancers: [{type: CLASSIC, name: a}, {type: TARGET_GROUP, arn: b}]`:                            "",
		`loadBalancers: [{type: CLASSIC}, {type: TARGET_GROUP}, {}]`:                                         "Required loadBalancers[2].type; Required loadBalancers[0].name; Required loadBalancers[1].arn",
		`optimizationWindows: {isEnabled: false}`:                                                            "",
		`optimizationWindows: {isEnabled: true}`:                                                             "Required optimizationWindows.windows",
		window + `duration: 2d, effects: [ignorePdb]}]}`:                                                     "",
		window + `duration: 1h30m, effects: []}]}`:                                                           "Invalid optimizationWindows.windows[0].duration; Invalid optimizationWindows.windows[0].effects",
	})
}

func TestECSAndGKELaunchSpecRules(t *testing.T) {
	ecsSpec.validates(t, rows{
		`attributes: [{key: "any key", value: "any value"}]`:                 "",
		`autoscaleHeadrooms: [{numOfUnits: 1, gpuPerUnit: 0}]`:               "Forbidden autoscaleHeadrooms[0].gpuPerUnit",
		task("0 7 * * *", "taskHeadrooms: [{numOfUnits: 1, gpuPerUnit: 1}]"): "Forbidden schedulingTasks[0].taskHeadrooms[0].gpuPerUnit",
		`blockDeviceMappings: [{}]`:                                          "Required blockDeviceMappings[0].deviceName",
		`imageId: ami-1, images: [{imageId: ami-2}]`:                         "",
	})
	gkeSpec.validates(t, rows{
		`labels: [{key: team}], taints: [{key: a, effect: NoExecute}]`: "",
		`rootVolumeType: pd-standard`:                                  "",
		`rootVolumeType: gp3`:                                          "NotSupported rootVolumeType",
		`strategies: [{scalingOrientation: COST}]`:                     "",
		`strategies: [{provisioningModel: SPOT}]`:                      "Forbidden strategies[0].provisioningModel",
		`resourceLimits: {minInstanceCount: 11}`:                       "Invalid resourceLimits.minInstanceCount",
	})
}

func TestClustersShareRules(t *testing.T) {
	const at = "Invalid scheduledTasks[0].shutdownHours.timeWindows"
	const roll = `updatePolicy: {rollConfig: `
	table := rows{
		``:                                "",
		`minSize: 7, maxSize: 7`:          "",
		`minSize: 8, maxSize: 7`:          "Invalid minSize",
		`minSize: 1000, maxSize: null`:    "",
		`minSize: 1001, maxSize: null`:    "Invalid minSize",
		`maxSize: -1`:                     "Invalid maxSize",
		`whitelists: [a], blacklists: []`: "",
		`whitelists: [a], blacklists: [b], filters: {}`:                         "Forbidden blacklists; Forbidden filters",
		`filters: {minVcpu: 4, maxVcpu: -1}`:                                    "",
		`filters: {minVcpu: 4, maxVcpu: 3, minMemoryGib: 1.5, maxMemoryGib: 1}`: "Invalid filters.minVcpu; Invalid filters.minMemoryGib",
		`updatePolicy: {shouldRoll: null}`:                                      "Required updatePolicy.shouldRoll",
		roll + `{batchSizePercentage: null}}`:                                   "Required updatePolicy.rollConfig.batchSizePercentage",
		roll + `{batchSizePercentage: 0, batchMinHealthyPercentage: 0}}`:        "",
		roll + `{batchSizePercentage: 100, batchMinHealthyPercentage: 100}}`:    "",
		roll + `{batchSizePercentage: 101, batchMinHealthyPercentage: 101}}`:    "Invalid updatePolicy.rollConfig.batchSizePercentage; Invalid updatePolicy.rollConfig.batchMinHealthyPercentage",
		shutdown(`"Fri:20:00-Mon:06:00", "Mon:06:00-Fri:20:00"`):                "",
		shutdown(`"Fri:20:00-Mon:06:00", "Mon:05:59-Tue:00:00"`):                at + "[1]",
		shutdown(`"Sun:00:00-Sun:01:00", "Sat:23:00-Sun:00:01"`):                at + "[0]",
		shutdown(`"Sun:00:00-Sun:01:00", "Sat:23:00-Sun:00:00"`):                "",
		shutdown(`"Tue:00:00-Wed:00:00", "Tue:00:00-Wed:00:00"`):                at + "[1]",
		`scheduledTasks: [{tasks: [{isEnabled: true, taskType: clusterRoll}]}]`: "Required scheduledTasks[0].tasks[0].cronExpression",
	}
	awsCluster.validates(t, table)
	ecsCluster.validates(t, table)
	gkeCluster.validates(t, table)
}

func TestClusterRulesOfOneCloud(t *testing.T) {
	const update = `scheduledTasks: [{tasks: [{isEnabled: true, taskType: amiAutoUpdate`
	const health = "healthCheckUnhealthyDurationBeforeReplacement"
	awsCluster.validates(t, rows{
		update + `}]}]`: "",
		update + `, parameters: {amiAutoUpdate: {minorVersion: true}}}]}]`: "",
		update + `, parameters: {amiAutoUpdate: {patch: false}}}]}]`:       "Required scheduledTasks[0].tasks[0].parameters.amiAutoUpdate.patch",
		`imageId: null, subnetIds: null, securityGroups: null`:             "Required imageId; Required subnetIds; Required securityGroups",
		`securityGroups: [a-name]`:                                         "",
		`logging: {export: {s3s: [{id: null}]}}`:                           "Required logging.export.s3s[0].id",
		`maxReplacementLimitPercentage: 0`:                                 "Invalid maxReplacementLimitPercentage",
		`maxReplacementLimitPercentage: 1`:                                 "",
		`autoscaler: {autoscaleHeadroom: {cpuPerUnit: 500}}`:               "",
		`filters: {minGpu: 2, maxGpu: 1, isEnaSupported: "yes"}`:           "NotSupported filters.isEnaSupported; Invalid filters.minGpu",
		health + ": 59": "Invalid " + health,
		health + ": 60": "",
		health + ": 61": "Invalid " + health,
	})
	ecsCluster.validates(t, rows{
		update + `}]}]`:                                       "NotSupported scheduledTasks[0].tasks[0].taskType",
		`optimizeImages: {timeWindows: []}`:                   "Required optimizeImages.timeWindows",
		`optimizeImages: {performAt: never, timeWindows: []}`: "",
		`autoscaler: {headroom: {gpuPerUnit: 1}}`:             "Forbidden autoscaler.headroom.gpuPerUnit",
		`updatePolicy: {conditionedRollParams: [image_id]}`:   "Forbidden updatePolicy.conditionedRollParams",
		`updatePolicy: {conditionedRollParams: []}`:           "Forbidden updatePolicy.conditionedRollParams",
	})
	gkeCluster.validates(t, rows{
		update + `}]}]`: "NotSupported scheduledTasks[0].tasks[0].taskType",
		`backendServices: [{serviceName: a, namedPorts: [{name: http, ports: ["1", "65535", "65536"]}]}]`: "Invalid backendServices[0].namedPorts[0].ports[2]",
	})
}

func (s sample[T, M]) updates(t *testing.T, from string, table rows) {
	t.Helper()
	s.expect(t, table, func(m M) string { return faults(m.ValidateUpdate(s.with(t, from))) })
}

func TestValidateUpdate(t *testing.T) {
	awsSpec.updates(t, ``, rows{`oceanId: o-2`: "Invalid oceanId", `oceanId: null`: "Required oceanId", `name: api`: ""})
	ecsSpec.updates(t, ``, rows{`oceanId: o-2`: ""})
	gkeSpec.updates(t, ``, rows{`nodePoolName: null`: "Invalid nodePoolName", `serviceAccount: b`: "Invalid serviceAccount", `serviceAccount: null`: ""})
	gkeCluster.updates(t, ``, rows{`clusterName: b, location: c`: "Invalid clusterName; Invalid location"})
	awsCluster.updates(t, `spotPercentage: 101`, rows{`spotPercentage: 101, maxSize: 9`: "", `spotPercentage: 102`: "Invalid spotPercentage"})
}

func TestPartsValidateAtTheCallersPath(t *testing.T) {
	path := field.NewPath("mine")
	for want, errs := range map[string]field.ErrorList{
		"Invalid mine.drainingTimeout":       (&ocean.LaunchStrategy{DrainingTimeout: new(int32(1))}).ValidateAt(path),
		"Invalid mine.preemptiblePercentage": (&ocean.GKEStrategy{PreemptiblePercentage: new(int32(101))}).ValidateAt(path),
		"Required mine.shouldRoll":           (*ocean.UpdatePolicy)(nil).ValidateAt(path),
		"Required mine.timeWindows":          (*ocean.ShutdownHours)(nil).ValidateAt(path),
		"Required mine.cronExpression":       (&ocean.ClusterTask{IsEnabled: new(true), TaskType: ocean.TaskTypeClusterRoll}).ValidateAt(path),
		"Required mine.taskHeadrooms[0].numOfUnits": (&ocean.HeadroomTask{
			IsEnabled: new(true), TaskType: ocean.TaskTypeManualHeadroomUpdate, CronExpression: "0 7 * * *", TaskHeadrooms: []nodespec.Headroom{{}},
		}).ValidateAt(path),
	} {
		if got := faults(errs); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDefault(t *testing.T) {
	cluster := awsCluster.with(t, `maxSize: null, gracePeriod: 0, maxReplacementLimitPercentage: -1, fallbackToOndemand: false`)
	cluster.Default()
	want := awsCluster.with(t, `maxSize: 1000, gracePeriod: 300, maxReplacementLimitPercentage: 10, fallbackToOndemand: false,
		utilizeReservedInstances: true, utilizeCommitments: false, drainingTimeout: 300, spreadNodesBy: count, useAsTemplateOnly: false,
		associatePublicIpAddress: false, associateIpv6Address: false, healthCheckUnhealthyDurationBeforeReplacement: 120,
		autoscaler: {autoscaleIsEnabled: true}, updatePolicy: {autoApplyTags: false, rollConfig: {batchMinHealthyPercentage: 50, respectPdb: false}}`)
	if diff := cmp.Diff(want, cluster); diff != "" {
		t.Error(diff)
	}
	// Nothing that it inherits, and nothing that a launch spec lacks.
	const policy = `updatePolicy: {shouldRoll: true, rollConfig: {batchSizePercentage: 10}}, `
	spec := gkeSpec.with(t, policy)
	spec.Default()
	if diff := cmp.Diff(gkeSpec.with(t, policy+`restrictScaleDown: false`), spec); diff != "" {
		t.Error(diff)
	}
}

func TestModelsReportBelowAPath(t *testing.T) {
	twice := []ocean.ClusterSchedule{{}, {}}
	idle := []nodespec.Headroom{{NumOfUnits: new(int64(1))}}
	for _, model := range []interface {
		ValidateAt(path *field.Path) field.ErrorList
		LintAt(path *field.Path) []nodespec.Warning
	}{
		&ocean.AWSCluster{ScheduledTasks: twice}, &ocean.ECSCluster{ScheduledTasks: twice}, &ocean.GKECluster{ScheduledTasks: twice},
		&ocean.AWSLaunchSpec{AutoscaleHeadrooms: idle}, &ocean.ECSLaunchSpec{AutoscaleHeadrooms: idle}, &ocean.GKELaunchSpec{AutoscaleHeadrooms: idle},
	} {
		errs, warnings := model.ValidateAt(field.NewPath("spec")), model.LintAt(field.NewPath("spec"))
		if len(errs) == 0 || len(warnings) == 0 || !strings.HasPrefix(errs[0].Field, "spec.") || !strings.HasPrefix(warnings[0].Path, "spec.") {
			t.Errorf("%T: got %v and %v, want both below spec", model, errs, warnings)
		}
	}
}

func TestMissingValueSaysWhatToWrite(t *testing.T) {
	spec := ocean.AWSLaunchSpec{OceanID: "o-1", Taints: []ocean.Taint{{Key: "gpu", Effect: nodespec.TaintEffectNoSchedule}}}
	if errs := spec.Validate(); len(errs) != 1 || !strings.Contains(errs[0].Detail, "empty string") {
		t.Errorf("got %v, want one error that offers an empty string", errs)
	}
}

func TestOverlapDoesNotDependOnOrder(t *testing.T) {
	const weekend = "Fri:20:00-Mon:06:00"
	for window, want := range map[string]bool{
		"Mon:06:00-Fri:20:00": false, "Mon:05:59-Tue:00:00": true, "Thu:00:00-Fri:20:01": true, "Sun:01:00-Sun:02:00": true, "Sun:01:00-Sun:01:00": false,
	} {
		for _, pair := range []string{weekend + ", " + window, window + ", " + weekend} {
			if errs := awsCluster.with(t, shutdown(pair)).Validate(); (len(errs) > 0) != want {
				t.Errorf("%s: want an overlap %t, got %v", pair, want, errs)
			}
		}
	}
}
