package rest

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/rules"
)

// Marshal returns the request body for a model, with its keys sorted. An object
// that would be empty is left out. The warnings have the model's paths.
func (t *Table[T]) Marshal(model *T) ([]byte, []result.Warning, error) {
	p, err := t.layout()
	if err != nil {
		return nil, nil, err
	}
	var f findings
	value := reflect.ValueOf(rules.OrEmpty(model)).Elem()
	if f.refuseWhatJSONLacks(plan.For[T](), value); f.errs != nil {
		return nil, nil, f.errs.ToAggregate()
	}
	item := f.writeStruct(p, value, nil)
	if t.wrapper != "" {
		item = map[string]any{t.wrapper: item}
	}
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(item)
	return bytes.TrimSpace(body.Bytes()), f.warnings, err
}

// refuseWhatJSONLacks finds what the encoder would change in silence, or refuse without a path.
func (f *findings) refuseWhatJSONLacks(t *plan.Type, model reflect.Value) {
	var path fieldpath.Path
	path.Walk(t, model, func(at fieldpath.Place) bool {
		switch v := reflect.Indirect(at.Value); {
		case !utf8.ValidString(path.Last().Name), v.Kind() == reflect.String && !utf8.ValidString(v.String()):
			f.fail(path.Under(nil), "must be UTF-8 text")
		case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
			f.fail(path.Under(nil), "must be a finite number")
		}
		return true
	})
}

func (f *findings) writeStruct(p *layout, v reflect.Value, path *field.Path) map[string]any {
	for _, in := range p.nowhere {
		if value, ok := in.get(v); ok && in.last().Given(value) {
			f.warn(in.path(path), code.NotCarried, "left out: the REST body has no place for this input")
		}
	}
	for _, in := range p.ones {
		if list, ok := in.get(v); ok && list.Len() > 1 {
			f.warn(in.path(path).Index(1), code.NotCarried, "left out, with any later item: the REST body has one object for this list of %d", list.Len())
		}
	}
	return f.writeObject(&p.root, v, path)
}

func (f *findings) writeObject(at *place, v reflect.Value, path *field.Path) map[string]any {
	object := map[string]any{}
	for _, c := range at.children {
		if c.Alias {
			continue
		}
		out := c.Otherwise
		if c.input == nil {
			if inner := f.writeObject(c, v, path); len(inner) > 0 {
				out = inner
			}
		} else if value, ok := c.input.get(v); ok {
			out = f.writeValue(c, reflect.Indirect(value), c.input.path(path))
		}
		if out != nil {
			object[c.name] = out
		}
	}
	return object
}

// writeValue returns nil for a value that is left out.
func (f *findings) writeValue(at *place, v reflect.Value, path *field.Path) any {
	switch {
	case at.item == nil && at.As == nil:
		return v.Interface()
	case v.Kind() == reflect.Slice:
		list := make([]any, 0, v.Len())
		for i := range v.Len() {
			if item := f.writeValue(at, v.Index(i), path.Index(i)); item != nil {
				list = append(list, item)
			}
		}
		return list
	case v.Kind() == reflect.Map:
		object := make(map[string]any, v.Len())
		for key, entry := range v.Seq2() {
			object[key.String()] = f.writeValue(at, entry, path.Key(key.String()))
		}
		return object
	case at.item != nil:
		return f.writeStruct(at.item, v, path)
	}
	out, err := at.As.write(v.String())
	if err != nil {
		f.warn(path, code.NotCarried, "left out: in the REST body it %v", err)
	}
	return out
}
