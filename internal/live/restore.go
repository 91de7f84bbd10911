// Package live writes a value back as the document that it came from. A Go
// value forgets the fields that its type lacks, and how each scalar was spelled.
// This package takes both from the trees that the value was decoded from. It
// never merges or compares known fields itself: it follows what merge and diff found.
package live

import (
	"slices"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
)

// Options vary Restore.
type Options struct {
	// Spelling writes each value as the first source does that has it.
	Spelling bool
	// OmitUnknown leaves out the first source's unknown fields, but for those in lists.
	OmitUnknown bool
	// Nulls keeps the fields that the first source has as null. A vendor's client may need the key.
	Nulls bool

	keepAll bool // no later source takes an unknown field away
}

// source is what one document has at some place.
type source struct {
	*node
	overridden bool // a later document removed or replaced it, with its unknown fields
	omitted    bool
	keepsNulls bool
}

// Restore returns value as a tree, with the unknown fields of the documents that
// it was merged from. These merge as known ones do: an object by its keys, null
// removes, and an item that is replaced takes its unknown fields with it.
func Restore(t *plan.Type, value any, documents []*node, options Options) (*node, error) {
	fresh, err := treeOf(value)
	if err != nil {
		return nil, err
	}
	var sources []source
	for i, root := range documents {
		if root != nil {
			sources = append(sources, source{node: root, omitted: i == 0 && options.OmitUnknown, keepsNulls: i == 0 && options.Nulls})
		}
	}
	options.restore(t, untagged, fresh, sources)
	return fresh, nil
}

// restore changes n in place. holder is the field whose value it is.
func (o Options) restore(t *plan.Type, holder *plan.Field, n *node, sources []source) {
	switch t = t.Deref(); {
	case len(sources) == 0:
	case hasMembers(t) && n.Is(document.Object):
		o.members(t, n, sources)
	case t.Kind == plan.List && t.Elem.Kind != plan.Scalar:
		o.items(t, holder, n, sources)
	case o.Spelling:
		meaning := meaningOf(t, holder, n)
		for _, s := range sources {
			if isPlain(s.node) && meaningOf(t, holder, s.node) == meaning {
				n.Class, n.Text, n.Items = s.Class, s.Text, s.Items
				break
			}
		}
	}
}

func (o Options) members(t *plan.Type, n *node, sources []source) {
	var keys []string
	byKey, nulls := map[string][]source{}, map[string]bool{}
	for position, s := range sources {
		for i := range s.Members() {
			inner := s
			inner.node = &s.Items[i]
			key := inner.SpelledKey()
			if _, f := member(t, key); f.Server && position > 0 {
				continue
			}
			if _, seen := byKey[key]; !seen {
				keys = append(keys, key)
			}
			if nulls[key] = inner.IsNull() && s.keepsNulls && !s.overridden && t.Kind == plan.Struct; !inner.IsNull() {
				byKey[key] = append(byKey[key], inner)
			} else {
				byKey[key] = o.override(byKey[key])
			}
		}
	}
	for i := range n.Items {
		if inner, f := member(t, n.Items[i].Key); inner != nil {
			o.restore(inner, f, &n.Items[i], byKey[n.Items[i].Key])
		}
		delete(byKey, n.Items[i].Key)
		delete(nulls, n.Items[i].Key)
	}
	for _, key := range keys {
		added := node{Class: document.Object}
		switch inner, _ := member(t, key); {
		case nulls[key]:
			n.Items = append(n.Items, node{Key: key})
		case len(byKey[key]) == 0:
		case inner == nil:
			if o.unknown(&added, byKey[key]) {
				n.Items = append(n.Items, named(key, added))
			}
		case o.Spelling && t.Kind == plan.Struct && isBlank(inner, byKey[key][0]):
			n.Items = append(n.Items, *byKey[key][0].node)
		case inner.Kind == plan.Struct && t.Kind == plan.Struct: // JSON leaves it out if no known field is set
			if o.members(inner, &added, byKey[key]); added.Items != nil {
				n.Items = append(n.Items, named(key, added))
			}
		}
	}
}

// isBlank reports a "" or a {} that a Go value cannot tell from a field that is left out.
func isBlank(t *plan.Type, s source) bool {
	isEmpty := t.Kind == plan.Struct && len(s.Items) == 0 || t.Kind == plan.Scalar && s.Text == ""
	return isEmpty && !s.overridden && isPlain(s.node)
}

// noFields stands for an object of which nothing is known.
var noFields = plan.For[struct{}]()

// unknown merges an unknown field into n, and reports whether any source still has it.
func (o Options) unknown(n *node, sources []source) bool {
	sources = slices.DeleteFunc(sources, func(s source) bool { return s.overridden || s.omitted })
	first := len(sources) - 1
	if first < 0 {
		return false
	}
	for first > 0 && sources[first].Is(document.Object) && sources[first-1].Is(document.Object) {
		first--
	}
	if first == len(sources)-1 {
		*n = *sources[first].node
	} else {
		o.members(noFields, n, sources[first:])
	}
	return true
}

func (o Options) override(sources []source) []source {
	// Those before an overridden one are overridden already.
	for i := len(sources) - 1; i >= 0 && !o.keepAll && !sources[i].overridden; i-- {
		sources[i].overridden = true
	}
	return sources
}
