package manifest

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
)

// withoutPlaceholders takes out of a folder's document each ${NAME} that would leave a pod pending, or that
// does not decode, and warns of it. Any other stays text, since equal texts are filled in alike.
func withoutPlaceholders(doc document.Document, t *plan.Type) (document.Document, []nodespec.Warning) {
	if !doc.Unfilled {
		return doc, nil
	}
	var warnings lint.List
	if marked := dialect.WithPlaceholders(doc, t); marked.Root != doc.Root {
		doc.Root = marked.Root
		prune(&warnings, t, doc.Root, nil)
	}
	return doc, warnings
}

func prune(warnings *lint.List, t *plan.Type, n *document.Node, path *field.Path) {
	t, n.Marks = t.Deref(), n.Marks&^document.Unknown
	items := n.Items
	n.Items = nil
	for i, item := range items {
		inner, at := t.Elem, path.Key(item.Key)
		if f := t.Field(item.Key); f != nil {
			inner, at = f.Type, path.Child(f.Name)
		} else if n.Is(document.List) {
			at = path.Index(i)
		}
		warn := func(taken string) {
			warnings.Add(at, code.Placeholder, "it has a ${NAME} that is filled in later, and is taken as %s; render the files for a sure answer", taken)
		}
		switch {
		case inner == nil || !hasUnknown(item):
		case n.Key == "nodeSelector" || item.Key == "nodeAffinity":
			warn("met")
			continue
		case n.Key == "tolerations":
			warn("tolerating every taint")
			item = document.Node{Class: document.Object, Line: item.Line, Items: []document.Node{{Class: document.String, Key: "operator", Text: "Exists", Line: item.Line}}}
		case item.Has(document.Unknown) && inner.Deref().Go.Kind() != reflect.String:
			warn("not set")
			continue
		default:
			prune(warnings, inner, &item, at)
		}
		n.Items = append(n.Items, item)
	}
}

func hasUnknown(n document.Node) bool {
	return n.Has(document.Unknown) || slices.ContainsFunc(n.Items, hasUnknown)
}
