package nodespec

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/rules"
)

// Guard is what later layers may not change, and what they may only tighten. Its
// paths are those of a [Layer]. [DecodeGuard] reads one, and [Layer.WithGuard] binds it.
// As a file:
//
//	locked: [spec.template.spec.nodeClassRef]
//	tightenOnly: [spec.limits, spec.template.spec.requirements]
type Guard struct {
	// Locked holds the paths whose values no later layer may change, add or remove.
	Locked []string `json:"locked,omitzero"`
	// TightenOnly holds the paths at and below which a later layer may allow less, and
	// never more. It binds caps, floors, allow and deny lists, requirements, budgets and
	// taints. Any other field below a path, such as weight, stays free unless it is locked.
	TightenOnly []string `json:"tightenOnly,omitzero"`
}

// DecodeGuard reads a guard's file, as strictly as [Decode]. An empty file is an
// error. The paths are checked when the guard meets a type, in [Resolve] or [Layer.Admit].
func DecodeGuard[S Source](source S) (Guard, error) {
	guard, err := Decode[Guard](source)
	return *rules.OrEmpty(guard), err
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
	l.Set = diff.Defaulted(l.Set)
	r := newResolver(new(T), path)
	r.add(l.erased())
	before := r.merged
	r.merged = reflect.ValueOf(diff.Defaulted(value)).Elem()
	r.judge(before, wholeValue)
	return r.errs
}

// AdmitUpdate is [Layer.Admit] for a value that replaces old. It forgives a breach at
// a place that the update leaves as it was, or tightens. So an object from before the
// guard can still be labelled, or mended step by step. With a nil old it is Admit.
func (l Layer[T]) AdmitUpdate(value, old *T, path *field.Path) field.ErrorList {
	errs := l.Admit(value, path)
	if errs == nil || old == nil {
		return errs
	}
	l.Set = old
	worse := l.Admit(value, path)
	if rules.Full(worse) {
		return errs
	}
	at, above := sets.New[string](), sets.New[string]()
	for _, err := range worse {
		at.Insert(err.Field)
		above.Insert(lineage(err.Field)...)
	}
	var refused field.ErrorList
	for _, err := range errs {
		if err.Origin == originLayerPath || above.Has(err.Field) || at.HasAny(lineage(err.Field)...) {
			refused = append(refused, err)
		}
	}
	return refused
}

// lineage returns a path and all those above it.
func lineage(path string) (paths []string) {
	for more := true; more; path, more = fieldpath.Parent(path) {
		paths = append(paths, path)
	}
	return paths
}
