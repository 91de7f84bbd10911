package fit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

// oceanSet takes names and texts in turn.
func oceanSet(t *testing.T, namesAndTexts ...string) *nodespec.Set {
	t.Helper()
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, ocean.System(), fit.System(ec2.Catalog))
	if err != nil {
		t.Fatal(err)
	}
	var files []nodespec.File
	for i := 0; i < len(namesAndTexts); i += 2 {
		files = append(files, nodespec.File{Name: namesAndTexts[i], Data: []byte(namesAndTexts[i+1])})
	}
	return reader.Read(files...)
}

// oceanProgram is a Pulumi program with a cluster and a launch spec.
func oceanProgram(cluster, spec string) string {
	return `{runtime: yaml, resources: {
		prod: {type: "spotinst:aws:Ocean", properties: {controllerId: a, region: b, imageId: c, subnetIds: [d], securityGroups: [e], ` + cluster + `}},
		web: {type: "spotinst:aws:OceanLaunchSpec", properties: {oceanId: "${prod.id}", ` + spec + `}}}}`
}

func TestOceanCheck(t *testing.T) {
	const small = `instanceTypes: [m5.large, c5.xlarge], `
	unit := func(size string) string { return `autoscaleHeadrooms: [{numOfUnits: 1, ` + size + `}]` }
	task := func(enabled string) string {
		return `schedulingTasks: [{isEnabled: true, taskType: manualHeadroomUpdate, cronExpression: "0 1 * * *", taskHeadrooms: [{numOfUnits: 0}]},
			{isEnabled: true, taskType: manualHeadroomUpdate, cronExpression: "0 2 * * *", taskHeadrooms: [{numOfUnits: 1, cpuPerUnit: 100}]},
			{isEnabled: ` + enabled + `, taskType: manualHeadroomUpdate, cronExpression: "0 3 * * *", taskHeadrooms: [{numOfUnits: 1, cpuPerUnit: 4001}]}]`
	}
	const own = `whitelists: [m5.large, c5.xlarge], autoscaler: {autoscaleHeadroom: {numOfUnits: 1, cpuPerUnit: 4000}}`
	for _, r := range []struct{ cluster, spec, want, says string }{
		{``, small + unit("cpuPerUnit: 4000, memoryPerUnit: 8192"), "", ""},
		{``, small + unit("cpuPerUnit: 4001"), "autoscaleHeadrooms[0] headroom-too-large", "the nearest, c5.xlarge, has 4000 millicores"},
		{``, small + unit("memoryPerUnit: 8193"), "autoscaleHeadrooms[0] headroom-too-large", ""},
		{``, small + unit("gpuPerUnit: 1"), "autoscaleHeadrooms[0] headroom-too-large", "1 GPUs"},
		{``, `instanceTypes: [r5.large, c5.xlarge], ` + unit("cpuPerUnit: 4000, memoryPerUnit: 16384"), "autoscaleHeadrooms[0] headroom-too-large", ""},
		{``, small + `autoscaleHeadrooms: [{numOfUnits: 0, cpuPerUnit: 9000}]`, "", ""},
		{``, small + task("true"), "schedulingTasks[2].taskHeadrooms[0] headroom-too-large", ""},
		{``, small + task("false"), "", ""},
		{``, unit("cpuPerUnit: 64000"), "", ""},
		{`whitelists: [m5.large]`, unit("cpuPerUnit: 2001"), "autoscaleHeadrooms[0] headroom-too-large", ""},
		{`filters: {architectures: [arm64]}`, unit("gpuPerUnit: 4"), "autoscaleHeadrooms[0] headroom-too-large", "g5g"},
		{`whitelists: "${types}"`, unit("cpuPerUnit: 900000"), "", ""},
		{``, `instanceTypes: [m5.large, "${type}"], ` + unit("cpuPerUnit: 9000"), "", ""},
		{``, `instanceTypes: [m5.large, m99.large], ` + unit("cpuPerUnit: 9000"), "instanceTypes[1] unknown-instance-type", "may be old"},
		{own, ``, "", ""},
		{own + `, useAsTemplateOnly: true`, `instanceTypes: [m5.large], createOptions: {initialNodes: 1}`, "autoscaler.autoscaleHeadroom headroom-too-large", ""},

		{`whitelists: [m5.lrage]`, ``, "whitelists[0] unknown-instance-type", `did you mean "m5.large"`},
		{`blacklists: [m5]`, `preferredSpotTypes: [M5.large]`, "blacklists[0] unknown-instance-type, preferredSpotTypes[0] unknown-instance-type", ""},
		{``, `instanceTypes: ["m5.large, m5.xlarge"]`, "instanceTypes[0] malformed-type", ""},
		{`filters: {includeFamilies: ["C*", m5], excludeFamilies: ["q*"]}`, ``, "filters.excludeFamilies[0] unknown-instance-type", ""},
		{``, `instanceTypesFilters: {includeFamilies: [m6ii]}`, "instanceTypesFilters.includeFamilies[0] unknown-instance-type", "m6i"},
		{`filters: {includeFamilies: [m5], architectures: [arm64], minVcpu: 2}`, ``, "filters no-instance-type", "passes includeFamilies together with architectures,"},
	} {
		var got []string
		var said string
		for _, result := range oceanSet(t, "Pulumi.yaml", oceanProgram(r.cluster, r.spec)).Check() {
			for _, f := range append(result.Report.Errors, result.Report.Warnings...) {
				got, said = append(got, f.Path+" "+f.Code), said+f.Message
			}
		}
		if strings.Join(got, ", ") != r.want || !strings.Contains(said, r.says) {
			t.Errorf("{%s} under {%s}:\ngot  %v: %s\nwant %s: %s", r.spec, r.cluster, got, said, r.want, r.says)
		}
	}
}

func TestECSHeadroomCounts1024ToAVCPU(t *testing.T) {
	for cpu, want := range map[string]int{"2048": 0, "2049": 1} {
		program := `{runtime: yaml, resources: {web: {type: "spotinst:ecs:OceanLaunchSpec", properties:
			{oceanId: o-1, name: web, instanceTypes: [m5.large], autoscaleHeadrooms: [{numOfUnits: 1, cpuPerUnit: ` + cpu + `}]}}}}`
		report := oceanSet(t, "Pulumi.yaml", program).Check()[0].Report
		if !report.Valid() || strings.Count(report.Warnings.Error(), "headroom-too-large") != want {
			t.Errorf("%s: %v", cpu, report)
		}
	}
}

func TestAnAnswerHidesWhatAPlanMarksAsSensitive(t *testing.T) {
	results, err := fit.Answers(oceanSet(t, "plan.json", `{"format_version": "1.2", "resource_changes": [
		{"address": "spotinst_ocean_aws_launch_spec.web", "type": "spotinst_ocean_aws_launch_spec", "change": {"actions": ["create"],
			"after": {"ocean_id": "o-1", "name": "hunter1", "taints": [{"key": "team", "value": "hunter2", "effect": "NoSchedule"}]},
			"after_sensitive": {"name": true, "taints": [{"value": true}]}}}]}`, "app.yaml", appFile("Deployment", "app", "", "")), ec2.Catalog(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if a := results[0].Answer; strings.Contains(fmt.Sprint(a), "hunter") || a.Reasons[0].Pool != "spotinst_ocean_aws_launch_spec.web" || a.Reasons[0].Code != fit.ReasonTaint {
		t.Error(a)
	}
}

func TestOceanPoolsOfASet(t *testing.T) {
	const pod = `{apiVersion: v1, kind: Pod, metadata: {name: app}, spec: {containers: [{name: app}]}}`
	spec := func(types string) string {
		return `{oceanId: o-1, name: web, instanceTypes: [` + types + `], images: [{imageId: a}], autoscaleDowns: [], restrictScaleDown: true}`
	}
	for _, r := range []struct {
		files      []string
		want, says string
	}{
		{[]string{"Pulumi.yaml", oceanProgram(`whitelists: [c5.large]`, ``), "app.yaml", pod}, "web 1x1 c5.large", ""},
		{[]string{"Pulumi.yaml", oceanProgram(`whitelists: [c5.large]`, `taints: "${taints}"`), "app.yaml", pod}, "web 1x1 c5.large; not-known", "taints"},
		{[]string{"web.yaml", spec("m5.large"), "app.yaml", pod}, "web 1x1 m5.large", "cluster was not given"},
		{[]string{"a/web.yaml", spec("m5.large"), "b/web.yaml", spec("c5.large"), "b/app.yaml", pod}, "web 1x1 c5.large", ""},
	} {
		results, err := fit.Answers(oceanSet(t, r.files...), ec2.Catalog(), nil)
		if err != nil || results[0].Err != nil {
			t.Fatal(err, results)
		}
		answer := results[0].Answer
		if got := strings.ReplaceAll(brief(answer), "; not-modelled", ""); got != r.want || !strings.Contains(fmt.Sprint(answer.Warnings), r.says) {
			t.Errorf("%v:\ngot  %s, %v\nwant %s", r.files, got, answer.Warnings, r.want)
		}
	}
}
