package main

import (
	"strings"
	"testing"
)

func TestPoolsWithTheirClass(t *testing.T) {
	web, class := readFile(t, "samples/karpenter/web.yaml"), readFile(t, "samples/karpenter/class.yaml")
	both := func(edits ...string) string { return strings.NewReplacer(edits...).Replace(web + "---\n" + class) }
	const alias, first = "al2023@v20260901", "      requirements:\n"
	onWindows := first + "        - {key: kubernetes.io/os, operator: In, values: [windows]}\n"
	inFolder(t, map[string]string{
		"both.yaml":       both(),
		"image.yaml":      both(alias, "al2023@v20261001"),
		"typo.yaml":       both("        name: private", "        name: privat"),
		"os.yaml":         both(first, onWindows),
		"os-label.yaml":   both("example.com/team: web", "kubernetes.io/os: windows"),
		"windows.yaml":    both(first, onWindows, alias, "windows2022@latest", "/dev/xvda", "/dev/sda1"),
		"windows-arm.yml": both(alias, "windows2022@latest", "[amd64, arm64]", "[arm64]"),
		"custom.yaml":     both(first, onWindows, "  role:", "  amiFamily: Custom\n  role:"),
		"newer.yaml":      both("  role:", "  cpuOptions: {}\n  role:"),
		"unit.yaml":       both("memory: 1Gi", "memory: 1GB"),
		"mixed.yaml":      both("karpenter.k8s.aws/v1", "karpenter.k8s.aws/v1beta1"),
		"extra.yaml":      both("  role:", "  zzz: 1\n  role:"),
		"role.yaml":       "kind: EC2NodeClass\nspec: {role: other}",
		"old.yaml":        both("/v1\n", "/v1beta1\n"),
		"weight.yaml":     "spec: {weight: 20}",
		"balanced.yaml":   "spec: {disruption: {consolidationPolicy: Balanced}}",
	})
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"check --strict both.yaml", 0, "2 documents: 0 invalid, 0 warnings"},
		{"check --strict typo.yaml", 1, `did you mean "private"?`},
		{"check --strict os.yaml", 1, "requirements[0]: warning: the class \"private\" is of the family AL2023"},
		{"check --strict os-label.yaml", 1, "labels[kubernetes.io/os]: warning"},
		{"check --strict windows.yaml", 0, "0 warnings"},
		{"check --strict windows-arm.yml", 1, "kubernetes.io/arch=amd64"},
		{"check --strict custom.yaml", 0, "0 warnings"},
		{"diff --fail-on roll both.yaml image.yaml", 1, "pools that use it: web"},
		{"merge both.yaml weight.yaml", 0, "weight: 20"},
		{"merge mixed.yaml weight.yaml", 0, "passed through as it is"},
		{"merge extra.yaml weight.yaml", 0, "zzz: 1"},
		{"merge extra.yaml role.yaml", 1, "spec.zzz: unknown field"},
		{"timeline --from 2027-01-04T00:00:00Z --for 1h both.yaml", 0, "Drifted"},
		{"timeline --from 2027-01-04T00:00:00Z --for 1h mixed.yaml", 0, "Drifted"},
		{"timeline --from 2027-01-04T00:00:00Z --for 1h old.yaml", 1, "is modelled only in karpenter.sh/v1"},
		{"convert --to karpenter-nodepool mixed.yaml", 0, "kind: NodePool"},
		{"check --old mixed.yaml both.yaml", 0, "2 documents: 0 invalid"},

		{"check --karpenter v1.13.1 newer.yaml", 0, "0 invalid"},
		{"check --karpenter 1.12 newer.yaml", 1, "needs Karpenter 1.13 or later, not 1.12"},
		{"diff --karpenter 1.12 both.yaml newer.yaml", 1, "needs Karpenter 1.13"},
		{"merge --karpenter 1.13 both.yaml balanced.yaml", 1, "needs Karpenter 1.14"},
		{"convert --karpenter 1.12 --kind karpenter-ec2nodeclass --to karpenter-ec2nodeclass newer.yaml", 1, "needs Karpenter 1.13"},
		{"check unit.yaml", 0, "0 invalid, 1 warning"},
		{"check --karpenter 1.14 unit.yaml", 1, "1 invalid, 0 warnings"},
		{"check --karpenter 1.7 both.yaml", 2, "from 1.8 to 1.15"},
	} {
		if got := execute("", strings.Fields(c.args)...); got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.says) {
			t.Errorf("%s: want status %d and %q, got %+v", c.args, c.status, c.says, got)
		}
	}
}
