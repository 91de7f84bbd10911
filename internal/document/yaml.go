package document

import (
	"bytes"
	"errors"
	"io"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

func parseYAML(c chunk) (*Node, *Fault) {
	if len(c.text) > MaxBytes {
		return nil, pastLimit(c.before+1, tooLarge)
	}
	if len(c.text) > MaxItems && countItems(c.text) > MaxItems {
		return nil, pastLimit(c.before+1, tooMany)
	}
	if root := parseLongList(c); root != nil {
		return root, nil
	}
	doc, err := parseOne(c.text)
	switch {
	case err != nil:
		return nil, explainSyntax(err, c)
	case len(doc.Content) == 0:
		return nil, nil
	}
	e := expander{before: c.before, anchors: map[*yaml.Node]anchored{}}
	root, _ := e.expand(doc.Content[0], 0)
	return &root, e.fault
}

// parseOne reads text that must hold at most one document.
func parseOne(text []byte) (*yaml.Node, error) {
	var doc, extra yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(&doc)
	if err == nil {
		err = decoder.Decode(&extra)
	}
	switch {
	case err == nil:
		return nil, errors.New("the line ends are mixed; save the file with LF or CRLF")
	case errors.Is(err, io.EOF):
		return &doc, nil
	}
	return nil, err
}

// firstBadLine returns how many lines of the text it takes to cause the error.
// For bad indentation the parser names only where the enclosing block starts.
func firstBadLine(text []byte, err error) int {
	var ends []int
	end := 0
	for line := range bytes.Lines(text) {
		end += len(line)
		ends = append(ends, end)
	}
	return 1 + sort.Search(len(ends)-1, func(i int) bool {
		_, prefixErr := parseOne(text[:ends[i]])
		return prefixErr != nil && prefixErr.Error() == err.Error()
	})
}

func explainSyntax(err error, c chunk) *Fault {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if place, rest, ok := strings.Cut(message, ": "); ok && strings.HasPrefix(place, "line ") {
		line, _ = strconv.Atoi(place[len("line "):])
		message = rest
	}
	switch anchor, unknown := strings.CutPrefix(message, "unknown anchor '"); {
	case strings.Contains(message, "exceeded max depth"):
		return pastLimit(c.before+line, tooDeep)
	case unknown:
		// The name is left out: it may be a password that starts with a star.
		anchor, _, _ = strings.Cut(anchor, "'")
		line = lineAt(c.text, max(bytes.Index(c.text, []byte("*"+anchor)), 0))
		message = "an alias has no anchor in this document; quote a value that starts with *"
	case strings.Contains(message, "control characters"):
		line = lineAt(c.text, max(bytes.IndexFunc(c.text, isControl), 0))
	case (message == "did not find expected key" || strings.HasSuffix(message, "'-' indicator") || strings.HasSuffix(message, "<document start>")) && len(c.text) < 1<<18:
		line, message = findCause(c.text, firstBadLine(c.text, err), message+"; check this line's indentation and quotes")
	default:
		line, message = findCause(c.text, line, message)
	}
	return &Fault{Line: c.before + line, Message: "not valid YAML: " + message, Rule: RuleSyntax}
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
		case bytes.Contains(content, []byte(": */")) || bytes.Contains(content, []byte(": * ")) || bytes.Contains(content, []byte(": @")):
			return number, "quote a value that starts with * or @"
		case bytes.Contains(content, []byte("{{")):
			return number, message + "; if this is a template, render it first"
		}
	}
	return near, message
}
