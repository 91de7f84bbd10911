package rest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/rest"
)

func translate(t *testing.T, table *rest.Table[node], body string) *dialect.Translation {
	t.Helper()
	for root, fault := range document.Trees([]byte(body)) {
		if fault != nil {
			t.Fatal(fault)
		}
		return table.Translate(root)
	}
	t.Fatal("no document")
	return nil
}

func plainJSON(t *testing.T, layer *dialect.Translation) string {
	t.Helper()
	data, err := document.AppendJSON(nil, layer.Root)
	if err != nil || layer.Faults != nil {
		t.Fatal(err, layer.Faults)
	}
	return string(data)
}

func TestNullInALayerOfSpots(t *testing.T) {
	for body, want := range map[string]string{
		`{node: {name: null}}`:                             `{"name":null}`,
		`{capacity: null}`:                                 `{"minSize":null}`,
		`{strategy: {spot: null}}`:                         `{"strategies":[{"spot":null}]}`,
		`{strategy: null}`:                                 `{"strategies":null,"signals":null}`,
		`{compute: {profile: {arn: null, name: a}}}`:       `{"profile":"a"}`,
		`{compute: {tags: [{tagKey: a, $patch: delete}]}}`: `{"tags":[{"$patch":"delete","key":"a"}]}`,
		`{compute: {ports: &p [80]}, share: *p}`:           `{"share":[80],"ports":["80"]}`,
	} {
		if got := plainJSON(t, translate(t, table, body)); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestNullInALayerOfOtherVendors(t *testing.T) {
	const body = `{name: null, tags: null, policy: {}, colour: null}`
	for table, want := range map[*rest.Table[node]]string{
		rest.NewTable[node]("", nil):     `{}`,
		rest.NewVerbatimTable[node](nil): `{"policy":{},"name":null}`,
	} {
		if layer := translate(t, table, body); plainJSON(t, layer) != want || layer.Warnings != nil {
			t.Errorf("got %s, %v; want %s", plainJSON(t, layer), layer.Warnings, want)
		}
	}
}

func TestALayerIsRefusedForAMistypedKey(t *testing.T) {
	layer := translate(t, table, "node:\n  minSize: 1\n  gpu: {}\n  capacity:\n    minimun: 1\n  $patch: delete\n")
	var got []string
	for _, f := range append(layer.Faults, layer.Warnings...) {
		_, advice, _ := strings.Cut(f.Message, "; ")
		got = append(got, fmt.Sprintf("%d %s %s%s %.35s", f.Line, f.Path, f.Rule, f.Code, advice))
	}
	want := []string{
		"6 node.$patch unknown-field $patch: delete works only on an ite",
		"2 node.minSize unknown-field in a REST body it is capacity.minim",
		`5 node.capacity.minimun unknown-field did you mean "minimum"?`,
		"3 node.gpu not-modelled ",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPathsAreSpelledAsTheBodyHasThem(t *testing.T) {
	layer := translate(t, table, `{node: {capacity: {min: 1}, compute: {profile: {name: a}, tags: [{}]}}}`)
	for plain, want := range map[string]string{
		"":                   "node",
		"name":               "node.name",
		"minSize":            "node.capacity.min",
		"profile":            "node.compute.profile.name",
		"tags":               "node.compute.tags",
		"tags[0]":            "node.compute.tags[0]",
		"tags[7].key":        "node.compute.tags[7].tagKey",
		"ports[1]":           "node.compute.ports[1]",
		"strategies":         "node.strategy",
		"strategies[0]":      "node.strategy",
		"strategies[0].spot": "node.strategy.spot",
		"settings[a.b]":      "node.settings[a.b]",
		"policy.spot":        "node.policy.spot",
	} {
		if got := layer.Spell(plain); got != want {
			t.Errorf("%q: got %s, want %s", plain, got, want)
		}
	}
}
