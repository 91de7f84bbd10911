package forecast_test

import (
	"strings"
	"testing"
	"time"

	"github.com/nodespec/nodespec/karpenter/forecast"
)

func TestWhatHoldsANode(t *testing.T) {
	const (
		allows      = "{status: {disruptionsAllowed: 1}}"
		alwaysAllow = "{spec: {unhealthyPodEvictionPolicy: AlwaysAllow}}"
		tolerant    = "{spec: {tolerations: [{operator: Exists}]}}"
		homeless    = "{spec: {nodeSelector: {disk: fast}}}"
		daemon      = "{metadata: {ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: logs}]}}"
	)
	selector := func(text string) string { return "{spec: {selector: null}}\n---\n{spec: {selector: " + text + "}}" }
	for name, tc := range map[string]struct {
		claim, node, pool string
		pod               []string
		pdbs              []string
		want, says        string
	}{
		"nothing":                      {want: "replaced"},
		"no Node":                      {node: "{spec: {providerID: other}}", want: "blocked not-ready"},
		"not initialized":              {node: "{metadata: {labels: {karpenter.sh/initialized: 'false'}}}", want: "blocked not-ready"},
		"the Node's annotation":        {node: protected, claim: graceful, want: "blocked do-not-disrupt"},
		"a pod's annotation":           {pod: []string{protected}, want: "blocked do-not-disrupt", says: "shop/api-4"},
		"a DaemonSet's":                {pod: []string{protected, daemon, tolerant}, want: "blocked do-not-disrupt"},
		"a pod's that is going":        {pod: []string{protected, deleting}, want: "replaced"},
		"a duration that lasts":        {pod: []string{protectedFor("48h1m")}, want: "blocked do-not-disrupt", says: "until 2027-01-06 10:01 UTC"},
		"a duration that is over":      {pod: []string{protectedFor("48h")}, want: "replaced"},
		"a grace period":               {pod: []string{protected}, claim: graceful, want: "replaced forced do-not-disrupt", says: "within 1h"},
		"a grace period, unused":       {claim: graceful, want: "replaced"},
		"the pool's grace period":      {pod: []string{protected}, pool: "{spec: {template: " + graceful + "}}", want: "blocked do-not-disrupt"},
		"a PDB":                        {pdbs: []string{""}, want: "blocked pdb", says: "shop/a allows no eviction of shop/api-4"},
		"a PDB that allows one":        {pdbs: []string{allows}, want: "replaced"},
		"a PDB elsewhere":              {pdbs: []string{"{metadata: {namespace: other}}"}, want: "replaced"},
		"a PDB of all":                 {pdbs: []string{selector("{}")}, want: "blocked pdb"},
		"a PDB of none":                {pdbs: []string{selector("null")}, want: "replaced"},
		"a PDB of several values":      {pdbs: []string{selector("{matchExpressions: [{key: app, operator: In, values: [db, api, api]}]}")}, want: "blocked pdb"},
		"a PDB of another tier":        {pdbs: []string{selector("{matchLabels: {app: api, tier: back}}")}, want: "replaced"},
		"two PDBs":                     {pdbs: []string{allows, allows}, want: "blocked two-pdbs", says: "shop/a and shop/b"},
		"a pod that is not evicted":    {pod: []string{tolerant}, pdbs: []string{"", ""}, want: "replaced"},
		"an unready pod":               {pod: []string{notReady}, pdbs: []string{""}, want: "blocked pdb", says: "AlwaysAllow"},
		"an unready pod that may go":   {pod: []string{notReady}, pdbs: []string{alwaysAllow}, want: "replaced"},
		"a ready pod that may not":     {pdbs: []string{alwaysAllow}, want: "blocked pdb"},
		"a budget of 0":                {pool: budgets("{nodes: '0', reasons: [Drifted]}"), want: "blocked budget"},
		"a budget that opens later":    {pool: budgets("{nodes: '0', schedule: '0 0 * * mon-fri', duration: 24h}"), want: "replaced"},
		"a budget that it uses up":     {node: notReady, want: "blocked budget", says: "not ready (1)"},
		"no room":                      {pod: []string{homeless}, want: "stuck no-room", says: "disk"},
		"no room, and no need":         {pod: []string{homeless, protected}, claim: graceful, want: "replaced forced do-not-disrupt"},
		"no room under a PDB for now":  {pod: []string{homeless}, pdbs: []string{""}, claim: graceful, want: "stuck no-room"},
		"no room under a PDB for ever": {pod: []string{homeless}, pdbs: []string{"{spec: {maxUnavailable: 0}}"}, claim: graceful, want: "replaced forced pdb"},
		"limits that hold one node":    {pool: "{spec: {limits: {cpu: 4}}}", want: "replaced"},
		"limits that hold none":        {pool: "{spec: {limits: {cpu: 3}}}", want: "stuck no-room", says: "limit"},
		"a class that does not exist":  {pool: "{spec: {template: {spec: {nodeClassRef: {name: typo}}}}}", want: "stuck no-room", says: `"typo"`},
		"a node that is being deleted": {claim: deleting, pod: []string{protected}, want: "stays do-not-disrupt", says: "its drain waits"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t).node("n1", tc.claim, tc.node).pod("n1", "1", tc.pod...)
			for i, edits := range tc.pdbs {
				w.pdb(string(rune('a'+i)), strings.Split(edits, "\n---\n")...)
			}
			edits := []string{relabel}
			if tc.pool != "" {
				edits = append(edits, tc.pool)
			}
			p := w.ask(edits...)
			if n := p.Nodes[0]; brief(n) != tc.want || tc.says != "" && !strings.Contains(n.Reasons[0].Message, tc.says) {
				t.Errorf("got %s: %v; want %s: %s", brief(n), n.Reasons, tc.want, tc.says)
			}
			if held := !strings.HasPrefix(tc.want, "replaced") && !strings.HasPrefix(tc.want, "stays"); p.Held() != held {
				t.Errorf("Held is %t", p.Held())
			}
		})
	}
}

func TestExpiry(t *testing.T) {
	p := newWorld(t, "{spec: {template: {spec: {expireAfter: 1h}}}}").
		node("n1", "", "").pod("n1", "1", protected).
		node("n2", "{spec: {expireAfter: Never}}", "").pod("n2", "1", protected).
		node("n3", "", protected).pod("n3", "1", protectedFor("720h")).
		node("n4", "", "").pod("n4", "1", protected, "{spec: {tolerations: [{operator: Exists}]}}").ask()
	expires := wednesday.Add(28 * 24 * time.Hour)
	for i, want := range []struct {
		brief   string
		expires time.Time
	}{{"stays do-not-disrupt", expires}, {"stays", time.Time{}}, {"stays", expires}, {"stays", expires}} {
		if n := p.Nodes[i]; brief(n) != want.brief || !n.Expires.Equal(want.expires) {
			t.Errorf("got %+v, want %v", n, want)
		}
	}
	if p.Roll != nil || p.Held() {
		t.Errorf("got the roll %v, and Held is %t", p.Roll, p.Held())
	}
}

func TestAllowedTakesOffTheNodesThatAreOut(t *testing.T) {
	w := newWorld(t, budgets("{nodes: 75%}")).full(3).node("n4", deleting, "").node("n5", "", notReady).
		node("n6", "", "{metadata: {labels: {karpenter.sh/initialized: 'false'}}}")
	if p := w.ask(); p.Counted != 5 || p.Allowed != 2 {
		t.Errorf("%d of %d are allowed, want 2 of 5", p.Allowed, p.Counted)
	}
}

func TestPruning(t *testing.T) {
	w := newWorld(t, budgets("{nodes: '0'}")).
		node("n1", "", protected).
		node("n2", "", "").pod("n2", "1").
		node("n3", "", "").pod("n3", "1", protected)
	q := w.question()
	q.Change.Prune = true
	p := answer(t, q)
	for i, want := range []string{"replaced", "stuck no-room", "blocked do-not-disrupt"} {
		if n := p.Nodes[i]; n.Cause != forecast.CauseDeleted || brief(n) != want {
			t.Errorf("got %+v, want %s", n, want)
		}
	}
	if got, want := story(p), "2 in 0-10, n3 do-not-disrupt"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	q = w.question("{metadata: {name: another}}")
	q.Change.Prune = true
	if n := answer(t, q).Nodes[1]; brief(n) != "replaced" {
		t.Errorf("with a new pool for its pod: got %+v", n)
	}
}
