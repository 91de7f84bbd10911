package rest

import (
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// Special values of [Row.REST].
const (
	// Nowhere marks an input that no REST body carries.
	Nowhere = "-"
	// Here puts an object's fields straight into the REST object of its parent.
	Here = "."
)

// Row places one input in the REST body.
//
// An input may have several rows. It is written by each, so their codecs must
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
	// Otherwise is written where the input is not set, for a field that the body must have.
	Otherwise any
	// Rows places the fields of an object, or of each item of a list.
	Rows Rows
}

// Rows places the fields of one struct.
type Rows []Row

// Table converts a model T, and reports warnings of type W. It is safe for concurrent use.
type Table[T any] struct {
	wrapper string
	layout  func() (*layout, error)
}

// NewTable returns the table of a resource whose request body is {wrapper: item},
// as Spot's are, or with "" the item itself. A row that does not fit T fails every call.
func NewTable[T any](wrapper string, rows Rows) *Table[T] {
	return &Table[T]{wrapper, sync.OnceValues(func() (*layout, error) {
		return compile(plan.For[T](), rows)
	})}
}

// findings gathers what one conversion has to say.
type findings struct {
	warnings []result.Warning
	errs     field.ErrorList
}

func (f *findings) warn(path *field.Path, code, format string, args ...any) {
	f.warnings = append(f.warnings, result.Warning{Path: path.String(), Code: code, Message: fmt.Sprintf(format, args...)})
}

func (f *findings) fail(path *field.Path, format string, args ...any) {
	f.errs = append(f.errs, field.TypeInvalid(path, field.OmitValueType{}, fmt.Sprintf(format, args...)))
}
