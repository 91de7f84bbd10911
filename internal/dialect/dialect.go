// Package dialect turns the trees of a file into plain documents. It takes
// objects out of their wrappers, and marks the values that are unknown or
// secret. The engines behind it know those marks, and no dialect.
package dialect

import (
	"cmp"
	"iter"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
)

// receiver takes a document or a fault, and returns false to stop.
type receiver = func(document.Document, *document.Fault) bool

// Split gives the documents of a file one by one. After a fault it goes on with the next.
func Split(data []byte) iter.Seq2[document.Document, *document.Fault] {
	return func(yield receiver) {
		for root, fault := range document.Trees(data) {
			if fault != nil && !yield(document.Document{Line: fault.Line}, fault) || fault == nil && !unwrap(root, "", "", yield) {
				return
			}
		}
	}
}

// Only returns the one document of a file, or none if the file is empty.
func Only(data []byte) (only document.Document, _ *document.Fault) {
	for d, fault := range Split(data) {
		switch {
		case fault != nil:
			return d, fault
		case only.Root != nil:
			return d, &document.Fault{Line: d.Line, Message: "a second document starts here, where only one is expected", Rule: document.RuleSyntax}
		}
		only = d
	}
	if only.Root == nil {
		return only, emptyResponse(data)
	}
	return only, nil
}

// unwrap gives the objects in a Kubernetes list, a Pulumi program or a response
// of Spot's API, and else the tree itself. apiVersion and kind are those that
// the list around it implies. It returns false when yield does.
func unwrap(root *document.Node, apiVersion, kind string, yield receiver) bool {
	d := Plain(root, apiVersion, kind)
	itemKind, isList := strings.CutSuffix(d.Kind, "List")
	var items *document.Node
	switch {
	case isList:
		items = root.Member("items")
	case d.Kind == "" && isPulumiProgram(root):
		return pulumiResources(root, yield)
	case isResponse(root):
		items, yield = root.Member("response").Member("items"), enveloped(yield)
	}
	if !items.Is(document.List) && !items.Is(document.Null) {
		return yield(d, nil)
	}
	if itemKind == "" {
		d.APIVersion = ""
	}
	more := noDuplicates(yield, root, root.Member("response"))
	for i := 0; more && i < len(items.Items); i++ {
		more = unwrap(&items.Items[i], d.APIVersion, itemKind, yield)
	}
	return more
}

// Plain returns a tree as a document, as it is. apiVersion and kind serve if it names none.
func Plain(root *document.Node, apiVersion, kind string) document.Document {
	return document.Document{
		Root:       root,
		Line:       root.Line,
		APIVersion: cmp.Or(root.MemberText("apiVersion"), apiVersion),
		Kind:       cmp.Or(root.MemberText("kind"), kind),
		Name:       cmp.Or(root.Member("metadata").MemberText("name"), root.MemberText("name")),
		Namespace:  root.Member("metadata").MemberText("namespace"),
	}
}

// noDuplicates reports the keys that a wrapper has twice. No decoder sees a
// wrapper, and the second key's documents would be lost.
func noDuplicates(yield receiver, wrappers ...*document.Node) bool {
	for _, wrapper := range wrappers {
		lines := map[string]int{}
		for _, m := range wrapper.Members() {
			first := lines[m.Key]
			if first > 0 && !yield(document.Document{Line: m.KeyLine}, &document.Fault{Path: m.Key, Message: document.Duplicate(first), Line: m.KeyLine, Rule: document.RuleDuplicate}) {
				return false
			}
			lines[m.Key] = m.KeyLine
		}
	}
	return true
}
