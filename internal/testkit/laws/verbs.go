package laws

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
)

// answers runs every verb that changes nothing, and returns all that they say.
func answers[T any, M nodespec.Model[T]](value M, old *T) string {
	return fmt.Sprint(value.Validate(), value.ValidateUpdate(old), value.Lint(), value.Diff(old), M(old).Diff(value))
}

func nilIsEmpty[T any, M nodespec.Model[T]](t *testing.T) {
	var none M
	none.Default()
	if none.DeepCopy() != nil {
		t.Error("the copy of nil is not nil")
	}
	if got, want := answers(none, new(T)), answers(M(new(T)), new(T)); got != want {
		t.Errorf("nil answers\n%s\nbut an empty value\n%s", got, want)
	}
}

func copySharesNothing[T any, M nodespec.Model[T]](t *rapid.T, values *rapid.Generator[*T]) {
	value := values.Draw(t, "value")
	before, copied := string(toJSON(t, value)), M(value).DeepCopy()
	same(t, "a copy is equal", value, copied)
	scribble(reflect.ValueOf(copied))
	same(t, "a copy shares no memory", before, string(toJSON(t, value)))
}

func defaultKeepsVerdict[T any, M nodespec.Model[T]](t *rapid.T, values *rapid.Generator[*T]) {
	value := M(values.Draw(t, "value"))
	once := M(value.DeepCopy())
	once.Default()
	twice := M(once.DeepCopy())
	twice.Default()
	same(t, "Default is idempotent", once, twice)
	if before, after := value.Validate(), once.Validate(); (len(before) == 0) != (len(after) == 0) {
		t.Fatalf("Default changed the verdict from %v to %v", before, after)
	}
	same(t, "Default changes no meaning", 0, len(once.Diff(value)))
}

func findingsAreOrderly[T any, M nodespec.Model[T]](t *rapid.T, values *rapid.Generator[*T]) {
	value, old := M(values.Draw(t, "value")), values.Draw(t, "old")
	before := string(toJSON(t, []*T{value, old}))
	said := answers(value, old)
	same(t, "the verbs change nothing", before, string(toJSON(t, []*T{value, old})))
	same(t, "the answers have a fixed order", said, answers(value, old))
	if strings.Contains(said, secretMark) {
		t.Fatalf("a secret shows in %s", said)
	}
	seen := map[string]bool{}
	for _, err := range value.Validate() {
		if seen[err.Error()] {
			t.Fatalf("reported twice: %v", err)
		}
		seen[err.Error()] = true
	}
	for _, w := range value.Lint() {
		if _, err := nodespec.ParseWarningCode(w.Code); err != nil || w.Message == "" {
			t.Fatalf("a warning needs a code of the table, and a message: %+v", w)
		}
	}
}

func updateRatchets[T any, M nodespec.Model[T]](t *rapid.T, values *rapid.Generator[*T]) {
	value := M(values.Draw(t, "value"))
	if errs := value.ValidateUpdate(value.DeepCopy()); len(errs) > 0 {
		t.Fatalf("an update that changes nothing is refused: %v", errs)
	}
	same(t, "an update of nothing is a create", fmt.Sprint(value.Validate()), fmt.Sprint(value.ValidateUpdate(nil)))
	faults := slices.DeleteFunc(value.Validate(), func(err *field.Error) bool {
		return err.Field == "metadata.generateName" || err.Field == "metadata.generation" // the server checks these on a create only
	})
	if old := M(values.Draw(t, "old")); len(old.Validate()) == 0 && len(faults) > 0 && len(value.ValidateUpdate(old)) == 0 {
		t.Fatalf("an update lets in new faults: %v", faults)
	}
}

func diffIsSound[T any, M nodespec.Model[T]](t *rapid.T, values *rapid.Generator[*T]) {
	value, old := M(values.Draw(t, "value")), M(values.Draw(t, "old"))
	same(t, "a value equals itself", 0, len(value.Diff(value.DeepCopy())))
	changes := value.Diff(old)
	same(t, "what differs one way differs the other way", len(changes) == 0, len(old.Diff(value)) == 0)
	for _, c := range changes {
		if c.Path == "" || c.Old == nil && c.New == nil || c.Impact < nodespec.ImpactNone || c.Impact > nodespec.ImpactRecreate {
			t.Fatalf("a change needs a path, a value and an impact: %v", c)
		}
	}
	toJSON(t, changes)
}

func checkAgrees[T any, M nodespec.Model[T]](t *rapid.T, values *rapid.Generator[*T]) {
	value := M(values.Draw(t, "value"))
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	report := nodespec.Check[T, M](data)
	same(t, "Check finds what Validate does", len(value.Validate()), len(report.Errors))
	same(t, "Check finds what Lint does", len(value.Lint()), len(report.Warnings))
	for _, f := range append(report.Errors, report.Warnings...) {
		if f.Line < 1 || f.Message == "" {
			t.Fatalf("a finding needs a line and a message: %+v", f)
		}
	}
}

// verbsShareValues is for the race detector.
func verbsShareValues[T any, M nodespec.Model[T]](t *testing.T, value M, old *T) {
	all := func() string {
		merged, origins, resolveErr := nodespec.Resolve(nodespec.Layer[T]{Name: "old", Set: old}, nodespec.Layer[T]{Name: "new", Set: value})
		copied := M(value.DeepCopy())
		copied.Default()
		data, err := json.Marshal(nodespec.Merge(old, merged, copied))
		listed, _ := origins.MarshalJSON()
		return fmt.Sprint(answers(value, old), string(data), string(listed), nodespec.Check[T, M](data), resolveErr, err)
	}
	results := make([]string, 8)
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() { results[i] = all() })
	}
	group.Wait()
	for _, got := range results {
		if want := all(); got != want {
			t.Fatalf("beside other goroutines the verbs gave\n%s\nbut alone\n%s", got, want)
		}
	}
}
