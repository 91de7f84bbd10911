package main

import (
	"strings"
	"testing"
)

func TestGuardsAndExplain(t *testing.T) {
	web := readFile(t, "samples/karpenter/web.yaml")
	inFolder(t, map[string]string{
		"web.yaml": web, "both.yaml": web + "---\n" + readFile(t, "samples/karpenter/class.yaml"), "guard.yaml": readFile(t, "edits/guard.yaml"),
		"workers.yaml": readFile(t, "samples/palette/control-plane.json"), "flavor.yaml": "flavorConfig: {name: m2.small}",
		"mistyped.yaml": "tightenOnly:\n  - spec.limits\n  - spec.limits[memroy]", "empty.yaml": "", "class-guard.yaml": "tightenOnly: [spec.metadataOptions]",
		"tokens.yaml": "kind: EC2NodeClass\nspec: {metadataOptions: {httpTokens: optional}}", "more.yaml": "spec:\n  limits: {cpu: 401}",
		"unknown.yaml": "spec:\n  future: 1\n  disruption: {budgets: [{nodes: '1', future: 1}]}", "free.yaml": "spec: {future: 1}",
		"newer.yaml": strings.Replace(web, "- nodes: 20%", "- {nodes: 20%, future: 1}", 1), "again.yaml": "spec:\n  disruption:\n    budgets: [{nodes: 20%}]",
		"added.yaml": "spec: {disruption: {budgets: [{nodes: 5%}]}}", "blank.yaml": "locked: [spec]\ntightenOnly: ['']", "all.yaml": "locked: [spec]",
		"script.yaml": "kind: EC2NodeClass\nspec: {userData: hunter2}", "unset.yaml": "spec:\n  weight: null",
	})
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"merge web.yaml more.yaml", 0, `cpu: "401"`},
		{"merge --guard guard.yaml web.yaml more.yaml", 1, "(more.yaml:2, web.yaml:43)"},
		{"merge --guard guard.yaml --guard class-guard.yaml both.yaml more.yaml", 1, "more.yaml:2: spec.limits[cpu]"},
		{"merge --guard guard.yaml --guard class-guard.yaml both.yaml tokens.yaml", 1, "tokens.yaml:2: spec.metadataOptions.httpTokens"},
		{"merge --guard class-guard.yaml web.yaml", 1, "class-guard.yaml:1: spec.metadataOptions"},
		{"merge --guard mistyped.yaml web.yaml", 1, "mistyped.yaml:3: spec.limits[memroy]"},
		{"merge --guard empty.yaml web.yaml", 1, "empty.yaml:1: the guard has no path"},
		{"merge --guard missing.yaml web.yaml", 2, "missing.yaml"},
		{"merge --guard guard.yaml --allow-unknown web.yaml unknown.yaml", 1, "unknown.yaml:3: spec.disruption.budgets[0].future: an unknown field cannot be judged"},
		{"merge --guard guard.yaml --allow-unknown web.yaml free.yaml", 0, "future: 1"},
		{"merge --guard guard.yaml --allow-unknown newer.yaml added.yaml", 0, "future: 1"},
		{"merge --guard guard.yaml --allow-unknown newer.yaml free.yaml again.yaml added.yaml", 1, "again.yaml:3: spec.disruption.budgets[0].future: an unknown field cannot be judged"},
		{"merge --guard blank.yaml web.yaml", 1, "blank.yaml:2: tightenOnly[0]: a path cannot be empty"},
		{"merge --guard all.yaml web.yaml more.yaml", 1, `spec.limits[cpu]: layer "more.yaml" changes spec.limits[cpu] to "401", but layer "web.yaml" locked that as "400" (more.yaml:2, web.yaml:43)`},
		{"merge --guard all.yaml web.yaml more.yaml unset.yaml", 1, `layer "unset.yaml" changes spec.weight to unset, but layer "web.yaml" locked that as 10`},
		{"merge --guard all.yaml both.yaml script.yaml", 1, `changes spec.userData to "(hidden)"`},
		{"merge workers.yaml flavor.yaml", 0, `workers.yaml:4: flavorConfig.numCPUs: warning: layer "workers.yaml" gave this for the name "m2.large"`},
		{"explain spec.weight web.yaml unset.yaml", 0, "unset.yaml:2  wins        removes it"},
		{"explain spec.replicas web.yaml", 0, "no layer says it"},
		{"explain spec.userData both.yaml script.yaml", 0, `script.yaml:2  wins  "(hidden)"`},
		{"explain metadata.name both.yaml", 0, `karpenter-ec2nodeclass private: metadata.name: "private"`},
		{"explain -o json spec.weight web.yaml", 0, `{"kind":"karpenter-nodepool","name":"web","path":"spec.weight","value":10,"layers":[{"layer":"web.yaml","line":45,"value":10,"overridden":false}]}`},
		{"explain spec.wieght web.yaml", 2, `did you mean "weight"?`},
		{"explain spec.weight", 2, "give a path"},
	} {
		got := execute("", strings.Fields(c.args)...)
		if said := got.stdout + got.stderr; got.status != c.status || !strings.Contains(said, c.says) || strings.Contains(said, "hunter2") {
			t.Errorf("nodespec %s: want status %d and %q, got %d and\n%s", c.args, c.status, c.says, got.status, said)
		}
	}
}
