package guard

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// Origin is the rule of every error that a loosening gives.
const Origin = "tighten-only"

// Loosening is one way in which a value allows more than its bound.
type Loosening struct {
	Path fieldpath.Path
	Deed string // starts with a verb: "raises the cap from 4 to 8"
}

// Loosens returns the error for a hand-written rule of a ValidateWithin method.
// The path is that of the guarded field, whichever field is to blame.
func Loosens(path *field.Path, deed string, args ...any) *field.Error {
	return field.Forbidden(path, fmt.Sprintf(deed, args...)).WithOrigin(Origin)
}

// Tags is the part of a ValidateWithin method that the tags say.
func Tags[T any](value, bound *T) field.ErrorList {
	t, c := plan.For[T](), comparer{}
	c.fields(t, defaulted(t, reflect.ValueOf(rules.OrEmpty(bound)).Elem()), defaulted(t, reflect.ValueOf(rules.OrEmpty(value)).Elem()))
	var errs field.ErrorList
	for _, found := range c.found {
		errs = append(errs, Loosens(found.Path.Under(nil), "%s", found.Deed))
	}
	return errs
}

// Compare returns each way in which a value allows more than its bound, at the places
// of the index. Both count with their defaults. A struct that has a ValidateWithin
// method is judged by it.
func (x *Index) Compare(t *plan.Type, bound, value reflect.Value) []Loosening {
	var c comparer
	var finder fieldpath.Finder
	compared := map[string]bool{}
	for _, f := range x.fields {
		entry := entryOf(f.path)
		if compared[entry.String()] {
			continue
		}
		compared[entry.String()], c.path = true, slices.Clone(entry)
		was, now := finder.Select(entry, bound), finder.Select(entry, value)
		for i := range max(len(was), len(now)) {
			c.object(entry.TypeIn(t).Deref(), nth(was, i), nth(now, i))
		}
	}
	if c.found = slices.DeleteFunc(c.found, func(found Loosening) bool { return !x.Covers(found.Path) }); len(c.found) == 0 {
		return nil
	}
	return c.found
}

// nth returns one of the values that a path names, or the last if there are fewer.
func nth(values []reflect.Value, i int) reflect.Value {
	if len(values) == 0 {
		return reflect.Value{}
	}
	return indirect(values[min(i, len(values)-1)])
}

// Removals returns the fields of the index that before has and after has not.
// Compare passes those whose default is as tight, but a layer may not clear them.
func (x *Index) Removals(before, after reflect.Value) []Loosening {
	var found []Loosening
	var finder fieldpath.Finder
	for _, indexed := range x.fields {
		path, f := indexed.path, indexed.path.Last().Field
		if !indexed.whole || f.Tighten.Way == plan.To || f.Tighten.Way == plan.Own && !f.Tighten.Adds {
			continue
		}
		was, now := finder.Select(path, before), finder.Select(path, after)
		if len(was) > 0 && f.Given(was[0]) && (len(now) == 0 || !f.Given(now[0])) && f.Type.Kind != plan.Map {
			found = append(found, Loosening{path, "removes " + show(path, was[0])})
		}
	}
	return found
}

// comparer has no cap on its findings, or a flood in a free field would hide a guarded one.
type comparer struct {
	path  fieldpath.Path
	found []Loosening
}

func (c *comparer) report(deed string, args ...any) {
	c.found = append(c.found, Loosening{slices.Clone(c.path), fmt.Sprintf(deed, args...)})
}

func (c *comparer) at(step fieldpath.Step, compare func()) {
	c.path.Push(step)
	compare()
	c.path.Pop()
}

func show(path fieldpath.Path, v reflect.Value) string { return string(diff.Render(path.Secret(), v)) }

// object takes an invalid value for an empty struct.
func (c *comparer) object(t *plan.Type, was, now reflect.Value) {
	if !was.IsValid() && !now.IsValid() {
		return
	}
	was, now = defaulted(t, was), defaulted(t, now)
	if !c.ask(t, was, now) {
		c.fields(t, was, now)
	}
}

// defaulted returns an addressable copy of a struct, with its defaults. The copy is
// deep only if there are any.
func defaulted(t *plan.Type, v reflect.Value) reflect.Value {
	fresh := reflect.New(t.Go)
	if v.IsValid() {
		fresh.Elem().Set(merge.Exposed(v))
	}
	if model, ok := fresh.Interface().(interface{ Default() }); ok {
		fresh.Elem().Set(merge.Fresh(t, fresh.Elem()))
		model.Default()
	}
	return fresh.Elem()
}

// ask lets a struct's own ValidateWithin judge it, and reports whether it has one.
func (c *comparer) ask(t *plan.Type, was, now reflect.Value) bool {
	method := now.Addr().MethodByName("ValidateWithin")
	wanted := reflect.FuncOf([]reflect.Type{was.Addr().Type()}, []reflect.Type{reflect.TypeFor[field.ErrorList]()}, false)
	if !method.IsValid() || method.Type() != wanted {
		return false // a promoted method takes another type
	}
	for _, err := range method.Call([]reflect.Value{was.Addr()})[0].Interface().(field.ErrorList) {
		path, unread := fieldpath.Parse(t, err.Field)
		if unread != nil && len(path) > 0 {
			path = path[:len(path)-1] // the shorter a path, the more guards cover it
		}
		c.found = append(c.found, Loosening{slices.Concat(c.path, path), err.Detail})
	}
	return true
}

func (c *comparer) fields(t *plan.Type, was, now reflect.Value) {
	for _, f := range t.Declared {
		switch {
		case !f.Directed():
		case slices.Contains(t.Embedded, f):
			c.embedded(t, f, was, now)
		default:
			c.at(fieldpath.Field(f), func() { c.field(f, was, now) })
		}
	}
}

// embedded compares an embedded struct, and names its fields as those of the outer one.
func (c *comparer) embedded(outer *plan.Type, f *plan.Field, was, now reflect.Value) {
	inner := comparer{path: c.path}
	inner.object(f.Struct(), indirect(f.In(was)), indirect(f.In(now)))
	for _, found := range inner.found {
		if len(found.Path) > len(c.path) {
			step := &found.Path[len(c.path)]
			if step.Field = outer.Field(step.Name); step.Field == nil || step.Field.Via != f {
				continue // another field hides it
			}
		}
		c.found = append(c.found, found)
	}
}

// field compares one field of two structs.
func (c *comparer) field(f *plan.Field, wasParent, nowParent reflect.Value) {
	was, now := given(f, wasParent), given(f, nowParent)
	if f.Tighten.Implied && isNew(f, wasParent, nowParent) {
		c.report("sets %s where nothing was set, which may allow more than what holds without it", show(c.path, now))
		return
	}
	switch f.Tighten.Way {
	case plan.Lower, plan.Higher:
		c.limits(f, was, now)
		if sibling := f.Tighten.Bounds; sibling != nil {
			c.bounded(f, was, given(sibling, wasParent), given(sibling, nowParent))
		}
	case plan.Fewer:
		c.fewer(f, was, now)
	case plan.More:
		c.more(f, was, now)
	case plan.To, plan.Keep:
		c.kept(f, was, now)
	case plan.Own:
	default:
		c.inner(f, was, now)
	}
}

// isNew reports whether a field is given where the system took a value from
// elsewhere. It is false if the field ousts a rival, since that is reported itself.
func isNew(f *plan.Field, was, now reflect.Value) bool {
	switch {
	case says(f, was) || !given(f, now).IsValid():
		return false
	case given(f, was).IsValid():
		return says(f, now)
	}
	return !slices.ContainsFunc(f.Rivals, func(rival *plan.Field) bool { return says(rival, was) && !given(rival, now).IsValid() })
}

// says is false also for an object that holds only defaults, which a provider may not send.
func says(f *plan.Field, parent reflect.Value) bool {
	v := given(f, parent)
	if !v.IsValid() || f.Presence || v.Kind() != reflect.Struct || f.Struct() == nil {
		return v.IsValid()
	}
	return slices.ContainsFunc(f.Struct().Fields, func(inner *plan.Field) bool {
		return says(inner, v) && (!inner.Default.IsValid() || !same(given(inner, v), inner.Default))
	})
}

func (c *comparer) inner(f *plan.Field, was, now reflect.Value) {
	if !f.Object {
		c.object(f.Struct(), was, now)
		return
	}
	// Of several items a provider may read the first, or each over the last.
	c.at(fieldpath.Index(0), func() {
		before := len(c.found)
		if c.object(f.Struct(), firstOf(was), firstOf(now)); len(c.found) == before && max(len(itemsOf(was)), len(itemsOf(now))) > 1 {
			c.object(f.Struct(), allOf(f, was), allOf(f, now))
		}
	})
}

func firstOf(list reflect.Value) reflect.Value {
	if !list.IsValid() {
		return list
	}
	return list.Index(0)
}

func allOf(f *plan.Field, list reflect.Value) reflect.Value {
	all := reflect.New(f.Struct().Go).Elem()
	for _, item := range itemsOf(list) {
		merge.Apply(f.Struct(), all, item)
	}
	return all
}

// given returns a field's value behind any pointers. It is invalid for one that
// is not said, an empty list, and a number that stands for "not set".
func given(f *plan.Field, parent reflect.Value) reflect.Value {
	if v := f.In(parent); f.Given(v) {
		return indirect(v)
	}
	return reflect.Value{}
}

func indirect(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	return v
}
