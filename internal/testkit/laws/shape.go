package laws

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nodespec/nodespec/internal/plan"
)

// shape checks that "not said" differs from every value, in Go and in JSON, and
// that the engines know every tag.
func shape[T any](t *testing.T) {
	plan.For[T]().Walk(func(parent *plan.Type) {
		if strings.HasPrefix(parent.Go.PkgPath(), "k8s.io/") {
			return
		}
		for _, f := range slices.Concat(parent.Fields, parent.Embedded) {
			if fault := misuse(plan.For[T](), f); fault != "" {
				t.Errorf("%s.%s: %s", parent.Go.Name(), f.Name, fault)
			}
		}
		for _, f := range parent.Fields {
			name, tag := parent.Go.Name()+"."+f.Name, f.Tag.Get("json")
			switch kind := f.Type.Kind; {
			case f.Rest:
			case kind == plan.Scalar && f.Type.Go.Kind() != reflect.String:
				t.Errorf("%s: a number or a boolean must be a pointer", name)
			case kind != plan.Scalar && kind != plan.Pointer && (!strings.Contains(tag, "omitzero") || strings.Contains(tag, "omitempty")):
				t.Errorf("%s: a list, a map or a struct must be omitzero", name)
			case !strings.Contains(tag, ",omit"):
				t.Errorf("%s: must be omitempty", name)
			}
		}
	})
}
