package karpenter_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDefault(t *testing.T) {
	const always = `{apiVersion: karpenter.sh/v1, kind: NodePool, spec: {template: {spec: {expireAfter: 720h}},
		disruption: {consolidateAfter: 0s, consolidationPolicy: WhenEmptyOrUnderutilized, budgets: [{nodes: 10%}]}}}`
	for _, tc := range []struct{ given, want string }{
		{"", ""},
		{at(node+".expireAfter", "Never"), at(node+".expireAfter", "Never")},
		{at("spec.disruption", "{}"), ""},
		{withBudgets(""), withBudgets("")},
		{withBudgets("{}, {nodes: '0'}"), withBudgets("{nodes: 10%}, {nodes: '0'}")},
		{at("status.conditions", "[]"), at("status", "{conditions: [], nodes: 0}")},
	} {
		got := pool(t, tc.given)
		got.Default()
		if diff := cmp.Diff(pool(t, always, tc.want), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tc.given, diff)
		}
	}
}
