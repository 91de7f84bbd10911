package rest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// Unmarshal replaces the model with the item in a request body, a response of
// one item, or a bare item. A null counts as not said. After an error the model
// is as it was. The warnings and errors have the body's paths.
func (t *Table[T]) Unmarshal(data []byte, model *T) ([]result.Warning, error) {
	p, err := t.layout()
	if err != nil {
		return nil, err
	}
	body, fault := document.ParseJSON(bytes.TrimPrefix(data, []byte("\uFEFF")), 1)
	switch {
	case model == nil:
		return nil, errors.New("cannot read a REST body into a nil model")
	case fault != nil && fault.Rule == document.RuleLimit:
		return nil, errors.New(fault.Message)
	case fault != nil: // its message quotes the input
		return nil, fmt.Errorf("the REST body is not valid JSON, at line %d", fault.Line)
	case body.Class != document.Object || !utf8.Valid(data):
		return nil, errors.New("the REST body must be a JSON object in UTF-8")
	}
	r := reader{from: map[string]*field.Path{}}
	item, path := r.members(body, nil), (*field.Path)(nil)
	if t.wrapper != "" {
		item, path = r.unwrap(item, t.wrapper)
	}
	plain := document.Node{Class: document.Object, Marks: document.Secret} // so that no message repeats a value
	r.readObject(&p.root, item, path, &plain, nil)
	var read T
	for _, fault := range decode.Into(&read, document.Document{Root: &plain}, decode.Options{}).Faults {
		r.fail(cmp.Or(r.from[fault.Path], path), "%s", fault.Message)
	}
	if r.errs != nil {
		return nil, r.errs.ToAggregate()
	}
	*model = read
	return r.warnings, nil
}

// reader turns the tree of a body into the plain tree.
type reader struct {
	findings
	from map[string]*field.Path // the body's path for each of the model's
}

// members are those of an object that are not null.
type members map[string]*document.Node

func (r *reader) members(object *document.Node, path *field.Path) members {
	if object.Class != document.Object {
		r.fail(path, "must be an object")
	}
	found := members{}
	for i, member := range object.Members() {
		if first := found[member.Key]; first != nil {
			r.fail(path.Child(member.Key), "%s", document.Duplicate(first.KeyLine))
		}
		found[member.Key] = &object.Items[i]
	}
	maps.DeleteFunc(found, func(_ string, member *document.Node) bool { return member.Class == document.Null })
	return found
}

// unwrap takes off what Spot puts around and into an item.
func (r *reader) unwrap(item members, wrapper string) (_ members, path *field.Path) {
	if response := item["response"]; response != nil {
		path = field.NewPath("response", "items")
		items := r.members(response, path.Root())["items"]
		if !items.Is(document.List) || len(items.Items) != 1 {
			r.fail(path, "must be a list of one item")
			return nil, path
		}
		path = path.Index(0)
		item = r.members(&items.Items[0], path)
	}
	if inner := item[wrapper]; inner != nil {
		delete(item, wrapper)
		r.readObject(new(place), item, path, nil, nil) // reports what stands beside it
		path = path.Child(wrapper)
		item = r.members(inner, path)
	}
	for _, other := range [...]string{"cluster", "launchSpec", "statefulNode"} {
		if item[other] != nil {
			r.fail(path.Child(other), "the body of another kind of resource; this kind is under %q", wrapper)
		}
	}
	for _, name := range [...]string{"id", "createdAt", "updatedAt"} {
		if item[name] != nil {
			r.warn(path.Child(name), code.ServerOwned, "left out: Spot sets this field, and it is not an input")
			delete(item, name)
		}
	}
	return item, path
}

// readObject moves the members of the body's object at path into plain, which is the model's struct at target.
func (r *reader) readObject(at *place, object members, path *field.Path, plain *document.Node, target *field.Path) {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if at.child(name) == nil {
			r.warn(path.Child(name), code.NotModelled, "left out: the model has no input for this REST field")
		}
	}
	for _, c := range at.children {
		switch value, path := object[c.name], path.Child(c.name); {
		case value == nil:
		case c.input == nil:
			r.readObject(c, r.members(value, path), path, plain, target)
		case r.from[c.input.path(target).String()] != nil:
			r.warn(path, code.NotModelled, "left out: another field of the body already gives %s", c.input.path(nil))
		default:
			c.input.put(plain, r.readValue(c, c.input.last().Type, *value, path, c.input.path(target)))
		}
	}
}

// readValue returns a value of type t as the model spells it. The decoder refuses one of the wrong type.
func (r *reader) readValue(at *place, t *plan.Type, value document.Node, path, target *field.Path) document.Node {
	r.from[target.String()] = path
	switch {
	case t.Kind == plan.List && value.Class == document.List:
		for i, item := range value.Items {
			value.Items[i] = r.readValue(at, t.Elem, item, path.Index(i), target.Index(i))
		}
	case t.Kind == plan.Map && value.Class == document.Object:
		entries := r.members(&value, path)
		value.Items = nil
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			value.Items = append(value.Items, r.readValue(at, t.Elem, *entries[key], path.Key(key), target.Key(key)))
		}
	case t.Kind == plan.Struct:
		item := document.Node{Class: document.Object}
		r.readObject(&at.item.root, r.members(&value, path), path, &item, target)
		return item
	case t.Kind == plan.Scalar && at.As != nil && at.As.read != nil:
		text, err := at.As.read(&value)
		if errors.Is(err, errRetyped) {
			r.warn(path, code.NotCarried, "%v", err)
		} else if err != nil {
			r.fail(path, "%v", err)
		}
		return document.Node{Key: value.Key, Class: document.String, Text: text}
	}
	return value
}
