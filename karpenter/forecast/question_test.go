package forecast_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/karpenter/forecast"
)

func TestBadQuestions(t *testing.T) {
	for says, tc := range map[string]struct {
		claim    string
		spoil    func(*world, *forecast.Question)
		findings bool
	}{
		"running cluster is required": {spoil: func(_ *world, q *forecast.Question) { q.Running = nil }},
		"time of the change":          {spoil: func(_ *world, q *forecast.Question) { *q = forecast.Question{Running: q.Running} }},
		"from the year 0 to 8999":     {spoil: func(_ *world, q *forecast.Question) { q.At = q.At.AddDate(9000-q.At.Year(), 0, 0) }},
		"-1ns, must be above 0":       {spoil: func(_ *world, q *forecast.Question) { q.Drain = -1 }},
		"catalog":                     {spoil: func(_ *world, q *forecast.Question) { q.Catalog = nil }, findings: true},
		`NodePool "web": spec.weight`: {spoil: func(_ *world, q *forecast.Question) { q.Change.Pools[0].Spec.Weight = new(int32(0)) }, findings: true},
		`NodePool "web" twice`:        {spoil: func(w *world, q *forecast.Question) { q.Change.Pools = append(q.Change.Pools, w.web) }},
		`NodePool "": `:               {spoil: func(_ *world, q *forecast.Question) { q.Change.Pools[0] = nil }, findings: true},
		"class of the change is nil":  {spoil: func(_ *world, q *forecast.Question) { q.Change.Classes = []karpenter.NodeClass{nil} }},
		`EC2NodeClass "": `: {spoil: func(_ *world, q *forecast.Question) {
			q.Change.Classes = []karpenter.NodeClass{(*karpenter.EC2NodeClass)(nil)}
		}, findings: true},
		`belongs to the NodePool "web"`: {spoil: func(_ *world, q *forecast.Question) { q.Running.Pools = nil }},
		"its change cannot be judged": {spoil: func(w *world, q *forecast.Question) {
			q.Running.Classes, q.Change.Classes = nil, []karpenter.NodeClass{w.class}
		}},
		`NodeClaim "n1": spec.expireAfter: "soon"`: {claim: "{spec: {expireAfter: soon}}", spoil: func(*world, *forecast.Question) {}},
	} {
		w := newWorld(t).node("n1", tc.claim, "")
		q := w.question(relabel)
		tc.spoil(w, &q)
		if _, err := forecast.Of(q); err == nil || !strings.Contains(err.Error(), says) || errors.As(err, new(nodespec.Findings)) != tc.findings {
			t.Errorf("got %v, want %s", err, says)
		}
	}
}

func TestWarnings(t *testing.T) {
	const marked = "{status: {conditions: [{type: Launched, status: 'True'}, {type: Drifted, status: 'True', reason: NodePoolDrifted}]}}"
	for says, tc := range map[string]struct{ live, claim, edit string }{
		"they stay instead":           {claim: marked},
		"will expire before the roll": {claim: "{spec: {expireAfter: 49h}}", edit: budgets("{nodes: '0', schedule: '@daily', duration: 12h}")},
		"refuses this update":         {edit: "{spec: {replicas: 1}}"},
		"first shrinks":               {live: "{spec: {replicas: 1}}", edit: "{spec: {replicas: 0}}"},
		"a change of it is not seen":  {live: "{spec: {template: {spec: {nodeClassRef: {group: eks.amazonaws.com, kind: NodeClass}}}}}"},
	} {
		has := func(p forecast.Pool) bool {
			return slices.ContainsFunc(p.Warnings, func(w nodespec.Warning) bool { return strings.Contains(w.Message, says) })
		}
		edits := slices.DeleteFunc([]string{relabel, tc.edit}, func(edit string) bool { return edit == "" })
		if p := newWorld(t, tc.live).node("n1", tc.claim, "").ask(edits...); !has(p) {
			t.Errorf("got %v, want %s", p.Warnings, says)
		}
		if p := newWorld(t).node("n1", "", "").ask(relabel); has(p) {
			t.Errorf("a plain roll: got %v", p.Warnings)
		}
	}
}

func TestWhatTheQuestionLacksIsSaid(t *testing.T) {
	mistyped := newWorld(t).full(1).question()
	mistyped.Change.Deleted = []string{"wbe"}
	late := newWorld(t).full(1).node("n2", "{metadata: {name: other, labels: {karpenter.sh/nodepool: ''}}, status: {providerID: other}}", "")
	whole := fmt.Sprint(newWorld(t).full(1).ask(relabel).Warnings)
	for want, p := range map[string]forecast.Pool{
		`"wbe", which the cluster does not have; did you mean "web"?`: answer(t, mistyped),
		`1 Node of pool "web" with no NodeClaim, such as "n2"`:        late.ask(relabel),
		"no node has a pod": newWorld(t).node("n1", "", "").ask(relabel),
	} {
		if got := fmt.Sprint(p.Warnings); !strings.Contains(got, want) || strings.Contains(whole, want) {
			t.Errorf("got %s, want %s there and not in %s", got, want, whole)
		}
	}
}

func TestAClassReachesItsPools(t *testing.T) {
	w := newWorld(t).full(1)
	q := w.question()
	q.Change.Classes = []karpenter.NodeClass{laws.Edit(t, w.class, "{spec: {amiSelectorTerms: [{alias: al2023@v2}]}}")}
	if n := answer(t, q).Nodes[0]; n.Cause != karpenter.DriftImage || n.UnderWay || n.State != forecast.StateReplaced {
		t.Errorf("got %+v", n)
	}
}

func TestAPoolWithoutAClassTakesNoPods(t *testing.T) {
	w := newWorld(t).full(1)
	for class, want := range map[string]string{"default": "replaced", "typo": "stuck no-room"} {
		q := w.question("{metadata: {name: another}, spec: {template: {spec: {nodeClassRef: {name: " + class + "}}}}}")
		q.Change.Prune = true
		pools, err := forecast.Of(q)
		if err != nil {
			t.Fatal(err)
		}
		if got := brief(pools[1].Nodes[0]); got != want || (len(pools[0].Warnings) > 0) != (class == "typo") {
			t.Errorf("%s: got %s and the warnings %v, want %s", class, got, pools[0].Warnings, want)
		}
	}
}

// The class's hash and the budgets are known on Azure too. The sizes of new nodes are not.
func TestOnAzure(t *testing.T) {
	w := newWorld(t, budgets("{nodes: 50%}"), "{spec: {template: {spec: {nodeClassRef: {group: karpenter.azure.com, kind: AKSNodeClass}}}}}").full(6).
		node("n7", "", "").node("n8", "", "").pod("n8", "3", "{spec: {nodeSelector: {disk: fast}}}")
	class := parse[karpenter.AKSNodeClass](t, "{metadata: {name: default}}")
	w.objects[0] = class
	ask := func(edit string) forecast.Pool {
		q := w.question()
		q.Change.Classes = []karpenter.NodeClass{laws.Edit(t, class, edit)}
		return answer(t, q)
	}
	if p := ask("{spec: {tags: {a: b}}}"); p.Roll != nil {
		t.Errorf("a tag: got %+v", p.Roll)
	}
	p := ask("{spec: {maxPods: 50}}")
	for _, n := range p.Nodes {
		want := map[string]string{"n7": "replaced", "n8": "stuck no-room"}[n.Name]
		if n.Cause != karpenter.DriftClass || n.Unsure != (want == "") || want != "" && brief(n) != want {
			t.Errorf("got %+v", n)
		}
	}
	if got, want := story(p), "4 in 0-10, 3 in 10-20, n8 no-room"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !slices.ContainsFunc(p.Warnings, func(w nodespec.Warning) bool {
		return strings.HasPrefix(w.Message, `6 nodes of pool "web" may be stuck`)
	}) {
		t.Errorf("got %v", p.Warnings)
	}
	if n := newWorld(t).full(1).ask(relabel).Nodes[0]; n.Unsure {
		t.Errorf("on EC2: got %+v", n)
	}
}

func TestManyGoroutinesAskAboutOneCluster(t *testing.T) {
	build := func() forecast.Question {
		w := newWorld(t).full(4).pod("n1", "0", protectedFor("49h")).pdb("a", "{status: {disruptionsAllowed: 1}}")
		q := w.question(relabel)
		q.Change.Classes = []karpenter.NodeClass{laws.Edit(t, w.class, "{spec: {tags: {a: b}}}")}
		return q
	}
	q, fresh := build(), build()
	want := answer(t, build())
	var askers sync.WaitGroup
	for range 16 {
		askers.Go(func() {
			if got, err := forecast.Of(q); err != nil || !cmp.Equal(want, got[0]) {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
	askers.Wait()
	if diff := cmp.Diff([]any{fresh.Running, fresh.Change}, []any{q.Running, q.Change}); diff != "" {
		t.Error(diff)
	}
}
