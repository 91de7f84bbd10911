package rest

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/rules"
)

// Marshal returns the request body for a model, with its keys sorted. An object
// that would be empty is left out, unless that means something else. The warnings
// have the model's paths.
func (t *Table[T]) Marshal(model *T) ([]byte, []result.Warning, error) {
	item, warnings, err := t.write(model)
	if err != nil {
		return nil, nil, err
	}
	body, err := t.encode(item)
	return body, warnings, err
}

// object is a JSON object of a body.
type object = map[string]any

func (t *Table[T]) write(model *T) (object, []result.Warning, error) {
	p, err := t.layout()
	if err != nil {
		return nil, nil, err
	}
	w := writer{style: t.style}
	value := reflect.ValueOf(rules.OrEmpty(model)).Elem()
	if w.refuseWhatJSONLacks(plan.For[T](), value); w.errs != nil {
		return nil, nil, rules.Error(w.errs)
	}
	item := w.writeStruct(p, value, nil)
	return item, w.warnings, nil
}

func (t *Table[T]) encode(item object) ([]byte, error) {
	if t.wrapper != "" {
		item = object{t.wrapper: item}
	}
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(item)
	return bytes.TrimSpace(body.Bytes()), err
}

// writer turns a model into the objects of a body.
type writer struct {
	style    style
	warnings lint.List
	errs     field.ErrorList
}

func (w *writer) fail(path *field.Path, message string) {
	w.errs = append(w.errs, field.TypeInvalid(path, field.OmitValueType{}, message).WithOrigin(ruleType))
}

// refuseWhatJSONLacks finds what the encoder would change in silence, or refuse without a path.
func (w *writer) refuseWhatJSONLacks(t *plan.Type, model reflect.Value) {
	var path fieldpath.Path
	path.Walk(t, model, func(at fieldpath.Place) bool {
		switch v := reflect.Indirect(at.Value); {
		case !utf8.ValidString(path.Last().Name), v.Kind() == reflect.String && !utf8.ValidString(v.String()):
			w.fail(path.Under(nil), "must be UTF-8 text")
		case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
			w.fail(path.Under(nil), "must be a finite number")
		}
		return true
	})
}

func (w *writer) writeStruct(p *layout, v reflect.Value, path *field.Path) map[string]any {
	for _, in := range p.nowhere {
		if value, ok := in.get(v); ok && in.last().Given(value) && !in.last().Server {
			w.warnings.Add(in.path(path), code.NotCarried, "left out: the REST body has no place for this input")
		}
	}
	for _, in := range p.ones {
		if list, ok := in.get(v); ok && list.Len() > 1 {
			w.warnings.Add(in.path(path).Index(1), code.NotCarried, "left out, with any later item: the REST body has one object for this list of %d", list.Len())
		}
	}
	return w.writeObject(&p.root, v, path)
}

func (w *writer) writeObject(at *place, v reflect.Value, path *field.Path) object {
	members := object{}
	for _, c := range at.children {
		if out := w.writePlace(c, v, path); out != nil {
			members[c.name] = out
		}
	}
	return members
}

// writePlace returns nil for a place that is left out.
func (w *writer) writePlace(at *place, v reflect.Value, path *field.Path) any {
	if at.input == nil {
		inner := w.writeObject(at, v, path)
		if len(inner) > 0 || slices.ContainsFunc(at.owners, func(s scope) bool { return w.style.keepsEmpty(s) && s.input.isSet(v) }) {
			return inner
		}
		return nil
	}
	switch value, ok := at.input.get(v); {
	case at.Alias:
	case ok:
		return w.writeValue(at, reflect.Indirect(value), at.input.path(path))
	case at.input[:len(at.input)-1].isSet(v):
		return at.Otherwise
	}
	return nil
}

// keepsEmpty reports whether an object of the model is carried even if it holds nothing.
func (s style) keepsEmpty(owner scope) bool {
	return !owner.alias && (s == verbatim || owner.input.last().Presence)
}

// writeValue returns nil for a value that is left out.
func (w *writer) writeValue(at *place, v reflect.Value, path *field.Path) any {
	switch {
	case at.hasEntries():
		return at.writeEntries(v)
	case v.Kind() == reflect.Map:
		entries := make(object, v.Len())
		for key, entry := range v.Seq2() {
			entries[key.String()] = w.writeValue(at, entry, path.Key(key.String()))
		}
		return entries
	case at.item == nil && at.As == nil:
		return v.Interface()
	case v.Kind() == reflect.Slice:
		list := make([]any, 0, v.Len())
		for i := range v.Len() {
			if item := w.writeValue(at, v.Index(i), path.Index(i)); item != nil {
				list = append(list, item)
			}
		}
		return list
	case at.item != nil:
		return w.writeStruct(at.item, v, path)
	}
	out, err := at.As.write(v.String())
	if err != nil {
		w.warnings.Add(path, code.NotCarried, "left out: in the REST body it %v", err)
	}
	return out
}
