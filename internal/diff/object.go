package diff

import (
	"slices"

	"github.com/nodespec/nodespec/internal/result"
)

// ObjectChanges is Changes for a Kubernetes object. Its namespace counts only
// where the server keeps it, and only if both name one: otherwise the request
// supplies it. scope is a rules.Scope, which is true for a kind with namespaces.
func ObjectChanges[T any, Scope ~bool](old, updated *T, scope Scope) []result.Change {
	return slices.DeleteFunc(Changes(old, updated), func(c result.Change) bool {
		return c.Path == "metadata.namespace" && (!bool(scope) || c.Old == nil || c.New == nil)
	})
}
