// Package laws holds the properties that every model has, and a generator of
// values for any of them. Only tests import it. A model joins with
//
//	func TestLaws(t *testing.T) {
//		laws.Model(t, laws.Read[karpenter.NodePool](t, "…/nodepool.yaml"))
//	}
package laws

import (
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
)

// Model holds a model to all the laws. The samples must be valid.
func Model[T any, M nodespec.Model[T]](t *testing.T, samples ...*T) {
	t.Helper()
	ModelExcept[T, M](t, nil, samples...)
}

// ModelExcept is Model for a system that departs from the laws of effect.
func ModelExcept[T any, M nodespec.Model[T]](t *testing.T, exceptions []Exception, samples ...*T) {
	t.Helper()
	if len(samples) == 0 {
		t.Fatal("the laws need a valid sample")
	}
	for i, sample := range samples {
		if errs := M(sample).Validate(); len(errs) > 0 {
			t.Fatalf("sample %d is not valid: %v", i, errs)
		}
	}
	if isKubernetesKind[T]() {
		exceptions = slices.Concat(exceptions, kubernetesExceptions)
	}
	subject := subjectOf[T, M](samples)
	values := subject.values
	part(t, values)
	t.Run("generator", func(t *testing.T) { mostAreValid(t, values) })
	t.Run("nil", nilIsEmpty[T, M])
	run(t, "copy", values, copySharesNothing[T, M])
	run(t, "default", values, defaultKeepsVerdict[T, M])
	run(t, "findings", values, findingsAreOrderly[T, M])
	run(t, "update", values, updateRatchets[T, M])
	run(t, "diff", values, diffIsSound[T, M])
	run(t, "check", values, checkAgrees[T, M])
	run(t, "live", Valid(samples...), writesHoldTheChange[T, M])
	t.Run("concurrent", func(t *testing.T) { verbsShareValues[T, M](t, values.Example(1), samples[0]) })
	for _, law := range effects(subject) {
		t.Run(string(law.name), func(t *testing.T) { law.hold(t, exceptions) })
	}
}

// mostAreValid keeps the laws from being about faulty values alone, or about
// the samples alone.
func mostAreValid[T any](t *testing.T, values *rapid.Generator[*T]) {
	const drawn = 200
	valid, distinct := 0, map[string]bool{}
	for seed := range drawn {
		if value := values.Example(seed); isValid(value) {
			valid++
			distinct[text(value)] = true
		}
	}
	t.Logf("%d%% of %d values are valid, and %d of those differ", 100*valid/drawn, drawn, len(distinct))
	if valid < drawn/2 || valid == drawn || len(distinct) < valid/3 {
		t.Error("at least half of the values must be valid, but not all, and a third of those must differ")
	}
}

// Part holds a type to the laws of its shape, of merging and of its documents.
func Part[T any](t *testing.T, samples ...*T) {
	t.Helper()
	part(t, Values(samples...))
}

func part[T any](t *testing.T, values *rapid.Generator[*T]) {
	t.Run("shape", shape[T])
	run(t, "merge", values, mergeLaws[T])
	run(t, "resolve", values, resolveLaws[T])
	run(t, "round trip", values, roundTrips[T])
}

func run[T any](t *testing.T, name string, values *rapid.Generator[*T], law func(*rapid.T, *rapid.Generator[*T])) {
	t.Run(name, func(t *testing.T) { Check(t, func(t *rapid.T) { law(t, values) }) })
}

var seed = sync.OnceValue(func() error {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			return err
		}
	}
	if checks := flag.Lookup("rapid.checks"); testing.Short() && checks.Value.String() == checks.DefValue {
		if err := checks.Value.Set("40"); err != nil { // of which rapid tries a fifth
			return err
		}
	}
	return flag.Set("rapid.nofailfile", "true")
})

// Check is rapid.Check with a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := seed(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}

// Read decodes a file that holds one document.
func Read[T any](t testing.TB, path string) *T {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return Parse[T](t, string(data))
}

// Parse decodes YAML or JSON text.
func Parse[T any](t testing.TB, text string) *T {
	t.Helper()
	value, err := nodespec.Decode[T]([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Edit returns a copy of base with an override in YAML laid over it. A null in
// the override removes a value.
func Edit[T any](t testing.TB, base *T, override string) *T {
	t.Helper()
	layer, err := nodespec.DecodeLayer[T]("edit", []byte(override))
	if err != nil {
		t.Fatal(err)
	}
	edited, _, err := nodespec.Resolve(nodespec.Layer[T]{Set: base}, layer)
	if err != nil {
		t.Fatal(err)
	}
	return edited
}

func same[V any](t *rapid.T, law string, want, got V) {
	t.Helper()
	if reflect.DeepEqual(want, got) {
		return
	}
	if diff := cmp.Diff(want, got, cmp.Exporter(func(reflect.Type) bool { return true })); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", law, diff)
	}
}

func toJSON[V any](t *rapid.T, value V) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Large skips a test of large inputs under -short.
func Large(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("its inputs are large")
	}
}
