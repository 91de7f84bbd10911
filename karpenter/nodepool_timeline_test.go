package karpenter_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

var monday = time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)

func TestAllowedDisruptionsAt(t *testing.T) {
	const office = "{nodes: '0', schedule: 0 9 * * mon-fri, duration: 8h}"
	for _, tc := range []struct {
		edit        string
		after       time.Duration
		nodes, want int
	}{
		{"", 0, 10, 1},
		{"", 0, 11, 2},
		{"", 0, 0, 0},
		{withBudgets(""), 0, 10, karpenter.Unlimited},
		{withBudgets("{nodes: '30'}"), 0, 10, 30},
		{withBudgets("{nodes: '3'}, {nodes: 20%}"), 0, 10, 2},
		{withBudgets("{reasons: [Drifted]}"), 0, 10, 1},
		{withBudgets("{reasons: [Empty]}"), 0, 10, karpenter.Unlimited},
		{withBudgets("{reasons: []}"), 0, 10, karpenter.Unlimited},
		{withBudgets(office), 9*time.Hour - 1, 10, karpenter.Unlimited},
		{withBudgets(office), 9 * time.Hour, 10, 0},
		{withBudgets(office), 17*time.Hour - 1, 10, 0},
		{withBudgets(office), 17 * time.Hour, 10, karpenter.Unlimited},
		{withBudgets("{nodes: '0', schedule: 0 0 31 2 *, duration: 1m}"), 0, 10, 0},
	} {
		got, err := pool(t, tc.edit).AllowedDisruptionsAt(monday.Add(tc.after), karpenter.DisruptionReasonDrifted, tc.nodes)
		if err != nil || got != tc.want {
			t.Errorf("%s, %d nodes, at %v: got %d, %v; want %d", tc.edit, tc.nodes, tc.after, got, err, tc.want)
		}
	}
}

func TestAllowedDisruptionsRefuses(t *testing.T) {
	for _, tc := range []struct {
		edit   string
		reason karpenter.DisruptionReason
		nodes  int
	}{
		{"", "Expired", 1},
		{"", "Empty", -1},
		{withBudgets("{nodes: '2147483648'}"), "Empty", 1},
		// As in Karpenter, a broken budget stops the reasons that it does not name too.
		{withBudgets("{reasons: [Drifted], schedule: 0 0 * * 7, duration: 1h}"), "Empty", 1},
	} {
		p := pool(t, tc.edit)
		_, atErr := p.AllowedDisruptionsAt(monday, tc.reason, tc.nodes)
		_, timelineErr := p.AllowedDisruptionsTimeline(monday, monday.Add(time.Hour), tc.reason, tc.nodes)
		if atErr == nil || timelineErr == nil {
			t.Errorf("%+v: got %v and %v, want errors", tc, atErr, timelineErr)
		}
	}
}

func TestAllowedDisruptionsTimeline(t *testing.T) {
	budget := rapid.Custom(func(t *rapid.T) karpenter.Budget {
		return karpenter.Budget{
			Nodes:    rapid.SampledFrom([]karpenter.BudgetNodes{"0", "2", "20%", "5"}).Draw(t, "nodes"),
			Schedule: rapid.SampledFrom([]nodespec.Cron{"@daily", "30 */7 * * *", "0 22 * * fri,sat", "0 0 13 * fri", "0 0 31 2 *"}).Draw(t, "schedule"),
			Duration: nodespec.Duration(fmt.Sprint(rapid.IntRange(0, 3000).Draw(t, "minutes"), "m")),
		}
	})
	laws.Check(t, func(t *rapid.T) {
		p := karpenter.NodePool{Spec: karpenter.NodePoolSpec{Disruption: &karpenter.Disruption{Budgets: rapid.SliceOfN(budget, 0, 4).Draw(t, "budgets")}}}
		from, to := laws.Stretch(t)
		spans, err := p.AllowedDisruptionsTimeline(from, to, karpenter.DisruptionReasonEmpty, 10)
		if err != nil {
			t.Fatal(err)
		}
		laws.Timeline(t, from, to, spans, func(at time.Time) (int, error) {
			return p.AllowedDisruptionsAt(at, karpenter.DisruptionReasonEmpty, 10)
		})
	})
}

func TestBudgetsThatTileAllTimeGiveOneSpan(t *testing.T) {
	for months, years := range map[string]int{"*": 10, "1-6": 100_000} {
		p := pool(t, withBudgets("{nodes: '3', schedule: '*/2 * * * *', duration: 1m}, {nodes: '3', schedule: '1/2 * * "+months+" *', duration: 1m}, "+
			"{nodes: '3', schedule: '1/2 * * 7-12 *', duration: 1m}"))
		end := monday.AddDate(years, 0, 0)
		got, err := p.AllowedDisruptionsTimeline(monday, end, karpenter.DisruptionReasonEmpty, 10)
		if diff := cmp.Diff([]nodespec.Span[int]{{From: monday, To: end, Value: 3}}, got); err != nil || diff != "" {
			t.Errorf("months %s: %v\n%s", months, err, diff)
		}
	}
}

func TestUnhealthyIsAReasonWhereABudgetNamesIt(t *testing.T) {
	const unhealthy = karpenter.DisruptionReasonUnhealthy
	for _, tc := range []struct {
		budgets string
		reasons []karpenter.DisruptionReason
		allowed int
	}{
		{"{nodes: '2'}", karpenter.DisruptionReasons(), 2},
		{"{nodes: '2', reasons: [Empty]}", karpenter.DisruptionReasons(), karpenter.Unlimited},
		{"{nodes: '2'}, {nodes: '1', reasons: [Unhealthy]}", append(karpenter.DisruptionReasons(), unhealthy), 1},
	} {
		p := pool(t, withBudgets(tc.budgets))
		if diff := cmp.Diff(tc.reasons, p.DisruptionReasons()); diff != "" {
			t.Errorf("%s:\n%s", tc.budgets, diff)
		}
		if got, err := p.AllowedDisruptionsAt(monday, unhealthy, 10); err != nil || got != tc.allowed {
			t.Errorf("%s: got %d, %v; want %d", tc.budgets, got, err, tc.allowed)
		}
	}
}
