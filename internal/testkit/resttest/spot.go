package resttest

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

// Updater is a pointer to a model whose API updates by difference.
type Updater[T any] interface {
	Model[T]
	MarshalRESTUpdate(old *T) ([]byte, []nodespec.Warning, error)
}

// UpdateLaw checks, with Kubernetes's library for merge patches, that the body of an update
// turns the old body into the new one, and that it has no part to spare. open names
// the objects, from the top of a body, that an update may leave behind empty.
func UpdateLaw[T any, P Updater[T]](t *testing.T, open []string, samples ...*T) {
	t.Helper()
	values := laws.Values(samples...)
	laws.Check(t, func(t *rapid.T) {
		old, updated := values.Draw(t, "old"), values.Draw(t, "new")
		before, after := bodyOf(t, P(old)), bodyOf(t, P(updated))
		update, _, err := P(updated).MarshalRESTUpdate(old)
		if err != nil {
			t.Fatalf("MarshalRESTUpdate: %v", err)
		}
		applied, err := jsonpatch.MergePatch(before, update)
		if err != nil {
			t.Fatalf("%s does not apply: %v", update, err)
		}
		want, got := leavesOf(after), leavesOf(applied)
		leftEmpty := func(path, value string) bool {
			return value == "{}" && (slices.Contains(open, path) || !strings.Contains(path, "."))
		}
		maps.DeleteFunc(want, leftEmpty)
		maps.DeleteFunc(got, leftEmpty)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%s on %s: -want +got:\n%s", update, before, diff)
		}
		was := leavesOf(before)
		for path, value := range leavesOf(update) {
			if value == was[path] && !strings.Contains(path, "[") && strings.Contains(path, ".") {
				t.Fatalf("%s sends %s, which has not changed", update, path)
			}
		}
	})
}

func bodyOf[T any, P Model[T]](t TB, model P) []byte {
	body, _, err := model.MarshalREST()
	if err != nil {
		t.Fatalf("MarshalREST: %v", err)
	}
	return body
}

// leavesOf returns each scalar, empty list and empty object of valid JSON, by its path.
func leavesOf(body []byte) map[string]string {
	var root any
	_ = json.Unmarshal(body, &root)
	leaves := map[string]string{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		object, _ := value.(map[string]any)
		list, _ := value.([]any)
		for _, key := range slices.Sorted(maps.Keys(object)) {
			walk(path+"."+key, object[key])
		}
		for i, item := range list {
			walk(path+"["+strconv.Itoa(i)+"]", item)
		}
		if len(object)+len(list) == 0 {
			text, _ := json.Marshal(value)
			leaves[strings.TrimPrefix(path, ".")] = string(text)
		}
	}
	walk("", root)
	return leaves
}

// LossLaw puts null, a zero or a like value in place of each value of the samples' bodies.
// The body is then refused, or that value is written back, or a warning names it.
func LossLaw[T any, P Model[T]](t *testing.T, samples ...*T) {
	t.Helper()
	toPointer := strings.NewReplacer(".", "/", "[", "/", "]", "")
	toDots := strings.NewReplacer("[", ".", "]", "")
	for _, sample := range samples {
		body := bodyOf(t, P(sample))
		for path := range leavesOf(body) {
			for _, value := range []string{`null`, `0`, `-1`, `62.5`, `""`, `false`, `"unset"`, `"a b"`, `[]`} {
				patch, _ := jsonpatch.DecodePatch([]byte(`[{"op": "add", "path": "/` + toPointer.Replace(path) + `", "value": ` + value + `}]`))
				edited, err := patch.Apply(body)
				if err != nil {
					t.Fatalf("%s: %v", path, err)
				}
				read := P(new(T))
				warnings, err := read.UnmarshalREST(edited)
				named := slices.ContainsFunc(warnings, func(w nodespec.Warning) bool { return toDots.Replace(w.Path) == toDots.Replace(path) })
				if err != nil || named {
					continue
				}
				// Base64 gains the padding that it lacks.
				if back := leavesOf(bodyOf(t, read))[path]; strings.ReplaceAll(back, "=", "") != value {
					t.Errorf("%s: %s is written back as %q, and no warning says so", path, value, back)
				}
			}
		}
	}
}
