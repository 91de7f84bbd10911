// Package guard judges whether one value allows more than another, by the
// directions that its fields declare. The rules are in docs/guard-overrides.md.
package guard

import (
	"cmp"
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

// ScopeOf returns what a guard on a path into a t covers. If that is not all that
// has a direction there, it returns an error too.
func ScopeOf(t *plan.Type, path fieldpath.Path) (Scope, error) {
	path = slices.Clone(path)
	for i, step := range path {
		f, below := step.Field, path[i+1:]
		switch {
		case isObjectItem(path, i):
			path[i] = fieldpath.Index(0) // all the items are one object
		case f == nil:
		case f.Rules.Lacked || f.Server:
			return nil, errUndirected
		case f.Tighten.Way == "" || len(below) == 0:
		case len(below) == 1 && (below[0].Kind == fieldpath.KeyStep || below[0].Kind == fieldpath.MatchStep):
			return Scope{path}.widened(), nil
		default:
			return nil, fmt.Errorf("%s is tightened as a whole; guard that", path[:i+1])
		}
	}
	var scope Scope
	if last := len(path) - 1; path[last].Field != nil || isObjectItem(path, last) {
		scope = directedAt(path)
	} else {
		scope = directedIn(path, path.TypeIn(t).Deref())
	}
	if many := unreached(path, path.TypeIn(t), nil); many != nil {
		return scope.widened(), fmt.Errorf("it does not reach the models in %s; name each by its key or its position, or lock them", many)
	}
	if scope == nil {
		return nil, errUndirected
	}
	return scope.widened(), nil
}

var errUndirected = errors.New("nothing at or below it has a direction in which it gets tighter; lock it instead")

// isObjectItem reports whether a step leads into a list that stands for one object.
func isObjectItem(path fieldpath.Path, i int) bool {
	return path[i].Kind == fieldpath.IndexStep && i > 0 && path[i-1].Field != nil && path[i-1].Field.Object
}

// entryOf returns the path of the last item or map entry that a field stands in, or nil.
func entryOf(field fieldpath.Path) fieldpath.Path {
	for i, step := range slices.Backward(field) {
		if step.Field == nil && !isObjectItem(field, i) {
			return field[: i+1 : i+1]
		}
	}
	return nil
}

// unreached returns a list or a map at or below a path whose items have fields with a direction, or nil.
func unreached(path fieldpath.Path, t *plan.Type, above []*plan.Type) fieldpath.Path {
	f := cmp.Or(path.Last().Field, fieldpath.Untagged)
	if t = t.Deref(); f.Object {
		t = t.Elem.Deref()
	}
	if f.Tighten.Way != "" || f.Rules.Lacked || f.Server || slices.Contains(above, t) {
		return nil
	}
	directed := false
	t.Elem.Walk(func(inner *plan.Type) {
		directed = directed || slices.ContainsFunc(inner.Fields, (*plan.Field).Directed)
	})
	if directed {
		return path
	}
	for _, inner := range t.Fields {
		if many := unreached(child(path, fieldpath.Field(inner)), inner.Type, append(above, t)); many != nil {
			return many
		}
	}
	return nil
}

// directedAt lists the fields with a way of their own at or below a field.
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
	return directedIn(path, f.Struct())
}

// directedIn is directedAt for each field of the struct at a path.
func directedIn(path fieldpath.Path, t *plan.Type) Scope {
	var scope Scope
	for _, inner := range t.Fields {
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
