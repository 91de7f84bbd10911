package decode

import (
	"slices"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
)

// Places is a set of places in a value, by their plain paths. The places above
// them are in the map too, as false.
type Places map[string]bool

func (p *Places) add(path fieldpath.Path) {
	if *p == nil {
		*p = Places{}
	}
	path = path.Written()
	(*p)[path.Plain()] = true
	for i := len(path) - 1; i >= 0 && !p.Touch(path[:i]); i-- {
		(*p)[path[:i].Plain()] = false
	}
}

// Cover reports whether a path leads to one of the places, or into one.
func (p Places) Cover(path fieldpath.Path) bool {
	for i := 0; p != nil && i <= len(path); i++ {
		if p[path[:i].Plain()] {
			return true
		}
	}
	return false
}

// Touch reports whether one of the places is at a path, or inside it.
func (p Places) Touch(path fieldpath.Path) bool {
	_, ok := p[path.Plain()]
	return ok
}

// References returns the places in a document whose values are not known yet.
func References(doc document.Document) (found []document.Fault) {
	var walk func(path fieldpath.Path, n *document.Node)
	walk = func(path fieldpath.Path, n *document.Node) {
		if n.Has(document.Unknown) {
			found = append(found, document.Fault{Path: path.Plain(), Message: doc.NotKnown, Line: n.Line})
		}
		for i := range n.Items {
			step := fieldpath.Step{Name: n.Items[i].Key}
			if n.Class == document.List {
				step = fieldpath.Index(i)
			}
			walk(append(path, step), &n.Items[i])
		}
	}
	if doc.NotKnown != "" {
		walk(nil, doc.Root)
	}
	return found
}

// Locator finds the places of a value in its document. It indexes each long
// object or keyed list once, so that a path for every member costs no more than the object.
type Locator struct {
	Document document.Document
	indexes  map[locatorIndex]map[string]*document.Node
}

type locatorIndex struct {
	parent *document.Node
	keys   int // how many keys name an item
}

// Find returns the node at a path and its line. For a place that the document
// does not have, it returns nil and the line of the nearest one above.
func (l *Locator) Find(path fieldpath.Path) (*document.Node, int) {
	n, line := l.Document.Root, l.Document.Line
	for _, step := range path.Written() {
		if n = l.enter(n, step); n == nil {
			break
		}
		if line = n.KeyLine; line == 0 {
			line = n.Line
		}
	}
	return n, line
}

func (l *Locator) enter(n *document.Node, step fieldpath.Step) *document.Node {
	switch {
	case step.Kind == fieldpath.FieldStep:
		return n.Member(step.Name)
	case step.Kind == fieldpath.IndexStep && n.Is(document.List) && step.Index < len(n.Items):
		return &n.Items[step.Index]
	case step.Kind == fieldpath.IndexStep || n == nil:
		return nil
	}
	name := locatorIndex{n, len(step.Match)}
	if l.indexes[name] == nil {
		index, probe := map[string]*document.Node{}, fieldpath.Step{Kind: step.Kind, Match: slices.Clone(step.Match)}
		for i := range slices.Backward(n.Items) {
			probe.Name = n.Items[i].SpelledKey()
			for j, pair := range probe.Match {
				probe.Match[j].Value = n.Items[i].MemberText(pair.Key.Name)
			}
			index[fieldpath.Path{probe}.Plain()] = &n.Items[i]
		}
		if l.indexes == nil {
			l.indexes = map[locatorIndex]map[string]*document.Node{}
		}
		l.indexes[name] = index
	}
	return l.indexes[name][fieldpath.Path{step}.Plain()]
}
