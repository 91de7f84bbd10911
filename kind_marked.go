package nodespec

import (
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/marked"
)

// decodeKnown leaves out what is not known yet. It returns what did decode, also with findings.
func (verbs[T, M]) decodeKnown(doc Document) (any, Findings) {
	value := new(T)
	return value, findingsOf(decode.Into(value, doc.parsed, decode.Options{OmitUnknown: true}).Faults...)
}

// mayBeMarked reports whether the document's dialect has unknown or secret values.
func (o *Object) mayBeMarked() bool { return o.PulumiType != "" || o.planned != nil }

// compareMarked is compare for two documents of one kind that may hold unknown or secret values.
func compareMarked(old, updated *Object) ([]Change, error) {
	verbs := updated.Kind.Verbs
	for _, o := range []*Object{old, updated} {
		if _, faults := verbs.decodeKnown(o.Document()); faults != nil {
			return nil, o.fileError(faults)
		}
	}
	value := func(root *document.Node) any {
		value, _ := verbs.decodeKnown(Document{parsed: document.Document{Root: root, AllowExtra: true}}) // only what is made up can be at fault
		return value
	}
	compare := func(old, updated *document.Node) []Change { return verbs.diff(value(old), value(updated)) }
	return marked.Changes(verbs.plan(), old.Document().parsed.Root, updated.Document().parsed.Root, compare), nil
}
