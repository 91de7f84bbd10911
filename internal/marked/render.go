package marked

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// render returns a tree as JSON, with its secrets hidden and its unknown values
// named. t is nil for a value that has no type.
func render(t *plan.Type, n *document.Node) json.RawMessage {
	switch {
	case n.Has(document.Secret):
		return json.RawMessage(diff.Hidden)
	case n.Has(document.Unknown) && n.Text == "":
		return quote(diff.Unknown)
	case n.Class == document.String:
		return quote(n.Text)
	case n.Class != document.List && n.Class != document.Object:
		if data, err := document.AppendJSON(nil, n); err == nil {
			return data
		}
		return quote(n.Text)
	}
	parts := make([][]byte, len(n.Items))
	for i := range n.Items {
		item := &n.Items[i]
		parts[i] = render(typeOf(t, item), item)
		if suggest.NamesSecret(item.Key) || t != nil && t.Deref().Field(item.Key) != nil && t.Deref().Field(item.Key).Secret {
			parts[i] = []byte(diff.Hidden)
		}
		if n.Class == document.Object {
			parts[i] = fmt.Appendf(nil, "%s:%s", quote(item.SpelledKey()), parts[i])
		}
	}
	if n.Class == document.Object {
		return fmt.Appendf(nil, "{%s}", bytes.Join(parts, []byte{','}))
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(parts, []byte{','}))
}

func quote(text string) json.RawMessage { return diff.Render(false, reflect.ValueOf(text)) }
