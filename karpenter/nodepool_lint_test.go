package karpenter_test

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/karpenter"
)

func TestLint(t *testing.T) {
	const a, floor = "{key: a, operator: ", "{nodes: '2'}, "
	const nightly, overridden = "schedule: '@daily', duration: 1h}", "budget-overridden " + budgets + "[1]"
	for _, tc := range []struct{ edit, want string }{
		{"", ""},
		{at("metadata.name", letters(63)), ""},
		{at("metadata.name", letters(64)), "name-too-long metadata.name"},
		{at(node+".nodeClassRef", "{group: eks.amazonaws.com, kind: NodeClass, name: a}"), ""},
		{at(node+".nodeClassRef", "{group: example.com, kind: NodeClass, name: a}"), ""},
		{at(node+".nodeClassRef", "{group: eks.amazonaws.com, kind: EC2NodeClass, name: a}"), "contradiction " + node + ".nodeClassRef.kind"},
		{at(node+".nodeClassRef", "{group: karpenter.k8s.aws, kind: Ec2NodeClass, name: a}"), "contradiction " + node + ".nodeClassRef.kind"},
		{at(node+".nodeClassRef", "{group: karpenter.sh, kind: EC2NodeClass, name: a}"), "contradiction " + node + ".nodeClassRef.group"},
		{at(node+".startupTaints", "[{key: ebs.csi.aws.com/agent-not-ready, effect: NoExecute}]"), ""},
		{at(node+".taints", "[{key: agent-not-ready, effect: NoExecute}]"), ""},
		{at(node+".taints", "[{key: ebs.csi.aws.com/agent-not-ready, effect: NoExecute}]"), "startup-taint " + node + ".taints[0].key"},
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
		{at("spec", "{replicas: 3, limits: {nodes: 4}}"), ""},
		{at("spec", "{replicas: 3, limits: {nodes: 3}}"), "limit-too-low spec.limits[nodes]"},
		{at("spec", "{replicas: 0, limits: {nodes: 0}}"), ""},
		{at("spec.limits.weight", "10"), "unknown-resource spec.limits[weight]"},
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
		{withRequirements("{key: karpenter.k8s.aws/instance-tenancy, operator: In, values: [default, host]}"), "unknown-value " + requirements + "[0].values[1]"},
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
		{withBudgets(floor + "{nodes: '1', " + nightly), ""},
		{withBudgets(floor + "{nodes: '2', " + nightly), overridden},
		{withBudgets(floor + "{nodes: '5', " + nightly), overridden},
		{withBudgets(floor + "{nodes: 99%, " + nightly), ""},
		{withBudgets(floor + "{nodes: 100%, " + nightly), overridden},
		{withBudgets("{nodes: '1'}, {nodes: 1%, " + nightly), overridden},
		{withBudgets("{nodes: 0%}, {nodes: '1', " + nightly), overridden},
		{withBudgets("{nodes: 1%}, {nodes: '50', " + nightly), ""},
		{withBudgets("{nodes: 10%}, {nodes: 50%, reasons: [Empty]}"), overridden},
		{withBudgets("{nodes: 10%}, {nodes: 10%, reasons: [Empty]}"), ""},
		{withBudgets("{nodes: 10%, reasons: [Drifted]}, {nodes: 50%}"), ""},
		{withBudgets("{reasons: [Empty, Drifted, Underutilized]}"), ""},
		{withBudgets("{reasons: [Empty, Drifted, Underutilized]}, {reasons: [Unhealthy], " + nightly), "unlimited-disruption " + budgets},
		{withBudgets("{schedule: '*/2 * * * *', duration: 1m}, {schedule: '1/2 * * * *', duration: 1m}"), ""},
		{withBudgets("{schedule: '*/2 * * * *', duration: 1m}, {schedule: '1/2 * * 1-11 *', duration: 1m}"), "unlimited-disruption " + budgets},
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

func TestLintKnowsEachCloudsKeys(t *testing.T) {
	const aws, auto, aks = "karpenter.k8s.aws", "eks.amazonaws.com", "karpenter.azure.com"
	for _, tc := range []struct{ group, key, code, meant string }{
		{aws, aws + "/instance-family", "", ""},
		{auto, auto + "/instance-family", "", ""},
		{auto, auto + "/compute-type", "", ""},
		{aks, aks + "/sku-family", "", ""},
		{aks, "kubernetes.azure.com/sku-cpu", "", ""},
		{aws, auto + "/nodegroup", "", ""},
		{aws, "example.com/instance-family", "", ""},
		{aws, "beta.kubernetes.io/arch", "", ""},
		{"kwok.sh", aws + "/instance-family", "", ""},

		{auto, auto + "/instance-famly", "unknown-label", auto + "/instance-family"},
		{auto, auto + "/colour", "unknown-label", ""},
		{"kwok.sh", aks + "/instance-cpu", "unknown-label", aks + "/sku-cpu"},
		{aws, aws + "/instance-type", "unknown-label", "node.kubernetes.io/instance-type"},
		{aws, "x." + aws + "/instance-cpu", "unknown-label", aws + "/instance-cpu"},
		{aws, "karpenter.k8s.aw/instance-cpu", "unknown-label", aws + "/instance-cpu"},
		{aws, "node.kubernetes.io/instance-family", "unknown-label", aws + "/instance-family"},
		{auto, "node.kubernetes.io/instance-family", "unknown-label", auto + "/instance-family"},
		{aks, "kubernetes.io/instance-type", "unknown-label", "node.kubernetes.io/instance-type"},

		{auto, aws + "/instance-family", "foreign-label", auto + "/instance-family"},
		{auto, aws + "/instance-famly", "foreign-label", auto + "/instance-family"},
		{aws, auto + "/instance-category", "foreign-label", aws + "/instance-category"},
		{aks, aws + "/instance-family", "foreign-label", aks + "/sku-family"},
		{aks, aws + "/instance-hypervisor", "foreign-label", ""},
		{aws, aks + "/sku-name", "foreign-label", "node.kubernetes.io/instance-type"},
	} {
		kinds := map[string]string{"karpenter.k8s.aws": "EC2", "karpenter.azure.com": "AKS"}
		got := pool(t, at(node+".nodeClassRef", "{group: '"+tc.group+"', kind: "+kinds[tc.group]+"NodeClass, name: a}"), withRequirements("{key: "+tc.key+", operator: Exists}")).Lint()
		if tc.code == "" {
			wantWarnings(t, tc.key, "", got)
			continue
		}
		wantWarnings(t, tc.key, tc.code+" "+requirements+"[0].key", got)
		for _, w := range got {
			if _, advice, _ := strings.Cut(w.Message, "did you mean "); (advice == "") != (tc.meant == "") || !strings.Contains(advice, tc.meant) {
				t.Errorf("%s on %s: %q, want the advice %q", tc.key, tc.group, w.Message, tc.meant)
			}
		}
	}
}

func TestALabelMayHaveAKnownNameUnderAnotherDomain(t *testing.T) {
	wantWarnings(t, "a label", "", pool(t, at(labels, "{node.kubernetes.io/instance-family: m7g}")).Lint())
}

func TestLintStopsAtTheEndOfWhatIsAllowed(t *testing.T) {
	doubtful := karpenter.Requirement{Key: "a", Operator: nodespec.OperatorExists, Values: []string{"b"}}
	p := pool(t, withBudgets(numbered(60, "{reasons: []}")))
	p.Spec.Template.Spec.Requirements = slices.Repeat([]karpenter.Requirement{doubtful}, 200)
	if got := len(p.Lint()); got != 100+50 {
		t.Errorf("got %d warnings, want those of 100 requirements and 50 budgets", got)
	}
	p.Spec.Template.Spec.Requirements[0] = karpenter.Requirement{
		Key: "kubernetes.io/arch", Operator: nodespec.OperatorIn, Values: slices.Repeat([]string{"x"}, 2*lint.Most),
	}
	if got := len(p.Lint()); got != lint.Most+1 {
		t.Errorf("got %d warnings, want the cap", got)
	}
}

func TestAdviceForFieldsOfOtherObjects(t *testing.T) {
	for text, want := range map[string]string{
		at(node+".nodeClassRef.apiVersion", "karpenter.k8s.aws/v1"): "write group",
		at(taints, "[{key: a, operator: Equal}]"):                   "toleration",
		at(node+".startupTaints", "[{tolerationSeconds: 5}]"):       "toleration",
	} {
		if _, err := nodespec.Decode[karpenter.NodePool]([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q in it", text, err, want)
		}
	}
}
