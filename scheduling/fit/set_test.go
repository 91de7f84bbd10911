package fit_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

type folder = map[string]string

func readFolder(t testing.TB, files folder) *nodespec.Set {
	t.Helper()
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System(), v1beta1.System(), v1alpha2.System(), fit.System(ec2.Catalog))
	if err != nil {
		t.Fatal(err)
	}
	var read []nodespec.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		read = append(read, nodespec.File{Name: name, Root: ".", Data: []byte(files[name])})
	}
	return reader.Read(read...)
}

func poolFile(requirements, more string) string {
	return "---\n{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: web}, spec: {template: {spec: {" +
		"nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: [" + requirements + "]}}, " + more + "}}\n"
}

func typesAre(names string) string {
	return expression("node.kubernetes.io/instance-type", "In", names)
}

func classFile(metadata string) string {
	return "---\n{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: default, " + metadata + "}, spec: {role: nodes, " +
		"amiSelectorTerms: [{alias: al2023@v20260901}], subnetSelectorTerms: [{id: subnet-1}], securityGroupSelectorTerms: [{id: sg-1}]}}\n"
}

func appFile(kind, name, spec, pod string) string {
	return fmt.Sprintf("---\napiVersion: apps/v1\nkind: %s\nmetadata: {name: %s}\nspec: {%s template: {spec: {%s\n  containers: [{name: a, resources: {requests: {cpu: 1}}}]}}}\n", kind, name, spec, pod)
}

func TestAnswersOfASet(t *testing.T) {
	small, large, app := poolFile(typesAre("m5.large"), "")+classFile(""), poolFile(typesAre("m5.xlarge"), "")+classFile(""), appFile("Deployment", "app", "", "")
	group := func(version string) string {
		return "---\n{apiVersion: scheduling.k8s.io/" + version + ", kind: PodGroup, metadata: {name: g}, spec: {schedulingPolicy: {gang: {minCount: 2}}}}\n"
	}
	member := func(name string) string {
		return appFile("Deployment", name, "", "schedulingGroup: {podGroupName: g},")
	}
	for name, test := range map[string]struct {
		files folder
		want  string
	}{
		"a class in a namespace":   {folder{"a.yaml": poolFile(typesAre("m5.large"), "") + classFile("namespace: karpenter") + app}, "web 1x1 m5.large"},
		"a DaemonSet":              {folder{"a.yaml": small + app + appFile("DaemonSet", "logs", "", "")}, "pending 1: web resources"},
		"a DaemonSet twice":        {folder{"a.yaml": large + appFile("Deployment", "app", "replicas: 2,", "") + appFile("DaemonSet", "logs", "", ""), "b.yaml": appFile("DaemonSet", "logs", "", "")}, "web 1x2 m5.xlarge"},
		"a v1beta1 gang":           {folder{"a.yaml": small + group("v1beta1") + member("a")}, "pending 1: web gang"},
		"a v1alpha2 gang":          {folder{"a.yaml": small + group("v1alpha2") + member("a")}, "pending 1: web gang"},
		"a gang of two workloads":  {folder{"a.yaml": small + group("v1beta1") + member("a") + member("b")}, "web 1x1 m5.large; not-modelled | web 1x1 m5.large; not-modelled"},
		"claim templates":          {folder{"a.yaml": small + appFile("StatefulSet", "db", "volumeClaimTemplates: [{metadata: {name: data}}],", "")}, "web 1x1 m5.large; not-modelled"},
		"a mistyped field":         {folder{"a.yaml": small + appFile("Deployment", "app", "", "nodeSelecter: {a: b},")}, "web 1x1 m5.large; unknown-field"},
		"an overlay":               {folder{"a.yaml": small + app + "---\n{apiVersion: karpenter.sh/v1alpha1, kind: NodeOverlay, metadata: {name: o}}"}, "web 1x1 m5.large; not-modelled"},
		"two clusters":             {folder{"dev/nodes/a.yaml": small, "dev/apps/a.yaml": app, "prod/a.yaml": large + app}, "web 1x1 m5.large | web 1x1 m5.xlarge"},
		"a cluster's every folder": {folder{"dev/a.yaml": small, "prod/nodes/a.yaml": large, "prod/team/a.yaml": app + strings.Replace(poolFile(typesAre("t3.nano"), ""), "web", "tiny", 1)}, "web 1x1 m5.xlarge"},
		"a DaemonSet for both":     {folder{"dev/a.yaml": small + app, "prod/a.yaml": large, "addons/a.yaml": appFile("DaemonSet", "logs", "", "")}, "pending 1: web resources"},
		"another's DaemonSet":      {folder{"dev/a.yaml": small + app, "prod/a.yaml": large + appFile("DaemonSet", "logs", "", "")}, "web 1x1 m5.large"},
		"a folder of classes each": {folder{"dev/a.yaml": poolFile(typesAre("m5.large"), "") + app, "dev/classes/a.yaml": classFile(""), "prod/a.yaml": large}, "web 1x1 m5.large"},
		"one class twice":          {folder{"a.yaml": small + classFile("") + app}, "web 1x1 m5.large; node-class-assumed"},
		"a pool that is going":     {folder{"a.yaml": strings.Replace(small, "name: web", "name: web, deletionTimestamp: '2026-01-01T00:00:00Z'", 1) + app}, "pending 1: web not-ready"},
		"a pool that is not ready": {folder{"a.yaml": strings.Replace(small, "spec:", "status: {conditions: [{type: Ready, status: 'False'}]}, spec:", 1) + app}, "pending 1: web not-ready"},
		"a pool that is ready":     {folder{"a.yaml": strings.Replace(small, "spec:", "status: {conditions: [{type: Ready, status: 'True'}]}, spec:", 1) + app}, "web 1x1 m5.large"},
		"between two clusters":     {folder{"dev/a.yaml": small, "prod/a.yaml": large, "a.yaml": app}, "a.yaml: line 2: the pools of dev and those of prod are of two clusters, and this Deployment lies in neither; give the files of one cluster"},
		"a negative request":       {folder{"a.yaml": strings.Replace(app, "cpu: 1", "cpu: -1", 1) + small}, `a.yaml: line 6: spec.template.spec.containers[0].resources.requests[cpu]: "-1": must be at least 0`},
		"an invalid pool":          {folder{"a.yaml": poolFile("", "weight: 0") + app}, "a.yaml: line 2: spec.weight: 0: must be from 1 to 100"},
	} {
		results, err := fit.Answers(readFolder(t, test.files), ec2.Catalog(), nil)
		var got []string
		if err != nil {
			got = append(got, err.Error())
		}
		for _, r := range results {
			if r.Err != nil {
				got = append(got, r.Err.Error())
			} else {
				got = append(got, brief(r.Answer))
			}
		}
		if got := strings.Join(got, " | "); got != test.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, test.want)
		}
	}
}

func TestCheckHoldsPoolsToTheCatalog(t *testing.T) {
	const list = "spec.template.spec.requirements"
	for _, test := range []struct{ file, want, says string }{
		{file: poolFile(expression(aws+"category", "In", "c, m"), "limits: {cpu: '1'}")},
		{poolFile(expression("kubernetes.io/arch", "In", "amd64")+", "+expression(aws+"family", "In", "m5, c5")+", "+expression(aws+"generation", "Gt", "'5'"), ""),
			"no-instance-type " + list, "has karpenter.k8s.aws/instance-family (c5 or m5) and karpenter.k8s.aws/instance-generation (at least 6) together"},
		{poolFile(expression(aws+"cpu", "In", "'3'"), ""), "no-instance-type " + list + "[0]", "may be old"},
		{poolFile(typesAre("m5.large")+", {key: "+aws+"family, operator: Exists, minValues: 2}", ""), "no-instance-type " + list + "[1]", "minValues asks for 2"},
		{file: poolFile(typesAre("a1.large"), "")},
		{poolFile(typesAre("a1.large"), "") + classFile(""), "no-instance-type " + list + "[0]", "not for this pool's image"},
		{file: poolFile(expression("kubernetes.io/os", "In", "windows")+", "+expression("karpenter.sh/capacity-type", "In", "reserved"), "")},
		{poolFile(expression("kubernetes.io/arch", "In", "x86_64"), ""), "unknown-value " + list + "[0].values[0]", ""},

		{poolFile(typesAre("m5.large, m5.xlarg"), ""), "unknown-instance-type " + list + "[0].values[1]", `did you mean "m5.xlarge"? If not, the table of instance types (built in`},
		{poolFile(expression(aws+"family", "In", "m5, m6idd"), ""), "unknown-instance-type " + list + "[0].values[1]", `did you mean "m6id"?`},
		{poolFile(expression(aws+"family", "NotIn", "T2"), ""), "unknown-instance-type " + list + "[0].values[0]", `did you mean "t2"?`},
		{file: poolFile(expression(aws+"family", "NotIn", "cc2, g2"), "")},

		{poolFile(typesAre("m5.4xlarge"), "limits: {cpu: '15'}"), "limit-too-low spec.limits[cpu]", "m5.4xlarge, counts as 16"},
		{file: poolFile(typesAre("m5.4xlarge"), "limits: {cpu: '16'}")},
		{file: poolFile(typesAre("m5.4xlarge"), "limits: {cpu: '0'}")},
	} {
		report := readFolder(t, folder{"a.yaml": test.file}).Check()[0].Report
		var got []string
		for _, f := range slices.Concat(report.Errors, report.Warnings) {
			got = append(got, f.Code+" "+f.Path)
		}
		if strings.Join(got, ", ") != test.want || !strings.Contains(report.Warnings.Error(), test.says) {
			t.Errorf("%sgot  %v\nwant %s: %s", test.file, report, test.want, test.says)
		}
	}
}

func TestDiffNamesWhatNoLongerFits(t *testing.T) {
	pool, app := poolFile(typesAre("m5.large"), "")+classFile(""), appFile("Deployment", "app", "", "")
	stuck, paused := appFile("Deployment", "app", "", "nodeSelector: {team: a},"), poolFile(typesAre("m5.large"), "limits: {cpu: '0'}")+classFile("")
	for name, test := range map[string]struct{ old, updated, want string }{
		"the pool changes":       {pool + app, paused + app, "app no-longer-fits"},
		"the pool goes":          {pool + app, app, "app no-longer-fits, app no-pools"},
		"the workload changes":   {pool + app, pool + stuck, "app no-longer-fits"},
		"a DaemonSet comes":      {pool + app, pool + app + appFile("DaemonSet", "logs", "", ""), "app no-longer-fits"},
		"it cannot be read":      {pool + app, pool + appFile("Deployment", "app", "replicas: many,", ""), "app not-compared"},
		"one fault is said once": {pool + app + appFile("Deployment", "other", "", ""), pool + app + appFile("Deployment", "other", "replicas: 2,", "") + strings.Replace(appFile("DaemonSet", "logs", "", ""), "cpu: 1", "cpu: -1", 1), "app not-compared"},
		"it still fits":          {pool + app, pool + appFile("Deployment", "app", "replicas: 2,", ""), ""},
		"it never fitted":        {pool + stuck, paused + stuck, ""},
		"there never was a pool": {app, stuck, ""},
	} {
		comparison, err := readFolder(t, folder{"a.yaml": test.updated}).Diff(readFolder(t, folder{"a.yaml": test.old}))
		var got []string
		for _, d := range comparison.Differences {
			for _, w := range d.Warnings {
				got = append(got, d.Name+" "+w.Code)
			}
		}
		if strings.Join(got, ", ") != test.want || err != nil {
			t.Errorf("%s: got %v, %v; want %s", name, got, err, test.want)
		}
	}
}

func TestABrokenPoolLeavesOpenWhetherAWorkloadFits(t *testing.T) {
	pool, app := poolFile(typesAre("m5.large"), ""), appFile("Deployment", "app", "", "")
	broken := "apiVersion: karpenter.sh/v1\nkind: NodePool\nspec: ["
	comparison, err := readFolder(t, folder{"pool.yaml": broken, "app.yaml": app}).Diff(readFolder(t, folder{"pool.yaml": pool, "app.yaml": app}))
	if d := comparison.Differences; err == nil || len(d) != 1 || len(d[0].Warnings) != 1 || d[0].Warnings[0].Code != "not-compared" {
		t.Errorf("got %v, %v", d, err)
	}
}

func TestDiffAsksEachClusterAboutSharedWorkloads(t *testing.T) {
	pool, paused := poolFile(typesAre("m5.large"), "")+classFile(""), poolFile(typesAre("m5.large"), "limits: {cpu: '0'}")+classFile("")
	apps := appFile("Deployment", "a", "", "") + appFile("Deployment", "b", "", "")
	for name, test := range map[string]struct {
		updated folder
		want    string
	}{
		"one pauses":      {folder{"dev/a.yaml": pool, "prod/a.yaml": paused}, "a on the pools of prod; b on the pools of prod"},
		"both pause":      {folder{"dev/a.yaml": paused, "prod/a.yaml": paused}, "a on the pools of dev; a on the pools of prod; b on the pools of dev; b on the pools of prod"},
		"one is added":    {folder{"dev/a.yaml": pool, "prod/a.yaml": pool, "test/a.yaml": paused}, ""},
		"a pool is twice": {folder{"dev/a.yaml": pool, "prod/a.yaml": pool, "prod/b.yaml": pool}, "a whether it still fits cannot be told"},
	} {
		test.updated["apps/a.yaml"] = apps
		comparison, err := readFolder(t, test.updated).Diff(readFolder(t, folder{"dev/a.yaml": pool, "prod/a.yaml": pool, "apps/a.yaml": apps}))
		var got []string
		for _, d := range comparison.Differences {
			for _, w := range d.Warnings {
				if start, _, _ := strings.Cut(w.Message, ","); d.Kind == "Deployment" {
					got = append(got, d.Name+" "+start)
				}
			}
		}
		if strings.Join(got, "; ") != test.want || err != nil {
			t.Errorf("%s: got %q, %v; want %s", name, got, err, test.want)
		}
	}
}
