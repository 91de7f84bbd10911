package nodespec_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

func TestMergeRules(t *testing.T) {
	for name, c := range map[string][3]string{ // base, override, result
		"what is not said stays": {"{name: a, size: 1}", "{name: ''}", "{name: a, size: 1}"},
		"zero and false replace": {"{size: 1, spot: true}", "{size: 0, spot: false}", "{size: 0, spot: false}"},
		"structs by field":       {"login: {user: a, password: b}", "login: {user: c}", "login: {user: c, password: b}"},
		"maps by key":            {"labels: {a: b, c: d}", "labels: {a: '', e: f}", "labels: {a: '', c: d, e: f}"},
		"a list is replaced":     {"zones: [a, b]", "zones: [c]", "zones: [c]"},
		"an empty list clears":   {"{zones: [a], taints: [{key: a}], bounds: [{min: 1}]}", "{zones: [], taints: [], bounds: []}", "{zones: [], taints: [], bounds: []}"},
		"a list for an object":   {"bounds: [{min: 1, max: 2}]", "bounds: [{max: 3}]", "bounds: [{min: 1, max: 3}]"},
		"an object in two items": {"bounds: [{min: 1}, {max: 2}]", "bounds: [{max: 3}]", "bounds: [{min: 1, max: 3}]"},
		"an item is replaced whole": {
			"taints: [{key: a, effect: x, value: v}, {key: a, effect: z}]", "taints: [{key: a, effect: x}]", "taints: [{key: a, effect: x}, {key: a, effect: z}]",
		},
		"the items of a key go together": {
			"taints: [{key: a}, {key: b}, {key: a, value: old}]",
			"taints: [{key: c, value: c1}, {key: a, value: a1}, {key: d}, {key: c, value: c2}, {key: a, value: a2}]",
			"taints: [{key: a, value: a1}, {key: a, value: a2}, {key: b}, {key: c, value: c1}, {key: c, value: c2}, {key: d}]",
		},
		"keys do not run together":     {"taints: [{key: ab, effect: c}]", "taints: [{key: a, effect: bc}]", "taints: [{key: ab, effect: c}, {key: a, effect: bc}]"},
		"a union's member clears":      {"imageId: a", "images: [b]", "images: [b]"},
		"an empty list picks none":     {"imageId: a", "images: []", "{imageId: a, images: []}"},
		"the server's part is base's":  {"status: {min: 1}", "status: {min: 2, max: 3}", "status: {min: 1}"},
		"null removes":                 {"{size: 1, labels: {a: b, 'c]': d}, bounds: [{min: 1, max: 2}]}", "{size: null, labels: {'c]': null}, bounds: [{min: null}]}", "{labels: {a: b}, bounds: [{max: 2}]}"},
		"a removal creates nothing":    {"name: a", "{login: {user: null}, labels: {a: null}, bounds: [{min: null}]}", "name: a"},
		"null in a replaced list":      {"accounts: [{user: a}]", "accounts: [{user: null}]", "accounts: [{}]"},
		"one item is deleted":          {"taints: [{key: 'a,b', effect: x}, {key: 'a,b', effect: z}]", "taints: [{key: 'a,b', effect: x, $patch: delete}]", "taints: [{key: 'a,b', effect: z}]"},
		"all items of a key deleted":   {"taints: [{key: a, effect: x}, {key: b}, {key: a, effect: z}]", "taints: [{key: a, $patch: delete}, {key: c}]", "taints: [{key: b}, {key: c}]"},
		"an empty file says nothing":   {"name: a", "# none", "name: a"},
		"the server's part is not cut": {"status: {min: 1}", "status: null", "status: {min: 1}"},
	} {
		got := laws.Edit(t, laws.Parse[machine](t, c[0]), c[1])
		if diff := cmp.Diff(laws.Parse[machine](t, c[2]), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestMergingTheOverridesFirstIsNotTheSame(t *testing.T) {
	a, b, c := laws.Parse[machine](t, "taints: [{key: a}]"), laws.Parse[machine](t, "taints: []"), laws.Parse[machine](t, "taints: [{key: c}]")
	if inOrder, grouped := nodespec.Merge(a, b, c), nodespec.Merge(a, nodespec.Merge(b, c)); len(inOrder.Taints) != 1 || len(grouped.Taints) != 2 {
		t.Errorf("got %v and %v", inOrder.Taints, grouped.Taints)
	}
}

func TestDecodeLayerFaults(t *testing.T) {
	for text, want := range map[string][]string{
		"taints: [{key: a, $patch: replace}]":             {`1 taints[0]: $patch must be "delete"`},
		"taints: [{$patch: delete}]":                      {"1 taints[0]: $patch: delete needs the item's key"},
		"taints: [{key: a, efect: x, $patch: delete}]":    {`1 taints[0].efect: unknown field; did you mean "effect"?`},
		"accounts: [{user: a, $patch: delete}]":           {"1 accounts[0].$patch: unknown field"},
		"taints: [{key: a, effect: [x], $patch: delete}]": {"1 taints[0].effect: must be a string"},
		"sise: null": {"1 sise: unknown field"},
	} {
		_, err := nodespec.DecodeLayer[machine]("x", []byte(text))
		if got := lines(t, err); !startAlike(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}
