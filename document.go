package nodespec

import (
	"cmp"
	"iter"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
)

// Document is one object of a file, parsed but not yet decoded. [Split] gives
// it, and [Decode], [DecodeLayer] and [Check] take it.
type Document struct {
	// APIVersion and Kind are those of a Kubernetes object, or "".
	APIVersion, Kind string
	// PulumiType is the type of a resource in a Pulumi YAML program, or "". The
	// document is then the resource's properties.
	PulumiType string
	// Name and Namespace are those of the object or the resource, or "".
	Name, Namespace string
	// Line is where the document starts in its file, from 1.
	Line int

	parsed document.Document
}

// Split gives the documents of a file, one by one. The file may be YAML or
// JSON, in UTF-8 or UTF-16. Empty documents are left out. A Kubernetes list, a
// Pulumi program and a response of Spot's API give the objects that they hold.
//
// A document that cannot be parsed gives a [Findings] error, and the next one
// follows. So does one past the limits: 16 MiB, also with its aliases written
// out, 100 levels of nesting, and a million keys and list items.
func Split(data []byte) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		for d, fault := range dialect.Split(data) {
			var err error
			if fault != nil {
				err = findingsOf(*fault)
			}
			if !yield(documentOf(d), err) {
				return
			}
		}
	}
}

func documentOf(d document.Document) Document {
	return Document{d.APIVersion, d.Kind, d.PulumiType, d.Name, d.Namespace, d.Line, d}
}

// References returns a warning with the code "not-known" for each value of a
// Pulumi resource that is a ${…} reference or an fn:: call.
func (d Document) References() Findings {
	findings := findingsOf(decode.References(d.parsed)...)
	for i := range findings {
		findings[i].Code = code.NotKnown
	}
	return findings
}

// MarshalJSON returns the document as JSON, with YAML read as kubectl reads it.
func (d Document) MarshalJSON() ([]byte, error) {
	if d.parsed.Root == nil {
		return []byte("null"), nil
	}
	return document.AppendJSON(nil, cmp.Or(d.parsed.Written, d.parsed.Root))
}
