// Package diff compares two values by meaning, along the plan of their type.
package diff

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
)

// change is the shape of nodespec.Change, which this package may not import.
type change[I ~int] = struct {
	Path   string          `json:"path"`
	Old    json.RawMessage `json:"old"`
	New    json.RawMessage `json:"new"`
	Impact I               `json:"impact"`
}

// lastApplied is kubectl's copy of the whole manifest, not a setting.
const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// Changes compares defaulted copies of two values. Each change has the impact
// that the nearest impact tag above it gives. Call it as
// diff.Changes[nodespec.Change](old, updated).
func Changes[C ~change[I], I ~int, T any](old, updated *T) []C {
	return run[C](differ{}, old, updated)
}

// ChangesOfHolder is Changes for a type that holds models: a struct in it that
// has its own Diff method is compared by that.
func ChangesOfHolder[C ~change[I], I ~int, T any](old, updated *T) []C {
	own := func(t reflect.Type, old, updated reflect.Value) (changes []change[int], ok bool) {
		method, ok := reflect.PointerTo(t).MethodByName("Diff")
		if !ok || method.Type != reflect.FuncOf([]reflect.Type{reflect.PointerTo(t), reflect.PointerTo(t)}, []reflect.Type{reflect.TypeFor[[]C]()}, false) {
			return nil, false
		}
		for _, found := range method.Func.Call([]reflect.Value{pointerTo(t, updated), pointerTo(t, old)})[0].Interface().([]C) {
			c := change[I](found)
			changes = append(changes, change[int]{c.Path, c.Old, c.New, int(c.Impact)})
		}
		return changes, true
	}
	return run[C](differ{ownDiff: own}, old, updated)
}

func pointerTo(t reflect.Type, v reflect.Value) reflect.Value {
	pointer := reflect.New(t)
	if v.IsValid() {
		pointer.Elem().Set(v)
	}
	return pointer
}

func run[C ~change[I], I ~int, T any](d differ, old, updated *T) []C {
	d.compare(plan.For[T](), &untagged, plan.InPlace, reflect.ValueOf(Defaulted(old)).Elem(), reflect.ValueOf(Defaulted(updated)).Elem())
	var changes []C
	for _, c := range d.changes {
		changes = append(changes, C(change[I]{c.Path, c.Old, c.New, I(c.Impact)}))
	}
	return changes
}

// Defaulted returns a deep copy of value, with its defaults if T has a Default
// method. A nil value counts as an empty one.
func Defaulted[T any](value *T) *T {
	fresh := merge.Clone(value)
	if model, ok := any(fresh).(interface{ Default() }); ok {
		model.Default()
	}
	return fresh
}

type differ struct {
	path    fieldpath.Path
	changes []change[int]
	ownDiff func(t reflect.Type, old, updated reflect.Value) ([]change[int], bool) // or nil
}

// compare takes an invalid value for an absent one.
func (d *differ) compare(t *plan.Type, holder *plan.Field, impact int, old, updated reflect.Value) {
	_, old = deref(t, old)
	t, updated = deref(t, updated)
	if !old.IsValid() && !updated.IsValid() {
		return
	}
	before := len(d.changes)
	switch {
	case holder.Secret || t.Kind == plan.Scalar || t.Kind == plan.Opaque || t.Kind == plan.List && t.Elem.Deref().Kind != plan.Struct:
		if meaningOf(t, holder, old) != meaningOf(t, holder, updated) {
			d.report(impact, []reflect.Value{old}, []reflect.Value{updated})
		}
	case t.Kind == plan.Struct:
		d.fields(t, impact, old, updated)
	case t.Kind == plan.Map:
		for _, key := range plan.SortedKeys(old, updated) {
			if key.String() != lastApplied {
				d.at(fieldpath.Key(key.String()), t.Elem, impact, entry(old, key), entry(updated, key))
			}
		}
	case holder.Keys != nil:
		d.keyed(holder, impact, items(old), items(updated))
		if holder.Ordered && len(d.changes) == before && Meaning(t, holder, old) != Meaning(t, holder, updated) {
			d.report(impact, []reflect.Value{old}, []reflect.Value{updated})
		}
	default:
		d.listed(t.Elem, holder, impact, items(old), items(updated))
	}
	if len(d.changes) == before && old.IsValid() != updated.IsValid() && presenceCounts(t, holder) {
		d.report(impact, []reflect.Value{old}, []reflect.Value{updated})
	}
}

// meaningOf is Meaning for a value that is known to be set, or is invalid.
func meaningOf(t *plan.Type, holder *plan.Field, v reflect.Value) string {
	if t.Kind == plan.Scalar {
		holder = nil // its zero was behind a pointer, or in a map
	}
	return Meaning(t, holder, v)
}

func (d *differ) fields(t *plan.Type, impact int, old, updated reflect.Value) {
	if d.ownDiff != nil {
		if changes, ok := d.ownDiff(t.Go, old, updated); ok {
			for _, c := range changes {
				c.Path = d.path.String() + "." + c.Path
				d.changes = append(d.changes, c)
			}
			return
		}
	}
	for _, f := range t.Fields {
		if f.Server {
			continue
		}
		value := func(parent reflect.Value) reflect.Value {
			if parent.IsValid() && f.IsSet(f.In(parent)) {
				return f.In(parent)
			}
			return reflect.Value{}
		}
		inner := f.Impact
		if inner == plan.Inherit {
			inner = impact
		}
		d.path.Push(fieldpath.Field(f))
		d.compare(f.Type, f, inner, value(old), value(updated))
		d.path.Pop()
	}
}

func (d *differ) at(step fieldpath.Step, t *plan.Type, impact int, old, updated reflect.Value) {
	d.path.Push(step)
	d.compare(t, &untagged, impact, old, updated)
	d.path.Pop()
}

func (d *differ) keyed(list *plan.Field, impact int, old, updated []reflect.Value) {
	groups := map[string]*[2][]reflect.Value{}
	var order []string
	for side, all := range [2][]reflect.Value{old, updated} {
		for _, item := range all {
			key := list.KeyOf(item)
			if groups[key] == nil {
				groups[key], order = new([2][]reflect.Value), append(order, key)
			}
			groups[key][side] = append(groups[key][side], item)
		}
	}
	elem := list.Type.Elem
	for _, key := range order {
		was, now := groups[key][0], groups[key][1]
		if slices.Equal(itemMeanings(elem, list, was), itemMeanings(elem, list, now)) {
			continue
		}
		if step := fieldpath.Item(list, slices.Concat(was, now)[0]); len(was) == 1 && len(now) == 1 {
			d.at(step, elem, impact, was[0], now[0])
		} else {
			d.whole(step, elem, impact, was, now)
		}
	}
}

// listed pairs items by position. In an unordered list, the items that both
// sides have are set aside first.
func (d *differ) listed(elem *plan.Type, list *plan.Field, impact int, old, updated []reflect.Value) {
	was, now := positions(old), positions(updated)
	if list.Unordered && !list.Object {
		before, after := itemMeanings(elem, &untagged, old), itemMeanings(elem, &untagged, updated)
		was, now = unmatched(before, after), unmatched(after, before)
	}
	for i := range max(len(was), len(now)) {
		switch {
		case i < len(was) && i < len(now):
			d.at(fieldpath.Index(now[i]), elem, impact, old[was[i]], updated[now[i]])
		case list.Object && i < len(now):
			d.at(fieldpath.Index(i), elem, impact, reflect.Value{}, updated[i])
		case list.Object:
			d.at(fieldpath.Index(i), elem, impact, old[i], reflect.Value{})
		case i < len(now):
			d.whole(fieldpath.Index(now[i]), elem, impact, nil, updated[now[i]:now[i]+1])
		default:
			d.whole(fieldpath.Index(was[i]), elem, impact, old[was[i]:was[i]+1], nil)
		}
	}
}

func positions(list []reflect.Value) []int {
	all := make([]int, len(list))
	for i := range all {
		all[i] = i
	}
	return all
}

// unmatched returns the positions of the meanings in mine that theirs lacks.
func unmatched(mine, theirs []string) []int {
	spare := make(map[string]int, len(theirs))
	for _, meaning := range theirs {
		spare[meaning]++
	}
	var left []int
	for i, meaning := range mine {
		if spare[meaning]--; spare[meaning] < 0 {
			left = append(left, i)
		}
	}
	return left
}

// whole reports items as one change, with the greatest impact of their fields.
func (d *differ) whole(step fieldpath.Step, elem *plan.Type, impact int, old, updated []reflect.Value) {
	parts := differ{ownDiff: d.ownDiff}
	for _, item := range slices.Concat(old, updated) {
		parts.compare(elem, &untagged, impact, reflect.Value{}, item)
	}
	for _, part := range parts.changes {
		impact = max(impact, part.Impact)
	}
	d.path.Push(step)
	d.report(impact, old, updated)
	d.path.Pop()
}

func (d *differ) report(impact int, old, updated []reflect.Value) {
	secret := d.path.Secret()
	d.changes = append(d.changes, change[int]{d.path.String(), Render(secret, old...), Render(secret, updated...), impact})
}

func entry(m, key reflect.Value) reflect.Value {
	if !m.IsValid() {
		return m
	}
	return m.MapIndex(key)
}
