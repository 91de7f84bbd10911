package document

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/nodespec/nodespec/internal/suggest"
)

// AppendJSON appends a node as JSON. It fails on a key that is written twice,
// on another tool's tag, and on a number that JSON cannot hold.
func AppendJSON(data []byte, n *Node) ([]byte, error) {
	switch {
	case n.Has(Tagged):
		return nil, fmt.Errorf("line %d has a YAML tag of another tool; render the file first", n.Line)
	case n.Class == Null:
		return append(data, "null"...), nil
	case n.Class == String:
		return appendString(data, n.Text), nil
	case !n.IsScalar():
		return appendItems(data, n)
	case json.Valid([]byte(n.Spelled())):
		return append(data, n.Spelled()...), nil
	}
	if f, ok := ParseNumber(n.Text); ok {
		return strconv.AppendFloat(data, f, 'g', -1, 64), nil
	}
	return nil, fmt.Errorf("the number on line %d must be finite", n.Line)
}

func appendItems(data []byte, n *Node) (_ []byte, err error) {
	brackets, seen := "[]", map[string]bool{}
	if n.Class == Object {
		brackets = "{}"
	}
	data = append(data, brackets[0])
	for i := range n.Items {
		item := &n.Items[i]
		if i > 0 {
			data = append(data, ',')
		}
		if key := item.SpelledKey(); seen[key] {
			return nil, fmt.Errorf("duplicate key %s on line %d", suggest.Quote(key), item.KeyLine)
		} else if n.Class == Object {
			seen[key], data = true, append(appendString(data, key), ':')
		}
		if data, err = AppendJSON(data, item); err != nil {
			return nil, err
		}
	}
	return append(data, brackets[1]), nil
}

func appendString(data []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always marshals
	return append(data, quoted...)
}
