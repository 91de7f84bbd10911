package diff

import (
	"slices"

	"github.com/nodespec/nodespec/internal/result"
)

// ObjectChanges is Changes for a Kubernetes object. Its namespace counts only
// where the server keeps it, and only if both name one: otherwise the request
// supplies it. scope is a rules.Scope, which is true for a kind with namespaces.
func ObjectChanges[T any, Scope ~bool](old, updated *T, scope Scope) []result.Change {
	return DefaultedObjectChanges(Defaulted(old), Defaulted(updated), scope)
}

// DefaultedObjectChanges is ObjectChanges for objects that have their defaults.
// It only reads them, so a model that can fill those in without a deep copy need make none.
func DefaultedObjectChanges[T any, Scope ~bool](old, updated *T, scope Scope) []result.Change {
	return slices.DeleteFunc(run(old, updated, false), func(c result.Change) bool {
		return c.Path == "metadata.namespace" && (!bool(scope) || c.Old == nil || c.New == nil)
	})
}
