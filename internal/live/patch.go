package live

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// Update is two versions of a document.
type Update struct {
	Type     *plan.Type
	Old, New *node
	// Value is what New decodes to, and Defaulted that with its defaults.
	Value, Defaulted any
}

// UnknownChange is an unknown field that differs. Was and Is tell which versions have it.
type UnknownChange struct {
	Path    string
	Was, Is bool
}

// Unknown returns the unknown fields that differ, by path. It does not look into
// an item or an object that is removed: that is a change of its own.
func (u Update) Unknown() (changes []UnknownChange, _ error) {
	// In these two, the items of each list stand in one order.
	old, oldErr := Restore(u.Type, u.Defaulted, []*node{u.Old}, Options{})
	updated, err := Restore(u.Type, u.Defaulted, []*node{u.New}, Options{})
	before, after := unknownIn(u.Type, old), unknownIn(u.Type, updated)
	for _, path := range plan.SortedKeys(reflect.ValueOf(before), reflect.ValueOf(after)) {
		if was, is := before[path.String()], after[path.String()]; !equal(was, is) {
			changes = append(changes, UnknownChange{path.String(), was != nil, is != nil})
		}
	}
	return changes, errors.Join(oldErr, err)
}

// Patch returns a JSON merge patch that makes the changes at the paths, which
// are those of a diff.
func (u Update) Patch(changed []string, precondition bool) ([]byte, error) {
	target, err := Restore(u.Type, u.Value, []*node{u.Old, u.New}, Options{Spelling: true, keepAll: true})
	filled, fillErr := treeOf(u.Defaulted)
	if err = errors.Join(err, fillErr); err != nil {
		return nil, err
	}
	patch := patchObject(u.Type.Deref(), u.Old, target, filled, placesOf(u.Type, changed))
	if precondition && patch.Items != nil {
		version := u.Old.Member("metadata").Member("resourceVersion")
		if version == nil || version.Text == "" {
			return nil, errors.New("metadata.resourceVersion: a precondition needs it, and the stored object has none")
		}
		if patch.Member("metadata") == nil {
			patch.Items = slices.Insert(patch.Items, 0, node{Key: "metadata", Class: document.Object})
		}
		metadata := patch.Member("metadata")
		metadata.Items = append(metadata.Items, *version)
	}
	return document.AppendJSON(nil, &patch)
}

// places is a tree of the changed members. It is nil where nothing changed, and
// empty where all below did.
type places map[string]places

func placesOf(t *plan.Type, paths []string) places {
	root := places{"": nil} // never empty
	for _, text := range paths {
		steps, _ := fieldpath.Parse(t, text)
		at := root
		for _, step := range steps.Written() {
			if step.Kind != fieldpath.FieldStep && step.Kind != fieldpath.KeyStep {
				break // a patch can only replace a list whole
			}
			if at[step.Name] == nil {
				at[step.Name] = places{}
			}
			at = at[step.Name]
		}
	}
	return root
}

func (p places) at(key string) places {
	if len(p) == 0 {
		return p
	}
	return p[key]
}

// freeForm is the plan of an object that has a JSON form of its own, or is unknown.
var freeForm = plan.For[map[string]any]()

func patchObject(t *plan.Type, old, target, filled *node, changed places) node {
	if !hasMembers(t) {
		t = freeForm
	}
	patch := node{Class: document.Object}
	before, after, defaults := byKey(old), byKey(target), byKey(filled)
	for _, m := range slices.Concat(target.Members(), old.Members()) {
		key := m.SpelledKey()
		was, now, below := before[key], after[key], changed.at(key)
		delete(before, key)
		delete(after, key)
		inner, f := member(t, key)
		if f.Server || equal(was, now) || inner == nil && now == nil {
			continue
		} else if inner == nil {
			inner, below = freeForm.Elem, places{}
		}
		switch inner = inner.Deref(); {
		case now == nil && below == nil:
		case now == nil && (t.Kind == plan.Map || f.Rivals != nil || !mustStay(inner, was, below)):
			patch.Items = append(patch.Items, node{Key: key})
		case now == nil || was.Is(document.Object) && now.Is(document.Object):
			if now == nil { // the server gives no defaults to an object that is there
				now = defaults[key]
			}
			if part := patchObject(inner, was, now, defaults[key], below); part.Items != nil {
				patch.Items = append(patch.Items, named(key, part))
			}
		case below != nil || !maps.EqualFunc(unknownIn(inner, was), unknownIn(inner, now), equal):
			patch.Items = append(patch.Items, named(key, withoutServer(inner, *now)))
		}
	}
	return patch
}

// mustStay reports whether an object holds something that is not the user's to remove.
func mustStay(t *plan.Type, n *node, changed places) bool {
	if t = t.Deref(); !hasMembers(t) {
		return false
	}
	for key, value := range byKey(n) {
		inner, f := member(t, key)
		if inner == nil || f.Server || t.Kind == plan.Map && changed.at(key) == nil || mustStay(inner, value, changed.at(key)) {
			return true
		}
	}
	return false
}
