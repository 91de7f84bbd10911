package plan

import (
	"fmt"
	"reflect"
	"strconv"
)

// Field is the plan of one struct field.
type Field struct {
	Name     string // in JSON
	Position int    // among its Owner's Fields
	Owner    *Type
	Via      *Field // of a promoted field: which of its Owner's Embedded brings it
	Type     *Type
	Tag      reflect.StructTag // for the laws only
	Rules    Rules

	Keys      []*Field // the item fields that identify an item of a keyed list
	Rivals    []*Field // the other members of the field's union
	Object    bool     // a list that stands for one object
	Unordered bool     // a list whose order means nothing
	Ordered   bool     // a keyed list whose order means something
	Presence  bool     // empty and absent mean different things
	Secret    bool
	Server    bool // written by the server, not the user
	NoEmpty   bool // a document may not write "" for a string field below
	KeepsNull bool // a map in which the server reads null as ""
	Rest      bool // a map whose entries stand beside the other fields in JSON
	Quoted    bool // JSON has the value inside a string
	Impact    int  // an index of ImpactNames, or Inherit
	Unset     Sentinel
	Default   reflect.Value // a scalar; invalid if there is none
	Reads     []Read        // what the hand-written rules at or below the field read besides
	Tighten   Direction
	Known     []string          // the usual keys of a map, to tell a mistyped one
	Describes *Field            // the sibling that names what the field's value is a fact about
	Switch    string            // the boolean inside that frees the other values while it is false
	Pattern   string            // for the JSON Schema
	Hint      string            // added to the field's errors
	Retired   map[string]string // the advice for keys that the object below does not have

	// Misuse describes a tag that makes no sense. The laws fail on it.
	Misuse string

	index            []int
	named            bool // by its json tag
	below            variant
	options          [][2]string // of the nodespec tag, as names and values
	union            string
	apiVersion, kind string
}

// Read is a place that a rule reads beside its own.
type Read struct {
	Rule string // the Origin or the warning's code; "" for all
	Path string // from the nearest object above that has it
}

// ImpactNames are the impacts in rising order.
var ImpactNames = [...]string{"none", "in-place", "new-nodes", "roll", "recreate"}

// Values of Field.Impact.
const (
	Inherit = -1 // the impact of the field above holds
	InPlace = 1  // holds where no field says another
)

// Sentinel is the value that the real system reads as "not set".
type Sentinel struct {
	Exists   bool
	Number   int64 // 0 stands for false too
	AndLower bool
}

// In returns the field's value in a struct, which is zero behind a nil embedded pointer.
func (f *Field) In(parent reflect.Value) reflect.Value {
	if len(f.index) == 1 {
		return parent.Field(f.index[0])
	}
	if v, err := parent.FieldByIndexErr(f.index); err == nil {
		return v
	}
	return reflect.Zero(f.Type.Go)
}

// DeclaredIn is In for one of a struct's Declared fields, and is cheap enough to be inlined.
func (f *Field) DeclaredIn(parent reflect.Value) reflect.Value { return parent.Field(f.index[0]) }

// Into is In for writing: it fills in the nil embedded pointers on the way. The
// result cannot be set if one of those is not exported.
func (f *Field) Into(parent reflect.Value) reflect.Value {
	for _, i := range f.index {
		if parent.Kind() == reflect.Pointer && parent.IsNil() {
			if !parent.CanSet() {
				return reflect.Zero(f.Type.Go)
			}
			parent.Set(reflect.New(parent.Type().Elem()))
		}
		parent = reflect.Indirect(parent).Field(i)
	}
	return parent
}

// IsSet reports whether the field's value v was said, and is not one that the
// real system reads as "not set".
func (f *Field) IsSet(v reflect.Value) bool {
	if said := Said(v); !said || !f.Unset.Exists {
		return said
	}
	var number float64
	switch v = reflect.Indirect(v); {
	case v.CanInt():
		number = float64(v.Int())
	case v.CanFloat():
		number = v.Float()
	default:
		return !v.IsZero()
	}
	sentinel := float64(f.Unset.Number)
	return number != sentinel && (!f.Unset.AndLower || !(number < sentinel)) // NaN is set, so that its range refuses it
}

// Given is IsSet, and also false for an empty list.
func (f *Field) Given(v reflect.Value) bool {
	return f.IsSet(v) && (f.Type.Kind != List || v.Len() > 0)
}

// Rival returns an earlier member of the field's union, if both are given in a struct.
func (f *Field) Rival(parent reflect.Value) *Field {
	for _, other := range f.Rivals {
		if other.Position < f.Position && other.Given(other.In(parent)) && f.Given(f.In(parent)) {
			return other
		}
	}
	return nil
}

// KeyOf returns text that is equal for the items of one key of a keyed list.
func (f *Field) KeyOf(item reflect.Value) string {
	key := KeyText(f.Keys[0], item)
	for _, k := range f.Keys[1:] {
		key = strconv.Itoa(len(key)) + ":" + key + KeyText(k, item)
	}
	return key
}

// KeyText returns the value of one key field of an item, as text.
func KeyText(key *Field, item reflect.Value) string {
	if item = reflect.Indirect(item); !item.IsValid() {
		return ""
	}
	switch v := reflect.Indirect(key.In(item)); {
	case !v.IsValid():
		return ""
	case v.Kind() == reflect.String:
		return v.String()
	default:
		return fmt.Sprint(v.Interface())
	}
}
