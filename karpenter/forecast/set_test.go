package forecast_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/karpenter/forecast"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

func poolText(template, spec string) string {
	return `{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: web}, spec: {` + spec + ` template: {spec: {` + template + `
  requirements: [], nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}}}}}` + "\n---\n"
}

func classText(release string) string {
	return `{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: default}, spec: {role: r,
  amiSelectorTerms: [{alias: al2023@` + release + `}], subnetSelectorTerms: [{id: subnet-1}], securityGroupSelectorTerms: [{id: sg-1}]}}` + "\n---\n"
}

// workloadText takes further fields of the spec, the pods' metadata and their spec, each with its comma.
func workloadText(kind, spec, metadata, pod string) string {
	version := map[string]string{"Job": "batch/v1"}[kind]
	if version == "" {
		version = "apps/v1"
	}
	return `{apiVersion: ` + version + `, kind: ` + kind + `, metadata: {name: api}, spec: {` + spec + ` template: {metadata: {` + metadata + ` labels: {app: api}},
  spec: {` + pod + ` containers: [{name: a}]}}}}` + "\n---\n"
}

func pdbText(name, spec string) string {
	return `{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: ` + name + `}, spec: {selector: {matchLabels: {app: api}}, ` + spec + "}}\n---\n"
}

func setOf(t *testing.T, texts map[string]string) *nodespec.Set {
	t.Helper()
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System(), forecast.System(ec2.Catalog))
	if err != nil {
		t.Fatal(err)
	}
	var files []nodespec.File
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		files = append(files, nodespec.File{Name: name, Root: ".", Data: []byte(texts[name])})
	}
	return reader.Read(files...)
}

func codesOf(found nodespec.Findings) string {
	var codes []string
	for _, f := range found {
		codes = append(codes, f.Code)
	}
	return strings.Join(codes, " ")
}

func TestCheckTellsWhatWillHoldARoll(t *testing.T) {
	one, three := workloadText("Deployment", "", "", ""), workloadText("StatefulSet", "replicas: 3,", "", "")
	scaler := func(least string) string {
		return "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: api}, spec: {minReplicas: " + least + ", scaleTargetRef: {kind: Deployment, name: api}}}"
	}
	const old = "annotations: {karpenter.sh/do-not-evict: 'true'"
	for name, tc := range map[string]struct{ apps, other, want string }{
		"one replica":             {apps: one + pdbText("a", "minAvailable: 1"), want: "pdb-allows-none"},
		"one that may go":         {apps: one + pdbText("a", "maxUnavailable: 1")},
		"one to spare":            {apps: three + pdbText("a", "minAvailable: 2")},
		"a share with room":       {apps: three + pdbText("a", "minAvailable: 66%")},
		"a share that rounds up":  {apps: three + pdbText("a", "minAvailable: 67%"), want: "pdb-allows-none"},
		"none may go":             {apps: three + pdbText("a", "maxUnavailable: 0"), want: "pdb-allows-none"},
		"two workloads":           {apps: one + three + pdbText("a", "minAvailable: 3")},
		"an autoscaler's two":     {apps: one + pdbText("a", "minAvailable: 1") + scaler("2")},
		"an autoscaler's one":     {apps: one + pdbText("a", "minAvailable: 1") + scaler("1"), want: "pdb-allows-none"},
		"no replica":              {apps: workloadText("Deployment", "replicas: 0,", "", "") + pdbText("a", "minAvailable: 1")},
		"a DaemonSet":             {apps: workloadText("DaemonSet", "", "", "") + pdbText("a", "minAvailable: 1")},
		"a pod that stays":        {apps: workloadText("Deployment", "", "", "tolerations: [{operator: Exists}],") + pdbText("a", "minAvailable: 1")},
		"another namespace":       {apps: one + pdbText("a, namespace: other", "minAvailable: 1")},
		"two PDBs":                {apps: three + pdbText("a", "maxUnavailable: 1") + pdbText("b", "maxUnavailable: 1"), want: "two-pdbs"},
		"another environment's":   {apps: one + pdbText("a", "maxUnavailable: 1"), other: three + pdbText("a", "minAvailable: 2")},
		"the retired annotation":  {apps: workloadText("Job", "", old+"},", ""), want: "retired-annotation"},
		"and the one of this day": {apps: workloadText("Job", "", old+", karpenter.sh/do-not-disrupt: 'true'},", "")},
	} {
		var found nodespec.Findings
		for _, report := range setOf(t, map[string]string{"pool.yaml": poolText("", ""), "dev/apps.yaml": tc.apps, "prod/apps.yaml": tc.other}).Check() {
			found = append(found, report.Report.Warnings...)
		}
		if codesOf(found) != tc.want || len(found) > 0 && found[0].Line == 0 {
			t.Errorf("%s: got %v, want %s", name, found, tc.want)
		}
	}
}

func TestDiffTellsWhatWillHoldARoll(t *testing.T) {
	const (
		keep   = "annotations: {karpenter.sh/do-not-disrupt: 'true'},"
		grace  = "terminationGracePeriod: 1h,"
		taint  = "taints: [{key: a, effect: NoSchedule}],"
		frozen = "disruption: {consolidateAfter: 1m, budgets: [{nodes: '5'}, {nodes: '0', reasons: [Drifted]}]},"
	)
	plain, kept := poolText("", ""), workloadText("Deployment", "", keep, "")
	for name, tc := range map[string]struct{ old, pool, release, apps, says string }{
		"a plain roll":           {plain, plain, "v2", workloadText("Deployment", "", "", ""), ""},
		"a class's roll":         {plain, plain, "v2", kept, `Deployment "api"`},
		"no roll":                {plain, poolText("", frozen), "v1", kept, ""},
		"a period that is new":   {plain, poolText(grace, ""), "v1", kept, `Deployment "api"`},
		"a period that they had": {poolText(grace, ""), poolText(grace, ""), "v2", kept, ""},
		"pods that end":          {plain, plain, "v2", workloadText("Job", "", keep, ""), ""},
		"pods of another pool":   {poolText(taint, ""), poolText(taint, ""), "v2", kept, ""},
		"a budget of 0":          {plain, poolText("", frozen), "v2", "", "never allow"},
		"a budget with a gap":    {plain, poolText("", strings.Replace(frozen, "reasons: [Drifted]", "schedule: '@daily', duration: 23h", 1)), "v2", "", ""},
	} {
		old := setOf(t, map[string]string{"a.yaml": tc.old + classText("v1") + tc.apps})
		diff, err := setOf(t, map[string]string{"a.yaml": tc.pool + classText(tc.release) + tc.apps}).Diff(old)
		if err != nil {
			t.Fatal(name, err)
		}
		var found nodespec.Findings
		for _, d := range diff.Differences {
			found = append(found, d.Warnings...)
		}
		if tc.says == "" && found != nil || tc.says != "" && (codesOf(found) != "roll-held" || !strings.Contains(found[0].Message, tc.says)) {
			t.Errorf("%s: got %v, want %s", name, found, tc.says)
		}
	}
}

func TestChangeIn(t *testing.T) {
	pool, class := poolText("", ""), classText("v1")
	if change, err := forecast.ChangeIn(setOf(t, map[string]string{"a/pool.yaml": pool, "b/class.yaml": class})); err != nil || len(change.Pools) != 1 || len(change.Classes) != 1 {
		t.Errorf("got %v, %v", change, err)
	}
	for says, files := range map[string]map[string]string{
		`2 clusters ("dev", "prod")`:    {"dev/a.yaml": pool, "prod/a.yaml": pool},
		`2 clusters ("a", "b")`:         {"a/a.yaml": class, "b/a.yaml": class},
		"no NodePool or node class":     {"a.yaml": pdbText("a", "")},
		`plan "chart/templates/a.yaml"`: {"chart/templates/a.yaml": template},
		"a.yaml: line 1":                {"a.yaml": "kind: NodePool\napiVersion: karpenter.sh/v1beta1", "b.yaml": class},
		"spec.weight":                   {"a.yaml": poolText("", "weight: 0,")},
	} {
		if _, err := forecast.ChangeIn(setOf(t, files)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %s", err, says)
		}
	}
}

const template = "apiVersion: karpenter.sh/v1\nkind: NodePool\n{{- include \"pool\" . }}\n"

// askWith answers for one full node, under the change in some files.
func askWith(t *testing.T, files map[string]string) forecast.Pool {
	t.Helper()
	q := newWorld(t).full(1).question()
	var err error
	if q.Change, err = forecast.ChangeIn(setOf(t, files)); err != nil {
		t.Fatal(err)
	}
	return answer(t, q)
}

func TestWhatCannotBeReadIsSaid(t *testing.T) {
	for text, unread := range map[string]bool{template: true, "kind: Service\n{{- include \"service\" . }}\n": false} {
		p := askWith(t, map[string]string{"pool.yaml": poolText("", ""), "chart/templates/a.yaml": text})
		if slices.ContainsFunc(p.Warnings, func(w nodespec.Warning) bool { return w.Code == "not-compared" }) != unread {
			t.Errorf("%s: got %v", text, p.Warnings)
		}
	}
}

// planOf returns a plan for the pool web. After is "" if it is destroyed, and marks is what is sensitive in it.
func planOf(t *testing.T, actions, after, marks string) map[string]string {
	t.Helper()
	side := func(text string) string {
		manifest, err := yaml.YAMLToJSON([]byte(text))
		if err != nil || text == "" {
			return "null"
		}
		return fmt.Sprintf(`{"manifest": %s}`, manifest)
	}
	return map[string]string{"plan.json": fmt.Sprintf(`{"format_version": "1.2", "terraform_version": "1.9.0", "resource_changes": [
		{"address": "kubernetes_manifest.web", "mode": "managed", "type": "kubernetes_manifest", "name": "web",
		"change": {"actions": [%s], "before": %s, "after": %s, "after_sensitive": {"manifest": %s}}}]}`, actions, side(poolText("", "")), side(after), marks)}
}

func TestAPlanThatDestroysAPool(t *testing.T) {
	for _, tc := range []struct{ actions, after, want string }{
		{`"update"`, poolText("", "weight: 5,"), "stays "},
		{`"delete"`, "", "stuck no-room deleted"},
		{`"delete", "create"`, poolText("", ""), "replaced deleted"},
	} {
		if n := askWith(t, planOf(t, tc.actions, tc.after, "{}")).Nodes[0]; brief(n)+" "+string(n.Cause) != tc.want {
			t.Errorf("%s: got %+v, want %s", tc.actions, n, tc.want)
		}
	}
}

func TestNoAnswerShowsWhatAPlanMarksAsSensitive(t *testing.T) {
	after := poolText("taints: [{key: hunter2, effect: NoSchedule}],", "")
	for marks, shows := range map[string]bool{"{}": true, `{"spec": {"template": {"spec": {"taints": true}}}}`: false} {
		p := askWith(t, planOf(t, `"update"`, after, marks))
		said, err := json.Marshal([]any{p, p.Nodes[0].Detail})
		if err != nil || brief(p.Nodes[0]) != "stuck no-room" || strings.Contains(string(said), "hunter2") != shows {
			t.Errorf("%s: got %s, %v", marks, said, err)
		}
	}
}
