package fieldpath

import (
	"reflect"

	"github.com/nodespec/nodespec/internal/plan"
)

// Place is a field of a struct, an item of a list or an entry of a map.
type Place struct {
	Type   *plan.Type
	Value  reflect.Value
	Parent reflect.Value // the struct, the list or the map
	// Field is the field that the place is, or whose list or map it stands in.
	Field *plan.Field
}

// Untagged stands for the field of a value that is no field's own.
var Untagged = &plan.Field{Impact: plan.Inherit}

// Last returns the last step.
func (p Path) Last() *Step { return &p[len(p)-1] }

// TypeIn returns the type of the place that a parsed path leads to in a t.
func (p Path) TypeIn(t *plan.Type) *plan.Type {
	for _, step := range p {
		if t = t.Deref().Elem; step.Field != nil {
			t = step.Field.Type
		}
	}
	return t
}

// Walk visits each place in v, also the fields that are not said, in the order of
// the fields, positions and keys. It enters a place if visit returns true.
// During a visit p leads to the place. A map's entries cannot be set.
func (p *Path) Walk(t *plan.Type, v reflect.Value, visit func(Place) bool) {
	p.walk(t, Untagged, v, visit)
}

func (p *Path) walk(t *plan.Type, holder *plan.Field, v reflect.Value, visit func(Place) bool) {
	for ; t.Kind == plan.Pointer && !v.IsNil(); t = t.Elem {
		v = v.Elem()
	}
	p.Push(Step{})
	switch t.Kind {
	case plan.Struct:
		for _, f := range t.Fields {
			step, inner := p.Last(), f.In(v)
			if step.Name, step.Field = f.Name, f; visit(Place{f.Type, inner, v, f}) {
				p.walk(f.Type, f, inner, visit)
			}
		}
	case plan.List:
		for i := range v.Len() {
			if *p.Last() = Index(i); visit(Place{t.Elem, v.Index(i), v, holder}) {
				p.walk(t.Elem, Untagged, v.Index(i), visit)
			}
		}
	case plan.Map:
		for _, key := range plan.SortedKeys(v) {
			entry := v.MapIndex(key)
			if *p.Last() = Key(key.String()); visit(Place{t.Elem, entry, v, holder}) {
				p.walk(t.Elem, Untagged, entry, visit)
			}
		}
	}
	p.Pop()
}
