package diff

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Hidden is the JSON that stands in for a secret.
const Hidden = `"(hidden)"`

// Render returns values as JSON with their secrets hidden: nil for no value,
// the value if there is one, and a list of several. secret hides them whole.
func Render(secret bool, values ...reflect.Value) json.RawMessage {
	switch {
	case len(values) == 0 || !values[0].IsValid():
		return nil
	case secret:
		return json.RawMessage(Hidden)
	case len(values) == 1:
		return render(plan.Of(values[0].Type()), values[0])
	}
	return renderList(plan.Of(values[0].Type()), values)
}

func render(t *plan.Type, v reflect.Value) []byte {
	if t, v = deref(t, v); !v.IsValid() {
		return []byte("null")
	}
	if !t.HasSecret {
		if data := marshal(v); !suggest.IsSecret(string(data)) {
			return data
		}
		return []byte(Hidden)
	}
	var members [][]byte
	add := func(name string, value []byte) {
		members = append(members, append(append(marshal(reflect.ValueOf(name)), ':'), value...))
	}
	switch t.Kind {
	case plan.List:
		return renderList(t.Elem, items(v))
	case plan.Map:
		for _, key := range plan.SortedKeys(v) {
			add(key.String(), render(t.Elem, v.MapIndex(key)))
		}
	default:
		for _, f := range t.Fields {
			if plan.Said(f.In(v)) {
				add(f.Name, Render(f.Secret, f.In(v)))
			}
		}
	}
	return enclose('{', members, '}')
}

func renderList(elem *plan.Type, list []reflect.Value) []byte {
	parts := make([][]byte, len(list))
	for i, item := range list {
		parts[i] = render(elem, item)
	}
	return enclose('[', parts, ']')
}

func enclose(opener byte, parts [][]byte, closer byte) []byte {
	return append(append([]byte{opener}, bytes.Join(parts, []byte{','})...), closer)
}
