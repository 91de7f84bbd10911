package diff

import "slices"

// ObjectChanges is Changes for a Kubernetes object. Its namespace counts only
// where the server keeps it, and only if both name one: otherwise the request
// supplies it. scope is a rules.Scope, which is true for a kind with namespaces.
func ObjectChanges[C ~change[I], I ~int, T any, Scope ~bool](old, updated *T, scope Scope) []C {
	return slices.DeleteFunc(Changes[C](old, updated), func(found C) bool {
		c := change[I](found)
		return c.Path == "metadata.namespace" && (!bool(scope) || c.Old == nil || c.New == nil)
	})
}
