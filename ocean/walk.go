package ocean

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// part is a struct somewhere in a model.
//
// The clouds share their types but differ in details, which tags on a field
// above state: lacks names the inputs at any depth below that this resource
// does not have, and needs those that it alone requires. The missing tag of
// such an input is the advice in its error.
type part struct {
	*plan.Type
	value        reflect.Value
	path         *field.Path
	lacks, needs []string
}

// walk visits root and then each struct that it holds, in the order of the fields.
func walk[T any](root *T, path *field.Path, visit func(part)) {
	part{Type: plan.For[T](), value: reflect.ValueOf(rules.OrEmpty(root)).Elem(), path: path}.walk(visit)
}

func (p part) walk(visit func(part)) {
	visit(p)
	for _, f := range p.Fields {
		if f.Type.Elem == nil || f.Type.Elem.Kind != plan.Struct || !p.has(f) || p.lacking(f) {
			continue
		}
		v := f.In(p.value)
		inner := part{
			Type:  f.Type.Elem,
			lacks: slices.Concat(p.lacks, strings.Fields(f.Tag.Get("lacks"))),
			needs: slices.Concat(p.needs, strings.Fields(f.Tag.Get("needs"))),
		}
		path := p.path.Child(f.Name)
		if f.Type.Kind == plan.Pointer {
			inner.value, inner.path = v.Elem(), path
			inner.walk(visit)
			continue
		}
		for i := range v.Len() {
			inner.value, inner.path = v.Index(i), path.Index(i)
			inner.walk(visit)
		}
	}
}

// has reports whether the provider would send a field. It drops an empty list too.
func (p part) has(f *plan.Field) bool {
	v := f.In(p.value)
	return f.IsSet(v) && (f.Type.Kind != plan.List || v.Len() > 0)
}

func (p part) lacking(f *plan.Field) bool { return slices.Contains(p.lacks, f.Name) }

// rival returns an earlier member of f's union, if both are set.
func (p part) rival(f *plan.Field) *plan.Field {
	for _, other := range f.Rivals {
		if other.Position < f.Position && p.has(other) && p.has(f) {
			return other
		}
	}
	return nil
}

func (p part) pointer() any { return p.value.Addr().Interface() }

func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

// first returns the object that a list stands for, or an empty one.
func first[T any](list []T) *T {
	if len(list) == 0 {
		return new(T)
	}
	return &list[0]
}
