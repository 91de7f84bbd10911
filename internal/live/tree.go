package live

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

type node = document.Node

var untagged = fieldpath.Untagged

func treeOf(value any) (*node, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	root, fault := document.ParseJSON(data, 1)
	if fault != nil {
		return nil, errors.New(fault.Message)
	}
	return root, nil
}

func named(key string, n node) node {
	n.Key, n.Marks = key, n.Marks&^document.BareKey
	return n
}

func hasMembers(t *plan.Type) bool { return t.Kind == plan.Struct || t.Kind == plan.Map }

// member returns the plan of an object's member, and a nil type for an unknown one.
func member(t *plan.Type, key string) (*plan.Type, *plan.Field) {
	if t.Kind == plan.Map {
		return t.Elem, untagged
	}
	if f := t.Field(key); f != nil && !f.Rest {
		return f.Type, f
	}
	if t.Rest != nil {
		return t.Rest.Type.Elem, untagged
	}
	return nil, untagged
}

// byKey returns the members of an object that are not null. The API server drops those.
func byKey(n *node) map[string]*node {
	members := make(map[string]*node, len(n.Members()))
	for i := range n.Members() {
		if !n.Items[i].IsNull() {
			members[n.Items[i].SpelledKey()] = &n.Items[i]
		}
	}
	return members
}

// equal compares two nodes as JSON values. Either may be nil.
func equal(a, b *node) bool {
	switch {
	case a == nil || b == nil || a.Class != b.Class:
		return a == b
	case a.Class == document.List:
		return slices.EqualFunc(a.Items, b.Items, func(a, b node) bool { return equal(&a, &b) })
	case a.Class == document.Object:
		return maps.EqualFunc(byKey(a), byKey(b), equal)
	}
	return a.Class == document.Null || a.Spelled() == b.Spelled()
}

// isPlain reports whether a node is written as JSON would have it, and not in a dialect.
func isPlain(n *node) bool {
	return n.Marks&^document.BareKey == 0 && !slices.ContainsFunc(n.Items, func(item node) bool { return !isPlain(&item) })
}

func meaningOf(t *plan.Type, holder *plan.Field, n *node) string {
	v := decode.Part(t, holder, n)
	if t.Kind == plan.Scalar {
		holder = nil // its zero counts
	}
	return diff.Meaning(t, holder, v)
}
