package main

import (
	"strings"
	"testing"

	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

func TestFit(t *testing.T) {
	const oneType = `{"InstanceTypes": [{"InstanceType": "m5.large", "VCpuInfo": {"DefaultVCpus": 4}, "MemoryInfo": {"SizeInMiB": 32768},
		"SupportedUsageClasses": ["spot"], "SupportedVirtualizationTypes": ["hvm"], "ProcessorInfo": {"SupportedArchitectures": ["x86_64"]},
		"NetworkInfo": {"Ipv4AddressesPerInterface": 10, "NetworkCards": [{"MaximumNetworkInterfaces": 3}]}}]}`
	const pod = `{apiVersion: v1, kind: Pod, metadata: {name: "a\e[2J"}, spec: {containers: [{name: a}], nodeName: b, nodeSelector: {"k\e": v}}}`
	for _, test := range []struct {
		stdin, args string
		status      int
		says        string
	}{
		{"", "fit -o json pending", output.StatusRefused, `"pending":3,"onRunning":0,"nodes":[],"reasons":[{"pool":"web","code":"resources",`},
		{oneType, "fit --catalog - pending", output.StatusFine, "web: 1 node with 3 pods, on m5.large"},
		{oneType, "check --strict --catalog - pending", output.StatusRefused, `there is no instance type "c5.large"`},
		{"{}", "fit --catalog - pending", output.StatusUsage, "-: InstanceTypes: "},
		{"", "fit pending placed", output.StatusRefused, `Deployment default/search in placed/apps.yaml:1: 3 pods on 3 new nodes`},
		{"", "fit --zones a,,b pending", output.StatusUsage, "zones[1]"},
		{"", "fit pending/pools.yaml", output.StatusUsage, "there is no workload"},
		{pod, "fit pending/pools.yaml -", output.StatusRefused, `needs the label k\x1b (v)`},
		{pod, "fit -o json pending/pools.yaml -", output.StatusRefused, `"warnings":[{"code":"not-modelled","message":"spec.nodeName: `},
	} {
		got := execute(test.stdin, strings.Fields(test.args)...)
		if said := got.stdout + got.stderr; got.status != test.status || !strings.Contains(said, test.says) || strings.Contains(said, "\x1b") {
			t.Errorf("%s: status %d, want %d and %s:\n%s", test.args, got.status, test.status, test.says, said)
		}
	}
}
