package v1alpha2

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff returns what differs from old. Every change to the spec has
// [nodespec.ImpactRecreate], even a new order of the claims.
func (g *PodGroup) Diff(old *PodGroup) []nodespec.Change {
	return diff.ObjectChanges(old, g, rules.Namespaced)
}
