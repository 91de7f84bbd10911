// Package resttest holds the laws of a model that converts to and from Spot's REST bodies.
package resttest

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

// Model is a pointer to a model with a REST body.
type Model[T any] interface {
	*T
	MarshalREST() ([]byte, []nodespec.Warning, error)
	UnmarshalREST(data []byte) ([]nodespec.Warning, error)
}

// TB is what testing.T and rapid.T share.
type TB interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Law holds generated values of a model, valid or not, to [RoundTrip].
func Law[T any, P Model[T]](t *testing.T, samples ...*T) {
	t.Helper()
	values := laws.Values(samples...)
	laws.Check(t, func(t *rapid.T) { RoundTrip(t, P(values.Draw(t, "model"))) })
}

// RoundTrip checks that the model's body, read and written again, is the same,
// and that neither step has anything to report.
func RoundTrip[T any, P Model[T]](t TB, model P) {
	t.Helper()
	body, _, err := model.MarshalREST()
	if err != nil {
		t.Fatalf("MarshalREST: %v", err)
	}
	read := P(new(T))
	if warnings, err := read.UnmarshalREST(body); err != nil || warnings != nil {
		t.Fatalf("UnmarshalREST(%s) = %v, %v", body, warnings, err)
	}
	again, warnings, err := read.MarshalREST()
	if err != nil || warnings != nil || !bytes.Equal(body, again) {
		t.Fatalf("wrote %s\nthen  %s, %v, %v", body, again, warnings, err)
	}
}

// Fuzz checks that no body panics, and that whatever is read obeys [RoundTrip].
func Fuzz[T any, P Model[T]](t *testing.T, body []byte) {
	t.Helper()
	model := P(new(T))
	if _, err := model.UnmarshalREST(body); err == nil {
		RoundTrip(t, model)
	}
}
