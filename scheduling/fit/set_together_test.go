package fit_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// placeFolder words each result as "name: answer", or gives the error.
func placeFolder(t *testing.T, files folder, config fit.SetConfig) string {
	t.Helper()
	config.Catalog = ec2.Catalog()
	placed, err := fit.PlaceSet(readFolder(t, files), config)
	if err != nil {
		return err.Error()
	}
	var got []string
	for _, r := range placed.Results {
		switch a := r.Answer; {
		case r.Err != nil:
			got = append(got, r.Err.Error())
		case a.OnRunning > 0:
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s: %d running %s", a.Name, a.OnRunning, brief(a))))
		default:
			got = append(got, strings.TrimSpace(a.Name+": "+brief(a)))
		}
	}
	return strings.Join(got, " | ")
}

func scalerFile(target, bounds string) string {
	return "---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h}, spec: {scaleTargetRef: {" + target + "}, " + bounds + "}}\n"
}

func TestPlaceSet(t *testing.T) {
	const target = "apiVersion: apps/v1, kind: Deployment, name: app"
	twoNodes, app := poolFile(typesAre("m5.large"), "limits: {cpu: '4'}")+classFile(""), appFile("Deployment", "app", "", "")
	rollout := strings.Replace(appFile("Rollout", "canary", "replicas: 2, strategy: {canary: {}},", ""), "apps/v1", "argoproj.io/v1alpha1", 1)
	referring := func(more string) string {
		return "---\n{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: canary}, spec: {workloadRef: {" + target + more + "}}}\n"
	}
	volume := func(name, zone string) string {
		return fmt.Sprintf("---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s}, spec: {volumeName: %[1]s, resources: {requests: {storage: '${SIZE}'}}}}\n"+
			"---\n{apiVersion: v1, kind: PersistentVolume, metadata: {name: %[1]s}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [%s]}]}}}}\n",
			name, expression("topology.kubernetes.io/zone", "In", zone))
	}
	mounting := appFile("Deployment", "app", "", "volumes: [{name: a, persistentVolumeClaim: {claimName: a}}, {name: b, persistentVolumeClaim: {claimName: b}}],")
	for name, test := range map[string]struct {
		files folder
		want  string
	}{
		"shared limits":               {folder{"a.yaml": twoNodes + app + appFile("Deployment", "b", "replicas: 2,", "")}, "app: web 1x1 m5.large | b: web 1x1 m5.large; pending 1: web limits"},
		"clusters share none":         {folder{"dev/a.yaml": twoNodes + app, "prod/a.yaml": twoNodes + appFile("Deployment", "b", "replicas: 2,", "")}, "app: web 1x1 m5.large | b: web 2x1 m5.large"},
		"an autoscaler's minimum":     {folder{"a.yaml": twoNodes + app + scalerFile(target, "minReplicas: 2, maxReplicas: 2")}, "app: web 2x1 m5.large"},
		"and its maximum":             {folder{"a.yaml": twoNodes + app + scalerFile(target, "maxReplicas: 3")}, "app: web 1x1 m5.large; max-replicas"},
		"which crowds others out":     {folder{"a.yaml": twoNodes + app + appFile("Deployment", "b", "", "") + scalerFile(target, "maxReplicas: 2")}, "app: web 1x1 m5.large; max-replicas | b: web 1x1 m5.large"},
		"another cluster's scaler":    {folder{"dev/a.yaml": twoNodes + app, "prod/a.yaml": twoNodes + app + scalerFile(target, "minReplicas: 2, maxReplicas: 2")}, "app: web 1x1 m5.large | app: web 2x1 m5.large"},
		"a rollout":                   {folder{"a.yaml": twoNodes + rollout}, "canary: web 2x1 m5.large"},
		"a rollout's scaler":          {folder{"a.yaml": twoNodes + rollout + scalerFile("apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: canary", "maxReplicas: 1")}, "canary: web 1x1 m5.large"},
		"a rollout that refers":       {folder{"a.yaml": twoNodes + app + referring("")}, "app: web 1x1 m5.large | canary: web 1x1 m5.large"},
		"and takes over":              {folder{"a.yaml": twoNodes + app + referring(", scaleDown: onsuccess")}, "app: | canary: web 1x1 m5.large"},
		"and refers to nothing":       {folder{"a.yaml": twoNodes, "b.yaml": referring("")}, `b.yaml: line 2: spec.workloadRef: "app": its pods are not known; give one valid Deployment of this name`},
		"volumes in one zone":         {folder{"a.yaml": twoNodes + mounting + volume("a", "z1") + volume("b", "z1")}, "app: web 1x1 m5.large"},
		"volumes in two":              {folder{"a.yaml": twoNodes + mounting + volume("a", "z1") + volume("b", "z2")}, "app: pending 1: web requirements"},
		"a key twice":                 {folder{"a.yaml": twoNodes + appFile("Deployment", "app", "replicas: 2, replicas: 2,", "")}, "app: web 2x1 m5.large"},
		"a retired version":           {folder{"a.yaml": twoNodes, "b.yaml": strings.Replace(app, "apps/v1", "apps/v1beta2", 1)}, `b.yaml: line 2: apiVersion: "apps/v1beta2": Kubernetes serves no Deployment in this version, and refuses the object; write apps/v1`},
		"a workload that is broken":   {folder{"a.yaml": twoNodes + app, "b.yaml": app[4:] + "\tb: ["}, "b.yaml: line 1: this Deployment does not parse, and no answer holds without it; a check of this file alone says why"},
		"another file that is broken": {folder{"a.yaml": twoNodes + app, "b.yaml": "kind: Service\n\tb: ["}, "app: web 1x1 m5.large"},
		"a pool twice":                {folder{"a.yaml": twoNodes + app, "b.yaml": poolFile("", "")}, "b.yaml: line 2: the pool at a.yaml:2 has this name too; give the files of one cluster"},
	} {
		if got := strings.ReplaceAll(placeFolder(t, test.files, fit.SetConfig{}), "; zones-assumed", ""); got != test.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, test.want)
		}
	}
}

// runningNode is an m5.large of the pool web, and its claim.
const runningNode = `---
{apiVersion: v1, kind: Node, spec: {providerID: i-1}, status: {capacity: {cpu: 2, memory: 8Gi, pods: 29}, allocatable: {cpu: 1900m, memory: 7Gi, pods: 29}, conditions: [{type: Ready, status: "True"}]},
  metadata: {name: n1, labels: {karpenter.sh/nodepool: web, node.kubernetes.io/instance-type: m5.large, karpenter.sh/registered: "true", karpenter.sh/initialized: "true"}}}
---
{apiVersion: karpenter.sh/v1, kind: NodeClaim, metadata: {name: c1, labels: {karpenter.sh/nodepool: web}}, status: {providerID: i-1}}
`

func podFile(name, spec, phase string) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {app: old}}, spec: {%s containers: [{name: a, resources: {requests: {cpu: 1}}}]}, status: {phase: %s}}\n", name, spec, phase)
}

func TestPlaceSetBesideADump(t *testing.T) {
	inZone := strings.Replace(classFile(""), "spec:", "status: {subnets: [{id: subnet-1, zone: z1}]}, spec:", 1)
	pool, app := poolFile(typesAre("m5.large"), "limits: {cpu: '2'}"), appFile("Deployment", "app", "", "")
	empty := pool + inZone + runningNode
	full, larger := empty+podFile("old", "nodeName: n1,", "Running"), poolFile(typesAre("m5.large"), "")
	elsewhere := appFile("Deployment", "app", "", "nodeSelector: {topology.kubernetes.io/zone: z2},")
	for name, test := range map[string]struct {
		dump, files, want string
		alone             bool
	}{
		"room on a node":                 {dump: empty, files: app, want: "app: 1 running"},
		"a full pool":                    {dump: full, files: app, want: "app: pending 1: web limits"},
		"alone":                          {dump: full + podFile("waits", "", "Pending"), files: app, alone: true, want: "app: web 1x1 m5.large | waits: web 1x1 m5.large"},
		"a finished pod":                 {dump: empty + podFile("old", "nodeName: n1,", "Succeeded"), files: app, want: "app: 1 running"},
		"a pending pod":                  {dump: full + podFile("waits", "", "Pending"), want: "waits: pending 1: web limits"},
		"a workload of the dump":         {dump: full + strings.Replace(app, "name: app", "name: app, uid: u", 1)},
		"its own pods give way":          {dump: full, files: appFile("Deployment", "app", "selector: {matchLabels: {app: old}},", ""), want: "app: 1 running"},
		"a file's pool replaces":         {dump: full, files: larger + app, want: "app: web 1x1 m5.large"},
		"a file's class keeps the zones": {dump: full, files: larger + classFile("") + elsewhere, want: "app: pending 1: web requirements"},
		"but not for other subnets":      {dump: full, files: larger + strings.Replace(classFile(""), "subnet-1", "subnet-2", 1) + elsewhere, want: "app: web 1x1 m5.large"},
		"a pool that is not ready":       {dump: strings.Replace(larger, "spec:", "status: {conditions: [{type: Ready, status: 'False'}]}, spec:", 1) + inZone + full[len(pool+inZone):], files: larger + app, want: "app: pending 1: web not-ready"},
		"until its class changes":        {dump: strings.Replace(larger, "spec:", "status: {conditions: [{type: Ready, status: 'False'}]}, spec:", 1) + inZone + full[len(pool+inZone):], files: strings.Replace(classFile(""), "sg-1", "sg-2", 1) + app, want: "app: web 1x1 m5.large"},
		"a newer field":                  {dump: strings.Replace(empty, "limits:", "newer: 1, limits:", 1), files: app, want: "app: 1 running"},
	} {
		var dump snapshot.Builder
		if err := dump.Read(strings.NewReader(test.dump)); err != nil {
			t.Fatal(name, err)
		}
		for how, got := range map[string]string{
			"given":       placeFolder(t, folder{"a.yaml": test.files}, fit.SetConfig{Dump: &dump, Alone: test.alone}),
			"found":       placeFolder(t, folder{"pools/a.yaml": test.files, "dump.yaml": test.dump}, fit.SetConfig{Alone: test.alone}),
			"given again": placeFolder(t, folder{"a.yaml": test.files}, fit.SetConfig{Dump: &dump, Alone: test.alone}),
		} {
			if got = strings.ReplaceAll(got, "; zones-assumed", ""); got != test.want {
				t.Errorf("%s, %s:\ngot  %s\nwant %s", name, how, got, test.want)
			}
		}
	}
	if got := placeFolder(t, folder{"a.yaml": full + app}, fit.SetConfig{}); got != "app: pending 1: web limits" {
		t.Errorf("a dump joined with a workload: %s", got)
	}
	if got := placeFolder(t, folder{"dev/a.yaml": full, "prod/a.yaml": full}, fit.SetConfig{}); !strings.Contains(got, "and so is dev/a.yaml; give one") {
		t.Errorf("two dumps: %s", got)
	}
	withoutClaim, _, _ := strings.Cut(empty, "---\n{apiVersion: karpenter.sh/v1, kind: NodeClaim")
	if _, err := fit.PlaceSet(readFolder(t, folder{"a.yaml": withoutClaim}), fit.SetConfig{Catalog: ec2.Catalog()}); !errors.As(err, new(*snapshot.IncompleteError)) {
		t.Errorf("a node without its claim: %v", err)
	}
}

func TestARequirementThatEveryTypeMeetsIsNoRoll(t *testing.T) {
	families, arch := expression(aws+"family", "In", "m6i, m7i"), expression("kubernetes.io/arch", "In", "amd64")
	for _, test := range []struct {
		old, added string
		want       nodespec.Impact
	}{
		{families, arch, nodespec.ImpactNewNodes},
		{families, expression(aws+"generation", "Gt", "'5'"), nodespec.ImpactNewNodes},
		{families, expression(aws+"generation", "Gt", "'6'"), nodespec.ImpactRoll},
		{families, expression(aws+"gpu-count", "DoesNotExist", ""), nodespec.ImpactNewNodes},
		{families, expression(aws+"gpu-count", "Lt", "'2'"), nodespec.ImpactRoll},
		{families, expression(aws+"cpu", "Lt", "'9'"), nodespec.ImpactRoll},
		{families + ", " + expression(aws+"size", "In", "large"), expression(aws+"cpu", "Lt", "'9'"), nodespec.ImpactNewNodes},
		{typesAre("m5.large, c5.large"), expression(aws+"category", "In", "c, m"), nodespec.ImpactNewNodes},
		{families, expression("team", "DoesNotExist", ""), nodespec.ImpactNewNodes},
		{families, expression("team", "In", "a"), nodespec.ImpactRoll},
		{families + ", " + expression("team", "In", "a, b"), expression("team", "NotIn", "a"), nodespec.ImpactRoll},
		{families, expression("karpenter.sh/capacity-type", "In", "spot"), nodespec.ImpactRoll},
		{families, expression("topology.kubernetes.io/zone", "NotIn", "z1"), nodespec.ImpactRoll},
		{families, expression(aws+"network-bandwidth", "Gt", "'1'"), nodespec.ImpactRoll},
		{expression(aws+"family", "In", "m6i, m99i"), arch, nodespec.ImpactRoll},
		{expression(aws+"cpu-manufacturer", "In", "intel"), arch, nodespec.ImpactRoll},
	} {
		comparison, err := readFolder(t, folder{"a.yaml": poolFile(test.old+", "+test.added, "")}).Diff(readFolder(t, folder{"a.yaml": poolFile(test.old, "")}))
		if err != nil || comparison.Differences[0].Impact != test.want {
			t.Errorf("%s and then %s: %v, %v; want %s", test.old, test.added, comparison.Differences, err, test.want)
		}
	}
}

func TestNoAnswerShowsWhatAPlanMarksInANodePool(t *testing.T) {
	for sensitive, hides := range map[string]bool{
		`{"metadata": {"name": true}, "spec": true}`:                     true,
		`{"spec": {"limits": true, "template": true}, "metadata": true}`: true,
		`{"spec": {"disruption": true}}`:                                 false,
	} {
		plan := `{"format_version": "1.2", "resource_changes": [{"address": "kubernetes_manifest.web", "type": "kubernetes_manifest", "change": {"actions": ["create"],
			"after": {"manifest": {"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "hunter1"}, "spec": {"limits": {"cpu": "3777m"}, "disruption": {"consolidateAfter": "1m"},
				"template": {"spec": {"nodeClassRef": {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": "hunter2"},
					"requirements": [{"key": "node.kubernetes.io/instance-type", "operator": "In", "values": ["m5a.large"]}]}}}}},
			"after_sensitive": {"manifest": ` + sensitive + `}}}]}`
		placed, err := fit.PlaceSet(readFolder(t, folder{"plan.json": plan, "a.yaml": appFile("Deployment", "app", "replicas: 2,", "")}), fit.SetConfig{Catalog: ec2.Catalog()})
		if err != nil || placed.Results[0].Answer.Pending != 1 {
			t.Fatal(placed, err)
		}
		said := fmt.Sprint(placed.Results[0].Answer, placed.Pools)
		for _, value := range []string{"hunter1", "hunter2", "3777m", "m5a.large"} {
			if strings.Contains(said, value) == hides {
				t.Errorf("with %s, of %s: %s", sensitive, value, said)
			}
		}
	}
}
