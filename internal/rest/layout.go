package rest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// layout is the compiled table of one struct: the model, or the item of a list.
type layout struct {
	root    place
	nowhere []input // inputs that REST does not carry
	ones    []input // lists of which REST carries the first item
	homes   map[string]home
}

// home is where the input of a plain path is written.
type home struct {
	path     string  // dotted, from the struct's REST object
	item     *layout // for a list of objects
	isObject bool
}

// place is a key of the REST body: an object of further places, or the home of an input.
type place struct {
	Row
	name     string
	path     string // dotted, from the struct's REST object
	children []*place
	owners   []scope // the objects of the model whose fields stand here
	input    input
	item     *layout // for a list of objects
}

// input leads from a struct to a field, through pointers and the first items of lists.
type input []*plan.Field

// scope is where a row stands, on both sides.
type scope struct {
	at    *place
	input input
	alias bool
}

func compile(t *plan.Type, rows Rows) (*layout, error) {
	p := &layout{homes: map[string]home{}}
	return p, p.addStruct(t, rows, scope{at: &p.root})
}

func (p *layout) addStruct(t *plan.Type, rows Rows, s scope) error {
	placed := map[string]bool{}
	rows.markInputs(placed)
	var implied Rows
	for _, f := range t.Fields {
		if !placed[f.Name] {
			implied = append(implied, Row{Input: f.Name})
		}
	}
	if err := p.addRows(t, slices.Concat(implied, rows), s); err != nil {
		return fmt.Errorf("REST table of %s: %w", t.Go, err)
	}
	return nil
}

func (rows Rows) markInputs(placed map[string]bool) {
	for _, row := range rows {
		if row.Input == "" {
			row.Rows.markInputs(placed)
		} else if !row.Alias {
			placed[row.Input] = true
		}
	}
}

func (p *layout) addRows(t *plan.Type, rows Rows, outer scope) error {
	for _, row := range rows {
		s := outer
		s.alias = s.alias || row.Alias
		if row.REST == "" {
			row.REST = row.Input
		}
		if row.Input == "" {
			s.at = s.at.descend(row.REST)
			s.at.Open = s.at.Open || row.Open
			if err := p.addRows(t, row.Rows, s); err != nil {
				return err
			}
			continue
		}
		f := t.Field(row.Input)
		if f == nil {
			return fmt.Errorf("no input is named %s", row.Input)
		}
		s.input = append(slices.Clip(s.input), f)
		if f.Rules.Lacked {
			row.REST = Nowhere
		}
		if err := p.addInput(f.Type, row, s); err != nil {
			return fmt.Errorf("%s: %w", row.Input, err)
		}
	}
	return nil
}

func (p *layout) addInput(t *plan.Type, row Row, s scope) (err error) {
	if row.REST == Nowhere {
		p.nowhere = append(p.nowhere, s.input)
		return nil
	}
	s.at = s.at.descend(row.REST)
	list := t.Kind == plan.List
	if row.hasEntries() && t.Go != reflect.TypeFor[map[string]string]() {
		return fmt.Errorf("the row does not fit a %s", t.Go)
	}
	if t.Elem != nil {
		t = t.Elem
	}
	object := t.Kind == plan.Struct
	switch {
	case row.One && (!list || !object), row.Rows != nil && !object, row.As != nil && t.Go.Kind() != reflect.String:
		return fmt.Errorf("the row does not fit a %s", t.Go)
	case s.at.input != nil:
		return fmt.Errorf("%s is taken", row.REST)
	case object && (row.One || !list):
		if row.One && !s.alias {
			p.ones = append(p.ones, s.input)
		}
		s.at.Open, s.at.owners = s.at.Open || row.Open, append(s.at.owners, s)
		p.settle(s)
		return p.addStruct(t, row.Rows, s)
	case s.at.children != nil:
		return fmt.Errorf("%s is an object", row.REST)
	case object:
		s.at.item, err = compile(t, row.Rows)
	}
	row.Alias = s.alias
	s.at.Row, s.at.input = row, s.input
	p.settle(s)
	return err
}

// settle notes the first place at which an input is written.
func (p *layout) settle(s scope) {
	plain := s.input.path(nil).String()
	if _, known := p.homes[plain]; !known && !s.alias {
		p.homes[plain] = home{s.at.path, s.at.item, s.at.input == nil}
	}
}

// descend returns the place at a dotted path, and makes it if need be.
func (p *place) descend(path string) *place {
	if path == Here {
		return p
	}
	for name := range strings.SplitSeq(path, ".") {
		next := p.child(name)
		if next == nil {
			next = &place{name: name, path: fieldpath.Join(p.path, name)}
			p.children = append(p.children, next)
		}
		p = next
	}
	return p
}

func (p *place) child(name string) *place {
	for _, c := range p.children {
		if c.name == name {
			return c
		}
	}
	return nil
}

func (p *place) names() []string {
	names := make([]string, len(p.children))
	for i, c := range p.children {
		names[i] = c.name
	}
	return names
}

// get returns the field, if it is set.
func (in input) get(v reflect.Value) (reflect.Value, bool) {
	for _, f := range in {
		if v.Kind() == reflect.Slice {
			if v.Len() == 0 {
				return v, false
			}
			v = v.Index(0)
		}
		if v = f.In(reflect.Indirect(v)); !f.IsSet(v) {
			return v, false
		}
	}
	return v, true
}

func (in input) isSet(v reflect.Value) bool {
	_, ok := in.get(v)
	return ok
}

func (in input) last() *plan.Field { return in[len(in)-1] }

// put gives the field a value in the plain tree of its struct, and makes the objects
// above it. It leaves alone a field that has a value, or that lies below a null.
func (in input) put(object *document.Node, value document.Node) {
	for _, f := range in[:len(in)-1] {
		if object.Class != document.Object {
			return
		}
		if object.Member(f.Name) == nil {
			object.Items = append(object.Items, emptyObject(f, &value))
		}
		if object = object.Member(f.Name); object.Class == document.List {
			object = &object.Items[0]
		}
	}
	if value.Key = in.last().Name; object.Class == document.Object && object.Member(value.Key) == nil {
		object.Items = append(object.Items, value)
	}
}

// holds reports whether a field of the struct itself has this very scalar in the struct's plain tree.
func (in input) holds(object, scalar *document.Node) bool {
	given := object.Member(in[0].Name)
	return len(in) == 1 && scalar.IsScalar() && given.Is(scalar.Class) && given.Text == scalar.Text
}

// emptyObject returns the member for a struct, or a list that stands for one, on the lines of another node.
func emptyObject(f *plan.Field, at *document.Node) document.Node {
	object := document.Node{Key: f.Name, Class: document.Object, Line: at.Line, KeyLine: at.KeyLine}
	if f.Type.Kind == plan.List {
		object.Class, object.Items = document.List, []document.Node{{Class: document.Object, Line: at.KeyLine}}
	}
	return object
}

// path returns the field's place in the model, where its struct is at base.
func (in input) path(base *field.Path) *field.Path {
	for _, f := range in[:len(in)-1] {
		if base = base.Child(f.Name); f.Type.Kind == plan.List {
			base = base.Index(0)
		}
	}
	return base.Child(in.last().Name)
}
