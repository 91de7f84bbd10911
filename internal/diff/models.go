package diff

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// ask lets a struct's own Diff compare it, and reports whether there is one.
func (d *differ) ask(t *plan.Type, old, updated reflect.Value) bool {
	pointer := reflect.PointerTo(t.Go)
	method, ok := pointer.MethodByName("Diff")
	if !ok || method.Type != reflect.FuncOf([]reflect.Type{pointer, pointer}, []reflect.Type{reflect.TypeFor[[]result.Change]()}, false) {
		return false // a promoted method takes another type
	}
	pointers := []reflect.Value{reflect.New(t.Go), reflect.New(t.Go)}
	for i, v := range []reflect.Value{updated, old} {
		if v.IsValid() {
			pointers[i].Elem().Set(merge.Exposed(v))
		}
	}
	for _, c := range method.Func.Call(pointers)[0].Interface().([]result.Change) {
		c.Path = strings.TrimPrefix(d.path.Shown()+"."+c.Path, ".")
		d.changes = append(d.changes, c)
	}
	return true
}

// fillEmbedded fills in the nil pointers through which a field is promoted. A
// promoted method would fail on them.
func fillEmbedded(f *plan.Field, parent reflect.Value) {
	for ; f != nil && f.Via != nil; f = f.Via.Type.Deref().Field(f.Name) {
		if parent = merge.Exposed(f.Via.In(parent)); parent.Kind() == reflect.Pointer && parent.IsNil() {
			parent.Set(reflect.New(parent.Type().Elem()))
		}
		parent = reflect.Indirect(parent)
	}
}

// writesItself reports a user's struct, below the top, whose method writes its
// JSON. That may hide what its fields would show.
func (d *differ) writesItself(t *plan.Type) bool {
	return d.asksModels && !t.HasSecret && len(d.path) > 0 && hasOwnJSON(t)
}

// hasOwnJSON reports a struct whose JSON need not be that of its fields.
func hasOwnJSON(t *plan.Type) bool {
	return t.Kind == plan.Struct && t.Rest == nil && marshalsItself(t.Go)
}

func marshalsItself(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	return pointer.Implements(reflect.TypeFor[json.Marshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}
