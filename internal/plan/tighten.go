package plan

import (
	"slices"
	"strings"
)

// Way is how a guarded value may change.
type Way string

// The ways of the tighten option.
const (
	Lower  Way = "lower"  // a cap, or a map of them
	Higher Way = "higher" // a floor
	Fewer  Way = "fewer"  // a list of what is allowed; empty, it allows anything
	More   Way = "more"   // a list whose items stay
	To     Way = "to"     // once it is Direction.Value, it stays
	Keep   Way = "keep"   // once it is set, it stays
	Own    Way = "own"    // the struct's ValidateWithin judges it
)

// Direction is what the tighten option says: a way, and then any of the words below.
type Direction struct {
	Way   Way    // "" if the field has none, though those below it may
	Value string // to:VALUE

	Adds      bool     // adds: a layer's items join those below, and replace none
	Implied   bool     // implied: while it is not set the system takes a value from elsewhere, so no layer may set it
	AnyCase   bool     // anycase: the letter case of the items means nothing
	Wildcards bool     // wildcards: * in an item stands for any text
	Bounds    *Field   // bounds:NAME: a sibling that may not pass the cap or the floor
	With      []string // with:PATH: what a guard on the field covers too, from the same struct
}

// Directed reports whether the field, or one below it, has a way to be tightened.
// It does not look into the items of a list or a map, which a layer may replace.
func (f *Field) Directed() bool { return f.directed(nil) }

func (f *Field) directed(above []*Type) bool {
	if f.Rules.Lacked || f.Server {
		return false
	}
	inner := f.Struct()
	if f.Tighten.Way != "" || inner == nil || slices.Contains(above, inner) {
		return f.Tighten.Way != ""
	}
	return slices.ContainsFunc(inner.Fields, func(below *Field) bool { return below.directed(append(above, inner)) })
}

// Struct returns the struct that the field holds, points to or stands for, or nil.
func (f *Field) Struct() *Type {
	t := f.Type.Deref()
	if f.Object {
		t = t.Elem
	}
	if t.Kind != Struct {
		return nil
	}
	return t
}

func readDirection(f *Field, words string) bool {
	d, kind := &f.Tighten, f.Type.Deref().Kind
	flags := map[string]*bool{"adds": &d.Adds, "implied": &d.Implied, "anycase": &d.AnyCase, "wildcards": &d.Wildcards}
	fits := map[Way]bool{
		Lower: kind != List && kind != Struct, Higher: kind != List && kind != Struct,
		Fewer: kind == List, More: kind == List, To: kind == Scalar, Keep: true, Own: true,
	}
	for word := range strings.FieldsSeq(words) {
		switch name, value, _ := strings.Cut(word, ":"); {
		case flags[word] != nil:
			*flags[word] = true
		case name == "bounds" && f.Owner.Field(value) != nil:
			d.Bounds = f.Owner.Field(value)
		case name == "with" && f.Owner.Field(strings.Split(value, ".")[0]) != nil:
			d.With = append(d.With, value)
		case fits[Way(name)] && d.Way == "" && (value != "") == (Way(name) == To):
			d.Way, d.Value = Way(name), value
		default:
			return false
		}
	}
	return words != "" && (!d.Adds || f.Type.Kind == List)
}
