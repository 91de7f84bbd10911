// Package document reads files as people save them, and gives each document as
// a tree with lines, and with no aliases and no merge keys left in it.
package document

import (
	"bytes"
	"fmt"
	"iter"

	"github.com/nodespec/nodespec/internal/result"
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
type Fault = result.Finding

// The rules of a Fault.
const (
	RuleSyntax       = "syntax"
	RuleLimit        = "limit"
	RuleDuplicate    = "duplicate-key"
	RuleType         = "type"
	RuleDelete       = "patch-delete"
	RuleUnknownField = "unknown-field"
)

func pastLimit(line int, message string) *Fault {
	return &Fault{Line: line, Message: message, Rule: RuleLimit}
}

// Duplicate words the fault of a key that stands on an earlier line too.
func Duplicate(line int) string { return fmt.Sprintf("duplicate key; it is on line %d too", line) }

// Document is one object of a file, as a dialect gives it.
type Document struct {
	Root       *Node // the plain tree
	Written    *Node // the tree as the file has it, if the dialect changed it
	Line       int
	APIVersion string
	Kind       string
	Name       string
	Namespace  string
	PulumiType string
	// Enveloped says that it is an item of a response of Spot's API, which only Spot's kinds can be.
	Enveloped bool
	// AllowExtra lets it have keys that its type has no field for.
	AllowExtra bool
	// Unfilled says that a ${NAME} in it is filled in later, as in a folder's file.
	Unfilled bool
	// NotKnown says until when its Unknown nodes are not known.
	NotKnown string
	// Notes are the dialect's own findings, in its spelling.
	Notes []Fault
	// Program and Resource are the Pulumi program that holds it, and its part of that, as they are written.
	Program, Resource *Node
}

// Trees gives the trees of a file one by one, leaving out empty ones. After a
// fault it goes on with the next.
func Trees(data []byte) iter.Seq2[*Node, *Fault] {
	return func(yield func(*Node, *Fault) bool) {
		text, fault := toUTF8(data)
		if fault != nil {
			yield(nil, fault)
			return
		}
		for c := range chunks(text) {
			for !c.empty() {
				var root *Node
				root, c, fault = parse(c)
				if (fault != nil || root != nil && root.Class != Null) && !yield(root, fault) {
					return
				}
			}
		}
	}
}

// parse reads the first value of a chunk, and returns the rest. JSON has its
// own reader, since YAML refuses some of it and knows no stream of values.
func parse(c chunk) (*Node, chunk, *Fault) {
	var jsonFault *Fault
	if start := bytes.TrimLeft(c.text, blanks); start[0] == '{' || start[0] == '[' {
		root, rest, fault := parseJSON(c.skip(len(c.text) - len(start)))
		if fault == nil || fault.Rule == RuleLimit {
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
