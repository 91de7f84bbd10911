package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
)

// parseJSON reads the JSON value that starts a chunk, and returns the rest.
func parseJSON(c chunk) (*yaml.Node, chunk, *Fault) {
	window := c.text[:min(len(c.text), MaxBytes)]
	var raw json.RawMessage
	err := json.NewDecoder(bytes.NewReader(window)).Decode(&raw)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case isSyntax && strings.Contains(err.Error(), "exceeded max depth"):
		return nil, chunk{}, &Fault{Line: c.before + 1, Message: tooDeep}
	case isSyntax:
		at := min(max(int(syntax.Offset)-1, 0), len(window)-1)
		message := err.Error()
		if window[at] == '/' {
			message = "it has no comments; in YAML they start with #"
		}
		return nil, chunk{}, &Fault{Line: c.before + lineAt(window, at), Message: "not valid JSON: " + message}
	case err != nil && len(window) < len(c.text):
		return nil, chunk{}, &Fault{Line: c.before + 1, Message: tooLarge}
	case err != nil:
		return nil, chunk{}, &Fault{Line: c.before + lineAt(window, len(bytes.TrimRight(window, blanks))), Message: "not valid JSON: it ends too early"}
	}
	r := jsonReader{text: string(raw), line: c.before + 1}
	root := r.value(0)
	if r.limit != "" {
		return nil, c.skip(len(raw)), &Fault{Line: r.line, Message: r.limit}
	}
	return root, c.skip(len(raw)), nil
}

// jsonReader builds nodes from text that is known to be valid JSON.
// encoding/json would do that too, but without the lines.
type jsonReader struct {
	text  string
	line  int
	items int    // keys and list items so far
	limit string // the message of the limit that was passed
}

func (r *jsonReader) value(depth int) *yaml.Node {
	r.skipPunctuation()
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line}
	switch r.text[0] {
	case '{':
		n.Kind, n.Tag = yaml.MappingNode, "!!map"
		r.content(n, depth)
	case '[':
		n.Kind, n.Tag = yaml.SequenceNode, "!!seq"
		r.content(n, depth)
	case '"':
		n.Tag, n.Style, n.Value = stringTag, yaml.DoubleQuotedStyle, r.quoted()
	default:
		end := strings.IndexAny(r.text, ",]}"+blanks)
		n.Value, r.text = r.text[:end], r.text[end:]
		switch {
		case n.Value == "null":
			n.Tag = nullTag
		case n.Value == "true" || n.Value == "false":
			n.Tag = boolTag
		case strings.ContainsAny(n.Value, ".eE"):
			n.Tag = floatTag
		default:
			n.Tag = intTag
		}
	}
	return n
}

func (r *jsonReader) content(n *yaml.Node, depth int) {
	if depth >= MaxDepth {
		r.limit = tooDeep
	}
	for r.text = r.text[1:]; r.limit == ""; {
		if r.skipPunctuation(); r.text[0] == '}' || r.text[0] == ']' {
			r.text = r.text[1:]
			return
		}
		if n.Kind == yaml.SequenceNode || len(n.Content)%2 == 0 {
			r.items++
		}
		if r.items > MaxItems {
			r.limit = tooMany
		}
		n.Content = append(n.Content, r.value(depth+1))
	}
}

func (r *jsonReader) quoted() string {
	end := 1
	for ; r.text[end] != '"'; end++ {
		if r.text[end] == '\\' {
			end++
		}
	}
	literal := r.text[:end+1]
	r.text = r.text[end+1:]
	text := literal[1:end]
	if strings.Contains(text, `\`) {
		_ = json.Unmarshal([]byte(literal), &text) // the literal is valid
	}
	return text
}

func (r *jsonReader) skipPunctuation() {
	rest := strings.TrimLeft(r.text, ",:"+blanks)
	r.line += strings.Count(r.text[:len(r.text)-len(rest)], "\n")
	r.text = rest
}
