package plan

import (
	"cmp"
	"reflect"
	"slices"
)

// Said reports whether a value was given at all: it is not nil or "".
func Said(v reflect.Value) bool { return v.IsValid() && !v.IsZero() }

// SortedKeys returns the keys that any of the maps has, in order. An invalid
// value counts as an empty map.
func SortedKeys(maps ...reflect.Value) []reflect.Value {
	var keys []reflect.Value
	for _, m := range maps {
		if m.IsValid() {
			keys = append(keys, m.MapKeys()...)
		}
	}
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	return slices.CompactFunc(keys, reflect.Value.Equal)
}
