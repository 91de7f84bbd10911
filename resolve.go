package nodespec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
)

// Resolve merges layers as [Merge] does, with the first as the base. It also
// removes what a layer unsets, holds later layers to the locks of earlier ones,
// and tells which layer set each value.
//
// It fails on a path that T does not have, and on a change to a locked value.
// The error is [field.ErrorList.ToAggregate] of all such faults, each a
// [*field.Error] at the path concerned that names the layers.
func Resolve[T any](layers ...Layer[T]) (*T, Origins, error) {
	merged := new(T)
	r := resolver{t: plan.For[T](), merged: reflect.ValueOf(merged).Elem(), removers: map[string]int{}}
	for _, layer := range layers {
		r.add(layer.Name, reflect.ValueOf(layer.Set).Elem(), layer.Unset, layer.Locked)
	}
	if r.errs != nil {
		return nil, Origins{}, r.errs.ToAggregate()
	}
	traced := merge.Trace(r.t, r.merged, r.sources)
	for path, layer := range r.removers {
		traced.NoteRemoval(path, layer)
	}
	return merged, Origins{t: r.t, names: r.names, traced: traced}, nil
}

type resolver struct {
	t        *plan.Type
	merged   reflect.Value
	finder   fieldpath.Finder // into merged, as the last layer left it
	names    []string
	sources  []merge.Source
	removers map[string]int // path to the last layer that unset it
	locks    []*lock
	errs     field.ErrorList
}

type lock struct {
	path    fieldpath.Path
	owner   string
	shown   string // the locked value, for a message
	meaning string // of the locked value
	latest  string // the meaning after the last layer, so that only the culprit is named
}

func (r *resolver) add(name string, set reflect.Value, unset, locked []string) {
	position := len(r.names)
	r.names = append(r.names, name)

	removals := slices.DeleteFunc(r.parse(name, "unsets", unset, fieldpath.Parse), fieldpath.Path.Server)
	merge.Remove(r.merged, removals)
	for _, path := range removals {
		r.removers[path.Plain()] = position
	}
	if set.IsValid() {
		r.sources = append(r.sources, merge.Source{Layer: position, Value: set})
		if position == 0 {
			merge.Copy(r.t, r.merged, set)
		} else {
			merge.Apply(r.t, r.merged, set)
		}
	}

	r.finder = fieldpath.Finder{}
	for _, l := range r.locks {
		now := r.meaningAt(l.path)
		if now != l.meaning && now != l.latest {
			r.errs = append(r.errs, field.Forbidden(l.path.Under(nil),
				fmt.Sprintf("layer %q changes it to %s, but layer %q locked it as %s", name, r.show(l.path), l.owner, l.shown)))
		}
		l.latest = now
	}
	for _, path := range r.parse(name, "locks", locked, fieldpath.ParseLock) {
		meaning := r.meaningAt(path)
		r.locks = append(r.locks, &lock{path: path, owner: name, shown: r.show(path), meaning: meaning, latest: meaning})
	}
}

func (r *resolver) parse(layer, verb string, texts []string, parse func(*plan.Type, string) (fieldpath.Path, error)) []fieldpath.Path {
	var paths []fieldpath.Path
	for _, text := range texts {
		if path, err := parse(r.t, text); err != nil {
			r.errs = append(r.errs, field.Invalid(field.NewPath(text), field.OmitValueType{}, fmt.Sprintf("layer %q %s a path that does not exist: %v", layer, verb, err)))
		} else {
			paths = append(paths, path)
		}
	}
	return paths
}

func (r *resolver) meaningAt(path fieldpath.Path) string {
	var meanings []string
	for _, v := range r.finder.Select(path, r.merged) {
		meanings = append(meanings, diff.Meaning(plan.Of(v.Type()), path[len(path)-1].Field, v))
	}
	slices.Sort(meanings)
	return strings.Join(meanings, ",")
}

func (r *resolver) show(path fieldpath.Path) string {
	if data := diff.Render(path.Secret(), r.finder.Select(path, r.merged)...); data != nil {
		return string(data)
	}
	return "unset"
}
