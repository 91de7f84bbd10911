// Package document reads files as people save them, and gives each document as
// a tree of YAML nodes with no aliases and no merge keys left in it.
package document

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"go.yaml.in/yaml/v3"
)

// The limits on one document.
const (
	MaxBytes = 16 << 20
	MaxDepth = 100
	// MaxItems bounds memory: 16 MiB of "1,1,1" would take gigabytes as a tree.
	MaxItems = 1_000_000
)

var (
	tooLarge = fmt.Sprintf("the document is larger than the limit of %d MiB", MaxBytes>>20)
	tooDeep  = fmt.Sprintf("nesting is deeper than the limit of %d levels", MaxDepth)
	tooMany  = fmt.Sprintf("the document has more than the limit of %d keys and list items", MaxItems)
	tooWide  = fmt.Sprintf("aliases expand the document past the size limit of %d MiB", MaxBytes>>20)
)

// Fault is something wrong in a document.
type Fault struct {
	Path    string // "" for the document as a whole
	Message string
	Line    int // from 1
}

// Document is one object of a file.
type Document struct {
	Root       *yaml.Node // with lines counted from the start of the file
	Line       int
	APIVersion string
	Kind       string
	Name       string
	Namespace  string
	// PulumiType is set for a resource of a Pulumi program. Root is then its
	// properties, which may hold references and scalars in another type.
	PulumiType string
}

// Split gives the documents of a file one by one, leaving out empty ones and
// taking objects out of their wrappers. After a fault it goes on with the next
// document.
func Split(data []byte) iter.Seq2[Document, *Fault] {
	return func(yield func(Document, *Fault) bool) {
		for root, fault := range trees(data) {
			if fault != nil && !yield(Document{Line: fault.Line}, fault) {
				return
			}
			if fault == nil && !unwrap(root, "", "", yield) {
				return
			}
		}
	}
}

// Only returns the one document of a file, or none if the file is empty.
func Only(data []byte) (Document, *Fault) {
	var only Document
	for d, fault := range Split(data) {
		switch {
		case fault != nil:
			return d, fault
		case only.Root != nil:
			return d, &Fault{Line: d.Line, Message: "a second document starts here, where only one is expected"}
		}
		only = d
	}
	return only, nil
}

func trees(data []byte) iter.Seq2[*yaml.Node, *Fault] {
	return func(yield func(*yaml.Node, *Fault) bool) {
		text, fault := toUTF8(data)
		if fault != nil {
			yield(nil, fault)
			return
		}
		for c := range chunks(text) {
			for !c.empty() {
				var root *yaml.Node
				root, c, fault = parse(c)
				if (fault != nil || root != nil && root.Tag != nullTag) && !yield(root, fault) {
					return
				}
			}
		}
	}
}

// parse reads the first value of a chunk, and returns the rest. JSON has its
// own reader, since YAML refuses some of it and knows no stream of values.
func parse(c chunk) (*yaml.Node, chunk, *Fault) {
	var jsonFault *Fault
	if start := bytes.TrimLeft(c.text, blanks); start[0] == '{' || start[0] == '[' {
		root, rest, fault := parseJSON(c.skip(len(c.text) - len(start)))
		if fault == nil || slices.Contains([]string{tooLarge, tooDeep, tooMany}, fault.Message) {
			return root, rest, fault
		}
		if bytes.HasPrefix(bytes.TrimLeft(start[1:], blanks), []byte(`"`)) {
			jsonFault = fault
		}
	}
	root, fault := parseYAML(c)
	if fault != nil && jsonFault != nil {
		fault = jsonFault
	}
	return root, chunk{}, fault
}
