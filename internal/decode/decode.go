// Package decode fills a Go value from a plain tree, strictly, and goes on after
// a fault so that all faults are found at once.
package decode

import (
	"reflect"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Options vary the decoding.
type Options struct {
	// Layer reads null and "$patch: delete" as removals.
	Layer bool
	// OmitUnknown leaves a value that is not known yet unsaid. Without it, its
	// expression stays as text where text fits, and is a fault elsewhere.
	OmitUnknown bool
	// AllowExtra puts a key that the type has no field for in Extra, and not in Faults.
	AllowExtra bool
}

// Result is what decoding found beside the value.
type Result struct {
	Faults  []document.Fault // at most one more than lint.Most
	Extra   []document.Fault // likewise
	Holes   Places           // values that did not decode, or are not known yet
	Secrets Places           // values that the dialect marked
	Unset   []string         // the paths that a layer removes
}

// Into decodes a document into *value.
func Into[T any](value *T, doc document.Document, options Options) Result {
	options.AllowExtra = options.AllowExtra || doc.AllowExtra
	d := decoder{Options: options, root: plan.For[T](), notKnown: doc.NotKnown, path: make(fieldpath.Path, 0, 8)}
	if doc.Enveloped && d.root.Kind == plan.Struct && !dialect.IsSpots[T]() {
		d.Holes.add(nil)
		d.Faults = []document.Fault{dialect.ForeignEnvelope(doc)}
		return d.Result
	}
	d.value(d.root, fieldpath.Untagged, doc.Root, reflect.ValueOf(value).Elem())
	return d.Result
}

// Part decodes as much as it can of a node that is inside a document. holder is the field whose value it is.
func Part(t *plan.Type, holder *plan.Field, n *document.Node) reflect.Value {
	d := decoder{Options: Options{AllowExtra: true}, root: t, path: fieldpath.Path{{}}, places: map[string][]string{}}
	v := reflect.New(t.Go).Elem()
	d.value(t, holder, n, v)
	return v
}

type decoder struct {
	Options
	Result
	root     *plan.Type
	notKnown string
	path     fieldpath.Path
	whole    int // how many lists above are replaced whole, so that null removes nothing
	places   map[string][]string
}

// value decodes n into v. holder is the field whose value, item or entry v is.
// It reports whether v now says something.
func (d *decoder) value(t *plan.Type, holder *plan.Field, n *document.Node, v reflect.Value) bool {
	if n.Has(document.Secret) {
		d.Secrets.add(d.path)
	}
	switch kind := t.Go.Kind(); {
	case len(d.Faults) > lint.Most:
		return false
	case n.Has(document.Tagged):
		return d.refuse(n, d.shown(t, n.Text+": ")+"this YAML tag is another tool's, which works the value out; render the file first")
	case t.Kind == plan.Pointer:
		fresh := reflect.New(t.Elem.Go)
		said := d.value(t.Elem, holder, n, fresh.Elem())
		if said {
			v.Set(fresh.Convert(t.Go))
		}
		return said
	case n.Has(document.Unknown):
		return d.unknown(t, n, v)
	case t.Kind == plan.Scalar && !t.OwnForm && !holder.Quoted:
		return d.scalar(t, n, v)
	case t.Kind != plan.Struct && t.Elem == nil:
		return d.foreign(t, holder, n, v)
	case t.Kind == plan.Struct && n.Class == document.Object:
		return d.fields(t, holder, n, v)
	case kind == reflect.Map && n.Class == document.Object:
		return d.entries(t, holder, n, v)
	case (kind == reflect.Slice || kind == reflect.Array) && n.Class == document.List:
		return d.items(t, holder, n, v)
	case holder.Hint != "" && d.path.Last().Field == holder:
		return d.refuse(n, d.wrongType(t, n)+" ("+holder.Hint+")")
	}
	return d.refuse(n, d.wrongType(t, n))
}

func (d *decoder) fields(t *plan.Type, holder *plan.Field, n *document.Node, v reflect.Value) bool {
	said, removals := false, len(d.Unset)
	var given uint64        // by position. A struct of more fields shares bits, so a bit only hints at a duplicate.
	var meant []*plan.Field // by misspelt keys
	var rest []document.Node
	for i := 0; i < len(n.Items) && len(d.Faults) <= lint.Most; i++ {
		member := &n.Items[i]
		f := t.Field(member.Key)
		if f == nil && t.Rest != nil && !isSlip(member) {
			rest = append(rest, *member)
			continue
		}
		if f == nil {
			if f = d.unknownField(t, holder, member); f != nil && !slices.Contains(meant, f) {
				meant = append(meant, f)
			}
			said = true
			continue
		}
		d.path.Push(fieldpath.Field(f))
		bit := uint64(1) << (f.Position % 64)
		if given&bit != 0 && n.Member(member.Key) != member {
			d.fault(member.KeyLine, document.RuleDuplicate, document.Duplicate(n.Member(member.Key).KeyLine))
		} else if !d.null(member) {
			said = d.field(f, member, v) || said
		}
		given |= bit
		d.path.Pop()
	}
	if rest != nil {
		said = d.rest(t.Rest, rest, v) || said
	}
	for _, f := range meant {
		if n.Member(f.Name) == nil && !d.AllowExtra { // a hole, so that it is not also "required"
			d.Holes.add(append(d.path, fieldpath.Field(f)))
		}
	}
	return said || removals == len(d.Unset) // an object that only removes does not create its parent
}

func (d *decoder) field(f *plan.Field, n *document.Node, parent reflect.Value) bool {
	v := f.Into(parent)
	if !v.CanSet() {
		return d.refuse(n, "cannot be set, since "+parent.Type().String()+" embeds a pointer to a struct that is not exported")
	}
	return d.value(f.Type, f, n, v)
}

// isSlip reports a member that is surely no setting: a directive, or a key and its value run together.
func isSlip(member *document.Node) bool {
	return member.Key == "$patch" || member.IsNull() && strings.ContainsAny(member.Key, ":=")
}

// rest decodes the members that have no field into the map that takes them.
func (d *decoder) rest(f *plan.Field, members []document.Node, parent reflect.Value) bool {
	d.path.Push(fieldpath.Field(f))
	defer d.path.Pop()
	v := f.Into(parent)
	said := d.entries(f.Type, f, &document.Node{Class: document.Object, Items: members}, v)
	if v.Len() == 0 {
		v.SetZero() // JSON cannot tell it from an empty one
	}
	return said
}

func (d *decoder) entries(t *plan.Type, holder *plan.Field, n *document.Node, v reflect.Value) bool {
	m := reflect.MakeMapWithSize(t.Go, len(n.Items))
	key, entry := reflect.New(t.Go.Key()).Elem(), reflect.New(t.Elem.Go).Elem()
	lines := make(map[string]int, min(len(n.Items), 8))
	removals := len(d.Unset)
	if t.Kind == plan.Opaque { // no path leads into it
		d.whole++
		defer func() { d.whole-- }()
	}
	for i := range n.Items {
		member := &n.Items[i]
		text := member.SpelledKey()
		d.path.Push(fieldpath.Key(text))
		entry.SetZero()
		if first := lines[text]; first > 0 {
			d.fault(member.KeyLine, document.RuleDuplicate, document.Duplicate(first))
		} else if d.key(t, member, key) && d.entry(t.Elem, holder, member, entry) {
			m.SetMapIndex(key, entry)
		}
		lines[text] = max(member.KeyLine, 1)
		d.path.Pop()
	}
	if m.Len() == 0 && removals < len(d.Unset) {
		return false
	}
	v.Set(m)
	return true
}

// entry decodes the value of a map's entry, and reports whether the map gets it.
func (d *decoder) entry(t *plan.Type, holder *plan.Field, n *document.Node, v reflect.Value) bool {
	if d.null(n) {
		return !d.Layer && (holder.KeepsNull || t.Go.Kind() == reflect.Interface)
	}
	return d.value(t, fieldpath.Untagged, n, v)
}

func (d *decoder) items(t *plan.Type, holder *plan.Field, n *document.Node, v reflect.Value) bool {
	size, removes := 0, d.Layer && d.whole == 0 && t.Kind == plan.List
	if !holder.Object {
		d.whole++
		defer func() { d.whole-- }()
	}
	switch {
	case t.Kind == plan.List && len(n.Items) == 0:
		v.Set(reflect.MakeSlice(t.Go, 0, 0))
	case t.Kind == plan.List:
		v.Grow(len(n.Items))
		v.SetLen(len(n.Items))
	case len(n.Items) > v.Len():
		return d.refuse(n, "has more items than fit in a "+t.Go.String())
	}
	for i := range n.Items {
		item, faults := &n.Items[i], len(d.Faults)
		d.path.Push(fieldpath.Index(i))
		switch {
		case removes && holder.Keys != nil && item.Member("$patch") != nil:
			d.deleteItem(holder, item)
		case item.IsNull() && (t.Elem.Kind == plan.Pointer || t.Elem.Go.Kind() == reflect.Interface):
			size++
		case d.value(t.Elem, holder, item, v.Index(size)) || !removes || faults < len(d.Faults):
			size++ // a hole keeps its place, so that the paths of later items stay true
		}
		d.path.Pop()
	}
	if size == 0 && len(n.Items) > 0 {
		v.SetZero() // [] would clear the list
		return false
	}
	if t.Kind == plan.List {
		v.SetLen(size)
	}
	return true
}

// null reports whether a member's value is null. The API server drops those.
func (d *decoder) null(n *document.Node) bool {
	if n.IsNull() && d.Layer && d.whole == 0 && !d.path.Server() {
		d.Unset = append(d.Unset, d.path.String())
	}
	return n.IsNull()
}

// deleteItem decodes the item like any other, since a key that is misspelt or
// of the wrong type would widen what is deleted.
func (d *decoder) deleteItem(list *plan.Field, item *document.Node) {
	keys, named := *item, reflect.New(list.Type.Elem.Go).Elem()
	keys.Items = slices.DeleteFunc(slices.Clone(item.Items), func(member document.Node) bool { return member.Key == "$patch" })
	allowed := d.AllowExtra
	d.AllowExtra = false
	d.value(list.Type.Elem, list, &keys, named)
	d.AllowExtra = allowed
	step := fieldpath.Item(list, named)
	step.Match = slices.DeleteFunc(step.Match, func(pair fieldpath.Pair) bool { return pair.Value == "" })
	switch {
	case item.MemberText("$patch") != "delete":
		d.fault(item.Line, document.RuleDelete, `$patch must be "delete"`)
	case len(step.Match) == 0:
		d.fault(item.Line, document.RuleDelete, "$patch: delete needs the item's "+list.Keys[0].Name)
	default:
		*d.path.Last() = step
		d.Unset = append(d.Unset, d.path.String())
	}
}

func (d *decoder) unknown(t *plan.Type, n *document.Node, v reflect.Value) bool {
	switch {
	case d.OmitUnknown:
		d.Holes.add(d.path)
		return false
	case n.Text != "" && t.Kind == plan.List && t.Elem.Go.Kind() == reflect.String:
		v.Set(reflect.MakeSlice(t.Go, 1, 1))
		v = v.Index(0)
	case n.Text == "" || t.Go.Kind() != reflect.String:
		return d.refuse(n, d.notKnown+"; only a check can do without it")
	}
	v.SetString(n.Text)
	return true
}

// refuse reports a value that does not decode, and leaves a hole.
func (d *decoder) refuse(n *document.Node, message string) bool {
	d.fault(n.Line, document.RuleType, message+suggest.Placeholder(n.Text))
	d.Holes.add(d.path)
	return false
}

func (d *decoder) fault(line int, rule, message string) {
	if len(d.Faults) <= lint.Most {
		d.Faults = append(d.Faults, document.Fault{Path: d.path.Plain(), Message: message, Line: line, Rule: rule})
	}
}
