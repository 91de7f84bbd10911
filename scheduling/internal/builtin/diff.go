package builtin

import (
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff compares two objects. A namespace counts only where the server keeps it,
// and only if both name one: otherwise the request supplies it.
func Diff[T any](old, updated *T, scope rules.Scope) []nodespec.Change {
	return slices.DeleteFunc(diff.Changes[nodespec.Change](old, updated), func(c nodespec.Change) bool {
		return c.Path == "metadata.namespace" && (scope == rules.ClusterWide || c.Old == nil || c.New == nil)
	})
}
