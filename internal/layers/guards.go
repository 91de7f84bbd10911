package layers

import (
	"errors"
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/rules"
)

// Guard holds the paths that later layers may not change, and those that they may only tighten.
type Guard struct {
	Locked      []string `json:"locked,omitzero"`
	TightenOnly []string `json:"tightenOnly,omitzero"`
}

// guards are those of the layers so far.
type guards struct {
	locks       []*lock
	bounds      []bound
	adding      guard.Index // of the bounds, under which some lists add up
	watched     guard.Index // of the bounds and the locks
	bound       map[binding]bool
	countsItems bool // some path names an item by its position
}

// binding is one path of a guard.
type binding struct {
	path    string
	tighten bool
}

// bound is what one path lets later layers only tighten.
type bound struct {
	scope guard.Scope
	owner int
	lock  *lock // if the path is locked, and so closes the same ways round it
}

func (g Guard) bindings() []binding {
	var all []binding
	for i, path := range slices.Concat(g.Locked, g.TightenOnly) {
		all = append(all, binding{path, i >= len(g.Locked)})
	}
	return all
}

// bind makes a layer's guard hold from the merged value on.
func (r *resolver) bind(g Guard, owner int) {
	name, paths := r.steps[owner].Name, guard.Paths{Type: r.t, Value: r.merged}
	var finder fieldpath.Finder
	for _, b := range g.bindings() {
		if r.bound[b] {
			continue
		} else if r.bound == nil {
			r.bound = map[binding]bool{}
		}
		r.bound[b] = true
		r.shelf.restore(r.merged)
		path, err := paths.Parse(b.path)
		if hint := hintOf(path); err == nil && hint != "" {
			err = errors.New("only the server writes it, so guard the field that overrides set" + hint)
		}
		if err != nil {
			r.refusePath(b.path, owner, name, "guards nothing by this path", err)
			continue
		}
		r.countsItems = r.countsItems || slices.ContainsFunc(path, func(s fieldpath.Step) bool { return s.Kind == fieldpath.IndexStep })
		scope, err := guard.ScopeOf(r.t, path)
		switch {
		case !b.tighten:
			locked := hold(path, finder.Select(path, r.merged)).copied()
			r.locks = append(r.locks, &lock{path: path, owner: owner, scope: scope, locked: locked, latest: locked})
		case err != nil:
			r.refusePath(b.path, owner, name, "cannot make this path tightenOnly", err)
			continue
		default:
			r.bounds = append(r.bounds, bound{scope: scope, owner: owner})
			r.adding.Add(scope...)
		}
		r.watched.Add(scope...)
	}
}

// hintOf returns the advice of the field on a path that a server owns, to end a message.
func hintOf(path fieldpath.Path) string {
	for _, step := range path {
		if f := step.Field; f != nil && f.Server && f.Hint != "" {
			return "; " + f.Hint
		}
	}
	return ""
}

// wholeValue stands for the position of a value that is judged, and is no layer.
const wholeValue = -1

// judge holds the merged value, as a layer has left it, to the guards so far.
func (r *resolver) judge(before reflect.Value, culprit int) {
	bounds := slices.Clip(r.bounds)
	var finder fieldpath.Finder
	for _, l := range r.locks {
		now := hold(l.path, finder.Select(l.path, r.merged))
		if l.brokenBy(now) && !rules.Full(r.errs) {
			r.refuseChange(l, now, culprit)
		}
		if now.meaning != l.latest.meaning {
			l.latest = now.copied()
		} else if l.scope != nil {
			bounds = append(bounds, bound{l.scope, l.owner, l})
		}
	}
	if bounds == nil {
		return
	}
	found := r.loosenings(before, r.merged, culprit != wholeValue)
	if found == nil {
		return
	}
	var index guard.Index
	for i, b := range bounds {
		index.AddFor(i, b.scope...)
	}
	causes := causes{resolver: r, before: before}
	for _, loosening := range found {
		if i, covered := index.First(loosening.Path); covered && !rules.Full(r.errs) {
			r.refuseLoosening(loosening, bounds[i], culprit, &causes)
		}
	}
}

// loosenings returns the ways in which a value allows more than the one before, at the places that a guard covers.
func (r *resolver) loosenings(before, after reflect.Value, byLayer bool) []guard.Loosening {
	found := r.watched.Compare(r.t, before, after)
	if byLayer {
		compared := found
		for _, removal := range r.watched.Removals(before, after) {
			if !slices.ContainsFunc(compared, func(other guard.Loosening) bool { return guard.Overlap(other.Path, removal.Path) }) {
				found = append(found, removal)
			}
		}
	}
	return found
}

// kept reports whether the merged value differs from the one before in no way that a guard minds.
func (r *resolver) kept(before reflect.Value) bool {
	var finder fieldpath.Finder
	changed := func(l *lock) bool {
		return hold(l.path, finder.Select(l.path, before)).meaning != hold(l.path, finder.Select(l.path, r.merged)).meaning
	}
	return !slices.ContainsFunc(r.locks, changed) && r.loosenings(before, r.merged, true) == nil
}
