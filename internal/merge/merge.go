// Package merge lays one value over another, by the plan of their type. The
// rules are in docs/merging.md.
package merge

import (
	"maps"
	"reflect"

	"github.com/nodespec/nodespec/internal/plan"
)

// Apply lays override over dst, and leaves no memory shared between them.
func Apply(t *plan.Type, dst, override reflect.Value) {
	switch t.Kind {
	case plan.Struct:
		applyFields(t, dst, override)
	case plan.Map:
		applyEntries(t, dst, override)
	case plan.Pointer:
		if override.IsNil() {
			return
		}
		if t.Elem.Kind != plan.Struct {
			Copy(t, dst, override)
			return
		}
		if dst.IsNil() {
			dst.Set(reflect.New(t.Elem.Go))
		}
		Apply(t.Elem, dst.Elem(), override.Elem())
	default:
		if plan.Said(override) {
			Copy(t, dst, override)
		}
	}
}

func applyFields(t *plan.Type, dst, override reflect.Value) {
	for _, f := range t.Fields {
		if f.Server {
			continue
		}
		value := f.In(override)
		if f.Rivals != nil && !chosen(f, value) {
			for _, rival := range f.Rivals {
				if chosen(rival, rival.In(override)) {
					f.In(dst).SetZero()
				}
			}
		}
		switch {
		case f.Type.Kind == plan.Struct: // asking whether it is empty would take as long
			applyFields(f.Type, f.In(dst), value)
		case value.IsZero():
		case f.Type.Kind == plan.Scalar:
			f.In(dst).Set(value)
		case f.Keys != nil && value.Len() > 0:
			applyKeyed(f, f.In(dst), value)
		case f.Object && value.Len() > 0:
			applyObject(f.Type, f.In(dst), value)
		default:
			Apply(f.Type, f.In(dst), value)
		}
	}
}

// chosen reports whether a value picks its member of a union. An empty list,
// or a number that stands for "not set", picks nothing.
func chosen(f *plan.Field, v reflect.Value) bool {
	return f.IsSet(v) && (f.Type.Kind != plan.List || v.Len() > 0)
}

func applyEntries(t *plan.Type, dst, override reflect.Value) {
	if override.IsNil() {
		return
	}
	if dst.IsNil() {
		dst.Set(reflect.MakeMapWithSize(t.Go, override.Len()))
	}
	if labels, ok := dst.Interface().(map[string]string); ok {
		maps.Copy(labels, override.Interface().(map[string]string)) // several times as fast as by reflection
		return
	}
	key, value := reflect.New(t.Go.Key()).Elem(), reflect.New(t.Elem.Go).Elem()
	for entry := override.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		if t.Elem.Kind != plan.Scalar {
			mergeEntry(t.Elem, value, dst.MapIndex(key), entry.Value())
		}
		dst.SetMapIndex(key, value)
	}
}

// mergeEntry sets value to an override's entry, laid over the base's if both are objects.
func mergeEntry(t *plan.Type, value, base, override reflect.Value) {
	if base.IsValid() && (t.Deref().Kind == plan.Struct || t.Kind == plan.Map) {
		value.Set(base)
		Apply(t, value, override)
	} else {
		Copy(t, value, override)
	}
}

// applyObject merges all the items of both lists into the one object that they
// stand for.
func applyObject(t *plan.Type, dst, override reflect.Value) {
	merged := reflect.MakeSlice(t.Go, 1, 1)
	for _, list := range []reflect.Value{dst, override} {
		for i := range list.Len() {
			Apply(t.Elem, merged.Index(0), list.Index(i))
		}
	}
	dst.Set(merged)
}

// applyKeyed puts the override's items of each key where the first item of
// that key stood, and those of new keys at the end.
func applyKeyed(f *plan.Field, dst, override reflect.Value) {
	const end, placed = -1, -2
	first := make(map[string]int, override.Len()) // of each key's items
	next := make([]int, override.Len())           // item of the same key
	for i := override.Len() - 1; i >= 0; i-- {
		key := f.KeyOf(override.Index(i))
		if next[i] = end; first[key] > 0 {
			next[i] = first[key] - 1
		}
		first[key] = i + 1
	}
	size := dst.Len() + override.Len()
	merged, n := reflect.MakeSlice(f.Type.Go, size, size), 0
	place := func(i int) {
		for ; i != end && next[i] != placed; i, next[i] = next[i], placed {
			Copy(f.Type.Elem, merged.Index(n), override.Index(i))
			n++
		}
	}
	for i := range dst.Len() {
		if at := first[f.KeyOf(dst.Index(i))]; at > 0 {
			place(at - 1)
		} else {
			merged.Index(n).Set(dst.Index(i))
			n++
		}
	}
	for i := range next {
		place(i)
	}
	dst.Set(merged)
	dst.SetLen(n)
}
