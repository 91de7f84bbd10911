package scheduling

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
)

// Diff returns what differs from old. A new name, value or preemptionPolicy
// has [nodespec.ImpactRecreate], and all else changes in place.
func (c *PriorityClass) Diff(old *PriorityClass) []nodespec.Change {
	return builtin.Diff(old, c, rules.ClusterWide)
}
