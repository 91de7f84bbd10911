package main

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/testkit/laws"
)

func askForecast(stdin, args string) outcome {
	return execute(stdin, append([]string{"forecast", "--at", "2027-01-06T10:00:00Z"}, strings.Fields(args)...)...)
}

// without returns the sample dump, which has an object on each line, less the lines that hold a text.
func without(dump, text string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(dump, "\n"), func(line string) bool { return strings.Contains(line, text) }), "\n")
}

func TestForecast(t *testing.T) {
	dump, next := readFile(t, "running/dump.json"), readFile(t, "running/next.yaml")
	pool, class, _ := strings.Cut(next, "---\n")
	azure := strings.NewReplacer("karpenter.k8s.aws/v1", "karpenter.azure.com/v1beta1", "karpenter.k8s.aws/instance-family", "family", "karpenter.k8s.aws", "karpenter.azure.com", "EC2NodeClass", "AKSNodeClass")
	inFolder(t, map[string]string{
		"here/dump.json": dump, "here/next.yaml": next, "class.yaml": class, "heavy.yaml": pool + "  weight: 500\n",
		"free.json": without(dump, `"PodDisruptionBudget"`), "no-claims.json": without(dump, `"NodeClaim"`), "cut.json": dump[:len(dump)/2],
		"no-batch.json":  without(dump, `"NodePool", "metadata": {"name": "batch"}`),
		"drifting.json":  strings.Replace(dump, `[{"type": "Launched"`, `[{"type": "Drifted", "status": "True", "reason": "AMIDrift"}, {"type": "Launched"`, 1),
		"going.json":     strings.Replace(dump, `"name": "batch-n8",`, `"name": "batch-n8", "deletionTimestamp": "2027-01-06T09:00:00Z",`, 1),
		"two/dev/a.yaml": pool, "two/prod/a.yaml": pool, "apps.yaml": "{apiVersion: v1, kind: Service, metadata: {name: a}}",
		"built/kustomization.yaml": "{resources: [class.yaml], commonAnnotations: {a: b}}", "built/class.yaml": class,
		"partly/class.yaml": class, "partly/chart/templates/a.yaml": "apiVersion: karpenter.sh/v1\nkind: NodePool\n{{- include \"pool\" . }}\n",
		"azure.json": azure.Replace(dump), "azure.yaml": "{apiVersion: karpenter.azure.com/v1beta1, kind: AKSNodeClass, metadata: {name: web}, spec: {maxPods: 50}}",
	})
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"--cluster here/dump.json here/next.yaml", 1, "web: 5 of 7 nodes are replaced"},
		{"--cluster here/dump.json here", 1, "web: 5 of 7 nodes are replaced"},
		{"--cluster - here/next.yaml", 1, "web: 5 of 7 nodes are replaced"},
		{"--cluster free.json built", 0, "web: 7 of 7 nodes are replaced"},
		{"--cluster free.json --drain 1h class.yaml", 0, "4 waves of up to 2, about 4h"},
		{"--cluster free.json --max-nodes 7 class.yaml", 0, "why: a new image"},
		{"--cluster free.json --max-nodes 6 class.yaml", 1, "7 nodes would go, and --max-nodes allows 6"},
		{"--cluster free.json partly", 1, "not whole without partly/chart/templates/a.yaml"},
		{"--cluster free.json --exclude chart partly", 0, "web: 7 of 7"},
		{"--cluster here/dump.json --prune here/next.yaml", 1, "batch: no node is deleted; 1 that should go is held up"},
		{"--cluster azure.json azure.yaml", 1, "web: at most 6 of 7 nodes are replaced"},

		{"--cluster here/dump.json", 0, "n3 expires Fri 2027-01-29 08:00 UTC: its drain at expiry will wait, since PodDisruptionBudget shop/api"},
		{"--cluster drifting.json", 0, `why: Karpenter reports "AMIDrift"; under way already for 1 node`},
		{"--cluster going.json", 0, "n8 is being deleted: its drain waits, since shop/report-0"},

		{"here/next.yaml", 2, "kubectl get nodepools,"},
		{"--cluster no-claims.json", 2, "kubectl get nodepools,"},
		{"--cluster class.yaml", 2, "kubectl get nodepools,"},
		{"--cluster none.json", 2, "none.json: no such file"},
		{"--cluster cut.json", 2, "cut.json:"},
		{"--cluster no-batch.json", 2, `NodeClaim "batch-n8" belongs to the NodePool "batch"`},
		{"--cluster free.json heavy.yaml", 1, "heavy.yaml:18: spec.weight: 500"},
		{"--cluster free.json two", 2, `2 clusters ("two/dev", "two/prod"); which one is meant?`},
		{"--cluster free.json apps.yaml", 2, "no NodePool or node class"},
		{"--cluster free.json --prune", 2, "--prune needs the files"},
		{"--cluster free.json --render true", 2, "--render runs in a directory"},
		{"--cluster free.json --at today", 2, "RFC 3339"},
		{"--cluster free.json --drain Never", 2, "from 1s to 720h"},
		{"--cluster free.json --max-nodes -1", 2, "a whole number from 0"},
	} {
		got := askForecast(dump, c.args)
		if got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.says) || c.status == 2 && got.stdout != "" {
			t.Errorf("%s: got %+v, want %d and %s", c.args, got, c.status, c.says)
		}
	}
}

func TestForecastOfWhatIsRendered(t *testing.T) {
	got := execute("", "forecast", "--at", "2027-01-06T10:00:00Z", "--cluster", "running/dump.json", "--render", "cat next.yaml", "running")
	if want := askForecast("", "--cluster running/dump.json running/next.yaml"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestForecastAsJSON(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(askForecast("", "--cluster running/dump.json -o json running/next.yaml").stdout), "\n")
	type object = map[string]json.RawMessage
	var pool, roll object
	var nodes []object
	for _, err := range []error{json.Unmarshal([]byte(lines[len(lines)-1]), &pool), json.Unmarshal(pool["nodes"], &nodes), json.Unmarshal(pool["roll"], &roll)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	keys := func(o object) string { return strings.Join(slices.Sorted(maps.Keys(o)), " ") }
	got := []string{fmt.Sprint(len(lines)), keys(pool), keys(nodes[2]), keys(roll), fmt.Sprintf("%s %s %s", nodes[2]["state"], roll["start"], roll["left"])}
	want := []string{"2", "allowed nodes pool roll warnings", "cause expires forced node reasons state", "end left pods reasons start waves", `"blocked" "2027-01-09T00:00:00Z" 2`}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAForecastKeepsTextText(t *testing.T) {
	const odd = `<b>|x\u001b[31m\n# @all`
	dump := strings.NewReplacer(`"api-0"`, `"`+odd+`"`, `"n3"`, `"n3`+odd+`"`, `"batch"`, `"b`+odd+`"`).Replace(readFile(t, "running/dump.json"))
	for format, says := range map[string]string{"text": "shop/<b>|x", "markdown": "| `n3<b>\\|x", "svg": "b&lt;b&gt;|x"} {
		got := askForecast(dump, "--cluster - --prune running/next.yaml -o "+format)
		if all := got.stdout + got.stderr; !strings.Contains(got.stdout, says) || strings.Contains(all, "\x1b") || strings.Contains(all, "\n# @all") {
			t.Errorf("%s: got %s", format, all)
		}
		if err := xml.Unmarshal([]byte(got.stdout), new(struct{})); format == "svg" && err != nil {
			t.Error(err)
		}
	}
}

// crowd returns a dump whose nodes drift, each held by a pod of its own or stuck on it.
func crowd(pools, nodes int) string {
	var dump strings.Builder
	for i := range pools {
		fmt.Fprintf(&dump, `{"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "p%d"}, "spec": {"template": {"spec": {
			"nodeClassRef": {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": "c%[1]d"}, "requirements": []}}}}`+"\n", i)
	}
	for i := range nodes {
		metadata := fmt.Sprintf(`{"name": "n%d", "labels": {"karpenter.sh/nodepool": "p%d", "karpenter.sh/registered": "true", "karpenter.sh/initialized": "true"}}`, i, i/2%pools)
		fmt.Fprintf(&dump, `{"apiVersion": "v1", "kind": "Node", "metadata": %s, "spec": {"providerID": "%d"}, "status": {"conditions": [{"type": "Ready", "status": "True"}]}}
			{"apiVersion": "karpenter.sh/v1", "kind": "NodeClaim", "metadata": %[1]s, "status": {"providerID": "%[2]d",
			"conditions": [{"type": "Launched", "status": "True"}, {"type": "Drifted", "status": "True", "reason": "Reason%[2]d"}]}}
			{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "w%[2]d", "annotations": {"karpenter.sh/do-not-disrupt": "%[3]t"}},
			"spec": {"nodeName": "n%[2]d", "nodeSelector": {"disk": "fast"}, "containers": [{"name": "a"}]}}`+"\n", metadata, i, i%2 == 0)
	}
	return dump.String()
}

func TestAForecastOfManyNodesIsOneScreen(t *testing.T) {
	laws.Large(t)
	for pools, begins := range map[int]string{1: "p0: ", 3: "p0: ", 50: "50 pools: "} {
		got := askForecast(crowd(pools, 600), "--cluster -")
		if lines := strings.Count(got.stdout, "\n"); lines > 30 || !strings.HasPrefix(got.stdout, begins) || strings.Count(got.stdout, "are not foreseen") != 1 ||
			!strings.Contains(got.stdout, "more are blocked") || !strings.Contains(got.stdout, "more are stuck") {
			t.Errorf("%d pools: got %d lines:\n%s%s", pools, lines, got.stdout, got.stderr)
		}
	}
	if got := askForecast(crowd(50, 100), "--cluster - -o svg"); !strings.Contains(got.stdout, "Not shown: 38 pools") {
		t.Errorf("got %s", got.stdout)
	}
}
