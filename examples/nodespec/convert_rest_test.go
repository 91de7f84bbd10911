package main

import (
	"strings"
	"testing"
)

func TestConvertToAnUpdate(t *testing.T) {
	spec, qovery := readFile(t, "samples/ocean/aws-launchspec.yaml"), readFile(t, "samples/karpenter/qovery.json")
	inFolder(t, map[string]string{
		"old.yaml": spec + "restrictScaleDown: true\n", "new.yaml": spec, "two.yaml": spec + "---\n" + spec,
		"moved.yaml": strings.Replace(spec, "oceanId: o-", "oceanId: o-f", 1), "web.yaml": readFile(t, "samples/karpenter/web.yaml"),
		"stored.json":  `{"response": {"items": [{"id": "ols-1", "name": "a", "gpu": {}, "strategy": {"spotPercentage": 50}}]}}`,
		"request.json": `{"launchSpec": {"name": "b"}}`, "typo.yaml": "nane: a\n",
		"qovery.json": qovery, "wrapped.json": `{"response": {"items": [` + qovery + `]}}`,
	})
	for _, c := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"--old old.yaml new.yaml", 0, `{"launchSpec":{"restrictScaleDown":null}}`, ""},
		{"--old new.yaml new.yaml", 0, `{"launchSpec":{}}`, ""},
		{"--from rest --kind ocean-aws-launchspec --old stored.json request.json", 0, `{"launchSpec":{"name":"b","strategy":null}}`, ""},
		{"--old qovery.json qovery.json", 0, `"max_gpu":0`, ""},
		{"--old old.yaml moved.yaml", 1, "", "oceanId: "},
		{"--old typo.yaml new.yaml", 1, "", "typo.yaml:1: nane: "},
		{"--old two.yaml new.yaml", 2, "", "two.yaml: --old needs one document"},
		{"--old web.yaml web.yaml", 2, "", "has no REST form"},
		{"--from rest --kind karpenter-qovery wrapped.json", 1, "", "the envelope of Spot's API"},
		{"--old old.yaml --to karpenter new.yaml", 2, "", "--old goes with --to rest"},
	} {
		got := execute("", strings.Fields("convert --to rest -o json "+c.args)...)
		if got.status != c.status || !strings.Contains(got.stdout, c.stdout) || !strings.Contains(got.stderr, c.stderr) || (got.stdout == "") != (c.status != 0) {
			t.Errorf("%s: %+v", c.args, got)
		}
	}
}
