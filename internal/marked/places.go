package marked

import (
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// places are paths as a diff spells them. The paths above them are in the map too, as false.
type places map[string]bool

func (p places) add(path fieldpath.Path) {
	for i := range path {
		if above := path[:i].String(); !p[above] {
			p[above] = false
		}
	}
	p[path.String()] = true
}

// widen returns the outermost place that holds a path, or else the path. It
// reports whether that is a place or holds one.
func (p places) widen(path fieldpath.Path) (fieldpath.Path, bool) {
	for i := range len(path) + 1 {
		if isPlace, ok := p[path[:i].String()]; isPlace || !ok {
			if ok {
				path = path[:i]
			}
			return path, ok
		}
	}
	return path, true
}

// findPlaces notes the marked values. Where a diff has no steady path to one, as
// in a set, it notes the nearest place above that has.
func (c *comparison) findPlaces(t *plan.Type, holder *plan.Field, n *document.Node, path fieldpath.Path) {
	t = t.Deref()
	marks := marksIn(t, n)
	if marks == 0 {
		return
	}
	if n.Has(document.Unknown|document.Secret) || holder.Secret || !hasPaths(t, holder, n) {
		if c.marked.add(path); marks&document.Secret != 0 {
			c.secret.add(path)
		}
		return
	}
	for i := range n.Items {
		item := &n.Items[i]
		switch f := t.Field(item.Key); {
		case f != nil:
			c.findPlaces(f.Type, f, item, append(path, fieldpath.Field(f)))
		case t.Kind == plan.Map:
			c.findPlaces(t.Elem, fieldpath.Untagged, item, append(path, fieldpath.Key(item.SpelledKey())))
		case t.Kind == plan.List:
			c.findPlaces(t.Elem, fieldpath.Untagged, item, append(path, itemStep(holder, item, i)))
		}
	}
}

// marksIn returns the marks at and below a node. An expression that stands for
// text counts as none: it is compared and shown as the text that it is.
func marksIn(t *plan.Type, n *document.Node) document.Marks {
	if t != nil && n.Has(document.Unknown) && n.Text != "" && takesText(t.Deref()) {
		return 0
	}
	marks := n.Marks & (document.Unknown | document.Secret)
	for i := range n.Items {
		marks |= marksIn(typeOf(t, &n.Items[i]), &n.Items[i])
	}
	return marks
}

func takesText(t *plan.Type) bool {
	return t.Go.Kind() == reflect.String || t.Kind == plan.List && t.Elem.Go.Kind() == reflect.String
}

// typeOf returns the type of a member or an item of a t, or nil if it has none.
func typeOf(t *plan.Type, item *document.Node) *plan.Type {
	if t == nil {
		return nil
	}
	if f := t.Deref().Field(item.Key); f != nil {
		return f.Type
	}
	return t.Deref().Elem
}

// hasPaths reports whether a diff names the parts of a value alike, whatever its marked ones come to.
func hasPaths(t *plan.Type, holder *plan.Field, n *document.Node) bool {
	switch {
	case t.Kind == plan.Map:
		return true
	case t.Kind == plan.Struct: // the members that it has no field for have no paths
		return !slices.ContainsFunc(n.Items, func(member document.Node) bool { return t.Field(member.Key) == nil && isMarked(&member) })
	case t.Kind != plan.List || t.Elem.Deref().Kind != plan.Struct:
		return false
	case holder.Keys == nil:
		return !holder.Unordered || holder.Object
	}
	return !slices.ContainsFunc(n.Items, func(item document.Node) bool {
		return item.Has(document.Unknown|document.Secret) || slices.ContainsFunc(holder.Keys, func(key *plan.Field) bool {
			return item.Member(key.Name) != nil && marksIn(key.Type, item.Member(key.Name)) != 0
		})
	})
}

func itemStep(list *plan.Field, item *document.Node, position int) fieldpath.Step {
	if list.Keys == nil {
		return fieldpath.Index(position)
	}
	step := fieldpath.Step{Kind: fieldpath.MatchStep}
	for _, key := range list.Keys {
		step.Match = append(step.Match, fieldpath.Pair{Key: key, Value: item.MemberText(key.Name)})
	}
	return step
}
