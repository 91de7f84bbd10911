package resttest

import (
	"bytes"
	"strings"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"

	"github.com/nodespec/nodespec"
)

// Layered is a pointer to a model that can be composed of REST bodies.
type Layered[T any] interface {
	nodespec.Model[T]
	Model[T]
}

func compose[T any, P Layered[T]](bodies ...[]byte) (*T, nodespec.Findings, error) {
	stack := make([]nodespec.RawLayer, len(bodies))
	for i, body := range bodies {
		stack[i] = nodespec.RawLayer{Name: strings.Repeat("i", i+1), Data: body, Format: nodespec.FormatREST}
	}
	return nodespec.Compose[T, P](stack...)
}

// NullLaw checks, for each field and each object of a sample's body, that a layer with
// null there gives what Spot would: the body with that layer applied as a merge patch.
func NullLaw[T any, P Layered[T]](t *testing.T, sample *T) {
	t.Helper()
	body, tried := bodyOf(t, P(sample)), map[string]bool{}
	for leaf := range leavesOf(body) {
		fields, _, _ := strings.Cut(leaf, "[")
		for keys := strings.Split(fields, "."); len(keys) > 1; keys = keys[:len(keys)-1] {
			layer := `{"` + strings.Join(keys, `":{"`) + `":null` + strings.Repeat("}", len(keys))
			if tried[layer] {
				continue
			}
			tried[layer] = true
			patched, err := jsonpatch.MergePatch(body, []byte(layer))
			if err != nil {
				t.Fatal(err)
			}
			want, _, wantErr := compose[T, P](patched)
			got, _, err := compose[T, P](body, []byte(layer))
			if err != nil && bytes.Contains(patched, []byte("{}")) {
				continue // the layer leaves an object without what it needs, which read alone says nothing
			}
			if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(bodyOf(t, P(got)), bodyOf(t, P(want))) {
				t.Errorf("%s: got %v, want %v; they differ in %v", layer, err, wantErr, P(got).Diff(want))
			}
		}
	}
}

// FuzzLayer checks that no layer over a sample's body panics, that its findings stand on
// lines that it has, and that a value without errors can be sent.
func FuzzLayer[T any, P Layered[T]](t *testing.T, base, layer []byte) {
	t.Helper()
	value, findings, err := compose[T, P](base, layer)
	for _, f := range findings {
		if f.Layer == "ii" && f.Line > bytes.Count(layer, []byte("\n"))+bytes.Count(layer, []byte("\r"))+1 || f.Rule == "" && f.Code == "" {
			t.Fatalf("%q has the finding %#v", layer, f)
		}
	}
	if err == nil {
		RoundTrip(t, P(value))
	}
}
