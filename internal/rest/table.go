package rest

import (
	"sync"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
)

// Special values of [Row.REST].
const (
	// Nowhere marks an input that no REST body carries. That is a warning, unless the server writes it.
	Nowhere = "-"
	// Here puts an object's fields straight into the REST object of its parent.
	Here = "."
)

// Row places one input in the REST body.
//
// An input may have several rows. It is written by each, unless their codecs
// share out the values, and read from the first that the body has.
type Row struct {
	// Input is the JSON name of a field. A row without one only groups its
	// Rows, which name fields of the same struct, under its REST path.
	Input string
	// REST is a dotted path from the parent's REST object. The default is Input.
	REST string
	// One says that the input is a list, and REST has its first item as an object.
	One bool
	// Alias says that this spelling is read, but never written.
	Alias bool
	// As converts a string, or each string of a list or a map, that REST spells otherwise.
	As *Codec
	// Entries says that the input is a map of strings, and REST has a list of objects.
	// It names their two fields: the one for the key, and the one for the value.
	Entries [2]string
	// Otherwise is written where the input is not set, for a field that its object must have.
	Otherwise any
	// Blank says that REST can do without this text and the model cannot, so a layer's item that lacks it has "".
	Blank bool
	// Percent says that REST may have a fraction, and the input only whole percents.
	Percent bool
	// Open says that the REST object may hold fields that the model lacks, so an update never deletes it whole.
	Open bool
	// Rows places the fields of an object, or of each item of a list.
	Rows Rows
}

// Rows places the fields of one struct.
type Rows []Row

// style is what an API makes of null, of zeros and of empty objects.
type style int

const (
	// sparse is Palette's: a null, a zero and an empty object all say nothing.
	sparse style = iota
	// byDifference is Spot's: a null deletes, and a zero is a value.
	byDifference
	// verbatim is Qovery's: an empty object is a value too. A null deletes, except
	// that the vendor's client writes it for a list that is not set.
	verbatim
)

// Table converts a model T. It is safe for concurrent use.
type Table[T any] struct {
	wrapper string
	style   style
	layout  func() (*layout, error)
}

// NewTable returns the table of a resource whose request body is {wrapper: item},
// as Spot's are. With "" the body is the item itself, and a null in it says
// nothing, as Palette's. A row that does not fit T fails every call.
func NewTable[T any](wrapper string, rows Rows) *Table[T] {
	t := &Table[T]{wrapper: wrapper, layout: sync.OnceValues(func() (*layout, error) { return compile(plan.For[T](), rows) })}
	if wrapper != "" {
		t.style = byDifference
	}
	return t
}

// NewVerbatimTable returns the table of a resource whose body keeps its empty objects, as Qovery's does.
func NewVerbatimTable[T any](rows Rows) *Table[T] {
	t := NewTable[T]("", rows)
	t.style = verbatim
	return t
}

// Enveloped reports whether the table is one of Spot's.
func (t *Table[T]) Enveloped(*T) bool { return t.style == byDifference }

// The rules that a conversion's errors break.
const (
	ruleType      = document.RuleType
	ruleDuplicate = document.RuleDuplicate
	ruleSyntax    = document.RuleSyntax
)
