package manifest

import (
	"slices"

	"github.com/nodespec/nodespec/internal/document"
)

// WithoutEqualRepeats leaves out each key that repeats an earlier one with the same
// value. Charts write labels so, and kubectl applies them.
func WithoutEqualRepeats(doc document.Document) document.Document {
	if items, changed := withoutRepeats(doc.Root); changed {
		root := *doc.Root
		root.Items, doc.Root = items, &root
	}
	return doc
}

// withoutRepeats returns a node's items, which are a copy if they changed.
func withoutRepeats(n *document.Node) (items []document.Node, changed bool) {
	first := map[string]int{}
	for i, item := range n.Items {
		inner, differs := withoutRepeats(&item)
		earlier, seen := first[item.Key]
		repeats := seen && n.Is(document.Object) && equal(n.Items[earlier], item)
		if !seen {
			first[item.Key] = i
		}
		if !changed && (differs || repeats) {
			items, changed = slices.Clone(n.Items[:i]), true
		}
		if item.Items = inner; changed && !repeats {
			items = append(items, item)
		}
	}
	if !changed {
		return n.Items, false
	}
	return items, true
}

func equal(a, b document.Node) bool {
	return a.Key == b.Key && a.Class == b.Class && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, equal)
}
