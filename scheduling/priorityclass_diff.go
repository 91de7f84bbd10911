package scheduling

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff returns what differs from old. A new name, value or preemptionPolicy
// has [nodespec.ImpactRecreate], and all else changes in place.
func (c *PriorityClass) Diff(old *PriorityClass) []nodespec.Change {
	return diff.ObjectChanges(old, c, rules.ClusterWide)
}
