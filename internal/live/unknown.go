package live

import (
	"errors"
	"reflect"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// UnknownChange is an unknown field that differs. Was and Is tell which versions have it.
type UnknownChange struct {
	Path    string
	Was, Is bool
}

// UnknownChanges compares the unknown fields that two series of documents give a
// value. It does not look into an item or an object that the value lacks.
func UnknownChanges(t *plan.Type, value any, old, updated []*node) (changes []UnknownChange, _ error) {
	// In these two trees, the items of each list stand in one order.
	oldTree, oldErr := Restore(t, value, old, Options{})
	newTree, err := Restore(t, value, updated, Options{})
	before, after := unknownIn(t, oldTree), unknownIn(t, newTree)
	for _, path := range plan.SortedKeys(reflect.ValueOf(before), reflect.ValueOf(after)) {
		if was, is := before[path.String()], after[path.String()]; !equal(was, is) {
			changes = append(changes, UnknownChange{path.String(), was != nil, is != nil})
		}
	}
	return changes, errors.Join(oldErr, err)
}

// eachUnknown visits the unknown fields at any depth, but for those that a server owns.
func eachUnknown(t *plan.Type, n *node, path fieldpath.Path, visit func(fieldpath.Path, *node)) {
	if t = t.Deref(); n == nil || !hasMembers(t) && t.Kind != plan.List {
		return
	}
	for i := range n.Items {
		item := &n.Items[i]
		switch inner, f := member(t, item.SpelledKey()); {
		case t.Kind == plan.List:
			eachUnknown(t.Elem, item, append(path, fieldpath.Index(i)), visit)
		case t.Kind == plan.Map:
			eachUnknown(inner, item, append(path, fieldpath.Key(item.SpelledKey())), visit)
		case inner == nil && !item.IsNull():
			visit(append(path, fieldpath.Step{Name: item.SpelledKey()}), item)
		case inner != nil && !f.Server:
			eachUnknown(inner, item, append(path, fieldpath.Field(f)), visit)
		}
	}
}

// unknownIn returns the unknown fields by their paths.
func unknownIn(t *plan.Type, n *node) map[string]*node {
	fields := map[string]*node{}
	eachUnknown(t, n, nil, func(path fieldpath.Path, value *node) { fields[path.Shown()] = value })
	return fields
}
