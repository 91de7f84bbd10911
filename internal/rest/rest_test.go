package rest_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rest"
	"github.com/nodespec/nodespec/internal/result"
)

type Sizes struct {
	MinSize *int32   `json:"minSize"`
	Share   *float64 `json:"share"`
}

type node struct {
	Sizes      `json:",inline"`
	Name       string            `json:"name"`
	Profile    string            `json:"profile"`
	UserData   string            `json:"userData"`
	Ena        string            `json:"ena"`
	Ports      []string          `json:"ports"`
	Tags       []tag             `json:"tags"`
	Strategies []strategy        `json:"strategies"`
	Signals    []string          `json:"signals"`
	Settings   map[string]string `json:"settings"`
	Policy     *strategy         `json:"policy"`
}

type tag struct {
	Key   string  `json:"key"`
	Value *string `json:"value"`
}

type strategy struct {
	Spot *bool `json:"spot"`
}

func isARN(s string) bool { return strings.HasPrefix(s, "arn:") }

var table = rest.NewTable[node]("node", rest.Rows{
	{Input: "minSize", REST: "capacity.minimum"},
	{Input: "minSize", REST: "capacity.min", Alias: true},
	{Input: "policy", REST: rest.Nowhere},
	{Input: "strategies", REST: "strategy", One: true},
	{Input: "signals", REST: "strategy.signals"},
	{REST: "compute", Rows: rest.Rows{
		{Input: "profile", REST: "profile.arn", As: rest.When(isARN)},
		{Input: "profile", REST: "profile.name", As: rest.When(func(s string) bool { return !isARN(s) })},
		{Input: "userData", As: rest.Base64},
		{Input: "ena", As: rest.Bool},
		{Input: "ports", As: rest.Int},
		{Input: "tags", Rows: rest.Rows{{Input: "key", REST: "tagKey"}}},
	}},
})

func summary(warnings []result.Warning) (out []string) {
	for _, w := range warnings {
		out = append(out, w.Code+" "+w.Path)
	}
	return out
}

func TestBothDirections(t *testing.T) {
	for body, model := range map[string]node{
		`{}`:                                                  {},
		`{"name":"R&D","share":0.5}`:                          {Name: "R&D", Sizes: Sizes{Share: new(0.5)}},
		`{"capacity":{"minimum":0}}`:                          {Sizes: Sizes{MinSize: new(int32(0))}},
		`{"strategy":{"spot":false}}`:                         {Strategies: []strategy{{new(false)}}},
		`{"strategy":{"signals":[]}}`:                         {Signals: []string{}},
		`{"settings":{"a":"b"}}`:                              {Settings: map[string]string{"a": "b"}},
		`{"compute":{"ena":false}}`:                           {Ena: "false"},
		`{"compute":{"ports":[80]}}`:                          {Ports: []string{"80"}},
		`{"compute":{"userData":"aGk="}}`:                     {UserData: "aGk="},
		`{"compute":{"profile":{"name":"a"}}}`:                {Profile: "a"},
		`{"compute":{"profile":{"arn":"arn:a"}}}`:             {Profile: "arn:a"},
		`{"compute":{"tags":[{"tagKey":"a","value":""},{}]}}`: {Tags: []tag{{"a", new("")}, {}}},
	} {
		request := `{"node":` + body + `}`
		if got, warnings, err := table.Marshal(&model); string(got) != request || warnings != nil || err != nil {
			t.Errorf("Marshal = %s, %v, %v; want %s", got, warnings, err, request)
		}
		for _, form := range []string{body, request, "\uFEFF " + request, `{"request":{},"response":{"items":[` + body + `]}}`} {
			got := node{Name: "stale"}
			if warnings, err := table.Unmarshal([]byte(form), &got); warnings != nil || err != nil || !cmp.Equal(got, model) {
				t.Errorf("Unmarshal(%s) = %v, %v\n%s", form, warnings, err, cmp.Diff(model, got))
			}
		}
	}
}

func TestMarshalReportsWhatItLeavesOut(t *testing.T) {
	body, warnings, err := table.Marshal(&node{
		Policy: &strategy{}, Strategies: []strategy{{new(true)}, {new(false)}},
		Ena: "yes", Ports: []string{"http", "80"}, UserData: "#!/bin/sh",
	})
	if want := `{"node":{"compute":{"ports":[80],"userData":"IyEvYmluL3No"},"strategy":{"spot":true}}}`; string(body) != want || err != nil {
		t.Errorf("Marshal = %s, %v; want %s", body, err, want)
	}
	want := []string{"not-carried policy", "not-carried strategies[1]", "not-carried ena", "not-carried ports[0]"}
	if diff := cmp.Diff(want, summary(warnings)); diff != "" {
		t.Error(diff)
	}
}

func TestMarshalRefusesWhatJSONCannotHold(t *testing.T) {
	_, _, err := table.Marshal(&node{Name: "\xff", Sizes: Sizes{Share: new(math.NaN())}})
	if diff := cmp.Diff([]string{"share", "name"}, errorPaths(err)); diff != "" {
		t.Error(diff)
	}
}

func TestUnmarshalReportsWhatItLeavesOut(t *testing.T) {
	var got node
	warnings, err := table.Unmarshal([]byte(`{"extra":1,"node":{"id":"n-1","gpu":{},"gone":null,"name":null,"capacity":{"min":2.0},
		"compute":{"profile":{"name":"a","arn":"arn:a"},"tags":[{"colour":"red"}]}}}`), &got)
	if want := (node{Sizes: Sizes{MinSize: new(int32(2))}, Profile: "arn:a", Tags: []tag{{}}}); err != nil || !cmp.Equal(want, got) {
		t.Errorf("Unmarshal: %v\n%s", err, cmp.Diff(want, got))
	}
	want := []string{
		"not-modelled extra", "server-owned node.id", "not-modelled node.gone", "not-modelled node.gpu", "not-carried node.name",
		"not-modelled node.compute.profile.name", "not-modelled node.compute.tags[0].colour",
	}
	if diff := cmp.Diff(want, summary(warnings)); diff != "" {
		t.Error(diff)
	}
}

func errorPaths(err error) (paths []string) {
	if all, ok := errors.AsType[utilerrors.Aggregate](err); ok {
		for _, err := range all.Errors() {
			if e, ok := errors.AsType[*field.Error](err); ok && e.Field != "" {
				paths = append(paths, e.Field)
			}
		}
	}
	return paths
}

func TestUnmarshalRefuses(t *testing.T) {
	for body, want := range map[string][]string{
		``:                                     nil,
		`["s3cret"]`:                           nil,
		`{"name":s3cret}`:                      nil,
		`{} {}`:                                nil,
		"{\"name\":\"\xff\"}":                  nil,
		`{"name":["s3cret"],"share":"s3cret"}`: {"share", "name"},
		`{"name":"a","name":"s3cret"}`:         {"name"},
		`{"node":"s3cret"}`:                    {"node"},
		`{"node":null}`:                        {"node"},
		`{"cluster":{}}`:                       {"cluster"},
		`{"capacity":{"minimum":1.5}}`:         {"capacity.minimum"},
		`{"capacity":{"minimum":2147483648}}`:  {"capacity.minimum"},
		`{"strategy":{"signals":[null]}}`:      {"strategy.signals[0]"},
		`{"strategy":[{}]}`:                    {"strategy"},
		`{"response":{"items":[]}}`:            {"response.items"},
		`{"response":{"items":[{},{}]}}`:       {"response.items"},
		`{"response":{"errors":[{}]}}`:         {"response.items"},
		`{"compute":{"ena":"s3cret","ports":["s3cret"],"tags":{}}}`: {"compute.ena", "compute.ports[0]", "compute.tags"},
		`{"name":"` + strings.Repeat("a", 16<<20) + `"}`:            nil,
	} {
		got := node{Name: "kept"}
		_, err := table.Unmarshal([]byte(body), &got)
		if err == nil || strings.Contains(err.Error(), "s3cret") || got.Name != "kept" || !cmp.Equal(want, errorPaths(err)) {
			t.Errorf("Unmarshal(%.80s) = %v, name %.80q; want errors at %v", body, err, got.Name, want)
		}
	}
}

func TestBadTables(t *testing.T) {
	for name, rows := range map[string]rest.Rows{
		"unknown input":      {{Input: "colour"}},
		"one of a scalar":    {{Input: "name", One: true}},
		"codec for a number": {{Input: "minSize", As: rest.Int}},
		"rows for a scalar":  {{Input: "name", Rows: rest.Rows{}}},
		"place taken":        {{Input: "name", REST: "profile"}},
		"value on an object": {{Input: "name", REST: "policy"}},
	} {
		if _, _, err := rest.NewTable[node]("node", rows).Marshal(nil); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
