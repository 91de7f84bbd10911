// Package layers lays named layers over each other, holds later ones to the guards of
// earlier ones, and tells which layer set each value. It puts each finding about the
// result at its place in a layer's document. The rules are in docs/merging.md and
// docs/guard-overrides.md.
package layers

import (
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/rules"
)

// Layer is one source of settings, for a type that its caller knows.
type Layer struct {
	Guard

	Name   string
	Set    reflect.Value // invalid if it says nothing
	Unset  []string
	Places Places
}

// RulePath is the rule that a layer's own paths must be sound.
const RulePath = "layer-path"

// mostRefused is the number of layers with a fault after which no later one is judged.
const mostRefused = 100

// Resolve merges layers into merged, which is empty and addressable. Its error is as that of rules.Error.
func Resolve(t *plan.Type, merged reflect.Value, layers []Layer) (Origins, error) {
	r := resolve(t, merged, layers)
	if r.faults == nil {
		return r.origins(), nil
	}
	findings := make([]result.Finding, len(r.faults))
	for i, f := range r.faults {
		findings[i] = f.Finding
	}
	return Origins{}, rules.PlacedError(r.errs, findings)
}

// step is a layer that has been added.
type step struct {
	*merge.Layer

	set      reflect.Value // a copy, and so without cycles
	removals []fieldpath.Path
	places   Places
}

// fault is an error as a finding in the document of the layer at a position.
type fault struct {
	result.Finding

	layer int
	place fieldpath.Path // of a breach
}

type resolver struct {
	guards

	t       *plan.Type
	merged  reflect.Value
	under   *field.Path // what the errors stand below
	steps   []step
	shelf   shelf
	errs    field.ErrorList
	faults  []fault // one for each of errs
	refused int     // the number of layers with a fault
}

func resolve(t *plan.Type, merged reflect.Value, layers []Layer) *resolver {
	r := &resolver{t: t, merged: merged}
	for _, layer := range layers {
		faults := len(r.faults)
		if r.add(layer); len(r.faults) > faults {
			r.refused++
		}
	}
	r.shelf.restore(merged)
	return r
}

func (r *resolver) add(layer Layer) {
	position, s := len(r.steps), step{places: layer.Places}
	for _, text := range layer.Unset {
		if path, err := fieldpath.Parse(r.t, text); err != nil {
			r.refusePath(text, position, layer.Name, "unsets a path that does not exist", err)
		} else if !path.Server() {
			s.removals = append(s.removals, path)
		}
	}
	s.Layer = merge.NewLayer(r.t, layer.Name, layer.Set, s.removals, layer.Places.lines)
	s.set = s.Value()
	r.steps = append(r.steps, s)
	if r.refused >= mostRefused {
		r.guards, layer.Guard = guards{}, Guard{}
	}
	switch {
	case position == 0 && s.set.IsValid():
		merge.Copy(r.t, r.merged, s.set)
	case !r.layBesideShelf(s):
		r.shelf.restore(r.merged)
		before := r.snapshot()
		r.lay(r.merged, s.removals, s.set)
		r.judge(before, position)
	}
	r.bind(layer.Guard, position)
	if position%shelfPeriod == shelfPeriod-1 && !r.countsItems {
		r.shelf.fill(r.t, r.merged)
	}
}

// lay lays an override over a value.
func (r *resolver) lay(value reflect.Value, removals []fieldpath.Path, set reflect.Value) {
	merge.Remove(value, removals)
	if set.IsValid() {
		merge.Apply(r.t, value, r.adding.Join(r.t, value, set))
	}
}

// snapshot copies the merged value, if a guard will ask what it was.
func (r *resolver) snapshot() reflect.Value {
	if r.locks == nil && r.bounds == nil {
		return reflect.Value{}
	}
	return merge.Fresh(r.t, r.merged)
}

// layBesideShelf lays a layer over the value without what is on the shelf. It reports
// false, and has done nothing, if the layer needs the whole value or may break a guard.
func (r *resolver) layBesideShelf(s step) bool {
	if !r.shelf.lend(r.t, r.merged, s) {
		return false
	}
	before := r.snapshot()
	r.lay(r.merged, s.removals, s.set)
	if before.IsValid() && !r.kept(before) {
		r.merged.Set(before)
		return false
	}
	r.shelf.takeBack(r.merged)
	return true
}

func (r *resolver) refusePath(text string, layer int, name, deed string, cause error) {
	err := field.Invalid(r.under.Child(text), field.OmitValueType{}, fmt.Sprintf("layer %q %s: %v", name, deed, cause)).WithOrigin(RulePath)
	f := fault{Finding: rules.Finding(err), layer: layer}
	f.Layer = name
	r.refuse(err, f)
}

func (r *resolver) refuse(err *field.Error, f fault) {
	if !rules.Full(r.errs) {
		r.errs, r.faults = append(r.errs, err), append(r.faults, f)
	}
}
