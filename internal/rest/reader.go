package rest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// reader turns the tree of a body into the plain tree.
type reader struct {
	style            style
	layer            bool
	faults, warnings []document.Fault
	from             map[string]*field.Path // the body's path for each input that it gives
}

func (r *reader) fail(n *document.Node, path *field.Path, rule, format string, args ...any) {
	report(&r.faults, document.Fault{Rule: rule}, n, path, format, args)
}

func (r *reader) warn(n *document.Node, path *field.Path, code, format string, args ...any) {
	report(&r.warnings, document.Fault{Code: code}, n, path, format, args)
}

func report(list *[]document.Fault, f document.Fault, n *document.Node, path *field.Path, format string, args []any) {
	if len(*list) <= lint.Most {
		f.Path, f.Line, f.Message = text(path), cmp.Or(n.KeyLine, n.Line), fmt.Sprintf(format, args...)
		*list = append(*list, f)
	}
}

// members are those of an object, by their keys.
type members map[string]*document.Node

func (r *reader) members(object *document.Node, path *field.Path) members {
	if object.Class != document.Object || object.Has(document.Tagged) {
		r.fail(object, path, ruleType, "must be an object")
	}
	found := members{}
	for i := range object.Members() {
		member := &object.Items[i]
		if first := found[member.Key]; first != nil {
			r.fail(member, path.Child(member.Key), ruleDuplicate, "%s", document.Duplicate(first.KeyLine))
		}
		found[member.Key] = member
	}
	return found
}

// target is a struct of the model that is being read.
type target struct {
	layout *layout
	plain  *document.Node
	path   *field.Path
	nulls  []removal
}

// readStruct moves the members of the body's object at path into plain, which is the model's struct at plainPath.
func (r *reader) readStruct(p *layout, object members, path *field.Path, plain *document.Node, plainPath *field.Path) {
	to := &target{layout: p, plain: plain, path: plainPath}
	r.readObject(&p.root, object, path, to)
	// An input may have two places, and a value at one outweighs a null at the other.
	for _, null := range to.nulls {
		null.input.put(plain, *null.node)
	}
}

func (r *reader) readObject(at *place, object members, path *field.Path, to *target) {
	r.reportUnknown(to.layout, at, object, path)
	for _, c := range at.children {
		value := object[c.name]
		if c.Blank && r.layer && (value == nil || isNull(value)) {
			value = &document.Node{Class: document.String, Line: to.plain.Line}
		}
		if value == nil {
			continue
		}
		switch path := path.Child(c.name); {
		case isNull(value):
			r.readNull(c, value, path, to)
		case c.input == nil:
			r.readObject(c, r.members(value, path), path, to)
			for _, owner := range c.owners {
				if r.style.keepsEmpty(owner) {
					owner.input.put(to.plain, emptyObject(owner.input.last(), value))
				}
			}
		default:
			r.readInput(c, value, path, to)
		}
	}
}

func (r *reader) readInput(at *place, value *document.Node, path *field.Path, to *target) {
	plainPath := at.input.path(to.path)
	if r.from[plainPath.String()] != nil {
		if !at.input.holds(to.plain, value) || at.As != nil {
			r.warn(value, path, code.NotModelled, "left out: another field of the body already gives %s", at.input.path(nil))
		}
		return
	}
	r.from[plainPath.String()] = path
	r.warnOfUnset(at, value, path)
	if at.hasEntries() {
		value = r.readEntries(at, value, path)
	}
	read := r.readValue(at, at.input.last().Type, *value, path, plainPath)
	at.input.put(to.plain, read)
}

// reportUnknown reports the members that have no place. A vendor may have fields that the
// model lacks, so they are warnings. But a layer is refused for one that is surely a mistake.
func (r *reader) reportUnknown(p *layout, at *place, object members, path *field.Path) {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		value := object[name]
		if at.child(name) != nil || isNull(value) && r.style != byDifference || len(r.faults) > lint.Most {
			continue
		}
		if advice := r.advise(p, at, name); advice != "" {
			r.fail(value, path.Child(name), document.RuleUnknownField, "unknown field%s", advice)
		} else {
			r.warn(value, path.Child(name), code.NotModelled, "left out: the model has no input for this REST field")
		}
	}
}

func (r *reader) advise(p *layout, at *place, name string) string {
	switch {
	case !r.layer:
		return ""
	case name == patchKey:
		return "; $patch: delete works only on an item of a list that merges by key"
	case p != nil && at == &p.root && p.homes[name].path != "":
		return "; in a REST body it is " + p.homes[name].path
	}
	return suggest.DidYouMean(name, at.names())
}

// patchKey marks the item that a layer deletes from a list.
const patchKey = "$patch"

// readValue returns a value of type t as the model spells it. The decoder refuses one of the wrong type.
func (r *reader) readValue(at *place, t *plan.Type, value document.Node, path, plainPath *field.Path) document.Node {
	switch {
	case value.Has(document.Tagged):
	case t.Kind == plan.List && value.Class == document.List:
		value.Items = slices.Clone(value.Items) // YAML's aliases share them
		for i, item := range value.Items {
			value.Items[i] = r.readValue(at, t.Elem, item, path.Index(i), plainPath.Index(i))
		}
	case t.Kind == plan.Map && value.Class == document.Object:
		entries := r.members(&value, path)
		value.Items = nil
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if entry := entries[key]; isNull(entry) {
				r.warn(entry, path.Key(key), code.NotCarried, "left out: the model cannot hold a null here")
			} else {
				value.Items = append(value.Items, r.readValue(at, t.Elem, *entry, path.Key(key), plainPath.Key(key)))
			}
		}
	case t.Kind == plan.Struct:
		object := r.members(&value, path)
		value.Class, value.Items = document.Object, nil
		if patch := object[patchKey]; patch != nil && r.layer {
			value.Items = append(value.Items, *patch)
			delete(object, patchKey)
		}
		r.readStruct(at.item, object, path, &value, plainPath)
	case at.Percent:
		return r.readPercent(value, path)
	case t.Kind == plan.Scalar && at.As != nil:
		return r.readText(at.As, value, path)
	}
	return value
}
