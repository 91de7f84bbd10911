package fieldpath_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

type taint struct {
	Key    string `json:"key"`
	Effect string `json:"effect"`
}

type pool struct {
	Weight *int              `json:"weight"`
	Labels map[string]string `json:"labels"`
	Taints []taint           `json:"taints" nodespec:"key=key,key=effect"`
}

var sample = pool{Labels: map[string]string{"a.b": "1", "c]": "2"}, Taints: []taint{{"gpu", "x"}, {"a,b", "x"}, {"gpu", "z"}}}

func TestAPathReadsBackAndFindsItsValues(t *testing.T) {
	for text, want := range map[string]string{
		"weight":                   "[]",
		"labels[a.b]":              "[1]",
		`labels["c]"]`:             "[2]",
		"taints[1].key":            "[a,b]",
		"taints[3]":                "[]",
		"taints[key=gpu].effect":   "[x z]",
		"taints[key=gpu,effect=z]": "[{gpu z}]",
		`taints[key="a,b"]`:        "[{a,b x}]",
	} {
		path, err := fieldpath.Parse(plan.For[pool](), text)
		var found []any
		for _, v := range new(fieldpath.Finder).Select(path, reflect.ValueOf(sample)) {
			found = append(found, v.Interface())
		}
		if err != nil || path.String() != text || fmt.Sprint(found) != want || path.Under(nil).String() != path.Plain() {
			t.Errorf("%s: reads as %s, finds %v, %v", text, path, found, err)
		}
	}
}

func TestAFaultyPathSaysWhatIsAllowed(t *testing.T) {
	for text, want := range map[string]string{
		"wieght":         `did you mean "weight"?`,
		"weight.a":       "has no parts",
		"labels[a":       `closing "]" is missing`,
		"taints.key":     "name an item in brackets",
		"taints[name=a]": "[key=…,effect=…]",
	} {
		if _, err := fieldpath.Parse(plan.For[pool](), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestWalkEntersWhatItIsToldTo(t *testing.T) {
	var path fieldpath.Path
	var got []string
	path.Walk(plan.For[pool](), reflect.ValueOf(sample), func(at fieldpath.Place) bool {
		got = append(got, path.Plain())
		return at.Type.Kind != plan.Struct
	})
	want := []string{"weight", "labels", "labels[a.b]", "labels[c]]", "taints", "taints[0]", "taints[1]", "taints[2]"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
