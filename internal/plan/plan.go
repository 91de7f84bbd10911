// Package plan describes a Go type as its JSON form shows it, together with
// what its struct tags say. A plan is built once for each type and never
// changes. Decoding, validation, merge, diff and the JSON Schema all walk it.
//
// The tags are listed in docs/contributing.md.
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
	Opaque              // has a JSON form of its own, and is taken whole
	Pointer             // Elem, or not said
	Struct
	List
	Map // with string keys
)

// Type is the plan of one Go type.
type Type struct {
	Go     reflect.Type
	Kind   Kind
	Elem   *Type    // of a Pointer, List or Map
	Fields []*Field // of a Struct, with embedded structs flattened

	TakesNumber bool // a string that a document may also write as a number
	HasSecret   bool // some field at any depth is secret
	HasRules    bool // some field at any depth has a validate tag

	byName map[string]*Field
}

// Field returns the field with the JSON name, or nil.
func (t *Type) Field(name string) *Field { return t.byName[name] }

// FieldNames returns the JSON names of a Struct's fields.
func (t *Type) FieldNames() []string {
	names := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		names[i] = f.Name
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
func (t *Type) Walk(visit func(*Type)) {
	seen := map[*Type]bool{}
	var walk func(*Type)
	walk = func(t *Type) {
		if t == nil || seen[t] {
			return
		}
		seen[t] = true
		visit(t)
		walk(t.Elem)
		for _, f := range t.Fields {
			walk(f.Type)
		}
	}
	walk(t)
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
	root := types.build(goType)
	// A type may hold itself, so what depends on other types comes second.
	for _, t := range types {
		t.link()
	}
	t, _ := cache.LoadOrStore(goType, root)
	return t.(*Type)
}

type builder map[reflect.Type]*Type

func (b builder) build(goType reflect.Type) *Type {
	if t, ok := b[goType]; ok {
		return t
	}
	t := &Type{Go: goType, Kind: kindOf(goType)}
	b[goType] = t
	switch t.Kind {
	case Scalar:
		t.TakesNumber = goType.Kind() == reflect.String && readsOwnJSON(goType)
	case Pointer, List, Map:
		t.Elem = b.build(goType.Elem())
	case Struct:
		t.byName = map[string]*Field{}
		for _, f := range b.fields(goType, nil, "") {
			t.add(f)
		}
	}
	return t
}

// add lets the shallower of two fields of one name win, as encoding/json does.
func (t *Type) add(f *Field) {
	switch other := t.byName[f.Name]; {
	case other == nil:
		f.Position = len(t.Fields)
		t.Fields = append(t.Fields, f)
	case len(f.index) < len(other.index):
		f.Position = other.Position
		t.Fields[f.Position] = f
	default:
		return
	}
	t.byName[f.Name] = f
}

// fields lists a struct's fields. outer is the tag of the field that embeds it.
func (b builder) fields(goType reflect.Type, index []int, outer reflect.StructTag) []*Field {
	var fields []*Field
	for sf := range goType.Fields() {
		name, _, _ := strings.Cut(sf.Tag.Get("json"), ",")
		at := append(slices.Clone(index), sf.Index...)
		switch {
		case sf.Tag.Get("json") == "-":
		case sf.Anonymous && name == "" && sf.Type.Kind() == reflect.Struct:
			// Lookup takes the first of two equal keys, so the inner tag wins.
			fields = append(fields, b.fields(sf.Type, at, sf.Tag+" "+outer)...)
		case sf.IsExported():
			if name == "" {
				name = sf.Name
			}
			f := &Field{Name: name, Type: b.build(sf.Type), Tag: sf.Tag, index: at}
			f.readTags(outer)
			f.adoptKubernetes(goType, outer)
			fields = append(fields, f)
		}
	}
	return fields
}

func (t *Type) link() {
	for _, f := range t.Fields {
		f.link(t)
	}
	t.Walk(func(inner *Type) {
		for _, f := range inner.Fields {
			t.HasSecret = t.HasSecret || f.Secret
			t.HasRules = t.HasRules || f.Rules.Any()
		}
	})
}

func kindOf(goType reflect.Type) Kind {
	switch kind := goType.Kind(); {
	case kind != reflect.String && reflect.PointerTo(goType).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return Opaque
	case kind == reflect.String || reflect.Bool <= kind && kind <= reflect.Float64:
		return Scalar
	case kind == reflect.Pointer:
		return Pointer
	case readsOwnJSON(goType):
		return Opaque
	case kind == reflect.Struct:
		return Struct
	case kind == reflect.Slice && goType.Elem().Kind() != reflect.Uint8:
		return List
	case kind == reflect.Map && goType.Key().Kind() == reflect.String:
		return Map
	}
	return Opaque
}

func readsOwnJSON(goType reflect.Type) bool {
	return reflect.PointerTo(goType).Implements(reflect.TypeFor[json.Unmarshaler]())
}
