package forecast_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/nodespec/nodespec/karpenter/forecast"
)

func TestRoll(t *testing.T) {
	static := func(limit int) string { return fmt.Sprintf("{spec: {replicas: 4, limits: {nodes: %d}}}", limit) }
	for name, tc := range map[string]struct {
		pool  []string
		build func(*world)
		want  string
	}{
		"one at a time by default": {nil, func(w *world) { w.full(2) }, "1 in 0-10, 1 in 10-20"},
		"a number":                 {[]string{budgets("{nodes: '2'}")}, func(w *world) { w.full(5) }, "2 in 0-10, 2 in 10-20, 1 in 20-30"},
		"no limit":                 {[]string{budgets("")}, func(w *world) { w.full(5) }, "5 in 0-10"},
		"a share of a pool that shrinks": {[]string{budgets("{nodes: 50%}")}, func(w *world) {
			w.node("n1", "", "").node("n2", "", "").node("n3", "", "").node("n4", "", "")
		}, "2 in 0-10, 1 in 10-20, 1 in 20-30"},
		"a window that closes": {[]string{budgets("{nodes: '1'}, {nodes: '0', schedule: '15 10 * * *', duration: 1h}")}, func(w *world) { w.full(3) },
			"1 in 0-10, 1 in 10-20, 1 in 75-85"},
		"a window that never opens": {[]string{budgets("{nodes: '0', schedule: '@daily', duration: 24h}")}, func(w *world) { w.full(2) }, "n1 budget, n2 budget"},
		"an annotation that ends":   {nil, func(w *world) { w.full(2).pod("n1", "0", protectedFor("49h")) }, "1 in 0-10, 1 in 60-70"},
		"a forced node keeps its place in the budget": {[]string{budgets("{nodes: '2'}")}, func(w *world) {
			w.node("n0", graceful, "").pod("n0", "3", protected).full(3)
		}, "2 in 0-60, 1 in 10-20, 1 in 20-30"},
		"a forced pod holds its next node": {nil, func(w *world) {
			w.node("n0", graceful, "").pod("n0", "1", protected).full(1)
		}, "1 in 0-60, n1 do-not-disrupt"},
		"a drain that ends": {nil, func(w *world) { w.full(1).node("n2", deleting, "") }, "1 in 10-20"},
		"a drain that is cut": {nil, func(w *world) {
			w.full(1).node("n2", "{metadata: {deletionTimestamp: '2027-01-06T09:30:00Z'}, spec: {terminationGracePeriod: 1h}}", "").pod("n2", "0", protected)
		}, "1 in 30-40"},
		"a drain without end":  {nil, func(w *world) { w.full(1).node("n2", deleting, "").pod("n2", "0", protected) }, "n1 budget"},
		"a static pool's room": {[]string{static(6), budgets("{nodes: '3'}")}, func(w *world) { w.full(4) }, "2 in 0-10, 2 in 10-20"},
		"a full static pool":   {[]string{static(4)}, func(w *world) { w.full(4) }, "n1 limits, n2 limits, n3 limits, n4 limits"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, tc.pool...)
			tc.build(w)
			if got := story(w.ask(relabel)); got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}

// The pods need a zone that the pool leaves. Each fits on the other old nodes, until those are full.
func TestARollThatStartsWellAndStops(t *testing.T) {
	w := newWorld(t)
	for _, name := range []string{"n1", "n2", "n3", "n4"} {
		w.node(name, "", "").pod(name, "2", "{spec: {nodeSelector: {topology.kubernetes.io/zone: eu-west-1a}}}")
	}
	q := w.question("{spec: {template: {spec: {requirements: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-west-1b]}]}}}}")
	q.Drain = time.Hour
	p := answer(t, q)
	for _, n := range p.Nodes {
		if n.State != forecast.StateReplaced {
			t.Errorf("got %+v", n)
		}
	}
	if got, want := story(p), "1 in 0-60, 1 in 60-120, n3 no-room, n4 no-room"; got != want || !p.Held() {
		t.Errorf("got %s, want %s", got, want)
	}
	if r := p.Roll; r.Waves != 2 || r.Pods != 2 || r.Left != 2 || len(r.Reasons) != 1 || !r.Start.Equal(wednesday) || !r.End.Equal(wednesday.Add(2*time.Hour)) {
		t.Errorf("got %+v", r)
	}
}

// A node that is tried ever more rarely still gets its turn at the end.
func TestAStuckNodeGoesOnceOthersHaveMadeRoom(t *testing.T) {
	w := newWorld(t).node("a", "", "").pod("a", "3", "{spec: {nodeSelector: {team: shop}}}")
	for i := range 21 {
		name := fmt.Sprintf("n%02d", i)
		w.node(name, "", "").pod(name, "100m")
	}
	p := w.ask(relabel, "{spec: {limits: {cpu: 8}}}")
	if p.Nodes[0].State != forecast.StateStuck || p.Roll.Left != 0 {
		t.Errorf("the node is %s, and the roll is %s", p.Nodes[0].State, story(p))
	}
}
