package guard

import (
	"slices"

	"github.com/nodespec/nodespec/internal/fieldpath"
)

// Index holds the places of scopes. A guard may name every key of a long list, so a
// question looks only at the places of its own key. The zero value is empty.
type Index struct {
	fields []*indexedField
}

// indexedField holds the places at one field, by the key that they name in it.
type indexedField struct {
	path  fieldpath.Path
	whole bool               // the field itself is one of them
	byKey map[string][]owned // "" for those that name none
}

// owned is a place, and the number under which it was added.
type owned struct {
	place fieldpath.Path
	owner int
}

// Add adds places that end at a field, or at a key of it.
func (x *Index) Add(places ...fieldpath.Path) { x.AddFor(0, places...) }

// AddFor is Add under a number, which is not below any earlier one.
func (x *Index) AddFor(owner int, places ...fieldpath.Path) {
	for _, place := range places {
		path := fieldOf(place)
		i := slices.IndexFunc(x.fields, func(f *indexedField) bool { return len(f.path) == len(path) && Overlap(f.path, path) })
		if i < 0 {
			i, x.fields = len(x.fields), append(x.fields, &indexedField{path: path, byKey: map[string][]owned{}})
		}
		f := x.fields[i]
		if key := f.keyIn(place); key != "" || !f.whole {
			f.byKey[key], f.whole = append(f.byKey[key], owned{place, owner}), f.whole || len(place) == len(path)
		}
	}
}

// Covers reports whether a path leads to, into or above one of the places.
func (x *Index) Covers(path fieldpath.Path) bool {
	_, covered := x.First(path)
	return covered
}

// First is Covers, and returns the lowest number of such a place.
func (x *Index) First(path fieldpath.Path) (owner int, covered bool) {
	search := func(places []owned) {
		i := slices.IndexFunc(places, func(o owned) bool { return Overlap(o.place, path) })
		if i >= 0 && (!covered || places[i].owner < owner) {
			owner, covered = places[i].owner, true
		}
	}
	for _, f := range x.fields {
		if !Overlap(f.path, path) {
			continue
		}
		if key := f.keyIn(path); key != "" {
			search(f.byKey[""])
			search(f.byKey[key])
			continue
		}
		for _, places := range f.byKey {
			search(places)
		}
	}
	return owner, covered
}

// keyIn returns the key that a path names in the field: that of a map, or the first of a list's items.
func (f *indexedField) keyIn(path fieldpath.Path) string {
	if len(path) <= len(f.path) {
		return ""
	}
	step, list := path[len(f.path)], f.path.Last().Field
	for _, pair := range step.Match {
		if pair.Key.Name == list.Keys[0].Name {
			return keyOf(list, pair)
		}
	}
	return step.Name
}

// fieldOf returns a place without the key at its end, if it has one.
func fieldOf(place fieldpath.Path) fieldpath.Path {
	if len(place) > 0 && place.Last().Field == nil {
		return place[:len(place)-1]
	}
	return place
}
