package v1alpha2

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff returns what differs from old. Every change to the spec has
// [nodespec.ImpactRecreate], even a new order of the templates.
func (w *Workload) Diff(old *Workload) []nodespec.Change {
	return diff.ObjectChanges(old, w, rules.Namespaced)
}
