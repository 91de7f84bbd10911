package main

import (
	"strings"
	"testing"

	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

func TestConvertToKarpenter(t *testing.T) {
	const cluster = `{"id": "o-1", "name": "prod", "compute": {"subnetIds": ["subnet-1"], "instanceTypes": {"whitelist": ["m6i.large"]},
		"launchSpecification": {"imageId": "ami-1", "securityGroupIds": ["sg-1"], "userData": "czNjcmV0IHNjcmlwdA==", "tags": [{"tagKey": "team"}]}}}`
	response := func(items ...string) string { return `{"response": {"items": [` + strings.Join(items, ",") + `]}}` }
	inFolder(t, map[string]string{
		"Pulumi.yaml": readFile(t, "samples/leave-ocean/Pulumi.yaml"), "ecs.yaml": readFile(t, "samples/ocean/ecs-cluster.yaml"),
		"bad.yaml":     strings.Replace(readFile(t, "samples/ocean/aws-cluster.yaml"), "subnet-0a1b2c3d", "private", 1),
		"cluster.json": response(cluster), "other.json": response(`{"oceanId": "o-2", "name": "far"}`), "wrong.json": `{"launchSpec": {"name": 5}}`,
		"specs.json": response(`{"oceanId": "o-1", "name": "web", "labels": [{"key": "a"}], "gpu": {}}`, `{"oceanId": "o-1", "name": "batch"}`),
	})
	for _, c := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"Pulumi.yaml", 0, "amiFamily: Custom", "Pulumi.yaml:24: autoscaleHeadrooms: warning: "},
		{"--ami-family AL2023 Pulumi.yaml", 0, "amiFamily: AL2023", ""},
		{"--root-device /dev/sda1 Pulumi.yaml", 0, "deviceName: /dev/sda1", ""},
		{"Pulumi.yaml ecs.yaml", 0, "kind: NodePool", "skipped: 1 document of another kind (ocean-ecs-cluster)"},
		{"ecs.yaml", 2, "", "the files hold no such cluster"},
		{"bad.yaml", 1, "", "that Karpenter refuses, at spec.subnetSelectorTerms[0].id"},
		{"--ami-family al2023 Pulumi.yaml", 2, "", `--ami-family: "al2023"`},
		{"", 2, "", "give the files"},
		{"--from rest --role mine cluster.json specs.json", 0, "name: batch", "specs.json: gpu: warning: "},
		{"--from rest specs.json cluster.json", 0, "userData: s3cret script", "cluster.json: cluster.userData: warning: "},
		{"--from rest cluster.json other.json", 1, "", `other.json: the launch spec "far" belongs to "o-2"`},
		{"--from rest cluster.json cluster.json", 1, "", "a second cluster"},
		{"--from rest wrong.json", 1, "", "wrong.json: launchSpec.name: "},
	} {
		got := execute("", strings.Fields("convert --to karpenter "+c.args)...)
		if got.status != c.status || !strings.Contains(got.stdout, c.stdout) || !strings.Contains(got.stderr, c.stderr) ||
			(got.stdout == "") != (c.status != 0) || strings.Contains(got.stderr, "s3cret") {
			t.Errorf("%s: %+v", c.args, got)
		}
		if checked := execute(got.stdout, "check", "--strict", "-"); c.status == 0 && checked.status != 0 {
			t.Errorf("%s: the result has findings: %+v", c.args, checked)
		}
	}
	if got := execute("", "convert", "--to", "rest", "--role", "mine", "ecs.yaml"); got.status != output.StatusUsage {
		t.Errorf("an option of --to karpenter is ignored: %+v", got)
	}
}
