package plan

import (
	"cmp"
	"encoding"
	"fmt"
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
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(KeyName(a), KeyName(b)) })
	return slices.CompactFunc(keys, reflect.Value.Equal)
}

// KeyName returns a map's key as JSON spells it.
func KeyName(key reflect.Value) string {
	if key.Kind() == reflect.String {
		return key.String()
	}
	if marshaler, ok := key.Interface().(encoding.TextMarshaler); ok && key.Kind() != reflect.Pointer {
		text, _ := marshaler.MarshalText()
		return string(text)
	}
	return fmt.Sprint(key)
}

// Follow returns what v leads to through any pointers and interfaces, and its
// plan. The value is invalid if one of them is nil, or if v is.
func (t *Type) Follow(v reflect.Value) (*Type, reflect.Value) {
	for t.Kind == Pointer || v.Kind() == reflect.Interface {
		if v.IsValid() {
			v = v.Elem()
		}
		if t.Kind == Pointer {
			t = t.Elem
		} else if v.IsValid() {
			t = Of(v.Type())
		}
	}
	return t, v
}
