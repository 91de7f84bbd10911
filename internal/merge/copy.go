package merge

import (
	"encoding/json"
	"math/big"
	"reflect"
	"time"

	"github.com/nodespec/nodespec/internal/plan"
)

// Clone returns a deep copy of value. Nil counts as an empty value.
func Clone[T any](value *T) *T {
	type copies interface{ DeepCopyInto(*T) }
	fresh := new(T)
	if value == nil {
		return fresh
	}
	t := plan.For[T]()
	_, hasMethod := any(value).(copies)
	if t.MayLoop || !hasMethod {
		Copy(t, reflect.ValueOf(fresh).Elem(), reflect.ValueOf(value).Elem())
		if !hasMethod {
			return fresh
		}
		value, fresh = fresh, new(T)
	}
	any(value).(copies).DeepCopyInto(fresh) // faster than reflection, and it sees what is not exported
	return fresh
}

// Copy sets dst to a deep copy of src. A reference that closes a cycle is nil
// in the copy, so no engine that works on copies has to look out for cycles.
func Copy(t *plan.Type, dst, src reflect.Value) {
	var c copier
	if t.MayLoop {
		c.entered = map[reference]bool{}
		if src.CanAddr() {
			c.entered[reference{Type: reflect.PointerTo(t.Go), address: src.UnsafeAddr()}] = true
		}
	}
	dst.Set(src)
	c.detach(t, dst)
}

type copier struct {
	entered map[reference]bool // nil for a type that cannot hold a cycle
	cuts    int
}

// reference identifies a pointer, a slice or a map.
type reference struct {
	reflect.Type
	address uintptr
	length  int
}

// detach replaces all that v points to by copies.
func (c *copier) detach(t *plan.Type, v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct && !t.OwnForm:
		for _, f := range t.Declared {
			if f.Type.Kind != plan.Scalar {
				c.detach(f.Type, Exposed(f.DeclaredIn(v)))
			}
		}
	case t.Kind == plan.Scalar || v.IsZero():
	case t.OwnForm:
		if c.detach(t.Bare, v); kind == reflect.Struct {
			detachUnexported(t, v.Addr())
		}
	case kind == reflect.Interface:
		v.Set(c.copy(plan.Of(v.Elem().Type()), v.Elem()))
	case kind == reflect.Array:
		c.detachItems(t.Elem, v)
	case kind == reflect.Pointer && t.Elem.Sealed: // such as a connection, of which half a copy is of no use
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
		c.follow(t, v)
	}
}

func (c *copier) copy(t *plan.Type, v reflect.Value) reflect.Value {
	fresh := reflect.New(t.Go).Elem()
	fresh.Set(v)
	c.detach(t, fresh)
	return fresh
}

// follow copies what a pointer, a slice or a map refers to.
func (c *copier) follow(t *plan.Type, v reflect.Value) {
	ref, cuts := reference{Type: t.Go, address: v.Pointer()}, c.cuts
	if v.Kind() == reflect.Slice {
		ref.length = v.Len()
	}
	if c.entered != nil {
		if c.entered[ref] {
			c.cuts++
			v.SetZero()
			return
		}
		c.entered[ref] = true
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(c.copy(t.Elem, v.Elem()).Addr())
	case reflect.Slice:
		v.SetCap(v.Len())
		v.Grow(1) // moves the items, with one allocation where MakeSlice takes two
		c.detachItems(t.Elem, v)
	default:
		fresh := reflect.MakeMapWithSize(t.Go, v.Len())
		for _, key := range plan.SortedKeys(v) { // so that a cycle is always cut at one place
			if entry := v.MapIndex(key); entry.IsValid() { // NaN finds none
				fresh.SetMapIndex(key, c.copy(t.Elem, entry))
			}
		}
		v.Set(fresh)
	}
	if c.entered != nil && cuts == c.cuts { // what leads to a cycle is entered once, or a dense graph would take for ever
		delete(c.entered, ref)
	}
}

func (c *copier) detachItems(elem *plan.Type, list reflect.Value) {
	for i := 0; elem != nil && elem.Kind != plan.Scalar && i < list.Len(); i++ {
		c.detach(elem, list.Index(i))
	}
}

// detachUnexported copies what only a struct's own methods can reach, if they offer a way.
func detachUnexported(t *plan.Type, pointer reflect.Value) {
	fresh := reflect.New(pointer.Type().Elem())
	copyInto := pointer.MethodByName("DeepCopyInto")
	switch value := pointer.Interface().(type) {
	case *time.Time: // never changed in place
		return
	case *big.Int:
		fresh.Interface().(*big.Int).Set(value)
	case *big.Rat:
		fresh.Interface().(*big.Rat).Set(value)
	case *big.Float:
		fresh.Interface().(*big.Float).Copy(value)
	default:
		if copyInto.IsValid() && copyInto.Type().NumIn() == 1 && copyInto.Type().In(0) == fresh.Type() {
			copyInto.Call([]reflect.Value{fresh})
		} else if t.Bare.Embedded != nil || !rereads(value, fresh.Interface()) { // a promoted method may need its struct
			return
		}
	}
	pointer.Elem().Set(fresh.Elem())
}

// rereads fills fresh from value's JSON, and reports whether nothing was lost.
func rereads(value, fresh any) bool {
	data, err := json.Marshal(value)
	return err == nil && json.Unmarshal(data, fresh) == nil && reflect.DeepEqual(value, fresh)
}

// Exposed makes an embedded struct settable whose type is not exported.
func Exposed(v reflect.Value) reflect.Value {
	if v.CanInterface() {
		return v
	}
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}
