package layers

import (
	"reflect"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// Admit holds a whole value to the guard of a layer whose own value is bound. Both
// count with their defaults. The errors stand below path.
func Admit[T any](layer Layer, bound, value *T, path *field.Path) field.ErrorList {
	r := &resolver{t: plan.For[T](), merged: reflect.ValueOf(new(T)).Elem(), under: path}
	layer.Set = reflect.ValueOf(diff.Defaulted(bound)).Elem()
	r.add(layer)
	before := r.merged
	r.merged = reflect.ValueOf(diff.Defaulted(value)).Elem()
	r.judge(before, wholeValue)
	return r.errs
}

// AdmitUpdate is Admit, but forgives a breach at a place where value is no worse than old.
func AdmitUpdate[T any](layer Layer, bound, value, old *T, path *field.Path) field.ErrorList {
	errs := Admit(layer, bound, value, path)
	if errs == nil || old == nil {
		return errs
	}
	worse := Admit(layer, old, value, path)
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
		if err.Origin == RulePath || above.Has(err.Field) || at.HasAny(lineage(err.Field)...) {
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
