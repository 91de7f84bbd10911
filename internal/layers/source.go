package layers

import (
	"fmt"
	"slices"

	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// Source is a layer that is parsed, and not yet decoded.
type Source struct {
	Guard

	Name     string
	Document document.Document // without a Root if it says nothing, or could not be parsed

	found []result.Finding         // by parsing, with the paths as they are written
	spell func(path string) string // nil if the document has the model's paths
}

// ruleFormat is the rule that a layer's format must be one that its type has.
const ruleFormat = "format"

// Unreadable returns a source whose format does not fit.
func Unreadable(format string, args ...any) Source {
	return Source{found: []result.Finding{{Message: fmt.Sprintf(format, args...), Rule: ruleFormat}}}
}

func sourceOf(doc document.Document, fault *document.Fault) Source {
	if fault != nil {
		return Source{found: []result.Finding{*fault}}
	}
	return Source{Document: doc}
}

// ParseYAML parses a file of one document, in YAML or JSON.
func ParseYAML(data []byte) Source { return sourceOf(dialect.Only(data)) }

// ParseJSON parses one JSON value.
func ParseJSON(data []byte) Source {
	text, ok := document.Text(data)
	if !ok {
		return ParseYAML(data) // which says what is wrong with the encoding
	}
	root, fault := document.ParseJSON(text, 1)
	if fault != nil {
		return sourceOf(document.Document{}, fault)
	}
	return Source{Document: dialect.Plain(root, "", "")}
}

// ParseREST parses a body of the REST API of T's vendor.
func ParseREST[T any](data []byte) Source {
	spelling := dialect.RESTOf[T]()
	if spelling == nil {
		return Unreadable("%s has no REST spelling; read the layer as JSON", plan.For[T]().Go)
	}
	s := ParseJSON(data)
	if s.Document.Root != nil {
		plain := spelling.Translate(s.Document.Root)
		s.Document.Root, s.found, s.spell = plain.Root, slices.Concat(plain.Faults, plain.Warnings), plain.Spell
	}
	return s
}
