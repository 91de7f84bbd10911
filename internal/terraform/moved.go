package terraform

import (
	"maps"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

func (t *translator) document(model *plan.Type, n, other *document.Node) document.Node {
	return t.rearranged(model, n, other, place{path: t.Root})
}

// rearranged translates an object to which the table Moved applies.
func (t *translator) rearranged(model *plan.Type, n, other *document.Node, at place) document.Node {
	rest := *n
	if isItself := slices.Contains(slices.Collect(maps.Values(t.Moved)), ""); isItself {
		rest = document.Node{Line: n.Line}
	} else if n.Class != document.Object {
		return *n
	}
	rest.Items = slices.DeleteFunc(slices.Clone(rest.Items), func(attribute document.Node) bool {
		return slices.Contains(t.Ignored, attribute.Key) || t.isMoved(attribute.Key)
	})
	root := t.object(model, &rest, other, at)
	for _, path := range slices.Sorted(maps.Keys(t.Moved)) {
		t.move(&root, model, path, n, other, at)
	}
	t.keepLeftovers(n, at)
	return root
}

// isMoved reports whether an attribute, or one inside it, is in the table.
func (t *translator) isMoved(attribute string) bool {
	for _, path := range t.Moved {
		if path == attribute || strings.HasPrefix(path, attribute+"[") || strings.HasPrefix(path, attribute+".") {
			return true
		}
	}
	return false
}

// keepLeftovers notes what else stands in the blocks from which attributes have moved.
func (t *translator) keepLeftovers(n *document.Node, at place) {
	for _, block := range n.Members() {
		if !t.isMoved(block.Key+"[0]") || len(block.Items) == 0 {
			continue
		}
		for _, attribute := range block.Items[0].Members() {
			path := block.Key + "[0]." + attribute.Key
			if !t.isMoved(path) && !slices.Contains(t.Ignored, path) && !isZero(&attribute) {
				attribute.Key = fieldpath.Join(at.path, path)
				t.extra = append(t.extra, attribute)
			}
		}
	}
}

// move puts an attribute of n at a path below into, and makes the objects on the way.
func (t *translator) move(into *document.Node, model *plan.Type, path string, n, other *document.Node, at place) {
	attribute := t.Moved[path]
	for _, step := range steps(attribute) {
		if n, other = member(n, step.name), member(other, step.name); step.key != "" {
			n, other = item(n, 0), item(other, 0)
		}
	}
	names := strings.Split(path, ".")
	parents, last := names[:len(names)-1], names[len(names)-1]
	for _, name := range parents {
		model = model.Field(name).Type.Deref()
	}
	value, said := t.movedField(model.Field(last), t.Items[path], n, other, place{attribute, fieldpath.Join(at.path, attribute), at.inSet})
	if !said {
		return
	}
	for _, name := range parents {
		if !into.Member(name).Is(document.Object) {
			into.Items = slices.Insert(into.Items, 0, document.Node{Key: name, Class: document.Object, Line: n.Line, KeyLine: n.KeyLine})
		}
		into = into.Member(name)
	}
	into.Items = append(into.Items, value)
}

// movedField is field for a list whose items may have a table, or for a boolean that is true if a text is given.
func (t *translator) movedField(f *plan.Field, items *Resource, n, other *document.Node, at place) (document.Node, bool) {
	if items != nil && n.Is(document.List) && len(n.Items) > 0 {
		list, inner := *n, translator{Resource: items, update: t.update, after: t.after}
		list.Key, list.Items = f.Name, make([]document.Node, len(n.Items))
		for i := range n.Items {
			list.Items[i] = inner.rearranged(f.Type.Elem, &n.Items[i], nil, place{path: at.item(i).path, inSet: true})
		}
		t.extra = append(t.extra, inner.extra...)
		return list, true
	}
	value, said := t.field(f, n, other, at)
	if said && slices.Contains(t.Flags, f.Name) && value.Class == document.String {
		value.Class, value.Text = document.Bool, "true"
	}
	return value, said
}
