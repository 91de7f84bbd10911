// Package rules turns validator/v10 tags into field errors at JSON paths, and
// holds the rules that all models share: object metadata and ratcheting.
//
// The engine walks a value by its plan, and hands each value that is set to
// the validator. So no tag needs omitempty, structs in lists need no dive, and
// a value that stands for "not set" is not held to its range.
package rules

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// Tags checks the validate tags of value at every depth, in the order of the
// fields. The errors stand below path, which may be nil. A nil value counts as
// an empty one.
func Tags[T any](value *T, path *field.Path) field.ErrorList {
	w := walkers.Get().(*walker)
	w.base = path
	w.inside(plan.For[T](), reflect.ValueOf(OrEmpty(value)).Elem(), &untagged)
	errs := w.errs
	w.base, w.errs = nil, nil
	walkers.Put(w)
	return errs
}

// OrEmpty returns value, or an empty T in place of nil.
func OrEmpty[T any](value *T) *T {
	if value == nil {
		return new(T)
	}
	return value
}

type walker struct {
	base *field.Path
	path fieldpath.Path
	errs field.ErrorList
}

var (
	walkers  = sync.Pool{New: func() any { return new(walker) }}
	untagged plan.Field
)

// inside checks what v holds. holder is the field whose value v is.
func (w *walker) inside(t *plan.Type, v reflect.Value, holder *plan.Field) {
	if t.Kind == plan.Scalar || !t.HasRules && len(holder.Rules.Item)+len(holder.Rules.Key) == 0 {
		return
	}
	switch t.Kind {
	case plan.Pointer:
		if !v.IsNil() {
			w.inside(t.Elem, v.Elem(), holder)
		}
	case plan.Struct:
		for _, f := range t.Fields {
			if !f.Rules.Skip && (f.Type.HasRules || f.Rules.Any()) {
				w.field(f, f.In(v))
			}
		}
	case plan.List:
		for i := range v.Len() {
			w.path.Push(fieldpath.Index(i))
			w.check(holder, holder.Rules.Item, v.Index(i))
			w.inside(t.Elem, v.Index(i), &untagged)
			w.path.Pop()
		}
	case plan.Map:
		w.entries(t, v, holder)
	}
}

func (w *walker) field(f *plan.Field, v reflect.Value) {
	// A struct that is not behind a pointer is always there, so what is
	// missing is reported inside it.
	there := f.Type.Kind == plan.Struct || f.IsSet(v)
	if !there && (!f.Rules.Required || plan.Said(v)) {
		return
	}
	if there && f.Type.Kind == plan.Scalar && f.Rules.Self == nil {
		return
	}
	w.path.Push(fieldpath.Field(f))
	if there {
		w.check(f, f.Rules.Self, v)
		w.inside(f.Type, v, f)
	} else {
		w.errs = append(w.errs, field.Required(w.here(), advice(f)))
	}
	w.path.Pop()
}

func (w *walker) entries(t *plan.Type, m reflect.Value, holder *plan.Field) {
	before := len(w.errs)
	key, value := reflect.New(t.Go.Key()).Elem(), reflect.New(t.Elem.Go).Elem()
	for entry := m.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		w.path.Push(fieldpath.Key(key.String()))
		w.check(holder, holder.Rules.Key, key)
		w.check(holder, holder.Rules.Item, value)
		w.inside(t.Elem, value, &untagged)
		w.path.Pop()
	}
	SortByPath(w.errs[before:])
}

// check reports the first of the rules that v breaks.
func (w *walker) check(f *plan.Field, rules []plan.Rule, v reflect.Value) {
	if v = reflect.Indirect(v); len(rules) == 0 || !v.IsValid() {
		return
	}
	for i := range rules {
		if rule := &rules[i]; rule.Name == "unique" {
			w.unique(f, v)
		} else if cause := apply(rule, v); cause != nil {
			w.report(f, describe(w.here(), *rule, rules, v, cause))
			return
		}
	}
}

// unique is not left to the validator, which does not say which item repeats.
func (w *walker) unique(f *plan.Field, list reflect.Value) {
	if list.Len() < 2 {
		return
	}
	seen := make(map[string]bool, min(list.Len(), 8))
	for i := range list.Len() {
		item := list.Index(i)
		key := item.String()
		if f.Keys != nil {
			key = f.KeyOf(item)
		}
		if seen[key] {
			shown := key
			if len(f.Keys) > 1 {
				shown = fieldpath.Path{fieldpath.Item(f, item)}.String()
			}
			w.report(f, field.Duplicate(w.here().Index(i), shown))
		}
		seen[key] = true
	}
}

func (w *walker) report(f *plan.Field, err *field.Error) {
	if w.path.Secret() {
		err.BadValue = field.OmitValueType{}
	}
	if hint := f.Tag.Get("hint"); hint != "" && err.Detail != "" {
		err.Detail += " (" + hint + ")"
	}
	w.errs = append(w.errs, err)
}

func (w *walker) here() *field.Path { return w.path.Under(w.base) }

// SortByPath gives a fixed order to errors that came out of a map.
func SortByPath(errs field.ErrorList) {
	slices.SortStableFunc(errs, func(a, b *field.Error) int { return cmp.Compare(a.Field, b.Field) })
}
