package merge

import (
	"reflect"

	"github.com/nodespec/nodespec/internal/plan"
)

// Clone returns a deep copy of value. Nil counts as an empty value.
func Clone[T any](value *T) *T {
	fresh := new(T)
	if generated, ok := any(value).(interface{ DeepCopyInto(*T) }); ok && value != nil {
		generated.DeepCopyInto(fresh) // faster than reflection
	} else if value != nil {
		Copy(plan.For[T](), reflect.ValueOf(fresh).Elem(), reflect.ValueOf(value).Elem())
	}
	return fresh
}

// Copy sets dst to a deep copy of src.
func Copy(t *plan.Type, dst, src reflect.Value) {
	dst.Set(src)
	detach(t, dst, src)
}

// detach replaces all that v points to by copies. v is a shallow copy of src.
func detach(t *plan.Type, v, src reflect.Value) {
	switch t.Kind {
	case plan.Struct:
		for _, f := range t.Fields {
			if f.Type.Kind == plan.Scalar {
				continue
			}
			if inner := f.In(src); !isNil(f.Type, inner) {
				detach(f.Type, f.In(v), inner)
			}
		}
	case plan.Pointer:
		if !v.IsNil() {
			fresh := reflect.New(t.Elem.Go)
			Copy(t.Elem, fresh.Elem(), v.Elem())
			v.Set(fresh)
		}
	case plan.List:
		if v.IsNil() {
			return
		}
		detachSlice(v, src)
		for i := 0; i < v.Len() && t.Elem.Kind != plan.Scalar; i++ {
			detach(t.Elem, v.Index(i), src.Index(i))
		}
	case plan.Map:
		if !v.IsNil() {
			v.SetZero()
			applyEntries(t, v, src)
		}
	case plan.Opaque:
		if !v.IsZero() {
			detachOpaque(v, src)
		}
	}
}

func isNil(t *plan.Type, v reflect.Value) bool {
	return t.Kind != plan.Struct && t.Kind != plan.Opaque && v.IsNil()
}

// detachSlice grows the slice in place, which takes one allocation where
// reflect.MakeSlice takes two.
func detachSlice(v, src reflect.Value) {
	if src.Len() == 0 {
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		return
	}
	v.SetZero()
	v.Grow(src.Len())
	v.SetLen(src.Len())
	reflect.Copy(v, src)
}

func detachOpaque(v, src reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		detachSlice(v, src)
	case reflect.Map: // its keys are no strings
		v.Set(reflect.MakeMapWithSize(v.Type(), src.Len()))
		for key, value := range src.Seq2() {
			fresh := reflect.New(value.Type()).Elem()
			Copy(plan.Of(fresh.Type()), fresh, value)
			v.SetMapIndex(key, fresh)
		}
	case reflect.Interface:
		fresh := reflect.New(v.Elem().Type()).Elem()
		Copy(plan.Of(fresh.Type()), fresh, v.Elem())
		v.Set(fresh)
	default:
		// Kubernetes's times, quantities and raw JSON all have this method.
		if copyInto := v.Addr().MethodByName("DeepCopyInto"); copyInto.IsValid() {
			if fresh := reflect.New(v.Type()); copyInto.Type().NumIn() == 1 && copyInto.Type().In(0) == fresh.Type() {
				copyInto.Call([]reflect.Value{fresh})
				v.Set(fresh.Elem())
			}
		}
	}
}
