package v1beta1

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff returns what differs from old. A gang's minCount and minGroupCount
// change in place, and the order of templates means nothing. Every other change
// to the spec has [nodespec.ImpactRecreate].
func (w *Workload) Diff(old *Workload) []nodespec.Change {
	return allowResizing(diff.ObjectChanges(old, w, rules.Namespaced))
}
