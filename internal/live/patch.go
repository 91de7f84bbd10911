package live

import (
	"errors"
	"maps"
	"slices"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// Update is two versions of a document.
type Update struct {
	Type     *plan.Type
	Old, New *node
	// Value is what New decodes to, and Defaulted that with its defaults.
	Value, Defaulted any
	// Differs returns the paths of the changes from a tree to Value.
	Differs func(*node) []string
}

// NewUpdate returns the update from old to a tree that decodes to value. changes is the model's Diff.
func NewUpdate[T any](old, updated *node, value *T, changes func(value, old *T) []result.Change) Update {
	differs := func(tree *node) []string {
		from := new(T)
		decode.Into(from, document.Document{Root: tree}, decode.Options{AllowExtra: true})
		return pathsOf(changes(value, from))
	}
	return Update{Type: plan.For[T](), Old: old, New: updated, Value: value, Defaulted: diff.Defaulted(value), Differs: differs}
}

// Patch returns a JSON merge patch from Old to New.
func (u Update) Patch(precondition bool) ([]byte, error) {
	target, err := Restore(u.Type, u.Value, []*node{u.Old, u.New}, Options{Spelling: true, keepAll: true})
	filled, fillErr := treeOf(u.Defaulted)
	if err = errors.Join(err, fillErr); err != nil {
		return nil, err
	}
	// A field may mean nothing until another changes, as an image's family that its
	// alias implied. So the patch grows until its result differs in nothing more.
	changed := placesOf(u.Type, u.Differs(u.Old))
	patch := patchObject(u.Type.Deref(), u.Old, target, filled, changed)
	for changed.add(u.Type, u.Differs(patched(u.Old, patch))) {
		patch = patchObject(u.Type.Deref(), u.Old, target, filled, changed)
	}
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

// patched returns a tree with a merge patch applied.
func patched(n *node, patch node) *node {
	if patch.Class != document.Object {
		return &patch
	}
	after, before := &node{Class: document.Object}, byKey(n)
	for _, m := range patch.Items {
		key := m.SpelledKey()
		if !m.IsNull() {
			after.Items = append(after.Items, named(key, *patched(before[key], m)))
		}
		delete(before, key)
	}
	for _, m := range n.Members() {
		if before[m.SpelledKey()] != nil {
			after.Items = append(after.Items, m)
		}
	}
	return after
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
