package scheduling

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
)

// Diff returns what differs from old. A new name, value or preemptionPolicy
// has [nodespec.ImpactRecreate], and all else changes in place.
func (c *PriorityClass) Diff(old *PriorityClass) []nodespec.Change {
	return diff.Changes[nodespec.Change](withoutNamespace(old), withoutNamespace(c))
}

// withoutNamespace drops the namespace, as the server does.
func withoutNamespace(c *PriorityClass) *PriorityClass {
	if c == nil {
		return nil
	}
	stored := *c
	stored.Namespace = ""
	return &stored
}
