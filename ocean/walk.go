package ocean

import (
	"reflect"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// part is a struct somewhere in a model.
type part struct {
	*plan.Type
	value reflect.Value
	base  *field.Path
	steps fieldpath.Path
}

func (p part) path() *field.Path { return p.steps.Under(p.base) }

// walk visits root and then each struct in it that the provider would send, in
// the order of the fields. It enters nothing more once visit returns false.
func walk[T any](root *T, base *field.Path, visit func(part) bool) {
	t, value := plan.For[T](), reflect.ValueOf(rules.OrEmpty(root)).Elem()
	more := visit(part{t, value, base, nil})
	var path fieldpath.Path
	path.Walk(t, value, func(at fieldpath.Place) bool {
		switch inner, v := at.Type.Deref(), reflect.Indirect(at.Value); {
		case !more || !v.IsValid() || at.Field.Rules.Lacked:
			return false
		case inner.Kind == plan.Struct:
			more = visit(part{inner, v, base, path})
			return more
		default:
			return inner.Kind == plan.List && inner.Elem.Kind == plan.Struct
		}
	})
}

func (p part) pointer() any { return p.value.Addr().Interface() }

func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

func isTrue(flag *bool) bool { return flag != nil && *flag }
