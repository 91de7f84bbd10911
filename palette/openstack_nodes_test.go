package palette_test

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/palette"
)

// A method that is promoted from an embedded struct panics on nil, so each one is tried.
func TestNilPoolAnswersAsAnEmptyOne(t *testing.T) {
	for _, empty := range []any{new(palette.OpenStackMachinePool), new(palette.MachinePool)} {
		pool := reflect.TypeOf(empty)
		for method := range pool.Methods() {
			if method.Name == "DeepCopy" || method.Name == "DeepCopyInto" {
				continue // generated: the copy of nil is nil
			}
			t.Run(pool.Elem().Name()+"."+method.Name, func(t *testing.T) {
				want := callWithZeros(method, reflect.New(pool.Elem()))
				if diff := cmp.Diff(want, callWithZeros(method, reflect.Zero(pool))); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

// callWithZeros returns a method's results, with an error as whether there was one.
func callWithZeros(method reflect.Method, receiver reflect.Value) (results []any) {
	args := []reflect.Value{receiver}
	for i := 1; i < method.Type.NumIn(); i++ {
		args = append(args, reflect.Zero(method.Type.In(i)))
	}
	for _, result := range method.Func.Call(args) {
		if result.Type() == reflect.TypeFor[error]() {
			result = reflect.ValueOf(!result.IsNil())
		}
		results = append(results, result.Interface())
	}
	return results
}
