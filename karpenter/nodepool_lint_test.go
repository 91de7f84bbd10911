package karpenter_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

func TestLint(t *testing.T) {
	const a, floor = "{key: a, operator: ", "{nodes: '1'}, "
	for _, tc := range []struct{ edit, want string }{
		{"", ""},
		{at("metadata.name", letters(63)), ""},
		{at("metadata.name", letters(64)), "name-too-long metadata.name"},
		{at(node+".expireAfter", "1s"), ""},
		{at(node+".expireAfter", "0s"), "expires-at-once " + node + ".expireAfter"},
		{at("spec.template.metadata.annotations", "{a: any text}"), ""},
		{at("spec.template.metadata.annotations", "{a b: c}"), "invalid-annotation spec.template.metadata.annotations"},

		{at("spec.limits", "{cpu: 1, memory: 256Mi, nvidia.com/gpu: 0, nodes: 3}"), ""},
		{at("spec.limits", "{cpu: 0, memory: 0}"), ""},
		{at("spec.limits.memory", "255Mi"), "suspect-unit spec.limits[memory]"},
		{at("spec.limits.memory", "1000m"), "suspect-unit spec.limits[memory]"},
		{at("spec.limits.cpu", "999m"), "suspect-unit spec.limits[cpu]"},
		{at("spec.limits.cpu", "1Ki"), "suspect-unit spec.limits[cpu]"},
		{at("spec.limits.cpu", "-1"), "negative-limit spec.limits[cpu]"},
		{at("spec.limits.memroy", "1Gi"), "unknown-resource spec.limits[memroy]"},

		{at(labels, "{"+numbered(89, "k#: v")+"}"), ""},
		{at(labels, "{"+numbered(90, "k#: v")+"}"), "too-many-requirements " + labels},
		{at("spec.template", "{metadata: {labels: {a: b}}, spec: {requirements: ["+a+"In, values: [b]}]}}"), ""},
		{at("spec.template", "{metadata: {labels: {a: c}}, spec: {requirements: ["+a+"In, values: [b]}]}}"), "contradiction " + labels + "[a]"},
		{withRequirements(a + "In, values: [b, c]}, " + a + "NotIn, values: [b]}"), ""},
		{withRequirements(a + "In, values: [b]}, " + a + "NotIn, values: [b]}"), "contradiction " + requirements + "[1]"},
		{withRequirements(a + "Gt, values: ['3']}, " + a + "Lt, values: ['5']}"), ""},
		{withRequirements(a + "Gt, values: ['3']}, " + a + "Lt, values: ['4']}"), "contradiction " + requirements + "[1]"},
		{withRequirements(a + "DoesNotExist}"), ""},
		{withRequirements("{key: kubernetes.io/arch, operator: DoesNotExist}"), "contradiction " + requirements + "[0]"},
		{withRequirements(a + "Exists, values: [b]}"), "no-effect " + requirements + "[0].values"},
		{withRequirements("{key: kubernetes.io/arch, operator: In, values: [arm64, x86_64]}"), "unknown-value " + requirements + "[0].values[1]"},
		{withRequirements("{key: karpenter.k8s.aws/instance-family, operator: Exists}"), ""},
		{withRequirements("{key: karpenter.k8s.aws/instance-famly, operator: Exists}"), "unknown-label " + requirements + "[0].key"},

		{withBudgets("{nodes: '0'}"), ""},
		{withBudgets(""), "unlimited-disruption " + budgets},
		{withBudgets("{reasons: [Empty, Drifted]}"), "unlimited-disruption " + budgets},
		{withBudgets("{schedule: '@daily', duration: 24h}"), ""},
		{withBudgets("{schedule: '@daily', duration: 23h59m}"), "unlimited-disruption " + budgets},
		{withBudgets(floor + "{nodes: '0', schedule: '@daily', duration: 23h59m}"), ""},
		{withBudgets(floor + "{nodes: '0', schedule: '@daily', duration: 24h}"), "budget-never-lifts " + budgets},
		{withBudgets(floor + "{schedule: 0 0 29 2 *, duration: 1h}"), ""},
		{withBudgets(floor + "{schedule: 0 0 30 2 *, duration: 1h}"), "schedule-never-fires " + budgets + "[1].schedule"},
		{withBudgets(floor + "{schedule: '@daily', duration: 0m}"), "no-effect " + budgets + "[1].duration"},
		{withBudgets(floor + "{reasons: []}"), "no-effect " + budgets + "[1].reasons"},
		{withBudgets("{nodes: '2147483647'}"), ""},
		{withBudgets("{nodes: '2147483648'}"), "budget-too-large " + budgets + "[0].nodes"},
	} {
		p := pool(t, tc.edit)
		wantErrors(t, tc.edit, "", p.Validate())
		wantWarnings(t, tc.edit, tc.want, p.Lint())
	}
}

func TestLintAt(t *testing.T) {
	spec := pool(t, at("spec.limits.cpu", "-1")).Spec
	wantWarnings(t, "a spec alone", "negative-limit pool.limits[cpu]", spec.LintAt(field.NewPath("pool")))
}
