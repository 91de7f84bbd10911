package v1alpha2

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
)

// Diff returns what differs from old. Every change to the spec has
// [nodespec.ImpactRecreate], even a new order of the claims.
func (g *PodGroup) Diff(old *PodGroup) []nodespec.Change {
	return builtin.Diff(old, g, rules.Namespaced)
}
