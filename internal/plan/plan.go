// Package plan describes a Go type as its JSON form shows it, together with
// what its struct tags say. A plan is built once for each type and never
// changes. No other package reads a tag; docs/contributing.md lists them.
package plan

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Kind is the shape of a type.
type Kind uint8

// The shapes.
const (
	Scalar  Kind = iota // a string, number or boolean
	Opaque              // taken whole: an array, an interface, another map, or what has a JSON form of its own
	Pointer             // Elem, or not said
	Struct
	List
	Map // with plain strings as keys
)

// Type is the plan of one Go type.
type Type struct {
	Go       reflect.Type
	Kind     Kind
	Elem     *Type    // of a Pointer, List or Map, and of an Opaque array or map without a form of its own
	Fields   []*Field // of a Struct, with embedded structs flattened
	Rest     *Field   // the one of Fields that takes the members which have no field, or nil
	Embedded []*Field // the structs, or pointers to them, that were flattened into it directly
	Declared []*Field // the Fields that are not promoted, and Embedded
	Written  []*Field // those of Declared that no server owns
	Ruled    []*Field // the Fields that have a rule, or hold one at any depth
	InUnions []*Field // the Fields that have Rivals
	Bare     *Type    // of an Opaque type with a form of its own: its plan if it had none

	OwnForm     bool // it reads its JSON or its text by a method
	TakesNumber bool // a string that a document may also write as a number
	HasSecret   bool // a secret may be inside, at any depth
	Sealed      bool // a struct that is Opaque since JSON sees none of its fields
	MayLoop     bool // a value may hold itself: the type does, or holds an interface
	HasRules    bool // some field at any depth has a rule

	byName map[string]*Field
}

// Field returns the field with the JSON name, or nil.
func (t *Type) Field(name string) *Field { return t.byName[name] }

// FieldNames returns the JSON names of a Struct's fields.
func (t *Type) FieldNames() []string {
	names := make([]string, 0, len(t.Fields))
	for _, f := range t.Fields {
		if !f.Rest {
			names = append(names, f.Name)
		}
	}
	return names
}

// Deref returns the type behind any pointers.
func (t *Type) Deref() *Type {
	for t.Kind == Pointer {
		t = t.Elem
	}
	return t
}

// Walk calls visit once for t and for each type that t holds at any depth.
func (t *Type) Walk(visit func(*Type)) { t.walk(map[*Type]bool{}, visit) }

func (t *Type) walk(seen map[*Type]bool, visit func(*Type)) {
	if t == nil || seen[t] {
		return
	}
	seen[t] = true
	visit(t)
	t.Elem.walk(seen, visit)
	t.Bare.walk(seen, visit)
	for _, f := range t.Fields {
		f.Type.walk(seen, visit)
	}
}

var cache sync.Map // reflect.Type to *Type

// For returns the plan of T.
func For[T any]() *Type { return Of(reflect.TypeFor[T]()) }

// Of returns the plan of a type.
func Of(goType reflect.Type) *Type {
	if t, ok := cache.Load(goType); ok {
		return t.(*Type)
	}
	types := builder{}
	root := types.build(goType, variant{})
	// A type may hold itself, so what depends on other types comes second.
	for _, t := range types {
		t.link()
	}
	for _, t := range types {
		t.Ruled = slices.DeleteFunc(slices.Clone(t.Fields), func(f *Field) bool { return f.Rules.Skip || !f.Type.HasRules && !f.Rules.Any() })
		t.InUnions = slices.DeleteFunc(slices.Clone(t.Fields), func(f *Field) bool { return f.Rivals == nil })
	}
	t, _ := cache.LoadOrStore(goType, root)
	return t.(*Type)
}

// variant holds the names, between blanks, that the fields above a shared type
// say it lacks or needs. Each variant has a plan of its own.
type variant struct {
	lacks, needs string
	bare         bool
}

type planned struct {
	reflect.Type
	variant
}

type builder map[planned]*Type

func (b builder) build(goType reflect.Type, as variant) *Type {
	if t, ok := b[planned{goType, as}]; ok {
		return t
	}
	t := &Type{Go: goType, Kind: Opaque, OwnForm: !as.bare && hasOwnForm(goType) && !hasRest(goType)}
	b[planned{goType, as}] = t
	as.bare = false
	switch kind := goType.Kind(); {
	case kind == reflect.String || reflect.Bool <= kind && kind <= reflect.Float64:
		t.Kind = Scalar
		// Our Quantity's method is for other decoders. Ours keeps the text as it is typed.
		t.TakesNumber = goType.Name() == "Quantity" && strings.HasPrefix(reflect.TypeFor[Type]().PkgPath(), goType.PkgPath()+"/")
		t.OwnForm = t.OwnForm && !t.TakesNumber
	case t.OwnForm:
		t.Bare = b.build(goType, variant{bare: true})
	case kind == reflect.Struct:
		t.Kind, t.byName = Struct, map[string]*Field{}
		b.addFields(t, as)
		if t.Sealed = t.Fields == nil && goType.NumField() > len(t.Embedded); t.Sealed {
			t.Kind = Opaque
		}
	case kind == reflect.Pointer:
		t.Kind, t.Elem = Pointer, b.build(goType.Elem(), as)
	case kind == reflect.Slice && goType.Elem().Kind() != reflect.Uint8:
		t.Kind, t.Elem = List, b.build(goType.Elem(), as)
	case kind == reflect.Map && goType.Key().Kind() == reflect.String && !hasOwnForm(goType.Key()):
		t.Kind, t.Elem = Map, b.build(goType.Elem(), as)
	case kind == reflect.Map || kind == reflect.Array:
		t.Elem = b.build(goType.Elem(), as)
	}
	return t
}

func hasOwnForm(goType reflect.Type) bool {
	pointer := reflect.PointerTo(goType)
	return pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) ||
		pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) || goType == reflect.TypeFor[json.Number]()
}

func (t *Type) link() {
	for _, f := range slices.Concat(t.Fields, t.Embedded) {
		f.link()
	}
	t.MayLoop = t.loops(nil)
	t.Walk(func(inner *Type) {
		t.HasSecret = t.HasSecret || inner.Go.Kind() == reflect.Interface
		for _, f := range inner.Fields {
			t.HasSecret = t.HasSecret || f.Secret
			t.HasRules = t.HasRules || f.Rules.Any()
		}
	})
}

func (t *Type) loops(above []*Type) bool {
	if t == nil || t.Go.Kind() == reflect.Interface || slices.Contains(above, t) {
		return t != nil
	}
	above = append(above, t)
	return t.Elem.loops(above) || t.Bare.loops(above) || slices.ContainsFunc(t.Declared, func(f *Field) bool { return f.Type.loops(above) })
}
