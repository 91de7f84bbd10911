// Package decode fills a Go value from a document, strictly, and goes on after
// a fault so that all faults are found at once.
package decode

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// MaxFaults is the most faults that are listed for one document. TooManyFaults
// stands in for the rest.
const (
	MaxFaults     = 10_000
	TooManyFaults = "more than 10000 findings; the rest are not listed"
)

// Options vary the decoding.
type Options struct {
	Layer   bool // read null and "$patch: delete" as removals
	Lines   bool // fill Result.Lines
	Unknown Unknown
}

// Unknown says what becomes of a hole: a value that did not decode, or that is
// not known until Pulumi runs.
type Unknown uint8

// The ways with a hole.
const (
	Refuse  Unknown = iota // a reference stays as text where text fits, and is a fault elsewhere
	Omit                   // it is left unsaid
	Pretend                // it gets a made-up value
)

// Result is what decoding found beside the value.
type Result struct {
	Faults  []document.Fault
	Holes   map[string]bool // by path
	Unset   []string        // the paths that a layer removes
	Lines   map[string]int  // by path
	Known   int             // keys that the type has a field for, in some spelling
	Strange int             // keys that it has none for
}

// Into decodes a document into *value.
func Into[T any](value *T, doc document.Document, options Options) Result {
	d := decoder{Options: options, root: plan.For[T](), pulumi: doc.PulumiType != "", path: make(fieldpath.Path, 0, 8)}
	if options.Lines {
		d.Result.Lines = map[string]int{}
	}
	d.mark(doc.Line)
	d.value(d.root, &untagged, doc.Root, reflect.ValueOf(value).Elem())
	return d.Result
}

type decoder struct {
	Options
	Result
	root   *plan.Type
	pulumi bool
	path   fieldpath.Path
	whole  int // how many lists above are replaced whole, so that null removes nothing
	places map[string][]string
}

var untagged plan.Field

// value decodes n into v. It reports whether v now says something.
func (d *decoder) value(t *plan.Type, holder *plan.Field, n *yaml.Node, v reflect.Value) bool {
	if d.pulumi && t.Kind != plan.Pointer && isReference(n) {
		return d.reference(t, n, v)
	}
	class := document.ClassOf(n)
	switch {
	case t.Kind == plan.Pointer:
		fresh := reflect.New(t.Elem.Go)
		said := d.value(t.Elem, holder, n, fresh.Elem())
		if said {
			v.Set(fresh)
		}
		return said
	case t.Kind == plan.Scalar && !t.OwnForm:
		return d.scalar(t, n, class, v)
	case t.Kind == plan.Opaque || t.OwnForm:
		return d.opaque(t, n, v)
	case t.Kind == plan.Struct && class == document.Object:
		return d.fields(t, holder, n, v)
	case t.Kind == plan.Map && class == document.Object:
		return d.entries(t, holder, n, v)
	case t.Kind == plan.List && class == document.List:
		return d.items(t, holder, n, v)
	}
	message := d.wrongType(t, n, class)
	if hint := holder.Hint; hint != "" {
		message += " (" + hint + ")"
	}
	return d.refuse(t, n, v, message)
}

func (d *decoder) fields(t *plan.Type, holder *plan.Field, n *yaml.Node, v reflect.Value) bool {
	lines := make([]int, len(t.Fields)) // where each field was given
	said, removals := false, len(d.Unset)
	var meant []*plan.Field // by misspelt keys
	for key, value := range document.Members(n) {
		f := t.Field(key.Value)
		if f == nil {
			if f = d.unknownField(t, holder, key); f != nil && !slices.Contains(meant, f) {
				meant = append(meant, f)
			}
			said = true
			continue
		}
		d.Known++
		d.path.Push(fieldpath.Field(f))
		if first := lines[f.Position]; first > 0 {
			d.duplicate(key, first)
		} else if d.mark(key.Line); !d.null(value) {
			said = d.value(f.Type, f, value, f.In(v)) || said
		}
		lines[f.Position] = key.Line
		d.path.Pop()
	}
	for _, f := range meant {
		if lines[f.Position] == 0 { // a hole, so that it is not also "required"
			d.path.Push(fieldpath.Field(f))
			d.hole(f.Type, f.In(v))
			d.path.Pop()
		}
	}
	return said || removals == len(d.Unset) // an object that only removes does not create its parent
}

func (d *decoder) entries(t *plan.Type, holder *plan.Field, n *yaml.Node, v reflect.Value) bool {
	m := reflect.MakeMapWithSize(t.Go, len(n.Content)/2)
	name, entry := reflect.New(t.Go.Key()).Elem(), reflect.New(t.Elem.Go).Elem()
	lines := make(map[string]int, len(n.Content)/2)
	removals := len(d.Unset)
	for key, value := range document.Members(n) {
		text := d.text(key)
		d.path.Push(fieldpath.Key(text))
		entry.SetZero()
		if first := lines[text]; first > 0 {
			d.duplicate(key, first)
		} else if d.mark(key.Line); d.entry(t.Elem, holder, value, entry) {
			name.SetString(text)
			m.SetMapIndex(name, entry)
		}
		lines[text] = key.Line
		d.path.Pop()
	}
	if m.Len() == 0 && removals < len(d.Unset) {
		return false
	}
	v.Set(m)
	return true
}

// entry decodes the value of a map's entry, and reports whether the map gets it.
func (d *decoder) entry(t *plan.Type, holder *plan.Field, n *yaml.Node, v reflect.Value) bool {
	if d.null(n) {
		return holder.KeepsNull && !d.Layer
	}
	return d.value(t, &untagged, n, v)
}

func (d *decoder) items(t *plan.Type, holder *plan.Field, n *yaml.Node, v reflect.Value) bool {
	list, size := reflect.MakeSlice(t.Go, len(n.Content), len(n.Content)), 0
	removes := d.Layer && d.whole == 0
	if !holder.Object {
		d.whole++
		defer func() { d.whole-- }()
	}
	for i, item := range n.Content {
		if removes && holder.Keys != nil && document.Member(item, "$patch") != nil {
			d.deleteItem(holder, i, item)
			continue
		}
		d.path.Push(fieldpath.Index(i))
		d.mark(item.Line)
		faults := len(d.Faults)
		// A hole keeps its place, so that the paths of later items stay true.
		if d.value(t.Elem, &untagged, item, list.Index(size)) || !removes || faults < len(d.Faults) {
			size++
		}
		d.path.Pop()
	}
	if size == 0 && len(n.Content) > 0 {
		return false // [] would clear the list
	}
	v.Set(list)
	v.SetLen(size)
	return true
}

func (d *decoder) opaque(t *plan.Type, n *yaml.Node, v reflect.Value) bool {
	data, err := document.AppendJSON(nil, n)
	if err != nil {
		return d.refuse(t, n, v, err.Error())
	}
	// Go reads an hour of one digit, which RFC 3339 and a CRD's date-time refuse.
	shortHour := t.Go == reflect.TypeFor[metav1.Time]() && strings.Index(n.Value, ":") == len("2006-01-02T1")
	if shortHour || json.Unmarshal(data, v.Addr().Interface()) != nil {
		v.SetZero()
		return d.refuse(t, n, v, d.wrongType(t, n, document.ClassOf(n)))
	}
	return true
}

// null reports whether a member's value is null. The API server drops those.
func (d *decoder) null(n *yaml.Node) bool {
	if document.ClassOf(n) != document.Null {
		return false
	}
	if d.Layer && d.whole == 0 && !d.path.Server() {
		d.Unset = append(d.Unset, d.path.String())
	}
	return true
}

// deleteItem decodes the item like any other, since a key that is misspelt or
// of the wrong type would widen what is deleted.
func (d *decoder) deleteItem(list *plan.Field, i int, item *yaml.Node) {
	keys := &yaml.Node{Kind: yaml.MappingNode, Line: item.Line}
	for key, value := range document.Members(item) {
		if key.Value != "$patch" {
			keys.Content = append(keys.Content, key, value)
		}
	}
	d.path.Push(fieldpath.Index(i))
	named := reflect.New(list.Type.Elem.Go).Elem()
	d.value(list.Type.Elem, &untagged, keys, named)
	step := fieldpath.Item(list, named)
	step.Match = slices.DeleteFunc(step.Match, func(pair fieldpath.Pair) bool { return pair.Value == "" })
	switch {
	case document.MemberText(item, "$patch") != "delete":
		d.fault(item.Line, `$patch must be "delete"`)
	case len(step.Match) == 0:
		d.fault(item.Line, "$patch: delete needs the item's "+list.Keys[0].Name)
	default:
		d.path[len(d.path)-1] = step
		d.Unset = append(d.Unset, d.path.String())
	}
	d.path.Pop()
}

func (d *decoder) duplicate(key *yaml.Node, first int) {
	d.fault(key.Line, document.Duplicate(first))
}

func (d *decoder) mark(line int) {
	if d.Options.Lines {
		d.Result.Lines[d.path.Plain()] = line
	}
}

func (d *decoder) fault(line int, message string) {
	switch {
	case len(d.Faults) < MaxFaults:
		d.Faults = append(d.Faults, document.Fault{Path: d.path.Plain(), Message: message, Line: line})
	case len(d.Faults) == MaxFaults:
		d.Faults = append(d.Faults, document.Fault{Message: TooManyFaults, Line: line})
	}
}
