package main

import (
	"strings"
	"testing"
)

func TestLiveObjects(t *testing.T) {
	const hint = "--allow-unknown lets it pass"
	web, live := readFile(t, "samples/karpenter/web.yaml"), readFile(t, "edits/live.yaml")
	inFolder(t, map[string]string{
		"web.yaml": web, "live.yaml": live, "both.yaml": web + "---\n" + readFile(t, "samples/karpenter/static.yaml"),
		"heavy.yaml": "spec: {weight: 500}", "knob.yaml": "spec: {disruption: {futureKnob: 9}}", "no-knob.yaml": "spec: {disruption: {futureKnob: null}}",
		"turned.yaml": strings.Replace(live, "futureKnob: 3", "futureKnob: 9", 1), "guard.yaml": "tightenOnly: [spec.disruption]",
		"mixed.yaml": web + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: a, uid: u}, status: {phase: Active}}",
	})
	for _, c := range []struct {
		args        string
		status      int
		says, hides string
	}{
		{"check live.yaml", 1, hint, ""},
		{"diff web.yaml live.yaml", 1, hint, ""},
		{"merge web.yaml knob.yaml", 1, hint, ""},
		{"merge web.yaml heavy.yaml", 1, "weight", hint},
		{"check --allow-unknown live.yaml", 0, "futureKnob: warning: unknown field", hint},
		{"check --allow-unknown --strict live.yaml", 1, "(unknown-field)", hint},
		{"merge --allow-unknown -o json live.yaml knob.yaml", 0, `"futureKnob":9`, `"cpu":400`},
		{"merge --allow-unknown --for-apply -o json live.yaml", 0, `"cpu":400`, "resourceVersion"},
		{"merge --for-apply -o json mixed.yaml", 0, `"kind":"Namespace","metadata":{"name":"a"}}`, "Active"},
		{"merge --allow-unknown --guard guard.yaml live.yaml", 0, "futureKnob: 3", ""},
		{"merge --allow-unknown --guard guard.yaml live.yaml knob.yaml", 1, "guards spec.disruption", ""},
		{"merge --allow-unknown --guard guard.yaml live.yaml no-knob.yaml", 1, "guards spec.disruption", ""},
		{"diff --allow-unknown --fail-on roll live.yaml turned.yaml", 1, "(not-compared)", ""},
		{"diff --allow-unknown -o patch live.yaml turned.yaml", 0, `{"spec":{"disruption":{"futureKnob":9}}}`, ""},
		{"diff -o patch web.yaml web.yaml", 0, "{}", ""},
		{"diff -o patch web.yaml both.yaml", 2, "a patch is for one object", ""},
	} {
		got := execute("", strings.Fields(c.args)...)
		if printed := got.stdout + got.stderr; got.status != c.status || !strings.Contains(printed, c.says) || c.hides != "" && strings.Contains(printed, c.hides) {
			t.Errorf("%s: status %d\n%s", c.args, got.status, printed)
		}
	}
}
