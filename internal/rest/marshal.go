package rest

import (
	"bytes"
	"encoding/json"
	"reflect"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Marshal returns the request body for a model, with its keys sorted. An object
// that would be empty is left out. The warnings have the model's paths.
func (t *Table[T, W]) Marshal(model *T) ([]byte, []W, error) {
	p, err := t.layout()
	if err != nil {
		return nil, nil, err
	}
	if model == nil {
		model = new(T)
	}
	var f findings
	item := f.writeStruct(p, reflect.ValueOf(model).Elem(), nil)
	if f.errs != nil {
		return nil, nil, f.errs.ToAggregate()
	}
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(map[string]any{t.wrapper: item}); err != nil {
		return nil, nil, err
	}
	return bytes.TrimSpace(body.Bytes()), warningsAs[W](f.warnings), nil
}

func (f *findings) writeStruct(p *layout, v reflect.Value, path *field.Path) map[string]any {
	for _, in := range p.nowhere {
		if value, ok := in.get(v); ok && (value.Kind() != reflect.Slice || value.Len() > 0) {
			f.warn(in.path(v, path), codeNotCarried, "left out: the REST body has no place for this input")
		}
	}
	for _, in := range p.ones {
		if list, ok := in.get(v); ok && list.Len() > 1 {
			f.warn(in.path(v, path).Index(1), codeNotCarried,
				"left out, with any later item: the REST body has one object for this list of %d", list.Len())
		}
	}
	if object := f.writeObject(&p.root, v, path); object != nil {
		return object
	}
	return map[string]any{}
}

func (f *findings) writeObject(at *place, v reflect.Value, path *field.Path) (object map[string]any) {
	for _, c := range at.children {
		var out any
		if c.input == nil {
			if inner := f.writeObject(c, v, path); inner != nil {
				out = inner
			}
		} else if value, ok := c.input.get(v); ok && !c.alias {
			out = f.writeValue(c, value, c.input.path(v, path))
		}
		if out == nil {
			continue
		}
		if object == nil {
			object = map[string]any{}
		}
		object[c.name] = out
	}
	return object
}

// writeValue returns nil for a value that is left out.
func (f *findings) writeValue(at *place, v reflect.Value, path *field.Path) any {
	v = reflect.Indirect(v)
	switch {
	case isList(v.Type()):
		list := make([]any, 0, v.Len())
		for i := range v.Len() {
			if item := f.writeValue(at, v.Index(i), path.Index(i)); item != nil {
				list = append(list, item)
			}
		}
		return list
	case at.item != nil:
		return f.writeStruct(at.item, v, path)
	case at.codec == Settings:
		return f.writeSettings(v.Interface().(map[string]string), path)
	}
	out := v.Interface()
	if at.codec != nil {
		var err error
		if out, err = at.codec.Write(v.String()); err != nil {
			f.warn(path, codeNotCarried, "left out: in the REST body it %v", err)
			return nil
		}
	}
	if _, custom := out.(json.Marshaler); custom || v.Kind() == reflect.Map || v.CanFloat() {
		// Encoded here, so that a failure has a path and does not quote the value.
		raw, err := json.Marshal(out)
		if err != nil {
			f.fail(path, "cannot be written as JSON")
		}
		if err != nil || string(raw) == "null" {
			return nil
		}
		return json.RawMessage(raw)
	}
	if text := reflect.ValueOf(out); text.Kind() == reflect.String && !utf8.ValidString(text.String()) {
		f.fail(path, "must be UTF-8 text")
	}
	return out
}

// isList tells a list from raw JSON, which is a slice too.
func isList(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8
}
