package plan

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Field is the plan of one struct field.
type Field struct {
	Name     string // in JSON
	Position int    // among its struct's Fields
	Type     *Type
	Tag      reflect.StructTag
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
	Impact    int  // an index of ImpactNames, or Inherit

	// Misuse describes a tag that makes no sense. The laws fail on it.
	Misuse string

	index    []int
	keyNames []string
	union    string
	unset    sentinel
}

// ImpactNames are the impacts in rising order.
var ImpactNames = [...]string{"none", "in-place", "new-nodes", "roll", "recreate"}

// Values of Field.Impact.
const (
	Inherit = -1 // the impact of the field above holds
	InPlace = 1  // holds where no field says another
)

// sentinel says which values the real system reads as "not set".
type sentinel uint8

const (
	noSentinel sentinel = iota
	minusOne
	nonPositive
	zero
)

// In returns the field's value in a struct.
func (f *Field) In(parent reflect.Value) reflect.Value {
	if len(f.index) == 1 {
		return parent.Field(f.index[0])
	}
	for _, i := range f.index {
		parent = parent.Field(i)
	}
	return parent
}

// IsSet reports whether the field's value v was said, and is not one that the
// real system reads as "not set".
func (f *Field) IsSet(v reflect.Value) bool {
	if !Said(v) {
		return false
	}
	if f.unset == noSentinel {
		return true
	}
	v = reflect.Indirect(v)
	var number float64
	switch {
	case f.unset == zero:
		return !v.IsZero()
	case v.CanInt():
		number = float64(v.Int())
	case v.CanFloat():
		number = v.Float()
	default:
		return true
	}
	if f.unset == minusOne {
		return number != -1
	}
	return !(number <= 0) // NaN is set, so that its range refuses it
}

// NotSetUpTo returns the highest number that stands for "not set", and whether
// all lower ones do too. ok is false if none does.
func (f *Field) NotSetUpTo() (highest int, andLower, ok bool) {
	if f.unset == minusOne {
		return -1, false, true
	}
	return 0, f.unset == nonPositive, f.unset != noSentinel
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

func (f *Field) readTags(outer reflect.StructTag) {
	f.Rules = parseRules(f.Tag.Get("validate"))
	f.Impact = Inherit
	if name, ok := (f.Tag + " " + outer).Lookup("impact"); ok {
		for i, known := range ImpactNames {
			if name == known {
				f.Impact = i
			}
		}
		if f.Impact == Inherit {
			f.Misuse = "unknown impact " + name
		}
	}
	for option := range strings.SplitSeq(f.Tag.Get("nodespec"), ",") {
		f.readOption(option)
	}
}

func (f *Field) readOption(option string) {
	flags := map[string]*bool{
		"object": &f.Object, "unordered": &f.Unordered, "ordered": &f.Ordered, "presence": &f.Presence,
		"secret": &f.Secret, "server": &f.Server, "noempty": &f.NoEmpty,
	}
	sentinels := map[string]sentinel{"-1": minusOne, "nonpositive": nonPositive, "zero": zero}
	switch name, value, _ := strings.Cut(option, "="); {
	case option == "":
	case flags[option] != nil:
		*flags[option] = true
	case name == "key":
		f.keyNames = append(f.keyNames, value)
	case name == "union":
		f.union = value
	case name == "unset" && sentinels[value] != noSentinel:
		f.unset = sentinels[value]
	default:
		f.Misuse = "unknown option " + option
	}
}

func (f *Field) link(parent *Type) {
	for _, other := range parent.Fields {
		if f.union != "" && other.union == f.union && other != f {
			f.Rivals = append(f.Rivals, other)
		}
	}
	if f.Object && (f.Type.Kind != List || f.Type.Elem.Kind != Struct) {
		f.Object, f.Misuse = false, "object needs a list of structs"
	}
	for _, name := range f.keyNames {
		if f.Type.Kind != List || f.Type.Elem.Deref().Field(name) == nil {
			f.Keys, f.Misuse = nil, "no item field "+name
			return
		}
		f.Keys = append(f.Keys, f.Type.Elem.Deref().Field(name))
	}
}
