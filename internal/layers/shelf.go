package layers

import (
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/plan"
)

// shelfPeriod is how many layers pass before the shelf is filled, and how long a list or a map must be to go there.
const shelfPeriod = 32

// shelf holds the long keyed lists and maps of a merged value. Each layer borrows
// only the keys that it names, so it costs no more for the items that earlier layers added.
type shelf []*store

// store is one list or map on the shelf.
type store struct {
	path    fieldpath.Path    // of fields
	entries reflect.Value     // of a map
	slots   [][]reflect.Value // the items of a list, in their order
	byKey   map[string][]int  // the slots of each key
}

// fill takes out of v what is long, and is judged item by item or not at all.
func (s *shelf) fill(t *plan.Type, v reflect.Value) {
	var path fieldpath.Path
	path.Walk(t, v, func(at fieldpath.Place) bool {
		f := at.Field
		if path.Last().Field == nil || f.Rivals != nil || f.Server || f.Tighten.Implied || f.Tighten.Way != "" && f.Tighten.Way != plan.More {
			return false
		}
		if (f.Keys != nil || at.Type.Kind == plan.Map) && at.Value.Len() >= shelfPeriod && at.Value.CanSet() {
			one := &store{path: slices.Clone(path), byKey: map[string][]int{}}
			if f.Keys == nil {
				one.entries = reflect.ValueOf(at.Value.Interface())
			}
			for i := 0; f.Keys != nil && i < at.Value.Len(); i++ {
				one.add(f.KeyOf(at.Value.Index(i)), at.Value.Index(i))
			}
			*s = append(*s, one)
			at.Value.SetZero()
		}
		return at.Type.Deref().Kind == plan.Struct
	})
}

// lend puts into v the items and entries of the keys that a layer names. It reports
// false if the shelf is empty, or if the layer may reach others.
func (s shelf) lend(t *plan.Type, v reflect.Value, layer step) bool {
	if s == nil || layer.set.IsValid() && saysOwn(t, layer.set) {
		return false
	}
	for _, one := range s {
		if slices.ContainsFunc(layer.removals, func(removal fieldpath.Path) bool { return guard.Overlap(removal, one.path) }) {
			return false
		}
		f, place, own := one.path.Last().Field, one.in(v), one.in(layer.set)
		switch {
		case !plan.Said(own):
		case f.Keys == nil:
			place.Set(reflect.MakeMap(place.Type()))
			for key := range own.Seq2() {
				place.SetMapIndex(key, one.entries.MapIndex(key))
			}
		case own.Len() == 0:
			return false
		default:
			keys, _ := groupByKey(f, own)
			for _, key := range keys {
				for _, slot := range one.byKey[key] {
					place.Set(reflect.Append(place, one.slots[slot]...))
				}
			}
		}
	}
	return true
}

// saysOwn reports whether a layer says a field whose rule is written by hand, and so may read any other.
func saysOwn(t *plan.Type, set reflect.Value) (says bool) {
	new(fieldpath.Path).Walk(t, set, func(at fieldpath.Place) bool {
		says = says || at.Field.Tighten.Way == plan.Own && plan.Said(at.Value)
		return !says && at.Type.Deref().Kind == plan.Struct
	})
	return says
}

// takeBack moves to the shelf what a layer has made of the keys that it borrowed.
func (s shelf) takeBack(v reflect.Value) {
	for _, one := range s {
		f, place := one.path.Last().Field, one.in(v)
		if f.Keys == nil {
			for key, entry := range place.Seq2() {
				one.entries.SetMapIndex(key, entry)
			}
		} else {
			keys, items := groupByKey(f, place)
			for _, key := range keys {
				one.replace(key, items[key])
			}
		}
		place.SetZero()
	}
}

// restore makes v whole, and empties the shelf.
func (s *shelf) restore(v reflect.Value) {
	for _, one := range *s {
		if place := one.in(v); one.entries.IsValid() {
			place.Set(one.entries)
		} else {
			place.Set(reflect.Append(reflect.Zero(place.Type()), slices.Concat(one.slots...)...))
		}
	}
	*s = nil
}

// in returns the store's field in v, or an invalid value if v lacks the object around it.
func (s *store) in(v reflect.Value) reflect.Value {
	for _, step := range s.path {
		for v.Kind() == reflect.Pointer {
			v = v.Elem()
		}
		if !v.IsValid() {
			break
		}
		v = step.Field.In(v)
	}
	return v
}

func (s *store) add(key string, items ...reflect.Value) {
	s.byKey[key], s.slots = append(s.byKey[key], len(s.slots)), append(s.slots, items)
}

// replace puts a key's items where its first one stood, as a merge does.
func (s *store) replace(key string, items []reflect.Value) {
	slots := s.byKey[key]
	if slots == nil {
		s.add(key, items...)
		return
	}
	for _, slot := range slots[1:] {
		s.slots[slot] = nil
	}
	s.slots[slots[0]], s.byKey[key] = items, slots[:1]
}

func groupByKey(f *plan.Field, list reflect.Value) (keys []string, items map[string][]reflect.Value) {
	items = map[string][]reflect.Value{}
	for _, item := range list.Seq2() {
		key := f.KeyOf(item)
		if items[key] == nil {
			keys = append(keys, key)
		}
		items[key] = append(items[key], item)
	}
	return keys, items
}
