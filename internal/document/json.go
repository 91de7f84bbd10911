package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"sync"
)

// ParseJSON reads UTF-8 text that holds one JSON value, and starts on a line of its file.
func ParseJSON(data []byte, line int) (*Node, *Fault) {
	root, rest, fault := parseJSON(chunk{text: data, before: line - 1})
	if fault == nil && len(bytes.Trim(rest.text, blanks)) > 0 {
		return nil, &Fault{Line: rest.before + 1, Message: "not valid JSON: more follows the value", Rule: RuleSyntax}
	}
	return root, fault
}

// stacks holds room for a jsonReader's open nodes, which no tree keeps.
var stacks = sync.Pool{New: func() any { return new([24]Node) }}

// parseJSON reads the JSON value that starts a chunk, and returns the rest.
func parseJSON(c chunk) (*Node, chunk, *Fault) {
	size := min(len(c.text), MaxBytes)
	if len(c.copied) < size {
		c.copied = string(c.text[:min(len(c.text), 2*MaxBytes)])
	}
	stack := stacks.Get().(*[24]Node)
	defer func() {
		clear(stack[:])
		stacks.Put(stack)
	}()
	r := jsonReader{text: c.copied[:size], line: c.before + 1, open: stack[:1]}
	if r.value(0) {
		return new(r.open[0]), c.skip(r.at), nil
	}
	// The standard decoder words the fault, and finds where a value that is past a limit ends.
	var raw json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(c.text[:size]))
	err := decoder.Decode(&raw)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	fault := &Fault{Line: r.line, Message: "not valid JSON: it ends too early", Rule: RuleSyntax}
	switch {
	case r.limit != "" && err == nil:
		return nil, c.skip(int(decoder.InputOffset())), pastLimit(r.line, r.limit)
	case r.limit != "":
		fault = pastLimit(r.line, r.limit)
	case isSyntax && c.text[syntax.Offset-1] == '/':
		fault.Message = "not valid JSON: it has no comments; in YAML they start with #"
	case isSyntax:
		fault.Message = "not valid JSON: " + err.Error()
	case size < len(c.text):
		fault = pastLimit(c.before+1, tooLarge)
	default:
		fault.Line = c.before + lineAt(c.text, len(bytes.TrimRight(c.text, blanks)))
	}
	return nil, chunk{}, fault
}

// jsonReader builds nodes. encoding/json would too, but without their lines and
// their repeated keys. Its methods return false at the first fault.
type jsonReader struct {
	text     string
	at, line int
	count    int    // keys and list items so far
	limit    string // the message of the limit that was passed
	open     []Node // the root, and the items so far of the lists and objects that are being read
	spare    []Node // room for items, so that few allocations serve many small lists
}

// next passes over blanks, and returns the byte after them, or 0.
func (r *jsonReader) next() byte {
	for ; r.at < len(r.text); r.at++ {
		if c := r.text[r.at]; c == '\n' {
			r.line++
		} else if c != ' ' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (r *jsonReader) take(c byte) bool {
	if r.next() != c {
		return false
	}
	r.at++
	return true
}

// value reads the next value into the last of the open nodes.
func (r *jsonReader) value(depth int) bool {
	first, n := r.next(), &r.open[len(r.open)-1]
	n.Line = r.line
	switch first {
	case '{':
		n.Class = Object
		return r.items('}', depth)
	case '[':
		n.Class = List
		return r.items(']', depth)
	case '"':
		n.Class = String
		return r.quoted(&n.Text)
	}
	start := r.at
	for r.at < len(r.text) && strings.IndexByte(",]}"+blanks, r.text[r.at]) < 0 {
		r.at++
	}
	switch n.Text = r.text[start:r.at]; n.Text {
	case "null":
	case "true", "false":
		n.Class = Bool
	default:
		n.Class = Number
		return json.Valid([]byte(n.Text))
	}
	return true
}

func (r *jsonReader) items(closer byte, depth int) bool {
	if depth >= MaxDepth {
		r.limit = tooDeep
		return false
	}
	first := len(r.open)
	for r.at++; !r.take(closer); {
		if r.count++; r.count > MaxItems {
			r.limit = tooMany
			return false
		}
		if len(r.open) > first && !r.take(',') {
			return false
		}
		if r.open = append(r.open, Node{}); closer == '}' && !r.key() || !r.value(depth+1) {
			return false
		}
	}
	size := len(r.open) - first
	if len(r.spare) < size {
		r.spare = make([]Node, max(size, 16))
	}
	copy(r.spare, r.open[first:])
	r.open[first-1].Items, r.spare, r.open = r.spare[:size:size], r.spare[size:], r.open[:first]
	return true
}

func (r *jsonReader) key() bool {
	isString, member := r.next() == '"', &r.open[len(r.open)-1]
	member.KeyLine = r.line
	return isString && r.quoted(&member.Key) && r.take(':')
}

func (r *jsonReader) quoted(text *string) bool {
	rest, escaped := r.text[r.at:], false
	for i := 1; i < len(rest); i++ {
		switch c := rest[i]; {
		case c > '\\': // as lower-case letters are
		case c == '\\':
			escaped = true
			i++
		case c == '"':
			if r.at, *text = r.at+i+1, rest[1:i]; !escaped {
				return true
			}
			var unescaped string
			err := json.Unmarshal([]byte(rest[:i+1]), &unescaped)
			*text = unescaped
			return err == nil
		case c < ' ':
			return false
		}
	}
	return false
}
