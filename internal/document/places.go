package document

import (
	"slices"
	"strconv"
	"strings"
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
		var next *Node
		rest := path
		if n.Class == List {
			digits, after, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
			if i, err := strconv.Atoi(digits); err == nil && i >= 0 && i < len(n.Items) {
				next, rest = &n.Items[i], after
				place = Place{Line: next.Line, InList: true}
			}
		}
		for i, member := range n.Members() {
			if after, ok := cutKey(path, member.Key); ok && len(after) < len(rest) {
				next, rest = &n.Items[i], after
				place = Place{Key: member.Key, Line: member.KeyLine, InList: place.InList}
			}
		}
		if next == nil {
			return place, false
		}
		n, path = next, strings.TrimPrefix(rest, ".")
		place.Class, place.Text = n.Class, n.Text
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
	for _, member := range d.Root.Members() {
		keys = append(keys, member.Key)
	}
	return keys
}

// Without returns a copy of the document that has no member of this key, at any depth.
func (d Document) Without(key string) Document {
	d.Root = new(without(*d.Root, key))
	return d
}

func without(n Node, key string) Node {
	n.Items = slices.DeleteFunc(slices.Clone(n.Items), func(item Node) bool { return item.Key == key })
	for i, item := range n.Items {
		n.Items[i] = without(item, key)
	}
	return n
}
