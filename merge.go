package nodespec

import (
	"reflect"

	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
)

// Merge lays the overrides over base, from left to right, and returns a new
// value that shares no memory with them. Nil counts as an empty value. T may be
// a model, a part of one, or a struct of yours; docs/merging.md says what
// cannot be copied in that.
//
//   - What an override does not say (nil or "") stays. A scalar replaces.
//   - Structs merge by field, and maps by key.
//   - A keyed list, such as taints, merges by key. Any other list is replaced,
//     and an empty one clears.
//   - One member of a union clears the others.
//   - What a server owns, such as status and uid, comes from base only.
//
// Default after merging, never before: a default in an override would replace
// the value below it. To remove a value, or to learn who set it, use [Resolve].
func Merge[T any](base *T, overrides ...*T) *T {
	t, merged := plan.For[T](), merge.Clone(base)
	into := reflect.ValueOf(merged).Elem()
	for _, override := range overrides {
		if override != nil {
			merge.Apply(t, into, reflect.ValueOf(override).Elem())
		}
	}
	return merged
}
