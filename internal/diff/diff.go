// Package diff compares two values by meaning, along the plan of their type.
package diff

import (
	"reflect"
	"sync"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Changes compares defaulted copies of two values. Each change has the impact
// that the nearest impact tag above it gives.
func Changes[T any](old, updated *T) []result.Change {
	return run(Defaulted(old), Defaulted(updated), false)
}

// ChangesOfHolder is Changes for a type that holds or embeds models: a struct in
// it that has its own Diff method is compared by that.
func ChangesOfHolder[T any](old, updated *T) []result.Change {
	return run(Defaulted(old), Defaulted(updated), true)
}

// spareDiffers keeps their paths, which are the largest allocation of a small diff.
var spareDiffers = sync.Pool{New: func() any { return new(differ) }}

func run[T any](old, updated *T, asksModels bool) []result.Change {
	d := spareDiffers.Get().(*differ)
	d.asksModels = asksModels
	d.compare(plan.For[T](), fieldpath.Untagged, plan.InPlace, reflect.ValueOf(old).Elem(), reflect.ValueOf(updated).Elem())
	changes := d.changes
	d.changes = nil
	spareDiffers.Put(d)
	return changes
}

// Defaulted returns a deep copy of value, with its defaults if T has a Default
// method. A nil value counts as an empty one.
func Defaulted[T any](value *T) *T {
	fresh := merge.Clone(value)
	if model, ok := any(fresh).(interface{ Default() }); ok {
		for _, f := range plan.For[T]().Fields {
			fillEmbedded(f, reflect.ValueOf(fresh).Elem())
		}
		model.Default()
	}
	return fresh
}

type differ struct {
	path       fieldpath.Path
	changes    []result.Change
	asksModels bool
}

// compare takes an invalid value for an absent one. holder is the field whose value they are.
func (d *differ) compare(t *plan.Type, holder *plan.Field, impact int, old, updated reflect.Value) {
	oldType, was := t.Follow(old)
	newType, now := t.Follow(updated)
	if !was.IsValid() && !now.IsValid() {
		return
	}
	// No path leads into these, so all that differs inside is one change.
	whole := t.Deref().Kind == plan.Opaque || newType.Kind == plan.List && newType.Elem.Deref().Kind != plan.Struct
	holder, before := holding(t, holder), len(d.changes)
	if t = newType; !now.IsValid() {
		t = oldType
	}
	differs := func() bool {
		return plainlyDiffer(was, now) || meaning(oldType, holder, was) != meaning(newType, holder, now)
	}
	switch {
	case holder.Secret || t.Kind != plan.Struct && t.Elem == nil || t.Kind == plan.List && t.Elem.Kind == plan.Scalar:
		if differs() {
			d.report(impact, old, updated)
		}
		return
	case was.IsValid() && oldType != t:
		if differs() {
			d.compare(oldType, holder, impact, was, absent)
			d.compare(newType, holder, impact, absent, now)
		}
	case t.Kind == plan.Struct:
		d.fields(t, impact, was, now)
	case t.Go.Kind() == reflect.Map:
		d.entries(t, impact, was, now)
	case holder.Keys != nil:
		d.keyed(holder, impact, items(was), items(now))
		if holder.Ordered && len(d.changes) == before && differs() {
			d.report(impact, old, updated)
		}
	default:
		d.listed(t.Elem, holder, impact, items(was), items(now))
	}
	if found := len(d.changes) > before; found && (whole || d.writesItself(t)) || !found && was.IsValid() != now.IsValid() && presenceCounts(t, holder) {
		d.report(d.withdraw(before, impact), old, updated)
	}
}

var absent reflect.Value

func (d *differ) at(step fieldpath.Step, t *plan.Type, holder *plan.Field, impact int, old, updated reflect.Value) {
	d.path.Push(step)
	d.compare(t, holder, impact, old, updated)
	d.path.Pop()
}

func (d *differ) fields(t *plan.Type, impact int, old, updated reflect.Value) {
	if d.asksModels && d.ask(t, old, updated) {
		return
	}
	var entered *plan.Field // the embedded struct that was compared as a whole
	for _, f := range t.Fields {
		switch {
		case f.Server || f.Via != nil && f.Via == entered:
		case d.asksModels && f.Via != nil && !f.Via.Secret && f.Via.Type.Deref().Kind == plan.Struct:
			entered = f.Via
			d.compare(entered.Type, fieldpath.Untagged, impactOf(entered, impact), said(entered, old), said(entered, updated))
		case old.IsValid() && updated.IsValid() && isFlat(f.Type.Deref()) && identical(f.Type, f.In(old), f.In(updated)):
		default:
			d.at(fieldpath.Field(f), f.Type, f, impactOf(f, impact), said(f, old), said(f, updated))
		}
	}
}

// isFlat reports the types for which a first look at the whole pays. In a struct or a map it
// would be repeated for each part, but for a map of strings, which needs no reflection.
func isFlat(t *plan.Type) bool {
	return t.Kind != plan.Struct && (t.Kind != plan.Map || t.Go == reflect.TypeFor[map[string]string]())
}

func impactOf(f *plan.Field, above int) int {
	if f.Impact == plan.Inherit {
		return above
	}
	return f.Impact
}

// lastApplied is kubectl's copy of the whole manifest, not a setting.
const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

func (d *differ) entries(t *plan.Type, impact int, old, updated reflect.Value) {
	for _, key := range plan.SortedKeys(old, updated) {
		was, now := entry(old, key), entry(updated, key)
		if name := plan.KeyName(key); name != lastApplied && !identical(t.Elem, was, now) {
			d.at(fieldpath.Key(name), t.Elem, present, impact, was, now)
		}
	}
}

func entry(m, key reflect.Value) reflect.Value {
	if !m.IsValid() {
		return absent
	}
	return m.MapIndex(key)
}

// withdraw takes back the changes from a position on, and returns the greatest of their impacts and impact.
func (d *differ) withdraw(from, impact int) int {
	for _, c := range d.changes[from:] {
		impact = max(impact, int(c.Impact))
	}
	d.changes = d.changes[:from]
	return impact
}

func (d *differ) report(impact int, old, updated reflect.Value) {
	d.reportSeveral(impact, []reflect.Value{old}, []reflect.Value{updated})
}

func (d *differ) reportSeveral(impact int, old, updated []reflect.Value) {
	if d.changes == nil {
		d.changes = make([]result.Change, 0, 4)
	}
	secret := d.path.Secret() || len(d.path) > 0 && suggest.IsSecret(d.path.Last().Name)
	change := result.Change{Path: d.path.Shown(), Old: Render(secret, old...), New: Render(secret, updated...), Impact: result.Impact(impact)}
	if secret && suggest.NamesScript(d.path.Last().Name) {
		change.LinesAdded, change.LinesRemoved = changedLines(old, updated)
	}
	d.changes = append(d.changes, change)
}
