package migrate_test

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/testkit/oceantest"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/ocean/migrate"
)

func TestEveryInputOfAClusterIsCarriedOrNamed(t *testing.T) {
	checkEveryInput(t, "cluster", oceantest.Clusters(t), func(c *ocean.AWSCluster) ([]migrate.Group, []nodespec.Warning, error) {
		return migrate.ToKarpenter(c, nil, migrate.Options{})
	})
}

func TestEveryInputOfALaunchSpecIsCarriedOrNamed(t *testing.T) {
	cluster := clusterWith(t, "")
	checkEveryInput(t, "launchSpecs[0]", oceantest.LaunchSpecs(t), func(s *ocean.AWSLaunchSpec) ([]migrate.Group, []nodespec.Warning, error) {
		return migrate.ToKarpenter(cluster, []*ocean.AWSLaunchSpec{s}, migrate.Options{})
	})
}

type converter[T any] func(*T) ([]migrate.Group, []nodespec.Warning, error)

var index = regexp.MustCompile(`\[\d+\]`)

// checkEveryInput holds that the samples set every input, and that for each
// one either a warning names it or another value gives another result or one more warning.
func checkEveryInput[T any](t *testing.T, side string, samples []*T, convert converter[T]) {
	tried := map[string]bool{}
	for _, sample := range samples {
		groups, warnings, err := convert(sample)
		if err != nil {
			t.Fatal(err)
		}
		for _, w := range warnings {
			if strings.Contains(w.Message, "no pool uses it") {
				t.Errorf("%s has no advice of its own", w.Path)
			}
		}
		var path fieldpath.Path
		path.Walk(plan.For[T](), reflect.ValueOf(sample).Elem(), func(at fieldpath.Place) bool {
			if at.Type.Deref().Kind != plan.Scalar || !plan.Said(at.Value) {
				return true
			}
			tried[index.ReplaceAllString(path.Plain(), "")] = true
			names := func(w nodespec.Warning) bool {
				return w.Path != side && fieldpath.Within(side+"."+path.Plain(), w.Path) && (w.Code == "not-carried" || w.Code == "approximate")
			}
			changes := func() bool {
				other, otherWarnings, err := convert(sample)
				if err != nil {
					return strings.Contains(err.Error(), "no known instance type") // any other is about an invalid value
				}
				return !cmp.Equal(groups, other) || len(otherWarnings) > len(warnings)
			}
			if !slices.ContainsFunc(warnings, names) && !withSomeOtherValue(at.Value, changes) {
				t.Errorf("%s is lost in silence", path.Plain())
			}
			return false
		})
	}
	for _, input := range inputsOf(plan.For[T](), "") {
		if !tried[input] {
			t.Errorf("no sample in oceantest sets %s", input)
		}
	}
}

// withSomeOtherValue reports whether the test holds while v has one of a few other values.
func withSomeOtherValue(v reflect.Value, test func() bool) bool {
	old := reflect.ValueOf(v.Interface())
	defer v.Set(old)
	others := []string{`null`, `false`, `true`, `0`, `40`, `"other"`, `"ami-0"`, `"subnet-0"`, `"NoExecute"`, `"required"`, `"arm64"`, `"xen"`, `"g6e"`}
	return slices.ContainsFunc(others, func(other string) bool {
		v.SetZero()
		return json.Unmarshal([]byte(other), v.Addr().Interface()) == nil && test()
	})
}

// inputsOf returns the path of each scalar that the type can hold, without indexes.
func inputsOf(t *plan.Type, prefix string) (inputs []string) {
	for t.Elem != nil {
		t = t.Elem
	}
	if t.Kind == plan.Scalar {
		return []string{strings.TrimSuffix(prefix, ".")}
	}
	for _, f := range t.Fields {
		if !f.Rules.Lacked {
			inputs = append(inputs, inputsOf(f.Type, prefix+f.Name+".")...)
		}
	}
	return inputs
}
