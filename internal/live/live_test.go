package live_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
)

type item struct {
	Name string `json:"name,omitempty"`
	Note string `json:"note,omitempty"`
}

type object struct {
	Size  int    `json:"size,omitempty"`
	Items []item `json:"items,omitempty"`
}

func trees(t *testing.T, texts ...string) (roots []*document.Node) {
	t.Helper()
	for _, text := range texts {
		root, fault := document.ParseJSON([]byte(text), 1)
		if fault != nil {
			t.Fatal(fault)
		}
		roots = append(roots, root)
	}
	return roots
}

func TestRestoreBringsBackWhatTheValueForgot(t *testing.T) {
	stored := trees(t, `{"size":1,"x":true,"items":[{"name":"a","x":1},{"name":"b","note":"","x":2}]}`)
	edited := object{Size: 2, Items: []item{{Name: "b"}}}
	for want, options := range map[string]live.Options{
		`{"size":2,"items":[{"name":"b","x":2}],"x":true}`:           {},
		`{"size":2,"items":[{"name":"b","note":"","x":2}],"x":true}`: {Spelling: true},
		`{"size":2,"items":[{"name":"b","x":2}]}`:                    {OmitUnknown: true},
	} {
		tree, err := live.Restore(plan.For[object](), edited, stored, options)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := document.AppendJSON(nil, tree); string(got) != want {
			t.Errorf("%+v: got %s", options, got)
		}
	}
}

func TestUnknownChangesFollowItemsThatMove(t *testing.T) {
	old := trees(t, `{"items":[{"name":"a","x":1},{"name":"b","x":2}]}`)
	updated := trees(t, `{"items":[{"name":"b","x":2},{"name":"a"}],"z":1}`)
	got, err := live.UnknownChanges(plan.For[object](), object{Items: []item{{Name: "b"}, {Name: "a"}}}, old, updated)
	if diff := cmp.Diff([]live.UnknownChange{{Path: "items[1].x", Was: true}, {Path: "z", Is: true}}, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}
