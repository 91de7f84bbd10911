package karpenter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

// Paths that the tables name often.
const (
	node         = "spec.template.spec"
	labels       = "spec.template.metadata.labels"
	requirements = node + ".requirements"
	taints       = node + ".taints"
	budgets      = "spec.disruption.budgets"
	pools        = "qovery_node_pools"
)

// at returns YAML that sets one field.
func at(path, value string) string {
	steps := strings.Split(path, ".")
	return "{" + strings.Join(steps, ": {") + ": " + value + strings.Repeat("}", len(steps))
}

// pool returns the least pool that is valid, with the edits.
func pool(t *testing.T, edits ...string) *karpenter.NodePool {
	t.Helper()
	return edit(t, laws.Parse[karpenter.NodePool](t,
		`{metadata: {name: a}, spec: {template: {spec: {nodeClassRef: {group: g, kind: K, name: a}, requirements: []}}}}`), edits...)
}

// parameters returns the least parameters that are valid, with the edits.
func parameters(t *testing.T, edits ...string) *karpenter.QoveryParameters {
	t.Helper()
	return edit(t, laws.Parse[karpenter.QoveryParameters](t,
		`{spot_enabled: false, disk_size_in_gib: 50, default_service_architecture: AMD64, qovery_node_pools: {requirements: []}}`), edits...)
}

func edit[T any](t *testing.T, value *T, edits ...string) *T {
	t.Helper()
	for _, text := range edits {
		if text != "" {
			value = laws.Edit(t, value, text)
		}
	}
	return value
}

func withBudgets(items string) string {
	return at("spec.disruption", "{consolidateAfter: 1m, budgets: ["+items+"]}")
}

func withRequirements(items string) string { return at(requirements, "["+items+"]") }

// numbered returns n items, with each # replaced by the item's number.
func numbered(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ", ")
}

func letters(n int) string { return strings.Repeat("a", n) }

// The tables spell each finding as its kind and its path, and join them with "; ".
func wantFindings[F any](t *testing.T, name, want string, found []F, spell func(F) string) {
	t.Helper()
	var got []string
	for _, f := range found {
		got = append(got, spell(f))
	}
	if diff := cmp.Diff(want, strings.Join(got, "; ")); diff != "" {
		t.Errorf("%.200s (-want +got):\n%s%v", name, diff, found)
	}
}

func wantErrors(t *testing.T, name, want string, errs field.ErrorList) {
	t.Helper()
	wantFindings(t, name, want, errs, func(e *field.Error) string { return strings.TrimPrefix(string(e.Type), "FieldValue") + " " + e.Field })
}

func wantWarnings(t *testing.T, name, want string, warnings []nodespec.Warning) {
	t.Helper()
	wantFindings(t, name, want, warnings, func(w nodespec.Warning) string { return w.Code + " " + w.Path })
}

func wantChanges(t *testing.T, name, want string, changes []nodespec.Change) {
	t.Helper()
	wantFindings(t, name, want, changes, func(c nodespec.Change) string { return c.Impact.String() + " " + c.Path })
}
