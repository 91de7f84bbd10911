package rest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

const maxBodySize = 16 << 20

// Unmarshal replaces the model with the item in a request body, a response of
// one item, or a bare item. A null counts as not said. After an error the model
// is as it was. The warnings and errors have the body's paths.
func (t *Table[T, W]) Unmarshal(data []byte, model *T) ([]W, error) {
	p, err := t.layout()
	if err != nil {
		return nil, err
	}
	if model == nil {
		return nil, errors.New("cannot read a REST body into a nil model")
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if err := checkSyntax(data); err != nil {
		return nil, err
	}
	var f findings
	var read T
	item, path := f.findItem(bytes.TrimSpace(data), t.wrapper)
	for _, name := range [...]string{"id", "createdAt", "updatedAt"} {
		if item[name] != nil && p.root.child(name) == nil {
			f.warn(path.Child(name), codeServerOwned, "left out: Spot sets this field, and it is not an input")
			delete(item, name)
		}
	}
	f.readObject(&p.root, item, reflect.ValueOf(&read).Elem(), path)
	if f.errs != nil {
		return nil, f.errs.ToAggregate()
	}
	*model = read
	return warningsAs[W](f.warnings), nil
}

func checkSyntax(data []byte) error {
	switch {
	case len(data) > maxBodySize:
		return fmt.Errorf("the REST body has %d bytes; the limit is 16 MiB", len(data))
	case !utf8.Valid(data):
		return errors.New("the REST body is not UTF-8 text")
	case !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		return errors.New("the REST body must be a JSON object")
	}
	// The parser's own message quotes the input.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(struct{}))); ok {
		line := 1 + bytes.Count(data[:min(syntax.Offset, int64(len(data)))], []byte("\n"))
		return fmt.Errorf("the REST body is not valid JSON, at line %d", line)
	}
	return nil
}

// members holds the keys of a JSON object. A null is nil.
type members map[string]json.RawMessage

// findItem takes off the response's envelope and the request's wrapper.
func (f *findings) findItem(body json.RawMessage, wrapper string) (item members, path *field.Path) {
	item = f.split(body, nil)
	if raw := item["response"]; raw != nil {
		path = field.NewPath("response", "items")
		var items []json.RawMessage
		if json.Unmarshal(f.split(raw, path.Root())["items"], &items) != nil || len(items) != 1 {
			f.fail(path, "must be a list of one item; found %d items", len(items))
			return nil, path
		}
		path = path.Index(0)
		item = f.split(items[0], path)
	}
	if raw := item[wrapper]; raw != nil {
		f.reportUnknown(item, path, func(name string) bool { return name == wrapper })
		path = path.Child(wrapper)
		return f.split(raw, path), path
	}
	for _, other := range [...]string{"cluster", "launchSpec", "statefulNode"} {
		if item[other] != nil {
			f.fail(path.Child(other), "the body of another kind of resource; this kind is under %q", wrapper)
		}
	}
	return item, path
}

// split cuts valid JSON into its members. The standard decoder would hide a repeated key.
func (f *findings) split(raw json.RawMessage, path *field.Path) members {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		f.fail(path, "must be an object, not %s", describeJSON(raw))
		return nil
	}
	object := members{}
	for decoder.More() {
		key, _ := decoder.Token()
		name, _ := key.(string)
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			f.fail(path.Child(name), "is not valid JSON")
			break
		}
		if _, repeated := object[name]; repeated {
			f.fail(path.Child(name), "the key is given twice")
		}
		if string(value) == "null" {
			value = nil
		}
		object[name] = value
	}
	return object
}

func (f *findings) reportUnknown(object members, path *field.Path, known func(name string) bool) {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if object[name] != nil && !known(name) {
			f.warn(path.Child(name), codeNotModelled, "left out: the model has no input for this REST field")
		}
	}
}

func (f *findings) readObject(at *place, object members, v reflect.Value, path *field.Path) {
	f.reportUnknown(object, path, func(name string) bool { return at.child(name) != nil })
	for _, c := range at.children {
		raw := object[c.name]
		if raw == nil {
			continue
		}
		path := path.Child(c.name)
		if c.input == nil {
			f.readObject(c, f.split(raw, path), v, path)
			continue
		}
		target := c.input.reach(v)
		if !target.IsZero() {
			f.warn(path, codeNotModelled, "left out: another field of the body already gives %s", c.input.path(v, nil))
			target = reflect.New(target.Type()).Elem()
		}
		f.readValue(c, raw, target, path)
	}
}

func (f *findings) readValue(at *place, raw json.RawMessage, v reflect.Value, path *field.Path) {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch {
	case isList(v.Type()):
		var items []json.RawMessage
		if json.Unmarshal(raw, &items) != nil {
			f.fail(path, "must be a list, not %s", describeJSON(raw))
		}
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		for i, item := range items {
			f.readValue(at, item, v.Index(i), path.Index(i))
		}
	case at.item != nil:
		f.readObject(&at.item.root, f.split(raw, path), v, path)
	case at.codec == Settings:
		f.readSettings(raw, v, path)
	case at.codec != nil && at.codec.Read != nil:
		text, err := at.codec.Read(raw)
		if err != nil {
			f.fail(path, "%v, not %s", err, describeJSON(raw))
		}
		v.SetString(text)
	case string(raw) == "null" || json.Unmarshal(withoutZeroFraction(raw, v), v.Addr().Interface()) != nil:
		f.fail(path, "must be %s, not %s", describeType(v.Type()), describeJSON(raw))
	}
}

// withoutZeroFraction lets 100.0 stand for a whole number: Spot holds some as floats.
func withoutZeroFraction(raw json.RawMessage, target reflect.Value) json.RawMessage {
	if whole, fraction, _ := bytes.Cut(raw, []byte(".")); target.CanInt() && len(bytes.Trim(fraction, "0")) == 0 {
		return whole
	}
	return raw
}

func describeType(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Bool:
		return "true or false"
	case zero.CanInt():
		return fmt.Sprintf("a whole number of at most %d bits", t.Bits())
	case zero.CanFloat():
		return "a number"
	case t.Kind() == reflect.String:
		return "a string"
	case t.Kind() == reflect.Map:
		return "an object"
	}
	return "a " + t.Name()
}

func describeJSON(raw json.RawMessage) string {
	switch raw[0] {
	case '{':
		return "an object"
	case '[':
		return "a list"
	case '"':
		return "a string"
	case 't', 'f':
		return "a boolean"
	case 'n':
		return "null"
	}
	return "this number"
}
