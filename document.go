package nodespec

import (
	"cmp"
	"iter"
	"reflect"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/judge"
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

	holder
}

// holder keeps the tree, which only this module's packages can get at.
type holder = document.Holder

func (d Document) tree() document.Document { return document.Of(d) }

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
	return Document{d.APIVersion, d.Kind, d.PulumiType, d.Name, d.Namespace, d.Line, document.Hold(d)}
}

// References returns a warning with the code "not-known" for each value of a
// Pulumi resource or a plan that is worked out later, such as a ${…} reference or an fn:: call.
func (d Document) References() Findings {
	findings := findingsOf(decode.References(d.tree())...)
	for i := range findings {
		findings[i].Code = code.NotKnown
	}
	return findings
}

// MarshalJSON returns the document as JSON, with YAML read as kubectl reads it.
func (d Document) MarshalJSON() ([]byte, error) {
	if d.tree().Root == nil {
		return []byte("null"), nil
	}
	return document.AppendJSON(nil, cmp.Or(d.tree().Written, d.tree().Root))
}

// Source is one document: the bytes of a file that holds only it, or a
// [Document] from [Split].
type Source interface{ ~[]byte | Document }

// Decode reads a document as a T, strictly. Its error is a [Findings] with
// every unknown field, duplicate key and wrong type. It neither defaults nor
// validates; [Check] does it all.
//
// In a Pulumi resource, a reference such as ${cluster.id} stays as text in a
// string or as the one item of a list of strings, and is an error elsewhere.
// [Document.References] lists them.
func Decode[T any, S Source](source S) (*T, error) {
	doc, findings := open(source, false)
	if findings != nil {
		return nil, findings
	}
	value := new(T)
	if result := decode.Into(value, doc, decode.Options{}); result.Faults != nil {
		return nil, findingsOf(result.Faults...)
	}
	return value, nil
}

// open parses a source. An empty one has no Root.
func open[S Source](source S, mayBeEmpty bool) (document.Document, Findings) {
	given, ok := any(source).(Document)
	doc := given.tree()
	if !ok {
		var fault *document.Fault
		if doc, fault = dialect.Only(reflect.ValueOf(source).Bytes()); fault != nil {
			return doc, findingsOf(*fault)
		}
	}
	if doc.Root == nil && !mayBeEmpty {
		return doc, Findings{{Message: "there is no document", Line: max(given.Line, 1)}}
	}
	return doc, nil
}

// Report is all that [Check] found in a document, in the order of its lines.
type Report struct {
	// Errors are the faults of decoding and of validation.
	Errors Findings `json:"errors,omitempty"`
	// Warnings are what Lint found.
	Warnings Findings `json:"warnings,omitempty"`
}

func newReport(errs, warnings []Finding) Report { return Report{errs, warnings} }

// Valid reports whether there is no error.
func (r Report) Valid() bool { return len(r.Errors) == 0 }

// Check reads a document as the model T: it decodes, validates what did decode,
// lints, and gives every finding its line. A value that did not decode, or is
// not known until Pulumi runs, causes no further finding. After 10,000 findings
// a last one says that there are more.
func Check[T any, M Model[T], S Source](source S) Report {
	return CheckUpdate[T, M](source, nil)
}

// CheckUpdate is [Check] for a document that replaces old. With a nil old it is
// Check.
func CheckUpdate[T any, M Model[T], S Source](source S, old *T) Report {
	doc, findings := open(source, false)
	if findings != nil {
		return Report{Errors: findings}
	}
	judged := judge.Document{Model: KindOf[T, M](Kind{}, Hooks[T]{}).model}
	judged.Judge(doc, old)
	return newReport(judged.Report(nil, nil))
}
