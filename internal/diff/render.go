package diff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Hidden is the JSON that stands in for a secret.
const Hidden = `"(hidden)"`

// Unknown is the text that stands in for a value that is not known yet.
const Unknown = "(unknown)"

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

var freeForm = reflect.TypeFor[json.RawMessage]()

func render(t *plan.Type, v reflect.Value) []byte {
	var members [][]byte
	add := func(name string, value []byte) {
		members = append(members, append(append(Render(false, reflect.ValueOf(name)), ':'), value...))
	}
	switch t, v = t.Follow(v); {
	case !v.IsValid():
		return []byte("null")
	case t.HasSecret && t.Bare != nil && bytes.Contains(render(t.Bare, v), []byte(Hidden)):
		return []byte(Hidden) // where its own method would write the secret is not known
	case v.Kind() == reflect.String && suggest.IsCopy(v.String()):
		return []byte(Hidden)
	case t.Go == reflect.TypeFor[[]string]() && v.Len() > 0 && !slices.ContainsFunc(v.Interface().([]string), suggest.IsSecret):
		return renderList(t.Elem, items(v)) // it spares the encoder
	case !t.HasSecret || t.Bare != nil:
		data := marshal(v)
		text := string(data)
		whole := t.Kind != plan.Struct && t.Elem == nil || hasOwnJSON(t)
		// In free-form JSON, a text of several lines is a script under whatever name.
		script := strings.Contains(text, `\n`) && (!whole || t.Go == freeForm)
		switch suspect := script || t.Kind != plan.Scalar && suggest.MayHoldSecret(text); {
		case suggest.IsSecret(text) || suspect && whole:
			return []byte(Hidden)
		case !suspect:
			return data
		}
	}
	switch {
	case t.Kind == plan.Struct:
		for _, f := range t.Fields {
			switch inner := f.In(v); {
			case !plan.Said(inner):
			case f.Rest:
				for _, key := range plan.SortedKeys(inner) {
					add(key.String(), Render(suggest.NamesSecret(key.String()), inner.MapIndex(key)))
				}
			default:
				add(f.Name, Render(f.Secret, inner))
			}
		}
	case v.Kind() == reflect.Map:
		for _, key := range plan.SortedKeys(v) {
			if suggest.IsSecret(plan.KeyName(key)) { // the mark is the key, and the secret its value
				return []byte(Hidden)
			}
			add(plan.KeyName(key), Render(suggest.NamesSecret(plan.KeyName(key)), v.MapIndex(key)))
		}
	default:
		return renderList(t.Elem, items(v))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte{','}))
}

func renderList(elem *plan.Type, list []reflect.Value) []byte {
	text := append(make([]byte, 0, 32), '[')
	for i, item := range list {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, render(elem, item)...)
	}
	return append(text, ']')
}

// isText reports a type whose JSON is its text in quotes.
func isText(t reflect.Type) bool {
	return t == reflect.TypeFor[string]() || t.Kind() == reflect.String && t != reflect.TypeFor[json.Number]() && !marshalsItself(t)
}

func mayNeedEscape(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }

// marshal never fails: what JSON cannot hold, such as NaN, comes as a string.
func marshal(v reflect.Value) []byte {
	if isText(v.Type()) && !strings.ContainsFunc(v.String(), mayNeedEscape) { // as most changes are
		return append(append(append(make([]byte, 0, v.Len()+2), '"'), v.String()...), '"')
	}
	addressable := v
	if !v.CanAddr() {
		addressable = reflect.New(v.Type()).Elem()
		addressable.Set(v)
	}
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(addressable.Addr().Interface()) != nil {
		return marshal(reflect.ValueOf(fmt.Sprint(v)))
	}
	return bytes.TrimSpace(b.Bytes())
}
