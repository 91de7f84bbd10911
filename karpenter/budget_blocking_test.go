package karpenter_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // so that the zones do not depend on the machine

	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

func window(from, to time.Time) nodespec.Window {
	return nodespec.Window(from.Format("Mon:15:04") + "-" + to.Format("Mon:15:04"))
}

func TestBlockOutsideOpensExactlyTheWindows(t *testing.T) {
	base := pool(t, withBudgets(""))
	laws.Check(t, func(t *rapid.T) {
		// Multiples of six hours make windows that touch, and that end at midnight.
		minutes := rapid.OneOf(rapid.IntRange(0, 7*24*60), rapid.Map(rapid.IntRange(0, 28), func(n int) int { return n * 360 }))
		moment := rapid.Map(minutes, func(n int) time.Time { return monday.Add(time.Duration(n) * time.Minute) })
		windows, probes := []nodespec.Window{}, []time.Time{monday}
		for range rapid.IntRange(0, 5).Draw(t, "windows") {
			from, to := moment.Draw(t, "from"), moment.Draw(t, "to")
			windows, probes = append(windows, window(from, to)), append(probes, from, from.Add(-1), to, to.Add(-1))
		}

		p := base.DeepCopy()
		blocks, err := karpenter.BlockOutside(windows)
		p.Spec.Disruption.Budgets = append(p.Spec.Disruption.Budgets, blocks...)
		if errs := p.Validate(); err != nil || errs != nil {
			t.Fatal(err, errs)
		}
		for _, at := range probes {
			inside := slices.ContainsFunc(windows, func(w nodespec.Window) bool { in, _ := w.Contains(at); return in })
			if allowed, _ := p.AllowedDisruptionsAt(at, karpenter.DisruptionReasonEmpty, 10); (allowed > 0) != inside {
				t.Fatalf("%d may go at %v under %v", allowed, at, blocks)
			}
		}
	})
}

func TestBlockOutsideRefuses(t *testing.T) {
	// Each of these windows leaves a gap that starts at another time of day.
	scattered := func(n int) []nodespec.Window {
		windows := make([]nodespec.Window, n)
		for i := range windows {
			opens := monday.Add(time.Duration(i) * 10 * time.Minute)
			windows[i] = window(opens, opens.Add(time.Minute))
		}
		return windows
	}
	for i, tc := range []struct {
		windows []nodespec.Window
		reason  karpenter.DisruptionReason
		want    string
	}{
		{scattered(50), "Empty", "<nil>"},
		{scattered(51), "Empty", "the windows need 51 budgets"},
		{[]nodespec.Window{"Mon:01:00-Mon:02:00", "Mon:24:00-Tue:01:00"}, "Empty", "windows[1]"},
		{nil, "Expired", "reasons[0]"},
	} {
		if _, err := karpenter.BlockOutside(tc.windows, tc.reason); !strings.HasPrefix(fmt.Sprint(err), tc.want) {
			t.Errorf("row %d: got %v, want %s", i, err, tc.want)
		}
	}
}

func TestBlockOutsideInOpensWhatIsOpenUnderEveryOffset(t *testing.T) {
	const minute = time.Minute
	offsets := map[string][]time.Duration{
		"UTC": {0}, "Asia/Kathmandu": {345 * minute}, "Europe/Paris": {60 * minute, 120 * minute},
		"America/Los_Angeles": {-480 * minute, -420 * minute}, "Australia/Lord_Howe": {630 * minute, 660 * minute},
	}
	base := pool(t, withBudgets(""))
	for name, offsets := range offsets {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		windows := []nodespec.Window{"Sat:22:00-Sun:03:00", "Sun:03:00-Sun:03:20", "Wed:12:00-Wed:12:45", "Thu:00:30-Fri:23:30"}
		p := base.DeepCopy()
		if p.Spec.Disruption.Budgets, err = karpenter.BlockOutsideIn(windows, zone, 2028); err != nil {
			t.Fatal(err)
		}
		for at := monday; at.Before(monday.AddDate(0, 0, 7)); at = at.Add(5 * minute) {
			closed := slices.ContainsFunc(offsets, func(offset time.Duration) bool {
				return !slices.ContainsFunc(windows, func(w nodespec.Window) bool { in, _ := w.Contains(at.Add(offset)); return in })
			})
			if allowed, err := p.AllowedDisruptionsAt(at, karpenter.DisruptionReasonEmpty, 10); err != nil || (allowed == 0) != closed {
				t.Fatalf("%s: %d may go at %v: %v", name, allowed, at, err)
			}
		}
	}
}

func TestBlockOutsideInRefuses(t *testing.T) {
	paris, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct {
		window nodespec.Window
		zone   *time.Location
		year   int
		want   string
	}{
		{"Mon:02:00-Mon:03:01", paris, 2027, "<nil>"},
		{"Mon:02:00-Mon:03:00", paris, 2027, "no window is open"},
		{"Mon:02:00-Mon:03:00", paris, 1970, "<nil>"}, // no summer time yet
		{"Mon:02:00-Mon:03:00", paris, 1969, "the year"},
		{"Mon:02:00-Mon:03:00", nil, 2027, "the zone"},
		{"Monday", paris, 2027, "windows[0]"},
	} {
		if _, err := karpenter.BlockOutsideIn([]nodespec.Window{tc.window}, tc.zone, tc.year); !strings.Contains(fmt.Sprint(err), tc.want) {
			t.Errorf("%+v: got %v", tc, err)
		}
	}
}
