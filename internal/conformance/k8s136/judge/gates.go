package judge

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/component-base/featuregate"
	"k8s.io/kubernetes/pkg/api/legacyscheme"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
)

var gateInMessage = regexp.MustCompile(`feature gate (\w+)`)

// testGates holds the warning feature-gate against what the server drops: with
// no gate but GenericWorkload, and with all gates but the one that is named.
func (r Release) testGates(t *testing.T) {
	type use struct {
		kind kind
		data []byte
		path string
	}
	uses := map[featuregate.Feature][]use{}
	t.Run("every dropped field is warned of", func(t *testing.T) {
		switchOff(t, func(gate featuregate.Feature) bool { return gate != "GenericWorkload" && !gatesAtStart.Enabled(gate) })
		generator := r.generator()
		for i := range 600 {
			name := kindNames[i%len(kindNames)]
			kind, data := r.kinds[name], schedulingtest.JSON(generator.Valid(name))
			value, _ := kind.decode(data)
			var warned []string
			for _, w := range value.Lint() {
				if w.Code == "feature-gate" {
					gate := featuregate.Feature(gateInMessage.FindStringSubmatch(w.Message)[1])
					uses[gate], warned = append(uses[gate], use{kind, data, w.Path}), append(warned, w.Path)
				}
			}
			for _, path := range dropped(t, kind, data) {
				if !slices.ContainsFunc(warned, func(outer string) bool { return fieldpath.Within(path, outer) }) {
					t.Fatalf("the server drops %s without a warning from us, in %s", path, data)
				}
			}
		}
	})
	if len(uses) == 0 {
		t.Fatal("no document needs a gate")
	}
	for gate, all := range uses {
		t.Run(string(gate), func(t *testing.T) {
			if gatesAtStart.Enabled(gate) {
				t.Fatal("the gate is on by default")
			}
			switchOff(t, func(other featuregate.Feature) bool { return needs(other, gate) })
			for _, u := range all {
				if !slices.ContainsFunc(dropped(t, u.kind, u.data), func(path string) bool {
					return fieldpath.Within(path, u.path) || fieldpath.Within(u.path, path)
				}) {
					t.Fatalf("the server keeps %s without the gate, in %s", u.path, u.data)
				}
			}
		})
	}
}

// switchOff turns the gates that match off until the test ends.
func switchOff(t *testing.T, match func(featuregate.Feature) bool) {
	gates, off, on := utilfeature.DefaultMutableFeatureGate, map[string]bool{}, map[string]bool{}
	for gate := range gates.GetAll() {
		if gates.Enabled(gate) && match(gate) && gate != "AllAlpha" && gate != "AllBeta" {
			off[string(gate)], on[string(gate)] = false, true
		}
	}
	set := func(values map[string]bool) {
		if err := gates.SetFromMap(values); err != nil {
			t.Fatal(err)
		}
	}
	set(off)
	t.Cleanup(func() { set(on) })
}

// needs reports whether a gate is the other one, or depends on it.
func needs(gate, other featuregate.Feature) bool {
	return gate == other || slices.ContainsFunc(gatesAtStart.Dependencies()[gate], func(next featuregate.Feature) bool { return needs(next, other) })
}

// dropped returns the paths, with list positions, whose meaning is lost when
// the server prepares a new object.
func dropped(t *testing.T, kind kind, data []byte) []string {
	object, _ := read(data)
	strategies[object.kind.Kind].PrepareForCreate(object.context(""), object.Object)
	before, _ := kind.decode(data)
	after := convertBack(t, kind, object)
	before.Default()
	after.Default()
	var was, is struct{ Spec map[string]any }
	if json.Unmarshal(mustMarshal(before), &was) != nil || json.Unmarshal(mustMarshal(after), &is) != nil {
		t.Fatal("we write no JSON object")
	}
	return lost(field.NewPath("spec"), was.Spec, is.Spec)
}

func lost(path *field.Path, was, is any) []string {
	var paths []string
	object, isObject := is.(map[string]any)
	list, isList := is.([]any)
	switch {
	case isObject:
		for name, value := range was.(map[string]any) {
			paths = append(paths, lost(path.Child(name), value, object[name])...)
		}
	case isList:
		for i, item := range was.([]any) {
			paths = append(paths, lost(path.Index(i), item, list[i])...)
		}
	case !reflect.DeepEqual(was, is):
		paths = append(paths, path.String())
	}
	return paths
}

// convertBack returns the server's internal object as our model.
func convertBack(t *testing.T, kind kind, object stored) model {
	versioned, err := legacyscheme.Scheme.ConvertToVersion(object.Object, object.kind.GroupVersion())
	if err != nil {
		t.Fatal(err)
	}
	value, err := kind.decode(mustMarshal(versioned))
	if err != nil {
		t.Fatal(err)
	}
	return value
}
