package decode

import (
	"slices"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// LayerLines returns the line of each place in a layer's document, by its plain
// path. An item that deletes has the path by which Result.Unset names it, and
// takes no position.
func LayerLines[T any](doc document.Document) map[string]int {
	lines := map[string]int{"": doc.Line}
	noteLines(lines, nil, plan.For[T](), doc.Root)
	return lines
}

func noteLines(lines map[string]int, path fieldpath.Path, t *plan.Type, n *document.Node) {
	t, position := t.Deref(), 0
	// Past this many places, an item or an entry has the line of its list or map.
	const most = 50_000
	for i := 0; i < len(n.Items) && (len(lines) < most || t.Kind == plan.Struct); i++ {
		item, inner := &n.Items[i], t.Elem
		var step fieldpath.Step
		switch {
		case t.Kind == plan.Struct && t.Field(item.Key) != nil:
			step, inner = fieldpath.Field(t.Field(item.Key)), t.Field(item.Key).Type
		case t.Kind == plan.Map:
			step = fieldpath.Key(item.SpelledKey())
		case t.Kind != plan.List:
			continue
		case item.Member("$patch") != nil && len(path) > 0 && path.Last().Field != nil:
			step = deleted(path.Last().Field, item)
		default:
			step, position = fieldpath.Index(position), position+1
		}
		here := append(slices.Clip(path), step)
		if lines[here.Plain()] = item.KeyLine; item.KeyLine == 0 {
			lines[here.Plain()] = item.Line
		}
		if step.Kind != fieldpath.MatchStep {
			noteLines(lines, here, inner, item)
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
