// Package findings puts errors, warnings and changes in the short form that the
// scheduling packages' table tests compare. Only tests import it.
package findings

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

// Table maps an override in YAML to the findings that it should bring, joined by "; ".
type Table map[string]string

// Run lays each override over base, and compares what ask makes of the result.
func Run[T any](t *testing.T, base *T, table Table, ask func(*T) string) {
	t.Helper()
	for override, want := range table {
		if diff := cmp.Diff(want, ask(laws.Edit(t, base, override))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", override, diff)
		}
	}
}

// Errors gives the path and the type of each, as in "spec.priority Invalid".
func Errors(errs field.ErrorList) string {
	return join(errs, func(err *field.Error) string {
		return err.Field + " " + strings.TrimPrefix(string(err.Type), "FieldValue")
	})
}

// Warnings gives the path and the code of each, or the gate that it names.
func Warnings(warnings []nodespec.Warning) string {
	return join(warnings, func(w nodespec.Warning) string {
		if _, rest, ok := strings.Cut(w.Message, "feature gate "); ok && w.Code == "feature-gate" {
			gate, _, _ := strings.Cut(rest, ",")
			return w.Path + " " + gate
		}
		return w.Path + " " + w.Code
	})
}

// Changes gives the path and the impact of each.
func Changes(changes []nodespec.Change) string {
	return join(changes, func(c nodespec.Change) string { return c.Path + " " + c.Impact.String() })
}

func join[V any](values []V, word func(V) string) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = word(value)
	}
	return strings.Join(words, "; ")
}
