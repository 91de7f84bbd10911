// Package merge lays one value over another, by the plan of their type. The
// rules are in docs/merging.md.
package merge

import (
	"maps"
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/plan"
)

// Apply lays override over dst, and leaves no memory shared between them.
func Apply(t *plan.Type, dst, override reflect.Value) {
	if t.MayLoop {
		acyclic := reflect.New(t.Go).Elem()
		Copy(t, acyclic, override)
		override = acyclic
	}
	if t.Kind == plan.Struct || plan.Said(override) {
		apply(t, dst, override)
	}
}

// apply merges an object into another, and replaces any other value.
func apply(t *plan.Type, dst, override reflect.Value) {
	switch kind := override.Kind(); {
	case t.Kind == plan.Struct:
		applyFields(t, dst, override)
	case !isObject(t, override):
		Copy(t, dst, override)
	case override.IsNil():
	case kind == reflect.Map:
		applyEntries(t, dst, override)
	case kind == reflect.Pointer:
		if dst.IsNil() {
			dst.Set(reflect.New(t.Elem.Go))
		}
		apply(t.Elem, dst.Elem(), override.Elem())
	case dst.IsNil() || dst.Elem().Type() != override.Elem().Type():
		Copy(t, dst, override)
	default: // what an interface holds cannot be changed in place
		held := reflect.New(dst.Elem().Type()).Elem()
		held.Set(dst.Elem())
		apply(plan.Of(held.Type()), held, override.Elem())
		dst.Set(held)
	}
}

func isObject(t *plan.Type, v reflect.Value) bool {
	t, _ = t.Follow(v)
	return t.Kind == plan.Struct || t.Elem != nil && t.Go.Kind() == reflect.Map
}

func applyFields(t *plan.Type, dst, override reflect.Value) {
	chosen := func(member *plan.Field) bool { return member.Given(member.In(override)) }
	for _, f := range t.InUnions {
		if !f.Server && !chosen(f) && slices.ContainsFunc(f.Rivals, chosen) {
			unset(f, dst)
		}
	}
	for _, f := range t.Written {
		switch value := f.DeclaredIn(override); {
		case f.Type.Kind == plan.Struct: // asking whether it is empty would take as long
			applyFields(f.Type, f.DeclaredIn(dst), value)
		case value.IsZero() || !value.CanInterface() && f.Type.Deref().Kind != plan.Struct:
		case f.Type.Kind == plan.Scalar:
			f.DeclaredIn(dst).Set(value)
		case f.Keys != nil && value.Len() > 0:
			applyKeyed(f, f.DeclaredIn(dst), value)
		case f.Object && value.Len() > 0:
			applyObject(f.Type, f.DeclaredIn(dst), value)
		default:
			apply(f.Type, Exposed(f.DeclaredIn(dst)), value)
		}
	}
}

func unset(f *plan.Field, parent reflect.Value) {
	if v := f.In(parent); v.CanSet() { // it is not behind a nil embedded pointer
		v.SetZero()
	}
}

func applyEntries(t *plan.Type, dst, override reflect.Value) {
	labels, isPlain := override.Interface().(map[string]string) // several times as fast as by reflection
	switch {
	case isPlain && dst.IsNil():
		dst.Set(reflect.ValueOf(maps.Clone(labels)))
		return
	case isPlain:
		maps.Copy(dst.Interface().(map[string]string), labels)
		return
	case dst.IsNil():
		dst.Set(reflect.MakeMapWithSize(t.Go, override.Len()))
	}
	key, value := reflect.New(t.Go.Key()).Elem(), reflect.New(t.Elem.Go).Elem()
	for entry := override.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		if value.SetIterValue(entry); t.Elem.Kind != plan.Scalar {
			if base := dst.MapIndex(key); base.IsValid() {
				value.Set(base)
				apply(t.Elem, value, entry.Value())
			} else {
				Copy(t.Elem, value, entry.Value())
			}
		}
		dst.SetMapIndex(key, value)
	}
}

// applyObject merges all the items of both lists into the one object that they
// stand for.
func applyObject(t *plan.Type, dst, override reflect.Value) {
	merged := reflect.MakeSlice(t.Go, 1, 1)
	for _, list := range []reflect.Value{dst, override} {
		for i := range list.Len() {
			apply(t.Elem, merged.Index(0), list.Index(i))
		}
	}
	dst.Set(merged)
}

// applyKeyed puts the override's items of each key where the first item of
// that key stood, and those of new keys at the end.
func applyKeyed(f *plan.Field, dst, override reflect.Value) {
	if override.Len() == 1 && applyItem(f, dst, override.Index(0)) {
		return
	}
	keys, waiting := make([]string, 0, 4), map[string][]int{}
	for i := range override.Len() {
		keys = append(keys, f.KeyOf(override.Index(i)))
		waiting[keys[i]] = append(waiting[keys[i]], i)
	}
	size := dst.Len() + override.Len()
	merged, n := reflect.MakeSlice(f.Type.Go, size, size), 0
	place := func(key string) bool {
		positions, overridden := waiting[key]
		for _, i := range positions {
			Copy(f.Type.Elem, merged.Index(n), override.Index(i))
			waiting[key], n = nil, n+1
		}
		return overridden
	}
	for i := range dst.Len() {
		if !place(f.KeyOf(dst.Index(i))) {
			merged.Index(n).Set(dst.Index(i))
			n++
		}
	}
	for _, key := range keys {
		place(key)
	}
	dst.Set(merged)
	dst.SetLen(n)
}

// applyItem is applyKeyed for one item, as most overrides have, and needs no index. It
// reports false, and does nothing, if several items have that key.
func applyItem(f *plan.Field, dst, item reflect.Value) bool {
	size := dst.Len()
	at := size
	for i := range size {
		other := dst.Index(i)
		if slices.ContainsFunc(f.Keys, func(key *plan.Field) bool { return plan.KeyText(key, item) != plan.KeyText(key, other) }) {
			continue
		} else if at < size {
			return false
		}
		at = i
	}
	if at == size {
		dst.Grow(1)
		dst.SetLen(size + 1)
	}
	Copy(f.Type.Elem, dst.Index(at), item)
	return true
}
