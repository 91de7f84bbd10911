package merge

import (
	"reflect"

	"github.com/nodespec/nodespec/internal/plan"
)

// Copy sets dst to a deep copy of src.
func Copy(t *plan.Type, dst, src reflect.Value) {
	dst.Set(src)
	detach(t, dst)
}

// detach replaces all that v points to by copies.
func detach(t *plan.Type, v reflect.Value) {
	switch t.Kind {
	case plan.Struct:
		for _, f := range t.Fields {
			if f.Type.Kind != plan.Scalar {
				detach(f.Type, f.In(v))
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
		detachSlice(v)
		for i := 0; i < v.Len() && t.Elem.Kind != plan.Scalar; i++ {
			detach(t.Elem, v.Index(i))
		}
	case plan.Map:
		if !v.IsNil() {
			shared := reflect.ValueOf(v.Interface())
			v.SetZero()
			applyEntries(t, v, shared)
		}
	case plan.Opaque:
		if !v.IsZero() {
			detachOpaque(v)
		}
	}
}

func detachSlice(v reflect.Value) {
	fresh := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
	reflect.Copy(fresh, v)
	v.Set(fresh)
}

func detachOpaque(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		detachSlice(v)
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
