package document

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Place is what stands at a path of a document.
type Place struct {
	Class  Class
	Key    string // of a member
	Text   string // of a scalar
	Line   int
	InList bool
}

// Find returns what stands at a path in the spelling of a field.Error, and true.
// If nothing does, it returns the nearest place above, and false.
func (d Document) Find(path string) (Place, bool) {
	place, n := Place{Class: Object, Line: d.Line}, d.Root
	for path != "" && n != nil {
		var next *yaml.Node
		rest := path
		if n.Kind == yaml.SequenceNode {
			digits, after, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
			if i, err := strconv.Atoi(digits); err == nil && i >= 0 && i < len(n.Content) {
				next, rest = n.Content[i], after
				place = Place{Line: next.Line, InList: true}
			}
		}
		for key, value := range Members(n) {
			if after, ok := cutKey(path, key.Value); ok && len(after) < len(rest) {
				next, rest = value, after
				place = Place{Key: key.Value, Line: key.Line, InList: place.InList}
			}
		}
		if next == nil {
			return place, false
		}
		n, path = next, strings.TrimPrefix(rest, ".")
		place.Class, place.Text = ClassOf(n), n.Value
	}
	return place, path == ""
}

// cutKey removes a key from the start of a path, in which it is bare or in brackets.
func cutKey(path, key string) (string, bool) {
	inner, bracketed := strings.CutPrefix(path, "[")
	rest, ok := strings.CutPrefix(inner, key)
	if ok && bracketed {
		rest, ok = strings.CutPrefix(rest, "]")
	}
	return rest, ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Keys returns the keys at the top of the document.
func (d Document) Keys() []string {
	var keys []string
	for key := range Members(d.Root) {
		keys = append(keys, key.Value)
	}
	return keys
}

// Without returns a copy of the document that has no member of this key, at any depth.
func (d Document) Without(key string) Document {
	d.Root = without(d.Root, key)
	return d
}

func without(n *yaml.Node, key string) *yaml.Node {
	pruned := *n
	pruned.Content = nil
	for name, value := range Members(n) {
		if name.Value != key {
			pruned.Content = append(pruned.Content, name, without(value, key))
		}
	}
	if n.Kind == yaml.SequenceNode {
		pruned.Content = slices.Clone(n.Content)
		for i, item := range n.Content {
			pruned.Content[i] = without(item, key)
		}
	}
	return &pruned
}
