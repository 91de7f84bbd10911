// Package rules turns tags into field errors and defaults, and holds what the
// rules of all models share: a fault's identity, and object metadata.
//
// The engine hands each value that is set to validator/v10. So no tag needs
// omitempty, structs in lists need no dive, and a value that stands for "not
// set" is not held to its range.
package rules

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
)

// Tags checks the rules tags of value at every depth, in the order of the
// fields, until the list is Full. The errors stand below path, which may be nil.
// A nil value counts as an empty one.
func Tags[T any](value *T, path *field.Path) field.ErrorList {
	c := checkers.Get().(*checker)
	c.base = path
	c.enter(plan.For[T](), fieldpath.Untagged, reflect.ValueOf(OrEmpty(value)).Elem())
	errs := c.errs
	c.base, c.errs = nil, nil
	checkers.Put(c)
	return errs
}

// Full reports whether there are more errors than anyone is shown. A rule that
// loops over a user's list stops there.
func Full(errs field.ErrorList) bool { return len(errs) > lint.Most }

// Default fills each field that has a default and is not set. It makes no
// object, since an empty one need not mean what an absent one does.
func Default[T any](value *T) {
	new(fieldpath.Path).Walk(plan.For[T](), reflect.ValueOf(OrEmpty(value)).Elem(), func(at fieldpath.Place) bool {
		if f, v := at.Field, at.Value; f.Default.IsValid() && !f.Rules.Lacked && !f.IsSet(v) && v.CanSet() {
			if v.Kind() == reflect.Pointer {
				v.Set(reflect.New(f.Default.Type()))
			}
			reflect.Indirect(v).Set(f.Default)
		}
		return at.Type.Deref().Kind != plan.Scalar && !at.Field.Rules.Lacked
	})
}

// OrEmpty returns value, or an empty T in place of nil.
func OrEmpty[T any](value *T) *T {
	if value == nil {
		return new(T)
	}
	return value
}

// First returns the object that a list of one item stands for, or an empty one.
func First[T any](list []T) *T {
	if len(list) == 0 {
		return new(T)
	}
	return &list[0]
}

type checker struct {
	base *field.Path
	path fieldpath.Path
	errs field.ErrorList
}

var checkers = sync.Pool{New: func() any { return new(checker) }}

// enter checks what is inside v, which is the value of holder. It is not built on
// Path.Walk, whose visit to every field makes a Validate a third slower.
func (c *checker) enter(t *plan.Type, holder *plan.Field, v reflect.Value) {
	for ; t.Kind == plan.Pointer && !v.IsNil(); t = t.Elem {
		v = v.Elem()
	}
	c.path.Push(fieldpath.Step{})
	switch t.Kind {
	case plan.Struct:
		for i := 0; i < len(t.Ruled) && !Full(c.errs); i++ {
			f, step := t.Ruled[i], c.path.Last()
			step.Name, step.Field = f.Name, f
			if inner := f.In(v); c.field(f, inner, v) && (f.Type.HasRules || f.Rules.Item != nil || f.Rules.Key != nil) {
				c.enter(f.Type, f, inner)
			}
		}
	case plan.List:
		c.path.Last().Kind = fieldpath.IndexStep
		for i := 0; i < v.Len() && !Full(c.errs); i++ {
			c.path.Last().Index = i
			c.item(t.Elem, holder, v.Index(i))
		}
	case plan.Map:
		for _, key := range plan.SortedKeys(v) {
			if *c.path.Last() = fieldpath.Key(key.String()); !Full(c.errs) {
				c.check(holder, holder.Rules.Key, key)
				c.item(t.Elem, holder, v.MapIndex(key))
			}
		}
	}
	c.path.Pop()
}

// item checks an item of a list or an entry of a map.
func (c *checker) item(t *plan.Type, holder *plan.Field, v reflect.Value) {
	if c.check(holder, holder.Rules.Item, v); t.HasRules {
		c.enter(t, fieldpath.Untagged, v)
	}
}

// field reports whether there is a value to enter. A struct that is not behind a
// pointer is always there, so what is missing is reported inside it.
func (c *checker) field(f *plan.Field, v, parent reflect.Value) bool {
	there := f.Type.Kind == plan.Struct || f.IsSet(v)
	switch {
	case there && !f.Rules.Lacked && !f.Rules.Needed && !f.Rules.Exclusive: // as most fields are
	case f.Rules.Lacked && plan.Said(v):
		c.report(nil, "lacks", field.Forbidden(c.here(), "only other kinds of resource have this input; remove it"))
		return false
	case f.Rules.Needed && !f.Given(v) || f.Rules.Required && !there && !plan.Said(v):
		c.report(f, "required", field.Required(c.here(), advice(f)))
	case f.Rules.Exclusive && f.Rival(parent) != nil:
		c.report(nil, "exclusive", field.Forbidden(c.here(), "cannot be set together with "+f.Rival(parent).Name+"; remove one of them"))
	}
	if there && f.Rules.Self != nil {
		c.check(f, f.Rules.Self, v)
	}
	return there
}

// check reports the first of the rules that v breaks.
func (c *checker) check(f *plan.Field, rules []plan.Rule, v reflect.Value) {
	if v = reflect.Indirect(v); !v.IsValid() {
		return
	}
	for i := range rules {
		if rule := &rules[i]; rule.Name == "unique" {
			c.unique(f, v)
		} else if cause := apply(rule, v); cause != nil {
			c.report(f, rule.Name, describe(c.here(), *rule, rules, v, cause))
			return
		}
	}
}

// unique is not left to the validator, which does not say which item repeats.
func (c *checker) unique(f *plan.Field, list reflect.Value) {
	if list.Len() < 2 {
		return
	}
	seen := make(map[string]bool, min(list.Len(), 8))
	for i := 0; i < list.Len() && !Full(c.errs); i++ {
		item := list.Index(i)
		var key string
		if f.Keys != nil {
			key = f.KeyOf(item)
		} else {
			key = item.String()
		}
		if seen[key] {
			shown := key
			if len(f.Keys) > 1 {
				shown = fieldpath.Path{fieldpath.Item(f, item)}.String()
			}
			c.report(f, "unique", field.Duplicate(c.here().Index(i), shown))
		}
		seen[key] = true
	}
}

// report adds the hint of a field, which may be nil.
func (c *checker) report(hinted *plan.Field, rule string, err *field.Error) {
	if c.path.Secret() {
		err.BadValue = field.OmitValueType{}
	}
	switch hint := OrEmpty(hinted).Hint; {
	case hint != "" && err.Detail != "":
		err.Detail += " (" + hint + ")"
	case err.Type == field.ErrorTypeRequired && err.Detail == "":
		err.Detail = hint
	}
	c.errs = append(c.errs, err.WithOrigin(rule))
}

func (c *checker) here() *field.Path { return c.path.Under(c.base) }

// SortByPath gives a fixed order to errors that came out of a map.
func SortByPath(errs field.ErrorList) {
	slices.SortStableFunc(errs, func(a, b *field.Error) int { return cmp.Compare(a.Field, b.Field) })
}
