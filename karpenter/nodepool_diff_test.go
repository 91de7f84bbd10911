package karpenter_test

import (
	"testing"

	"github.com/nodespec/nodespec"
)

func TestDiff(t *testing.T) {
	const a, b = "{key: a, effect: NoSchedule}", "{key: b, effect: NoSchedule}"
	for _, tc := range []struct{ old, updated, want string }{
		{"", at(node+".expireAfter", "43200m"), ""},
		{at("spec.limits.cpu", "1"), at("spec.limits.cpu", "1000m"), ""},
		{at(taints, "["+a+", "+b+"]"), at(taints, "["+b+", "+a+"]"), ""},
		{withBudgets("{nodes: 05%}, {nodes: 0%}"), withBudgets("{nodes: '0'}, {nodes: 5%}"), ""},
		{"", at("metadata.annotations", "{karpenter.sh/nodepool-hash: '1'}"), ""},
		{"", at("status.nodes", "3"), ""},

		{"", at("metadata.labels", "{a: b}"), "in-place metadata.labels[a]"},
		{"", at("spec.weight", "1"), "in-place spec.weight"},
		{at("spec.replicas", "1"), at("spec.replicas", "2"), "in-place spec.replicas"},
		{withBudgets("{}"), withBudgets("{reasons: []}"), "in-place " + budgets + "[0].reasons"},

		{"", at(node+".expireAfter", "Never"), "roll " + node + ".expireAfter"},
		{"", at(node+".terminationGracePeriod", "0s"), "roll " + node + ".terminationGracePeriod"},
		{"", at(node+".nodeClassRef.name", "b"), "roll " + node + ".nodeClassRef.name"},
		{"", at("spec.template.metadata.annotations", "{a: b}"), "roll spec.template.metadata.annotations[a]"},
		{"", at(taints, "["+a+"]"), "roll " + taints + "[key=a,effect=NoSchedule]"},
		// Karpenter's hash tells an empty list or map from a missing one.
		{"", at(taints, "[]"), "roll " + taints},
		{at(node+".startupTaints", "[]"), "", "roll " + node + ".startupTaints"},
		{"", at(labels, "{}"), "roll " + labels},
		{at("spec.template.metadata.annotations", "{}"), "", "roll spec.template.metadata.annotations"},

		{"", at(node+".nodeClassRef.kind", "B"), "recreate " + node + ".nodeClassRef.kind"},
		{"", at("spec.replicas", "1"), "recreate spec.replicas"},
	} {
		wantChanges(t, tc.old+" to "+tc.updated, tc.want, pool(t, tc.updated).Diff(pool(t, tc.old)))
	}
}

func TestDiffOfRequirements(t *testing.T) {
	const (
		none, newNodes, roll = nodespec.ImpactNone, nodespec.ImpactNewNodes, nodespec.ImpactRoll

		arch, capacity = "{key: kubernetes.io/arch, operator: ", "{key: karpenter.sh/capacity-type, operator: "
		a              = "{key: a, operator: "
	)
	for _, tc := range []struct {
		old, updated string
		want         nodespec.Impact
	}{
		{a + "In, values: [b, c]}", a + "In, values: [c, b]}", none},
		{a + "Gt, values: ['3']}", a + "Gte, values: ['4']}", none},
		{a + "NotIn, values: []}", a + "Exists}", none},
		{arch + "In, values: [arm64]}", "{key: beta.kubernetes.io/arch, operator: In, values: [arm64]}", none},

		{a + "In, values: [b]}", a + "In, values: [b, c]}", newNodes},
		{a + "In, values: [b]}", "", newNodes},
		{a + "In, values: ['4']}", a + "Gte, values: ['4']}", newNodes},
		{a + "In, values: [b, c]}", a + "In, values: [b, c], minValues: 2}", newNodes},
		{"", arch + "Exists}", newNodes},
		{"", capacity + "In, values: [spot, on-demand, reserved]}", newNodes},
		{"", "{key: team, operator: In, values: [web]}", newNodes},
		// Joined, these two read as NotIn, which spares a node without the label.
		{a + "DoesNotExist}", a + "Gt, values: ['3']}, " + a + "NotIn, values: ['4']}", newNodes},

		{a + "DoesNotExist}", a + "Gt, values: ['3']}, " + a + "NotIn, values: ['3']}", roll},
		{a + "In, values: [b, c]}", a + "In, values: [b]}", roll},
		{a + "In, values: ['4']}", a + "Gt, values: ['4']}", roll},
		{"", a + "Exists}", roll},
		{"", a + "NotIn, values: []}", roll},
		{"", capacity + "In, values: [spot, on-demand]}", roll},
		{"", "{key: team, operator: In, values: [data]}", roll},
	} {
		labelled := at(labels, "{team: web}")
		changes := pool(t, labelled, withRequirements(tc.updated)).Diff(pool(t, labelled, withRequirements(tc.old)))
		if got := nodespec.MaxImpact(changes); got != tc.want || got == none && changes != nil {
			t.Errorf("[%s] to [%s]: got %v, want %v", tc.old, tc.updated, changes, tc.want)
		}
	}
}

func TestDiffOfASpec(t *testing.T) {
	wantChanges(t, "a spec alone", "recreate replicas", nodespec.Diff(&pool(t).Spec, &pool(t, at("spec.replicas", "1")).Spec))
}
