package ocean_test

import (
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
)

// findings counts what Check finds in the one resource of a Pulumi program.
func findings[T any, M nodespec.Model[T]](t *testing.T, pulumiType, properties string) int {
	t.Helper()
	program := "name: p\nruntime: yaml\nresources:\n  r: {type: '" + pulumiType + "', properties: {" + properties + "}}\n"
	for doc, err := range nodespec.Split([]byte(program)) {
		if err != nil {
			t.Fatal(err)
		}
		report := nodespec.Check[T, M](doc)
		return len(report.Errors) + len(report.Warnings)
	}
	t.Fatal("the program has no resource")
	return 0
}

func TestReferenceCausesNoFindingElsewhere(t *testing.T) {
	for value, want := range map[string]int{`"${type}"`: 0, "clusterRoll": 1} {
		properties := `region: r, controllerId: c, imageId: i, subnetIds: [s], securityGroups: [g],
     scheduledTasks: [{tasks: [{isEnabled: true, taskType: ` + value + `}]}]`
		if got := findings[ocean.AWSCluster](t, "spotinst:aws:Ocean", properties); got != want {
			t.Errorf("no cron, and taskType %s: %d findings, want %d", value, got, want)
		}
	}
	for value, want := range map[string]int{`"${auto}"`: 0, "null": 1, "true": 1, "false": 0} {
		properties := `clusterName: c, location: l, autoscaler: {isAutoConfig: ` + value + `, headroom: {cpuPerUnit: 500, numOfUnits: 1}}`
		if got := findings[ocean.GKECluster](t, "spotinst:gke:OceanImport", properties); got != want {
			t.Errorf("headroom, and isAutoConfig %s: %d findings, want %d", value, got, want)
		}
	}
	for headrooms, want := range map[[2]string]int{
		{`cpuPerUnit: 500, numOfUnits: "${day}"`, `cpuPerUnit: 500, numOfUnits: "${night}"`}:                                     0,
		{`cpuPerUnit: "${day}", memoryPerUnit: 512, numOfUnits: 1`, `cpuPerUnit: "${night}", memoryPerUnit: 512, numOfUnits: 1`}: 0,
		{`cpuPerUnit: 500, numOfUnits: 2`, `cpuPerUnit: 500, numOfUnits: 2`}:                                                     1,
	} {
		const task = `{isEnabled: true, taskType: manualHeadroomUpdate, cronExpression: `
		properties := `oceanId: o, schedulingTasks: [` + task + `0 7 * * *, taskHeadrooms: [{` + headrooms[0] + `}]}, ` +
			task + `0 19 * * *, taskHeadrooms: [{` + headrooms[1] + `}]}]`
		if got := findings[ocean.AWSLaunchSpec](t, "spotinst:aws:OceanLaunchSpec", properties); got != want {
			t.Errorf("tasks with %q: %d findings, want %d", headrooms, got, want)
		}
	}
}
