package dialect

import (
	"slices"

	"github.com/nodespec/nodespec/internal/document"
)

// isResponse reports whether a tree is the envelope of Spot's API and no more. One
// with other members stays whole, so that the decoder reports them.
func isResponse(root *document.Node) bool {
	other := func(member document.Node) bool { return member.Key != "request" && member.Key != "response" }
	return root.Member("response") != nil && !slices.ContainsFunc(root.Members(), other)
}

// enveloped marks the documents that come out of a response.
func enveloped(yield receiver) receiver {
	return func(d document.Document, fault *document.Fault) bool {
		d.Enveloped = true
		return yield(d, fault)
	}
}

// emptyResponse is for a file without documents. If it has a response, it is not empty, and so no layer that says nothing.
func emptyResponse(data []byte) *document.Fault {
	for root := range document.Trees(data) {
		if isResponse(root) {
			return &document.Fault{Path: "response.items", Message: "this response of Spot's API holds no item", Line: root.Line, Rule: "required"}
		}
	}
	return nil
}

// IsSpots reports whether a response of Spot's API can hold a T.
func IsSpots[T any]() bool {
	spelling := RESTOf[T]()
	return spelling != nil && spelling.Enveloped(nil)
}

// ForeignEnvelope words the fault of an enveloped document that is read as another kind.
func ForeignEnvelope(d document.Document) document.Fault {
	return document.Fault{
		Path: "response", Line: d.Line, Rule: "envelope",
		Message: "this is the envelope of Spot's API, and the kind is none of Spot's, so give the item alone",
	}
}
