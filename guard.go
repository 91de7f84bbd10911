package nodespec

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rules"
)

// Guard is what later layers may not change, and what they may only tighten. Its
// paths are those of a [Layer]. [DecodeGuard] reads one, and [Layer.WithGuard] binds it.
type Guard struct {
	// Locked holds the paths whose values no later layer may change, add or remove.
	Locked []string `json:"locked,omitzero"`
	// TightenOnly holds the paths at and below which a later layer may allow less, and never more.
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
