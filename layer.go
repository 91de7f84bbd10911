package nodespec

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/layers"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
)

// Merge lays the overrides over base, from left to right, and returns a new
// value that shares no memory with them. Nil counts as an empty value. T may be
// a model, a part of one, or a struct of yours; docs/merging.md says what
// cannot be copied in that.
//
//   - What an override does not say (nil or "") stays. A scalar replaces.
//   - Structs merge by field, and maps by key.
//   - A keyed list, such as taints, merges by key. Any other list is replaced,
//     and an empty one clears.
//   - One member of a union clears the others.
//   - What a server owns, such as status and uid, comes from base only.
//
// Default after merging, never before: a default in an override would replace
// the value below it. To remove a value, or to learn who set it, use [Resolve].
func Merge[T any](base *T, overrides ...*T) *T {
	t, merged := plan.For[T](), merge.Clone(base)
	into := reflect.ValueOf(merged).Elem()
	for _, override := range overrides {
		if override != nil {
			merge.Apply(t, into, reflect.ValueOf(override).Elem())
		}
	}
	return merged
}

// Layer is one source of settings for [Resolve]. It can be stored as JSON.
//
// Its paths are JSON paths, and can name a map key, a list position or the
// items of one key:
//
//	spec.weight
//	spec.template.metadata.labels[example.com/team]
//	spec.template.spec.taints[key=gpu,effect=NoSchedule]
type Layer[T any] struct {
	// Name stands for the layer in [Origins] and in errors.
	Name string `json:"name,omitempty"`
	// Set holds the values that the layer says. Nil says nothing.
	Set *T `json:"set,omitempty"`
	// Unset holds the paths that are removed, before Set is merged in.
	Unset []string `json:"unset,omitzero"`
	// Locked holds the paths whose values no later layer may change, add or remove.
	Locked []string `json:"locked,omitzero"`
	// TightenOnly holds the paths at and below which a later layer may allow
	// less, and never more: it may lower a cap, narrow requirements, add a taint.
	TightenOnly []string `json:"tightenOnly,omitzero"`
	// Lines tells where in its file the layer says what. [DecodeLayer] fills it
	// in, for [Origins] and for errors. It is not stored.
	Lines Lines `json:"-"`
}

// Lines is the lines of a layer's document. The zero value knows none.
type Lines struct{ places layers.Places }

// Equal is always true, so that go-cmp compares two layers by what they say.
func (Lines) Equal(Lines) bool { return true }

// DecodeLayer reads a partial document as a layer, as strictly as [Decode]. A
// null, and a keyed item with "$patch: delete", go into Unset. An empty file is
// a layer that says nothing.
func DecodeLayer[T any, S Source](name string, source S) (Layer[T], error) {
	doc, findings := open(source, true)
	if findings != nil {
		return Layer[T]{}, findings
	}
	layer := Layer[T]{Name: name, Set: new(T)}
	if doc.Root == nil {
		return layer, nil
	}
	result := decode.Into(layer.Set, doc, decode.Options{Layer: true})
	if result.Faults != nil {
		return Layer[T]{}, findingsOf(result.Faults...)
	}
	layer.Unset, layer.Lines = result.Unset, Lines{layers.PlacesOf(plan.For[T](), doc)}
	return layer, nil
}

func (l Layer[T]) untyped() layers.Layer {
	guard := layers.Guard{Locked: l.Locked, TightenOnly: l.TightenOnly}
	return layers.Layer{Guard: guard, Name: l.Name, Set: reflect.ValueOf(l.Set).Elem(), Unset: l.Unset, Places: l.Lines.places}
}

// Resolve merges layers as [Merge] does, with the first as the base. It also
// removes what a layer unsets, holds later layers to the guards of earlier ones,
// and tells which layer set each value. Under TightenOnly, a layer's requirements
// and budgets are added to those below it, and replace none. It does not validate
// the result; [Compose] does it all.
//
// It fails on a path that T does not have, on a change to a locked value, and on a
// loosening. The error holds [Findings], each at its place in the layer at fault. It
// is also a [field.ErrorList.ToAggregate], whose errors stand at the guarded paths.
func Resolve[T any](stack ...Layer[T]) (*T, Origins, error) {
	merged, untyped := new(T), make([]layers.Layer, len(stack))
	for i, layer := range stack {
		untyped[i] = layer.untyped()
	}
	origins, err := layers.Resolve(plan.For[T](), reflect.ValueOf(merged).Elem(), untyped)
	if err != nil {
		return nil, Origins{}, err
	}
	return merged, Origins{origins}, nil
}

// Guard is what later layers may not change, and what they may only tighten. Its
// paths are those of a [Layer]. [DecodeGuard] reads one, and [Layer.WithGuard] binds it.
// As a file:
//
//	locked: [spec.template.spec.nodeClassRef]
//	tightenOnly: [spec.limits, spec.template.spec.requirements]
type Guard struct {
	// Locked holds the paths whose values no later layer may change, add or remove.
	// A lock also refuses all that TightenOnly would on the same path.
	Locked []string `json:"locked,omitzero"`
	// TightenOnly holds the paths at and below which a later layer may allow less, and
	// never more. It binds caps, floors, allow and deny lists, requirements, budgets and
	// taints. Any other field below a path, such as weight, stays free unless it is locked.
	TightenOnly []string `json:"tightenOnly,omitzero"`
}

// DecodeGuard reads a guard's file, as strictly as [Decode]. A file without a path is
// an error. The paths are checked when the guard meets a type, in [Resolve] or [Layer.Admit].
func DecodeGuard[S Source](source S) (Guard, error) {
	doc, findings := open(source, false)
	if findings != nil {
		return Guard{}, findings
	}
	guard, faults := layers.DecodeGuard(doc)
	if faults != nil {
		return Guard{}, findingsOf(faults...)
	}
	return Guard(guard), nil
}

// WithGuard returns the layer with the guard's paths added to its own.
func (l Layer[T]) WithGuard(guard Guard) Layer[T] {
	l.Locked = slices.Concat(l.Locked, guard.Locked)
	l.TightenOnly = slices.Concat(l.TightenOnly, guard.TightenOnly)
	return l
}

// Admit judges a whole value against the layer's own, for admission. It returns
// each change to what the layer locks, each loosening of what it lets only
// tighten, and each of its paths that is faulty. Both values count with their
// defaults. The errors stand below path, which may be nil.
func (l Layer[T]) Admit(value *T, path *field.Path) field.ErrorList {
	return layers.Admit(l.untyped(), l.Set, value, path)
}

// AdmitUpdate is [Layer.Admit] for a value that replaces old. It forgives a breach at
// a place that the update leaves as it was, or tightens. So an object from before the
// guard can still be labelled, or mended step by step. With a nil old it is Admit.
func (l Layer[T]) AdmitUpdate(value, old *T, path *field.Path) field.ErrorList {
	return layers.AdmitUpdate(l.untyped(), l.Set, value, old, path)
}
