package fieldpath

import (
	"reflect"

	"github.com/nodespec/nodespec/internal/plan"
)

// Finder follows paths into one value, while its lists stay as they are. It
// indexes each keyed list once, so that a path for every item costs no more
// than the list.
type Finder struct {
	indexes map[listIndex]map[string][]int
}

// listIndex names a list, and the keys by which it is searched.
type listIndex struct {
	list uintptr
	keys string
}

// Select returns the values that a path names in v: none if nothing is said
// there, and several if several items of a keyed list match.
func (f *Finder) Select(path Path, v reflect.Value) []reflect.Value {
	if len(path) == 0 {
		return []reflect.Value{v}
	}
	var found []reflect.Value
	for _, inner := range f.Enter(path[0], v) {
		found = append(found, f.Select(path[1:], inner)...)
	}
	return found
}

// Enter returns the values one step into v.
func (f *Finder) Enter(step Step, v reflect.Value) []reflect.Value {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	var found []reflect.Value
	switch {
	case !v.IsValid():
	case step.Kind == FieldStep:
		if inner := step.Field.In(v); plan.Said(inner) {
			found = append(found, inner)
		}
	case step.Kind == KeyStep:
		if inner := v.MapIndex(step.MapKey(v)); inner.IsValid() {
			found = append(found, inner)
		}
	default:
		for _, i := range f.Positions(step, v) {
			found = append(found, v.Index(i))
		}
	}
	return found
}

// Positions returns where in a list the items stand that a step names.
func (f *Finder) Positions(step Step, list reflect.Value) []int {
	if step.Kind == IndexStep {
		if step.Index < list.Len() {
			return []int{step.Index}
		}
		return nil
	}
	keys := &plan.Field{} // the list, as if it had only the step's keys
	for _, pair := range step.Match {
		keys.Keys = append(keys.Keys, pair.Key)
	}
	name := listIndex{list.Pointer(), Item(keys, reflect.Value{}).subscript(plain)}
	if f.indexes == nil {
		f.indexes = map[listIndex]map[string][]int{}
	}
	if f.indexes[name] == nil {
		f.indexes[name] = map[string][]int{}
		for i := range list.Len() {
			key := Item(keys, list.Index(i)).subscript(plain)
			f.indexes[name][key] = append(f.indexes[name][key], i)
		}
	}
	return f.indexes[name][step.subscript(plain)]
}

// MapKey returns a KeyStep's key in the key type of the map m.
func (s Step) MapKey(m reflect.Value) reflect.Value {
	return reflect.ValueOf(s.Name).Convert(m.Type().Key())
}
