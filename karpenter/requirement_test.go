package karpenter_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

func TestRequirementKubernetes(t *testing.T) {
	for given, want := range map[string]string{
		"In, values: [b], minValues: 1":        "In, values: [b]",
		"NotIn, values: [b]":                   "NotIn, values: [b]",
		"NotIn, values: []":                    "Exists",
		"DoesNotExist, values: [b]":            "DoesNotExist",
		"Gt, values: ['4']":                    "Gt, values: ['4']",
		"Gte, values: ['1']":                   "Gt, values: ['0']",
		"Gte, values: ['0']":                   "Exists",
		"Lte, values: ['4']":                   "Lt, values: ['5']",
		"Lte, values: ['9223372036854775807']": "Exists",
	} {
		got := laws.Parse[karpenter.Requirement](t, "{key: a, operator: "+given+"}").Kubernetes()
		if diff := cmp.Diff(laws.Parse[nodespec.Requirement](t, "{key: a, operator: "+want+"}"), &got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", given, diff)
		}
		wantErrors(t, given, "", got.ValidateAt(nil))
	}
}
