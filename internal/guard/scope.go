// Package guard judges whether one value allows more than another, by the
// directions that its fields declare. The rules are in docs/guard-overrides.md.
package guard

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/plan"
)

// Scope is all that one guarded path covers: the fields with a direction at or
// below it, and the others by which those could be loosened. Each path ends at
// such a field, or at a key of it.
type Scope []fieldpath.Path

// ScopeOf returns what a guard on a path covers.
func ScopeOf(path fieldpath.Path) (Scope, error) {
	path = slices.Clone(path)
	for i, step := range path {
		f, below := step.Field, path[i+1:]
		switch {
		case f == nil && step.Kind == fieldpath.IndexStep && i > 0 && path[i-1].Field != nil && path[i-1].Field.Object:
			path[i] = fieldpath.Index(0) // all the items are one object
		case f == nil || !f.Directed():
			return nil, errors.New("nothing at or below it has a direction in which it gets tighter; lock it instead")
		case f.Tighten.Way == "" || len(below) == 0:
		case len(below) == 1 && (below[0].Kind == fieldpath.KeyStep || below[0].Kind == fieldpath.MatchStep):
			return Scope{path}.widened(), nil
		default:
			return nil, fmt.Errorf("%s is tightened as a whole; guard that", path[:i+1])
		}
	}
	return directedAt(path).widened(), nil
}

// directedAt lists the fields with a way of their own at or below a path.
func directedAt(path fieldpath.Path) Scope {
	if path.Last().Kind == fieldpath.IndexStep {
		path = path[:len(path)-1]
	}
	f := path.Last().Field
	holdsItself := slices.ContainsFunc(path[:len(path)-1], func(step fieldpath.Step) bool { return step.Field == f })
	switch {
	case !f.Directed():
		return nil
	case f.Tighten.Way != "" || holdsItself:
		return Scope{path}
	case f.Object:
		path = child(path, fieldpath.Index(0))
	}
	var scope Scope
	for _, inner := range f.Struct().Fields {
		scope = append(scope, directedAt(child(path, fieldpath.Field(inner)))...)
	}
	return scope
}

// widened adds the other members of each union on the way, and what the tags name.
func (s Scope) widened() Scope {
	all := slices.Clone(s)
	for _, path := range s {
		for i, step := range path {
			if step.Field == nil {
				continue
			}
			for _, rival := range step.Field.Rivals {
				all = append(all, directedAt(child(path[:i], fieldpath.Field(rival)))...)
			}
			for _, text := range step.Field.Tighten.With {
				if other, err := fieldpath.Parse(step.Field.Owner, text); err == nil {
					all = append(all, directedAt(slices.Concat(path[:i], other))...)
				}
			}
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(path fieldpath.Path) bool {
		known := seen[path.String()]
		seen[path.String()] = true
		return known
	})
}

func child(path fieldpath.Path, step fieldpath.Step) fieldpath.Path {
	return append(slices.Clip(path), step)
}

// Index holds the places of scopes. A guard may name every key of a long list, so a
// question looks only at the places of its own key. The zero value is empty.
type Index struct {
	fields []*indexedField
}

// indexedField holds the places at one field, by the key that they name in it.
type indexedField struct {
	path  fieldpath.Path
	byKey map[string]Scope // "" for those that name none
}

// Add adds places that end at a field, or at a key of it.
func (x *Index) Add(places ...fieldpath.Path) {
	for _, place := range places {
		path := fieldOf(place)
		i := slices.IndexFunc(x.fields, func(f *indexedField) bool { return len(f.path) == len(path) && Overlap(f.path, path) })
		if i < 0 {
			i, x.fields = len(x.fields), append(x.fields, &indexedField{path, map[string]Scope{}})
		}
		f := x.fields[i]
		key := f.keyIn(place)
		if !slices.ContainsFunc(f.byKey[key], func(known fieldpath.Path) bool { return len(known) == len(path) }) {
			f.byKey[key] = append(f.byKey[key], place)
		}
	}
}

// Covers reports whether a path leads to, into or above one of the places.
func (x *Index) Covers(path fieldpath.Path) bool {
	overlaps := func(place fieldpath.Path) bool { return Overlap(place, path) }
	return slices.ContainsFunc(x.fields, func(f *indexedField) bool {
		if !overlaps(f.path) {
			return false
		}
		if key := f.keyIn(path); key != "" {
			return slices.ContainsFunc(f.byKey[""], overlaps) || slices.ContainsFunc(f.byKey[key], overlaps)
		}
		for _, places := range f.byKey {
			if slices.ContainsFunc(places, overlaps) {
				return true
			}
		}
		return false
	})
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

// Overlap reports whether one path names a place at or inside the other's.
func Overlap(a, b fieldpath.Path) bool {
	for i := range min(len(a), len(b)) {
		if a[i].Kind != b[i].Kind || a[i].Name != b[i].Name || a[i].Index != b[i].Index {
			return false
		}
		for _, mine := range a[i].Match {
			for _, theirs := range b[i].Match {
				if mine.Key.Name == theirs.Key.Name && keyOf(a[i-1].Field, mine) != keyOf(a[i-1].Field, theirs) {
					return false
				}
			}
		}
	}
	return true
}

// keyOf returns a key in one spelling. The keyed lists that add up hold
// requirements, whose label keys have deprecated names.
func keyOf(list *plan.Field, pair fieldpath.Pair) string {
	if list.Tighten.Adds {
		return labelset.CurrentKey(pair.Value)
	}
	return pair.Value
}
