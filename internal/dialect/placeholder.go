package dialect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// placeholder matches what Flux and envsubst fill in. Two dollar signs stand for one.
var placeholder = regexp.MustCompile(`(?:^|[^$])(\$\{[A-Za-z_][^}]*\})`)

// WithPlaceholders returns a document of type t in which each value with a ${NAME} is not known yet,
// and has a warning. A secret stays text: that is a script as a rule, whose variables are its own.
func WithPlaceholders(doc document.Document, t *plan.Type) document.Document {
	for n := range doc.Root.All() {
		if strings.Contains(n.Text, "${") || strings.Contains(n.Key, "${") {
			doc.Root, doc.NotKnown, doc.Notes = doc.Root.Clone(), "the value is not known until its placeholder is filled in", slices.Clip(doc.Notes)
			markPlaceholders(&doc, t, doc.Root, nil)
			break
		}
	}
	return doc
}

func markPlaceholders(doc *document.Document, t *plan.Type, n *document.Node, path fieldpath.Path) {
	t = t.Deref()
	mark := func(text string) bool {
		match := placeholder.FindStringSubmatch(text)
		if match != nil && len(doc.Notes) <= lint.Most {
			doc.Notes = append(doc.Notes, document.Fault{Path: path.Plain(), Code: code.Placeholder, Line: n.Line,
				Message: suggest.Quote(match[1]) + " is filled in later, so this value is not checked"})
		}
		return match != nil
	}
	switch {
	case path.Secret() || path.Server():
	case n.Is(document.String):
		if !t.HasSecret && mark(n.Text) {
			n.Marks |= document.Unknown
		}
	case t.Kind == plan.Map && slices.ContainsFunc(n.Members(), func(member document.Node) bool { return mark(member.Key) }):
		text, _ := document.AppendJSON(nil, n) // no path leads to an unknown key, so the whole map is the expression
		n.Class, n.Text, n.Items, n.Marks = document.String, string(text), nil, n.Marks|document.Unknown
	default:
		for i := range n.Items {
			switch item, f := &n.Items[i], t.Field(n.Items[i].Key); {
			case f != nil:
				markPlaceholders(doc, f.Type, item, append(path, fieldpath.Field(f)))
			case t.Kind == plan.Map && n.Is(document.Object):
				markPlaceholders(doc, t.Elem, item, append(path, fieldpath.Key(item.SpelledKey())))
			case t.Kind == plan.List && n.Is(document.List):
				markPlaceholders(doc, t.Elem, item, append(path, fieldpath.Index(i)))
			}
		}
	}
}
