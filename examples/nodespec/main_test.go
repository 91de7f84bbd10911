package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nodespec/nodespec/examples/nodespec/internal/command"
	"github.com/nodespec/nodespec/examples/nodespec/internal/input"
)

type outcome struct {
	status         int
	stdout, stderr string
}

func execute(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := command.Run(args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// inFolder moves the test into a fresh folder that holds the files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCommands(t *testing.T) {
	web, static := readFile(t, "samples/karpenter/web.yaml"), readFile(t, "samples/karpenter/static.yaml")
	edit := func(old, updated string) string { return strings.Replace(web, old, updated, 1) }
	const week = "timeline --from 2027-01-04T00:00:00Z --for 7d "
	inFolder(t, map[string]string{
		"web.yaml": web, "static.yaml": static, "both.yaml": static + "---\n" + web, "qovery.json": readFile(t, "samples/karpenter/qovery.json"),
		"heavy.yaml": edit("weight: 10", "weight: 500"), "doubtful.yaml": edit("1600Gi", "1600m"), "renamed.yaml": edit("name: web", "name: www"),
		"class.yaml": edit("EC2NodeClass", "NodeClass"), "larger.yaml": edit("cpu: 400", "cpu: 500"), "old-api.yaml": edit("sh/v1", "sh/v1beta1"),
		"no-api.yaml": edit("apiVersion: karpenter.sh/v1", ""), "case.yaml": edit("kind: NodePool", "kind: Nodepool"),
		"unlimited.yaml": edit("      - nodes: 20%\n", ""), "blinks.yaml": edit("0 8 * * mon-fri\n        duration: 10h", "'*/2 * * * *'\n        duration: 1m"),
		"foreign.yaml": "apiVersion: container.example.com/v1\nkind: NodePool", "values.yaml": "replicaCount: 1", "vague.yaml": "name: a",
		"Pulumi.yaml": "resources:\n  a:\n    type: spotinst:aws/oceanLaunchSpec:OceanLaunchSpec\n    properties: {oceanId: o-1, labels: [{key: '${k}', value: v}]}",
		"typo.yaml":   edit("kind: NodePool", "kind: NodePol"), "claim.yaml": "{apiVersion: karpenter.sh/v1, kind: NodeClaim, spec: {requirements: []}}",
		"group.yaml": edit("karpenter.sh/v1", "karpenter.io/v1"), "twice.yaml": web + "---\n" + web, "program.yaml": readFile(t, "samples/ocean/Pulumi.yaml"),
		"snake/spec.yaml": "{ocean_id: o-1, security_groups: [a], elastic_ip_pool: []}", "snake/ci.yaml": "name: ci",
		"merge-key.yaml": `metadata: {annotations: {a: "<<: b"}}` + "\n" + `spec: {limits: {"<<": x}}`, "braces.yaml": edit("weight: 10", `weight: "{0}"`),
		"weight.yaml": "spec: {weight: 0}", "empty.yaml": "", "broken.yaml": "a: [",
		"tree/a/web.YML": web, "tree/values.yaml": "replicaCount: 1", "tree/notes.txt": "a: [", "-odd.yaml": web,
	})
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"", 2, "Commands:"},
		{"--help", 0, "nodespec check pools/"},
		{"--help", 0, "\n  scheduling-podgroup scheduling-priorityclass scheduling-workload\n  stateful-azure\n"},
		{"check --kind=karpenter-nodepool -o=json -ojson --output json web.yaml", 0, `"valid":true`},
		{"help diff", 0, "--fail-on impact"},
		{"chek", 2, "the commands are check, merge"},
		{"check", 2, "give a file"},
		{"check --colour web.yaml", 2, "unknown flag: --colour"},
		{"check -o svg web.yaml", 2, "text, json"},
		{"check --kind pool web.yaml", 2, "karpenter-nodepool"},
		{"check none.yaml web.yaml", 2, "none.yaml: no such file"},
		{"check web.yaml -o json", 0, `{"file":"web.yaml","kind":"karpenter-nodepool","name":"web","valid":true,"errors":[],"warnings":[]}`},
		{"check -- -odd.yaml", 0, "1 document: 0 invalid"},
		{"check -", 0, "1 document: 0 invalid"},
		{"check - -", 2, "only once"},
		{"check tree", 0, "1 document: 0 invalid, 0 warnings; skipped 1 unrelated document"},
		{"check heavy.yaml", 1, "heavy.yaml:45: spec.weight: 500: must be from 1 to 100"},
		{"check doubtful.yaml", 0, "doubtful.yaml:44: spec.limits[memory]: warning: "},
		{"check doubtful.yaml --strict", 1, "(suspect-unit)"},
		{"check broken.yaml -o json", 1, `"kind":"","name":"","valid":false`},
		{"check old-api.yaml", 1, "modelled only in karpenter.sh/v1"},
		{"check no-api.yaml", 1, "write apiVersion: karpenter.sh/v1"},
		{"check case.yaml", 1, `kind: "Nodepool": must be NodePool`},
		{"check foreign.yaml", 2, "nothing to check; skipped 1"},
		{"check typo.yaml", 1, `kind: "NodePol": must be NodePool`},
		{"check claim.yaml", 2, "skipped 1"},
		{"check empty.yaml", 2, "nothing to check"},
		{"check values.yaml", 2, "fits no model"},
		{"check vague.yaml", 2, "ocean-aws-cluster, ocean-aws-launchspec"},
		{"check --old web.yaml class.yaml", 1, `cannot change from "EC2NodeClass"`},
		{"check --old both.yaml class.yaml", 1, "nodeClassRef.kind"},
		{"check --old web.yaml renamed.yaml", 1, "metadata.name"},
		{"check --old web.yaml both.yaml", 0, "2 documents: 0 invalid"},
		{"check --old heavy.yaml heavy.yaml", 0, "0 invalid"},
		{"merge web.yaml empty.yaml --defaults", 0, "expireAfter: 720h"},
		{"merge web.yaml weight.yaml", 1, "weight.yaml:1: spec.weight: 0"},
		{"merge web.yaml foreign.yaml", 1, "foreign.yaml:1: apiVersion"},
		{"merge web.yaml values.yaml", 1, "values.yaml:1: replicaCount: unknown field"},
		{"merge both.yaml weight.yaml", 2, "there are 2 documents"},
		{"merge --origins -o json web.yaml larger.yaml", 0, `"spec.limits[cpu]":"larger.yaml"`},
		{"diff web.yaml", 2, "give the old and the new"},
		{"diff web.yaml web.yaml -o json --fail-on none", 0, `"impact":"none","changes":[]`},
		{"diff web.yaml larger.yaml --fail-on new-nodes", 0, `spec.limits[cpu]: "400" -> "500" (in-place)`},
		{"diff web.yaml larger.yaml --fail-on in-place", 1, "impact in-place"},
		{"diff web.yaml larger.yaml --fail-on big", 2, "must be one of none, in-place"},
		{"diff web.yaml heavy.yaml", 1, "heavy.yaml:45: spec.weight"},
		{"diff web.yaml both.yaml", 0, `"brokers": added, impact new-nodes`},
		{"diff both.yaml web.yaml --fail-on roll", 1, `"brokers": deleted: its nodes are drained, impact recreate`},
		{week + "--nodes 40 -o json web.yaml", 0, `{"name":"web","track":"Empty","from":"2027-01-04T00:00:00Z","to":"2027-01-11T00:00:00Z","value":8}`},
		{week + "-o json unlimited.yaml", 0, `"to":"2027-01-11T00:00:00Z","value":null}`},
		{week + "qovery.json", 0, "stable/Underutilized   Wed 2027-01-06 23:00  Thu 2027-01-07 02:30  10 nodes"},
		{week + "web.yaml static.yaml", 0, "brokers: Drifted"},
		{week + "-o json web.yaml larger.yaml", 0, `{"name":"web","file":"larger.yaml","track":"Empty"`},
		{"merge web.yaml merge-key.yaml", 1, `"<<": x`},
		{"check -o sarif braces.yaml", 1, `{{0}}`},
		{week + "heavy.yaml", 1, "spec.weight"},
		{"timeline --from 2027-01-04T00:00:00Z --for 800d blinks.yaml", 1, "limit of a million spans"},
		{"timeline --from monday --for 1h web.yaml", 2, "RFC 3339"},
		{"timeline --from 2027-01-04T00:00:00Z --for -1h web.yaml", 2, "above zero"},
		{"timeline web.yaml", 2, "give --from"},
		{"convert --to karpenter-nodepool qovery.json", 0, "disk_size_in_gib: warning: 60"},
		{"convert --to rest web.yaml", 2, "converts to karpenter-nodepool"},
		{"convert --from rest --to karpenter-nodepool web.yaml", 2, "has no REST form"},
		{"convert --to rest Pulumi.yaml", 0, "Pulumi.yaml:4: labels[0].key: warning: the value is not known until Pulumi runs (not-known)"},
		{"merge Pulumi.yaml empty.yaml", 0, "key: ${k}"},
		{"check group.yaml web.yaml", 1, "modelled only in karpenter.sh/v1"},
		{"check snake", 1, `ocean_id: unknown field; did you mean "oceanId"?`},
		{"merge web.yaml both.yaml", 2, `both "brokers" and "web"`},
		{"merge web.yaml values.yaml vague.yaml", 1, "vague.yaml:1: name: unknown field"},
		{"diff foreign.yaml foreign.yaml", 2, "neither file"},
		{"diff twice.yaml web.yaml", 2, "cannot be paired"},
		{"diff program.yaml program.yaml --fail-on none", 0, "0 changes"},
		{"schema", 2, "give --kind"},
		{"schema --kind karpenter-nodepool -o json", 0, `"weight":{"type":["integer","null"],"minimum":1,"maximum":100}`},
	} {
		got := execute(web, strings.Fields(c.args)...)
		if got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.says) {
			t.Errorf("nodespec %s: want status %d and %q, got %d and\n%.600s%s", c.args, c.status, c.says, got.status, got.stdout, got.stderr)
		}
	}
}

func TestSamplesAreFineAndCoverEveryKind(t *testing.T) {
	got := execute("", "check", "--strict", "-o", "json", "samples")
	if got.status != 0 {
		t.Fatal(got)
	}
	for _, name := range new(input.Loader).KindNames() {
		if !strings.Contains(got.stdout, `"kind":"`+name+`"`) {
			t.Errorf("no sample is a %s", name)
		}
	}
}

func TestOutputKeepsTheOrderOfTheFiles(t *testing.T) {
	web, files := readFile(t, "samples/karpenter/web.yaml"), map[string]string{}
	for i := range 60 {
		files[fmt.Sprintf("%02d.yaml", i)] = web + strings.Repeat("#\n", (60-i)*500) // the first are the slowest
	}
	inFolder(t, files)
	lines := strings.Split(strings.TrimSpace(execute("", "check", "-o", "json", ".").stdout), "\n")
	for i, line := range lines {
		var result struct{ File string }
		if err := json.Unmarshal([]byte(line), &result); err != nil || result.File != fmt.Sprintf("%02d.yaml", i) || len(lines) != 60 {
			t.Fatalf("line %d of %d is %s", i, len(lines), line)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const name = "<script>&\x1b[2J.json"
	inFolder(t, map[string]string{name: readFile(t, "samples/karpenter/qovery.json"), "key.yaml": `{spot_enabled: true, disk_iops: 1, "\e[2J": 1}`})
	picture := execute("", "timeline", "--from", "2027-01-04T00:00:00Z", "--for", "7d", "-o", "svg", name).stdout
	decoder := xml.NewDecoder(strings.NewReader(picture))
	for token, err := decoder.Token(); !errors.Is(err, io.EOF); token, err = decoder.Token() {
		if element, _ := token.(xml.StartElement); err != nil || element.Name.Local == "script" {
			t.Fatalf("%v in\n%s", err, picture)
		}
	}
	for _, got := range []string{picture, execute("", "check", "key.yaml").stdout, execute("", "convert", "--to", "karpenter-nodepool", name).stderr} {
		if !strings.Contains(got, `\x1b[2J`) || strings.Contains(got, "\x1b") {
			t.Errorf("got %q", got)
		}
	}
}
