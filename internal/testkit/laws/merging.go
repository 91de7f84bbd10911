package laws

import (
	"encoding/json"
	"reflect"
	"slices"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
)

func mergeLaws[T any](t *rapid.T, values *rapid.Generator[*T]) {
	a, b, c := values.Draw(t, "a"), values.Draw(t, "b"), values.Draw(t, "c")
	inputs := []*T{a, b, c}
	before := string(toJSON(t, inputs))
	merged := nodespec.Merge(a, b, c)
	same(t, "the same inputs give the same bytes", string(toJSON(t, merged)), string(toJSON(t, nodespec.Merge(a, b, c))))
	same(t, "the empty override is an identity", a, nodespec.Merge(a, new(T), nil))
	same(t, "twice equals once", nodespec.Merge(a, b), nodespec.Merge(a, b, b))
	same(t, "merging folds from the left", merged, nodespec.Merge(nodespec.Merge(a, b), c))
	scribble(reflect.ValueOf(merged))
	same(t, "the inputs stay as they are, and share no memory with the result", before, string(toJSON(t, inputs)))
}

func resolveLaws[T any](t *rapid.T, values *rapid.Generator[*T]) {
	layers := []nodespec.Layer[T]{{Name: "a", Set: values.Draw(t, "a")}, {Name: "b", Set: values.Draw(t, "b")}}
	merged, origins, err := nodespec.Resolve(layers...)
	if err != nil {
		t.Fatal(err)
	}
	same(t, "Resolve merges as Merge does", nodespec.Merge(layers[0].Set, layers[1].Set), merged)

	var locked []string
	for path, layer := range origins.All() {
		same(t, "Of agrees with All at "+path, layer, origins.Of(path))
		if steps, err := fieldpath.Parse(plan.For[T](), path); err == nil && !steps.Server() {
			locked = append(locked, path)
		}
	}
	if _, _, err := nodespec.Resolve(nodespec.Layer[T]{Set: merged, Locked: locked}, nodespec.Layer[T]{Set: new(T)}); err != nil {
		t.Fatalf("a layer that says nothing broke a lock: %v", err)
	}

	lockIsNoWeaker(t, layers[0].Set, layers[1].Set)

	var stored []nodespec.Layer[T]
	if err := json.Unmarshal(toJSON(t, layers), &stored); err != nil {
		t.Fatal(err)
	}
	same(t, "layers survive JSON", layers, stored)
}

// lockIsNoWeaker holds that a lock refuses all that tightenOnly would on the same path.
func lockIsNoWeaker[T any](t *rapid.T, base, override *T) {
	var here fieldpath.Path
	var directed []fieldpath.Path
	here.Walk(plan.For[T](), reflect.ValueOf(base).Elem(), func(at fieldpath.Place) bool {
		if here.Last().Field != nil && at.Field.Directed() {
			directed = append(directed, slices.Clone(here))
		}
		return at.Field.Directed() && at.Field.Tighten.Way == ""
	})
	if directed == nil {
		return
	}
	// The override leaves the path itself alone, so that it can only go round the lock.
	path, team := rapid.SampledFrom(directed).Draw(t, "guarded"), nodespec.Layer[T]{Set: nodespec.Merge(override)}
	merge.Remove(reflect.ValueOf(team.Set), []fieldpath.Path{path})
	_, _, loosened := nodespec.Resolve(nodespec.Layer[T]{Set: base, TightenOnly: []string{path.String()}}, team)
	if _, _, changed := nodespec.Resolve(nodespec.Layer[T]{Set: base, Locked: []string{path.String()}}, team); loosened != nil && changed == nil {
		t.Fatalf("a lock on %s lets pass what tightenOnly refuses: %v", path, loosened)
	}
}

func roundTrips[T any](t *rapid.T, values *rapid.Generator[*T]) {
	value := values.Draw(t, "value")
	asJSON := toJSON(t, value)
	asYAML, err := yaml.JSONToYAML(asJSON)
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{asJSON, asYAML} {
		decoded, err := nodespec.Decode[T](data)
		if err != nil {
			t.Fatalf("%v\nin\n%s", err, data)
		}
		same(t, "a document reads back as it was written", value, decoded)
	}
}

// scribble overwrites all the memory that v reaches.
func scribble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			scribble(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() || v.Type().Field(i).Anonymous {
				scribble(v.Field(i))
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			scribble(v.Index(i))
		}
	case reflect.Map:
		for _, value := range v.Seq2() {
			scribble(value)
		}
		v.Clear()
	}
	if v.CanSet() {
		v.SetZero()
	}
}
