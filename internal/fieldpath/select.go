package fieldpath

import (
	"reflect"

	"github.com/nodespec/nodespec/internal/plan"
)

// Select returns the values that the path names in v: none if nothing is said
// there, and several if several items of a keyed list match.
func (p Path) Select(v reflect.Value) []reflect.Value {
	if len(p) == 0 {
		return []reflect.Value{v}
	}
	var found []reflect.Value
	for _, inner := range p[0].Enter(v) {
		found = append(found, p[1:].Select(inner)...)
	}
	return found
}

// Enter returns the values one step into v.
func (s Step) Enter(v reflect.Value) []reflect.Value {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	var found []reflect.Value
	switch {
	case !v.IsValid():
	case s.Kind == FieldStep:
		if inner := s.Field.In(v); plan.Said(inner) {
			found = append(found, inner)
		}
	case s.Kind == KeyStep:
		if inner := v.MapIndex(s.MapKey(v)); inner.IsValid() {
			found = append(found, inner)
		}
	case s.Kind == IndexStep:
		if s.Index < v.Len() {
			found = append(found, v.Index(s.Index))
		}
	default:
		for i := range v.Len() {
			if s.Picks(i, v.Index(i)) {
				found = append(found, v.Index(i))
			}
		}
	}
	return found
}

// MapKey returns a KeyStep's key in the key type of the map m.
func (s Step) MapKey(m reflect.Value) reflect.Value {
	return reflect.ValueOf(s.Name).Convert(m.Type().Key())
}
