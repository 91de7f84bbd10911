package laws

import (
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// site is a field, an item or an entry of one value, to be read or replaced.
// The laws find them by a walk of their own, so as not to judge the engines by
// the engines.
type site struct {
	place
	path   fieldpath.Path
	t      *plan.Type
	value  reflect.Value
	parent reflect.Value
	set    func(reflect.Value)
}

// sitesOf lists all that a user can write in a value, said or not.
func sitesOf[T any](value *T) []site {
	root := site{t: plan.For[T](), value: reflect.ValueOf(value).Elem(), place: place{field: &plan.Field{}}}
	return root.appendBelow(nil)
}

func (s site) appendBelow(sites []site) []site {
	t, v := s.t.Deref(), reflect.Indirect(s.value)
	enter := func(step fieldpath.Step, inner site) {
		inner.path, inner.parent = append(slices.Clip(s.path), step), v
		sites = inner.appendBelow(append(sites, inner))
	}
	switch {
	case !v.IsValid():
	case t.Kind == plan.Struct:
		for _, f := range t.Fields {
			if !f.Server && !f.Rest {
				enter(fieldpath.Field(f), site{place: s.in(t, f), t: f.Type, value: f.In(v), set: f.In(v).Set})
			}
		}
	case t.Kind == plan.List:
		for i := range v.Len() {
			enter(fieldpath.Index(i), site{place: s.item(), t: t.Elem, value: v.Index(i), set: v.Index(i).Set})
		}
	case t.Kind == plan.Map && t.Elem.Kind == plan.Scalar:
		for _, key := range plan.SortedKeys(v) {
			set := func(entry reflect.Value) { v.SetMapIndex(key, entry) }
			enter(fieldpath.Key(key.String()), site{place: s.item(), t: t.Elem, value: v.MapIndex(key), set: set})
		}
	}
	return sites
}

func (s site) isLeaf() bool { return s.t.Deref().Kind == plan.Scalar }

func (s site) said() bool { return s.parent.Kind() != reflect.Struct || !s.value.IsZero() }

// now returns what the site holds. A map's entry is a copy, which set leaves behind.
func (s site) now() reflect.Value {
	if s.parent.Kind() == reflect.Map {
		return s.parent.MapIndex(s.path[len(s.path)-1].MapKey(s.parent))
	}
	return s.value
}

// with calls try while the site holds another value.
func (s site) with(other reflect.Value, try func()) {
	before := reflect.New(s.t.Go).Elem()
	before.Set(s.value)
	s.set(other)
	try()
	s.set(before)
}

// another draws a value that could stand at the site.
func (g generator) another(s site) reflect.Value {
	other := reflect.New(s.t.Go).Elem()
	g.fill(s.t, other, s.place)
	return other
}

// some draws up to n of the sites that pass a test.
func (g generator) some(n int, sites []site, test func(site) bool) []site {
	sites = slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return !test(s) })
	n = min(n, len(sites))
	for i := range n {
		j := i + g.below(len(sites)-i)
		sites[i], sites[j] = sites[j], sites[i]
	}
	return sites[:n]
}

// differs reports whether other means something else than the leaf holds.
func (s site) differs(other reflect.Value) bool {
	if s.parent.Kind() == reflect.Slice { // an item that a set has already adds nothing
		for i := range s.parent.Len() {
			if spelling(s.parent.Index(i)) == spelling(other) {
				return false
			}
		}
	}
	if s.parent.Kind() == reflect.Struct && !s.field.IsSet(other) {
		return false // it may stand for the default
	}
	if !s.said() && spelling(other) == "false" {
		return false // as may this
	}
	return spelling(s.value) != spelling(other)
}

// spelling returns one text for all the ways to write a leaf.
func spelling(leaf reflect.Value) string {
	if leaf = reflect.Indirect(leaf); !leaf.IsValid() {
		return ""
	}
	if spelled, ok := leaf.Interface().(interface{ Canonical() string }); ok {
		return spelled.Canonical()
	}
	return text(leaf.Interface())
}

// shuffle reorders the lists whose order means nothing.
func shuffle[T any](g generator, value *T) {
	for _, s := range slices.Backward(sitesOf(value)) {
		if s.t.Kind == plan.List && !s.field.Object && (s.field.Unordered || s.field.Keys != nil && !s.field.Ordered) {
			swap := reflect.Swapper(s.value.Interface())
			for i := 1; i < s.value.Len(); i++ {
				swap(i, g.below(i+1))
			}
		}
	}
}
