package output

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
)

// Printable keeps a user's text text: in a terminal, and in the log of GitHub
// Actions, which takes a command from :: at the start of a line and from ##[ anywhere.
func Printable(text string) string {
	text = strings.ReplaceAll(nodespec.Finding{Message: text}.String(), "##[", `##\[`)
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		return `\` + text
	}
	return text
}

// JSON writes a value as one line.
func JSON[V any](w io.Writer, value V) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := w.Write(escapeControls(line.Bytes()))
	return err
}

// isControl is true of what a terminal acts on, and of what YAML takes for a line
// break or refuses. It leaves out those below the space, which every encoder escapes.
func isControl(r rune) bool {
	notText := r == 0xfeff || r == 0xfffe || r == 0xffff
	return r > '~' && (notText || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}

// escapeControls takes JSON.
func escapeControls(data []byte) []byte {
	if !slices.ContainsFunc(data, func(c byte) bool { return c > '~' }) { // as in nearly all output
		return data
	}
	escaped := make([]byte, 0, len(data))
	for _, r := range string(data) {
		if isControl(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}

// Document writes JSON as one line, or as the next document of a YAML stream.
func (p *Printer) Document(document json.RawMessage) error {
	if p.Format == "json" {
		return JSON(p.Stdout, document)
	}
	data, err := toYAML(document)
	if err != nil {
		return err
	}
	if p.documents++; p.documents > 1 {
		fmt.Fprintln(p.Stdout, "---")
	}
	_, err = p.Stdout.Write(data)
	return err
}

// toYAML leaves a document as JSON, which is YAML too, where the YAML writer
// would do harm. It takes a hundred times a document's size in memory, and it
// leaves a direction mark or a line separator bare.
func toYAML(document json.RawMessage) ([]byte, error) {
	const largest = 1 << 20
	asJSON := append(escapeControls(document), '\n')
	if len(asJSON) > largest {
		return asJSON, nil
	}
	data, err := yaml.JSONToYAML(asJSON) // it reads the JSON as YAML
	if bytes.ContainsFunc(data, isControl) {
		return asJSON, nil
	}
	if err == nil && bytes.Contains(data, []byte(mergeKey+":")) {
		return quoteMergeKeys(data)
	}
	return data, err
}

// mergeKey is text that the YAML writer leaves bare, and that every reader then takes for an order to merge.
const mergeKey = "<<"

func quoteMergeKeys(data []byte) ([]byte, error) {
	var root yamlv3.Node
	if err := yamlv3.Unmarshal(data, &root); err != nil {
		return nil, err
	}
	for queue := []*yamlv3.Node{&root}; len(queue) > 0; queue = append(queue[1:], queue[0].Content...) {
		if node := queue[0]; node.Value == mergeKey {
			node.Tag, node.Style = "!!str", yamlv3.DoubleQuotedStyle
		}
	}
	var quoted bytes.Buffer
	encoder := yamlv3.NewEncoder(&quoted)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	err := errors.Join(encoder.Encode(&root), encoder.Close())
	return quoted.Bytes(), err
}
