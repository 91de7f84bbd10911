package merge

import (
	"reflect"

	"github.com/nodespec/nodespec/internal/fieldpath"
)

// Remove takes out of v what the paths name. All of them are read against v as
// it stands, so that removing one list item does not shift the others.
func Remove(v reflect.Value, paths []fieldpath.Path) {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	if !v.IsValid() {
		return
	}
	var finder fieldpath.Finder
	doomed := map[int]bool{} // positions, if v is a list
	deeper := map[string][]fieldpath.Path{}
	var order []fieldpath.Step
	for _, path := range paths {
		switch step := path[0]; {
		case len(path) > 1:
			name := path[:1].String()
			if deeper[name] == nil {
				order = append(order, step)
			}
			deeper[name] = append(deeper[name], path[1:])
		case step.Kind == fieldpath.FieldStep:
			unset(step.Field, v)
		case step.Kind == fieldpath.KeyStep:
			if !v.IsNil() {
				v.SetMapIndex(step.MapKey(v), reflect.Value{})
			}
		default:
			for _, i := range finder.Positions(step, v) {
				doomed[i] = true
			}
		}
	}
	for _, step := range order {
		for _, inner := range finder.Enter(step, v) {
			rest := deeper[fieldpath.Path{step}.String()]
			if step.Kind != fieldpath.KeyStep {
				Remove(inner, rest)
				continue
			}
			entry := reflect.New(inner.Type()).Elem() // a map's value cannot be changed in place
			entry.Set(inner)
			Remove(entry, rest)
			v.SetMapIndex(step.MapKey(v), entry)
		}
	}
	if len(doomed) > 0 {
		removeItems(v, doomed)
	}
}

func removeItems(list reflect.Value, doomed map[int]bool) {
	kept := 0
	for i := range list.Len() {
		if !doomed[i] {
			list.Index(kept).Set(list.Index(i))
			kept++
		}
	}
	list.SetLen(kept)
}
