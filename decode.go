package nodespec

import (
	"reflect"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
)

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
	if tree, ok := any(value).(*document.Node); ok { // for a system that has a dialect of its own
		*tree = *doc.Root
		return value, nil
	}
	if result := decode.Into(value, doc, decode.Options{}); result.Faults != nil {
		return nil, findingsOf(result.Faults...)
	}
	return value, nil
}

// CountFields counts the keys of a document that T has a field for, also in
// snake_case or another letter case, and those that it has none for. It tells
// apart documents that do not name their kind.
func CountFields[T any](doc Document) (known, unknown int) {
	if doc.parsed.Root == nil {
		return 0, 0
	}
	result := decode.Into(new(T), doc.parsed, decode.Options{Layer: true, OmitUnknown: true})
	return result.Known, result.Strange
}

// open parses a source. An empty one has no Root.
func open[S Source](source S, mayBeEmpty bool) (document.Document, Findings) {
	given, ok := any(source).(Document)
	doc := given.parsed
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
