package nodespec

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// Resolve merges layers as [Merge] does, with the first as the base. It also
// removes what a layer unsets, holds later layers to the guards of earlier ones,
// and tells which layer set each value. Under TightenOnly, a layer's requirements
// and budgets are added to those below it, and replace none.
//
// It fails on a path that T does not have, on a change to a locked value, and on
// a loosening. The error is [field.ErrorList.ToAggregate] of all such faults, each
// a [*field.Error] at the path concerned that names the layers. To get them, take
// the error as an Aggregate of k8s.io/apimachinery/pkg/util/errors, and call Errors.
// It does not validate the result.
func Resolve[T any](layers ...Layer[T]) (*T, Origins, error) {
	merged := new(T)
	r := newResolver(merged, nil)
	for _, layer := range layers {
		r.add(layer.erased())
	}
	if r.errs != nil {
		return nil, Origins{}, r.errs.ToAggregate()
	}
	return merged, r.origins(), nil
}

// erasedLayer is a Layer of any type.
type erasedLayer struct {
	Guard

	name  string
	set   reflect.Value // invalid if it says nothing
	unset []string
	lines map[string]int
}

func (l Layer[T]) erased() erasedLayer {
	return erasedLayer{Guard{l.Locked, l.TightenOnly}, l.Name, reflect.ValueOf(l.Set).Elem(), l.Unset, l.Lines.byPath}
}

type resolver struct {
	t      *plan.Type
	merged reflect.Value
	under  *field.Path // what the errors stand below
	layers []*merge.Layer
	locks  []*lock
	bounds []bound
	errs   field.ErrorList
	blamed []FileFinding // for each error, the layer and line at fault; no layer for a guard's path
}

func newResolver[T any](merged *T, under *field.Path) *resolver {
	return &resolver{t: plan.For[T](), merged: reflect.ValueOf(merged).Elem(), under: under}
}

func (r *resolver) add(layer erasedLayer) {
	position, set := len(r.layers), layer.set
	var removals []fieldpath.Path
	for _, text := range layer.unset {
		if path, err := fieldpath.Parse(r.t, text); err != nil {
			r.refusePath(text, fmt.Sprintf("layer %q unsets a path that does not exist: %v", layer.name, err))
		} else if !path.Server() {
			removals = append(removals, path)
		}
	}
	r.layers = append(r.layers, merge.NewLayer(r.t, layer.name, set, removals, layer.lines))

	var before reflect.Value
	var guarded guard.Scope
	for _, b := range r.bounds {
		guarded = append(guarded, b.scope...)
	}
	if guarded != nil {
		before = merge.Fresh(r.t, r.merged)
	}
	merge.Remove(r.merged, removals)
	switch {
	case !set.IsValid():
	case position == 0:
		merge.Copy(r.t, r.merged, set)
	case guarded != nil:
		merge.Apply(r.t, r.merged, guarded.Add(r.t, r.merged, set))
	default:
		merge.Apply(r.t, r.merged, set)
	}
	r.judge(before, position)
	r.bind(layer.Guard, position)
}

// originLayerPath is the rule that a layer's own paths must be sound.
const originLayerPath = "layer-path"

func (r *resolver) refusePath(text, detail string) {
	r.refuse(field.Invalid(r.under.Child(text), field.OmitValueType{}, detail).WithOrigin(originLayerPath), "", 0)
}

func (r *resolver) refuse(err *field.Error, layer string, line int) {
	if !rules.Full(r.errs) {
		r.errs = append(r.errs, err)
		r.blamed = append(r.blamed, FileFinding{layer, Finding{Path: err.Field, Message: rules.Message(err), Line: line}})
	}
}

func (r *resolver) origins() Origins {
	return Origins{t: r.t, traced: merge.Trace(r.t, merge.Fresh(r.t, r.merged), slices.Clip(r.layers))}
}
