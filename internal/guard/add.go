package guard

import (
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
)

// Join returns an override in which each guarded list that adds up starts with the
// items of base, so that a merge keeps those. It copies the override before it changes
// it. A list that base leaves to its default is written out first, in base itself.
func (x *Index) Join(t *plan.Type, base, override reflect.Value) reflect.Value {
	copied := false
	for _, f := range x.fields {
		if !f.path.Last().Field.Tighten.Adds || entryOf(f.path) != nil || len(itemsOf(only(f.path, override))) == 0 {
			continue
		}
		if !copied {
			override, copied = merge.Fresh(t, override), true
		}
		writeDefault(t, base, f.path)
		own := only(f.path, override)
		own.Set(x.join(f.path, only(f.path, base), own))
	}
	return override
}

func only(path fieldpath.Path, v reflect.Value) reflect.Value {
	if found := new(fieldpath.Finder).Select(path, v); len(found) > 0 {
		return found[0]
	}
	return reflect.Value{}
}

// join returns the guarded items of base, and then those of own that are new.
func (x *Index) join(path fieldpath.Path, base, own reflect.Value) reflect.Value {
	f := path.Last().Field
	joined, known := reflect.MakeSlice(own.Type(), 0, own.Len()), map[string]bool{}
	for _, item := range itemsOf(base) {
		if f.Keys == nil || x.Covers(child(path, fieldpath.Item(f, item))) {
			joined, known[meaning(item)] = reflect.Append(joined, item), true
		}
	}
	for _, item := range slices.DeleteFunc(itemsOf(own), func(item reflect.Value) bool { return known[meaning(item)] }) {
		joined = reflect.Append(joined, item)
	}
	return joined
}

// writeDefault gives v the default of the list at a path. If v lacks an object on
// the way, it gets that object's default whole, which may hold required fields.
func writeDefault(t *plan.Type, v reflect.Value, path fieldpath.Path) {
	withDefaults := v
	for _, step := range path {
		f := step.Field
		if f == nil || !v.IsValid() {
			return
		}
		withDefaults = f.In(defaulted(t, indirect(withDefaults)))
		if v = f.Into(indirect(v)); v.IsZero() && v.CanSet() && f.Type.Kind != plan.Struct {
			v.Set(withDefaults)
		}
		if v.Kind() == reflect.Pointer && v.IsNil() && v.CanSet() {
			v.Set(reflect.New(f.Type.Elem.Go))
		}
		t, v = f.Struct(), indirect(v)
	}
}
