package judge

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kubernetes/pkg/api/legacyscheme"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
	"github.com/nodespec/nodespec/scheduling"
)

// testFields fails when k8s.io/api has a field that we lack, or the other way
// round, or when a field's JSON type differs. addToScheme is the version's.
func testFields(t *testing.T, addToScheme func(*runtime.Scheme) error) {
	scheme := runtime.NewScheme()
	if err := new(runtime.NewSchemeBuilder(addToScheme, scheduling.AddToScheme)).AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	kinds, seen := 0, map[[2]reflect.Type]bool{}
	for name, ours := range scheme.AllKnownTypes() {
		if !slices.Contains(kindNames, strings.TrimSuffix(name.Kind, "List")) {
			continue
		}
		kinds++
		if theirs, ok := legacyscheme.Scheme.AllKnownTypes()[name]; ok {
			compareTypes(t, name.Kind, plan.Of(ours), plan.Of(theirs), seen)
		} else {
			t.Errorf("Kubernetes has no %v", name)
		}
	}
	if want := 2 * len(kindNames); kinds != want {
		t.Errorf("we register %d kinds and lists, want %d", kinds, want)
	}
}

func compareTypes(t *testing.T, path string, ours, theirs *plan.Type, seen map[[2]reflect.Type]bool) {
	ours, theirs = ours.Deref(), theirs.Deref()
	pair := [2]reflect.Type{ours.Go, theirs.Go}
	if seen[pair] {
		return
	}
	seen[pair] = true
	if ours.Kind != theirs.Kind || ours.Go.Kind() != theirs.Go.Kind() {
		t.Errorf("%s is a %v here, and a %v in Kubernetes", path, ours.Go, theirs.Go)
		return
	}
	if theirs.Elem != nil {
		compareTypes(t, path+"[]", ours.Elem, theirs.Elem, seen)
	}
	for _, f := range theirs.Fields {
		if mine := ours.Field(f.Name); mine != nil {
			compareTypes(t, path+"."+f.Name, mine.Type, f.Type, seen)
		} else {
			t.Errorf("we lack %s.%s", path, f.Name)
		}
	}
	for _, f := range ours.Fields {
		if theirs.Field(f.Name) == nil {
			t.Errorf("Kubernetes lacks %s.%s", path, f.Name)
		}
	}
}

var quoted = regexp.MustCompile(`"([^"]*)"`)

// testEnums puts a made-up word in each string of some documents. Where the
// server answers with the values that it supports, we must take each of them.
func (r Release) testEnums(t *testing.T) {
	generator, tried := r.generator(), map[string]bool{}
	for i := range 90 {
		name := kindNames[i%len(kindNames)]
		doc := generator.Valid(name)
		for object, key := range schedulingtest.Strings(doc) {
			was := object[key]
			object[key] = "madeUp"
			for _, value := range supportedValues(doc) {
				object[key] = value
				tried[name+" "+key+" "+value] = true
				if ours, err := r.kinds[name].decode(schedulingtest.JSON(doc)); err != nil || len(ours.Validate()) > 0 {
					t.Errorf("we refuse %s: %s in %s", key, value, schedulingtest.JSON(doc))
				}
			}
			object[key] = was
		}
	}
	// Each kind has an enum of two values, in both releases.
	if len(tried) < 2*len(kindNames) {
		t.Errorf("found only the enum values %v", tried)
	}
}

func supportedValues(doc schedulingtest.Object) []string {
	object, err := read(schedulingtest.JSON(doc))
	if err != nil {
		return nil
	}
	var values []string
	for _, refusal := range create(object) {
		if _, list, ok := strings.Cut(refusal.Detail, "supported values:"); ok && refusal.Type == field.ErrorTypeNotSupported {
			for _, match := range quoted.FindAllStringSubmatch(list, -1) {
				values = append(values, match[1])
			}
		}
	}
	return values
}
