package karpenter_test

import (
	"testing"
	"time"

	"github.com/nodespec/nodespec/karpenter"
)

func TestNextAllowedDisruption(t *testing.T) {
	const weekdays = "schedule: '0 0 * * mon-fri', duration: 24h}"
	wednesday := time.Date(2027, time.January, 6, 10, 0, 30, 0, time.UTC)
	saturday := time.Date(2027, time.January, 9, 0, 0, 0, 0, time.UTC)
	for _, tc := range []struct {
		budgets string
		busy    int
		want    time.Time
	}{
		{"", 99, wednesday},
		{"{nodes: 20%}", 1, wednesday},
		{"{nodes: 20%}", 2, time.Time{}},
		{"{nodes: '0', reasons: [Empty]}", 0, wednesday},
		{"{nodes: '0', " + weekdays, 0, saturday},
		{"{nodes: '1', " + weekdays, 0, wednesday},
		{"{nodes: '1', " + weekdays, 1, saturday},
		{"{nodes: '0', schedule: '@daily', duration: 24h}", 0, time.Time{}},
		{"{nodes: '0', " + weekdays + ", {nodes: '1', schedule: '0 0 * * sat', duration: 1h}", 1, saturday.Add(time.Hour)},
	} {
		got, ok, err := pool(t, withBudgets(tc.budgets)).NextAllowedDisruption(wednesday, karpenter.DisruptionReasonDrifted, 10, tc.busy)
		if err != nil || ok == tc.want.IsZero() || !got.Equal(tc.want) {
			t.Errorf("%s with %d busy: got %v, %t, %v; want %v", tc.budgets, tc.busy, got, ok, err, tc.want)
		}
	}
	if _, _, err := pool(t, withBudgets("{nodes: many}")).NextAllowedDisruption(wednesday, karpenter.DisruptionReasonDrifted, 10, 0); err == nil {
		t.Error("an invalid budget gave no error")
	}
}
