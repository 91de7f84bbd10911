package layers

import (
	"slices"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// Places tells where in its document a layer says what. Its keys are the plain paths
// of the layer's value. An item that deletes has the path by which Unset names it.
type Places struct {
	lines map[string]int
	// moved holds the document's path of each item that has another position there,
	// since an item that only removes takes none in the value.
	moved map[string]fieldpath.Path
}

// PlacesOf reads the places of a layer's document.
func PlacesOf(t *plan.Type, doc document.Document) Places {
	p := Places{map[string]int{"": doc.Line}, map[string]fieldpath.Path{}}
	p.note(nil, nil, t, doc.Root)
	return p
}

// written returns a path into the layer's value as its document has it.
func (p Places) written(path fieldpath.Path) fieldpath.Path {
	for i := len(path); i > 0 && len(p.moved) > 0; i-- {
		if item, ok := p.moved[path[:i].Plain()]; ok {
			return slices.Concat(item, path[i:])
		}
	}
	return path
}

func (p Places) note(path, inDocument fieldpath.Path, t *plan.Type, n *document.Node) {
	t, position, list := t.Deref(), 0, fieldpath.Untagged
	if len(path) > 0 && path.Last().Field != nil {
		list = path.Last().Field
	}
	// Past this many places, an item or an entry has the line of its list or map.
	const most = 50_000
	for i := 0; i < len(n.Items) && (len(p.lines) < most || t.Kind == plan.Struct); i++ {
		item, inner := &n.Items[i], t.Elem
		var step fieldpath.Step
		switch {
		case t.Kind == plan.Struct && t.Field(item.Key) != nil:
			step, inner = fieldpath.Field(t.Field(item.Key)), t.Field(item.Key).Type
		case t.Kind == plan.Map:
			step = fieldpath.Key(item.SpelledKey())
		case t.Kind != plan.List:
			continue
		case item.Member("$patch") != nil:
			step = deleted(list, item)
		case list.Object && onlyRemoves(item):
			step = fieldpath.Index(i)
		default:
			step, position = fieldpath.Index(position), position+1
		}
		here, there := append(slices.Clip(path), step), append(slices.Clip(inDocument), step)
		name := here.Plain()
		if t.Kind == plan.List && (step.Kind == fieldpath.MatchStep || step.Index != i) {
			*there.Last() = fieldpath.Index(i)
			p.moved[name] = there
		}
		if p.lines[name] = item.KeyLine; item.KeyLine == 0 {
			p.lines[name] = item.Line
		}
		if step.Kind != fieldpath.MatchStep {
			p.note(here, there, inner, item)
		}
	}
}

func deleted(list *plan.Field, item *document.Node) fieldpath.Step {
	step := fieldpath.Step{Kind: fieldpath.MatchStep}
	for _, key := range list.Keys {
		if value := item.MemberText(key.Name); value != "" {
			step.Match = append(step.Match, fieldpath.Pair{Key: key, Value: value})
		}
	}
	return step
}

func onlyRemoves(n *document.Node) bool {
	says := func(member document.Node) bool { return member.Class != document.Null && !onlyRemoves(&member) }
	return len(n.Members()) > 0 && !slices.ContainsFunc(n.Items, says)
}
