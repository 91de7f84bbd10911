package layers

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Origins tells which layer set each value. The zero value knows nothing.
type Origins struct{ *traced }

type traced struct {
	t      *plan.Type
	merged reflect.Value
	stack  []*merge.Layer
	kept   atomic.Pointer[merge.Origins]
}

// trace is worked out at first use, since it is large and many callers never ask.
func (o *traced) trace() *merge.Origins {
	if o.kept.Load() == nil {
		o.kept.Store(merge.Trace(o.t, o.merged, o.stack))
	}
	return o.kept.Load()
}

func (r *resolver) origins() Origins {
	o := &traced{t: r.t}
	for _, s := range r.steps {
		o.stack = append(o.stack, s.Layer)
	}
	if len(r.steps) == 1 && r.steps[0].set.IsValid() {
		o.merged = r.steps[0].set // a copy already
	} else {
		o.merged = merge.Fresh(r.t, r.merged)
	}
	return Origins{o}
}

// Of returns the name of the layer that set the value at a path, or "".
func (o Origins) Of(path string) string {
	if layer, ok := o.layerOf(path); ok {
		return o.stack[layer].Name
	}
	return ""
}

// Line returns the line on which that layer says the value, or the nearest place above it, or 0.
func (o Origins) Line(path string) int {
	layer, ok := o.layerOf(path)
	if !ok {
		return 0
	}
	steps, _ := fieldpath.Parse(o.t, path)
	return o.stack[layer].At(steps, o.merged).Line
}

func (o Origins) layerOf(path string) (position int, ok bool) {
	if o.traced == nil {
		return 0, false
	}
	traced := o.trace()
	if steps, err := fieldpath.Parse(o.t, path); err == nil {
		path = traced.Locate(steps)
	}
	for exact, more := true, true; more; exact = false {
		if layer, set := traced.Layers[path]; set {
			return layer, exact || traced.Whole[path]
		}
		if remover, removed := traced.Removed[path]; removed {
			return remover, true
		}
		path, more = fieldpath.Parent(path)
	}
	return 0, false
}

// All gives the path and the layer's name for each value that a layer sets whole.
func (o Origins) All() iter.Seq2[string, string] {
	return func(yield func(path, layer string) bool) {
		if o.traced == nil {
			return
		}
		traced := merge.Trace(o.t, o.merged, o.stack) // not kept, since a caller may list those of many documents
		for _, path := range traced.Leaves {
			if !yield(path, o.stack[traced.Layers[path]].Name) {
				return
			}
		}
	}
}

// Warnings returns what the layers say in vain, or make together and are unlikely to mean.
func (o Origins) Warnings() []result.Warning {
	if o.traced == nil {
		return nil
	}
	warnings := o.stale()
	for _, found := range o.ignored() {
		warnings = append(warnings, found.Warning)
	}
	return warnings
}

func (o Origins) stale() []result.Warning {
	if len(o.stack) < 2 {
		return nil
	}
	var warnings []result.Warning
	for _, s := range o.trace().Stale {
		warnings = append(warnings, result.Warning{Path: s.Path, Code: code.StaleValue, Message: fmt.Sprintf(
			"layer %q gave this for the %s %s, but layer %q changes that to %s; set it there too, or remove it with null",
			o.stack[s.Layer].Name, s.Named, suggest.Quote(s.Was), o.stack[s.Namer].Name, suggest.Quote(s.Is))})
	}
	return warnings
}

// ignoredValue is what an override gives for a field that only the server writes.
type ignoredValue struct {
	result.Warning

	layer int
	place fieldpath.Path
}

// ignored passes over a value that the base has too, as in an edited copy of a stored object.
func (o Origins) ignored() []ignoredValue {
	var all []ignoredValue
	for i := 1; i < len(o.stack) && len(all) <= lint.Most; i++ {
		var path fieldpath.Path
		if !o.stack[i].Value().IsValid() {
			continue
		}
		path.Walk(o.t, o.stack[i].Value(), func(at fieldpath.Place) bool {
			if !at.Field.Server {
				return at.Type.Deref().Kind != plan.List || at.Field.Object
			}
			if said := hold(path, []reflect.Value{at.Value}).meaning; said != "" && said != hold(path, new(fieldpath.Finder).Select(path, o.merged)).meaning {
				message := fmt.Sprintf("only the server writes this, so layer %q sets it in vain%s", o.stack[i].Name, hintOf(path))
				all = append(all, ignoredValue{result.Warning{Path: path.Plain(), Code: code.ServerOwned, Message: message}, i, slices.Clone(path)})
			}
			return false
		})
	}
	return all
}
