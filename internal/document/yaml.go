package document

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

func parseYAML(c chunk) (*yaml.Node, *Fault) {
	if len(c.text) > MaxBytes {
		return nil, &Fault{Line: c.before + 1, Message: tooLarge}
	}
	if len(c.text) > MaxItems && countItems(c.text) > MaxItems {
		return nil, &Fault{Line: c.before + 1, Message: tooMany}
	}
	var doc, extra yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(c.text))
	err := decoder.Decode(&doc)
	if err == nil {
		if err = decoder.Decode(&extra); err == nil {
			return nil, &Fault{Line: c.before + extra.Line, Message: "a document starts here, but the line ends are mixed; save the file with LF or CRLF"}
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return nil, explainSyntax(err, c)
	case len(doc.Content) == 0:
		return nil, nil
	}
	e := expander{before: c.before}
	e.expand(&doc.Content[0], 0)
	return doc.Content[0], e.fault
}

// countItems estimates the keys or the list items of YAML text, whichever are
// more. The parser cannot be stopped halfway, so this goes by punctuation.
func countItems(text []byte) int {
	keys, items := 0, 0
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); len(line) == 0 || line[0] == '#' {
			continue
		}
		keys += bytes.Count(line, []byte(":")) + bytes.Count(line, []byte("? "))
		items += bytes.Count(line, []byte(",")) + bytes.Count(line, []byte("- ")) + bytes.Count(line, []byte("[["))
		if line[len(line)-1] == '-' {
			items++
		}
	}
	return max(keys, items)
}

func explainSyntax(err error, c chunk) *Fault {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if place, rest, ok := strings.Cut(message, ": "); ok && strings.HasPrefix(place, "line ") {
		line, _ = strconv.Atoi(place[len("line "):])
		message = rest
	}
	switch anchor, unknown := strings.CutPrefix(message, "unknown anchor '"); {
	case strings.Contains(message, "exceeded max depth"):
		return &Fault{Line: c.before + line, Message: tooDeep}
	case unknown:
		// The name is left out: it may be a password that starts with a star.
		anchor, _, _ = strings.Cut(anchor, "'")
		line = lineAt(c.text, max(bytes.Index(c.text, []byte("*"+anchor)), 0))
		message = "an alias has no anchor in this document; quote a value that starts with *"
	case strings.Contains(message, "control characters"):
		line = lineAt(c.text, max(bytes.IndexFunc(c.text, isControl), 0))
	default:
		line, message = findCause(c.text, line, message)
	}
	return &Fault{Line: c.before + line, Message: "not valid YAML: " + message}
}

func isControl(r rune) bool {
	return r < ' ' && !strings.ContainsRune(blanks, r) || 0x7f <= r && r < 0xa0
}

// findCause looks for a common slip near the line that the parser names, which
// is often a neighbour of the one at fault.
func findCause(text []byte, near int, message string) (int, string) {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; number < near-2 {
			continue
		}
		content := bytes.TrimLeft(line, blanks)
		switch indent := line[:len(line)-len(content)]; {
		case number > near+2:
			return near, message
		case len(content) == 0 || content[0] == '#':
		case bytes.HasPrefix(content, []byte("```")):
			return number, "this is a Markdown code fence; remove it"
		case bytes.Contains(indent, []byte("\t")):
			return number, "a tab is used to indent; use spaces"
		case bytes.Contains(content, []byte("\u00a0")):
			return number, "there is a no-break space (U+00A0); use a plain one"
		case bytes.HasPrefix(content, []byte("//")) || bytes.HasPrefix(content, []byte("/*")):
			return number, "a comment starts with #"
		case bytes.Contains(content, []byte("{{")):
			return number, message + "; if this is a template, render it first"
		}
	}
	return near, message
}
