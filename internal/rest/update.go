package rest

import (
	"reflect"

	"github.com/nodespec/nodespec/internal/result"
)

// MarshalUpdate returns the JSON merge patch from the body of old to that of model.
// The warnings are those of Marshal for model.
func (t *Table[T]) MarshalUpdate(model, old *T) ([]byte, []result.Warning, error) {
	before, _, err := t.write(old)
	if err != nil {
		return nil, nil, err
	}
	after, warnings, err := t.write(model)
	if err != nil {
		return nil, nil, err
	}
	p, _ := t.layout() // write has checked it
	keepOpen(&p.root, before, after)
	body, err := t.encode(difference(before, after))
	return body, warnings, err
}

// keepOpen gives after each open object of before, and the objects above it. So they
// are emptied, and what the server holds in them beyond the model stays.
func keepOpen(at *place, before, after object) (kept bool) {
	for _, c := range at.children {
		was, ok := before[c.name].(object)
		if !ok {
			continue
		}
		is, ok := after[c.name].(object)
		if !ok {
			is = object{}
		}
		if keepOpen(c, was, is) || c.Open {
			after[c.name], kept = is, true
		}
	}
	return kept
}

// difference works on the writer's own values. A library for merge patches would
// pass each number through a float, and so change a large one in a free-form setting.
func difference(before, after object) object {
	patch := object{}
	for key := range before {
		if after[key] == nil {
			patch[key] = nil
		}
	}
	for key, value := range after {
		was, wasObject := before[key].(object)
		is, isObject := value.(object)
		switch {
		case reflect.DeepEqual(before[key], value):
		case wasObject && isObject:
			patch[key] = difference(was, is)
		default:
			patch[key] = value
		}
	}
	return patch
}
