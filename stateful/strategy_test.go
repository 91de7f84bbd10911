package stateful_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/stateful"
)

var monday = time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)

func minute(n int) time.Time { return monday.Add(time.Duration(n) * time.Minute) }

func minutes(all []int) []time.Time {
	times := make([]time.Time, len(all))
	for i, n := range all {
		times[i] = minute(n)
	}
	return times
}

func tolerant() *stateful.Strategy {
	return &stateful.Strategy{FallbackToOnDemand: new(true), InterruptionToleration: &stateful.InterruptionToleration{
		IsEnabled: new(true), Threshold: new(int32(3)), EvaluationPeriod: new(int32(60)), Cooldown: new(int32(120)),
	}}
}

func TestDecide(t *testing.T) {
	const (
		never  = "revertToSpot: {performAt: never}\n"
		window = "revertToSpot: {performAt: timeWindow}\noptimizationWindows: "
	)
	burst := []int{0, 10, 20, 30} // its cooldown ends at 150, which is Mon:02:30
	for _, r := range []struct {
		edit          string
		interruptions []int
		at            int
		want          string
	}{
		{"", nil, 0, "spot preferred"},
		{"", burst[:3], 30, "spot preferred"},
		{"", burst, 29, "spot preferred"},
		{"", burst, 30, "od cooldown 150"},
		{"", burst, 149, "od cooldown 150"},
		{"", burst, 150, "spot preferred"},
		{"", []int{59, 20, 0, 10}, 60, "od cooldown 179"},
		{"", []int{60, 20, 0, 10}, 60, "spot preferred"},
		{"", []int{0, 10, 10, 20}, 30, "spot preferred"},
		{"", []int{0, 10, 20, 30, 40}, 50, "od cooldown 160"},
		{"interruptionToleration: {evaluationPeriod: 1440}", []int{0, 10, 20, 30, 500}, 500, "od cooldown 620"},
		{"interruptionToleration: {isEnabled: false}", burst, 30, "spot preferred"},
		{"{preferredLifeCycle: od, odWindows: [Mon:00:00-Mon:05:00]}", burst, 30, "od preferred"},

		{"odWindows: [Mon:01:00-Mon:02:00]", nil, 59, "spot preferred 60"},
		{"odWindows: [Mon:01:00-Mon:02:00]", nil, 60, "od od-window 120"},
		{"odWindows: [Mon:01:00-Mon:02:00]", nil, 120, "spot preferred 10140"},
		{"odWindows: [Mon:01:00-Mon:02:00]", burst, 30, "od cooldown 60"},
		{"odWindows: [Mon:01:00-Mon:02:00]", burst, 120, "od cooldown 150"},
		{"odWindows: [Sat:00:00-Mon:00:05]", burst, 30, "spot preferred 7200"},
		{"odWindows: [Mon:00:00-Fri:00:00, Fri:00:00-Mon:00:00]", nil, 0, "od od-window"},

		{never, burst, 99999, "od awaiting-revert"},
		{never + "odWindows: [Mon:05:00-Mon:06:00]", burst, 150, "od awaiting-revert 300"},
		{never + "odWindows: [Mon:05:00-Mon:06:00]", burst, 360, "spot preferred 10380"},
		{never + "odWindows: [Mon:02:00-Mon:02:30]", burst, 150, "spot preferred 10200"},
		{never + "odWindows: [Mon:02:00-Mon:02:29]", burst, 150, "od awaiting-revert 10200"},
		{window + "[Mon:04:00-Mon:05:00]", burst, 150, "od awaiting-revert 240"},
		{window + "[Mon:04:00-Mon:05:00]", burst, 240, "spot preferred"},
		{window + "[Mon:04:00-Mon:05:00]", burst, 400, "spot preferred"},
		{window + "[Mon:02:00-Mon:02:31]", burst, 150, "spot preferred"},
		{window + "[Mon:02:00-Mon:02:30]", burst, 150, "od awaiting-revert 10200"},
	} {
		d, err := laws.Edit(t, tolerant(), r.edit).Decide(minute(r.at), minutes(r.interruptions))
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(d.LifeCycle, " ", d.Reason)
		if !d.Until.IsZero() {
			got += fmt.Sprint(" ", d.Until.Sub(monday).Minutes())
		}
		row{fmt.Sprint(r.edit, r.interruptions, r.at), r.want}.check(t, got)
	}
}

func TestBadStrategyHasNoAnswer(t *testing.T) {
	var none *stateful.Strategy
	bad := laws.Edit(t, tolerant(), "{odWindows: [Monday], optimizationWindows: [Mon:01:00-Mon:02:00, Monday]}")
	for want, err := range map[string]error{
		"fallbackToOnDemand": errorOf(none.Decide(monday, nil)),
		"odWindows[0]":       errorOf(bad.ODWindowAt(monday)),
		"Windows[1]":         errorOf(bad.OptimizationWindowTimeline(monday, minute(1))),
		"million spans":      errorOf(buildAgent(t).Strategy.ODWindowTimeline(monday, monday.AddDate(10_000, 0, 0))),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func errorOf[V any](_ V, err error) error { return err }

const minutesPerWeek = 7 * 24 * 60

// drawWindows returns windows, and for each minute since Monday whether it is in one.
func drawWindows(t *rapid.T, least int) (windows []nodespec.Window, open []bool) {
	open = make([]bool, minutesPerWeek)
	for range rapid.IntRange(least, 3).Draw(t, "windows") {
		start, length := 30*rapid.IntRange(0, 335).Draw(t, "start"), 30*rapid.IntRange(0, 200).Draw(t, "length")
		windows = append(windows, nodespec.Window(minute(start).Format("Mon:15:04-")+minute(start+length).Format("Mon:15:04")))
		for m := range length {
			open[(start+m)%minutesPerWeek] = true
		}
	}
	return windows, open
}

// The reference walks through a node's life minute by minute, as a controller would.
func TestDecideAgreesWithSimulation(t *testing.T) {
	reasons := map[stateful.Reason]int{}
	laws.Check(t, func(t *rapid.T) {
		s := tolerant()
		var od, optimizing []bool
		s.ODWindows, od = drawWindows(t, 0)
		s.OptimizationWindows, optimizing = drawWindows(t, 1)
		rule := rapid.SampledFrom([]stateful.PerformAt{"always", "never", "timeWindow"}).Draw(t, "rule")
		s.RevertToSpot = &stateful.RevertToSpot{PerformAt: rule}
		interruptions := rapid.SliceOfN(rapid.IntRange(0, 300), 3, 12).Draw(t, "interruptions")

		var life []stateful.Reason
		var counted []int
		cooldownEnd, held := 0, false
		for m := range 4 * minutesPerWeek {
			inWindow := od[m%minutesPerWeek]
			left := !inWindow && od[(m+minutesPerWeek-1)%minutesPerWeek]
			if !inWindow && slices.Contains(interruptions, m) {
				counted = append(slices.DeleteFunc(counted, func(at int) bool { return at <= m-60 }), m)
				if len(counted) > 3 {
					cooldownEnd, held = m+120, true
				}
			}
			if m >= cooldownEnd && (left || rule == "always" || rule == "timeWindow" && optimizing[m%minutesPerWeek]) {
				held = false
			}
			switch {
			case inWindow:
				life = append(life, stateful.ReasonODWindow)
			case m < cooldownEnd:
				life = append(life, stateful.ReasonCooldown)
			case held:
				life = append(life, stateful.ReasonAwaitingRevert)
			default:
				life = append(life, stateful.ReasonPreferred)
			}
		}

		for m := slices.Max(interruptions); m < 2*minutesPerWeek; m += 1 + m/10 {
			want := stateful.Decision{LifeCycle: stateful.LifeCycleOnDemand, Reason: life[m]}
			if want.Reason == stateful.ReasonPreferred {
				want.LifeCycle = stateful.LifeCycleSpot
			}
			if ahead := slices.IndexFunc(life[m:], func(r stateful.Reason) bool { return r != life[m] }); ahead > 0 {
				want.Until = minute(m + ahead)
			}
			if got, err := s.Decide(minute(m), minutes(interruptions)); err != nil || got != want {
				t.Fatalf("at minute %d: got %v, %v, want %v", m, got, err, want)
			}
			reasons[want.Reason]++
		}
	})
	if len(reasons) != 4 {
		t.Errorf("the simulation reached only %v", reasons)
	}
}

func TestWindowTimelines(t *testing.T) {
	laws.Check(t, func(t *rapid.T) {
		var s stateful.Strategy
		var od, optimizing []bool
		s.ODWindows, od = drawWindows(t, 0)
		s.OptimizationWindows, optimizing = drawWindows(t, 0)
		from, to := laws.Stretch(t)
		for _, track := range []struct {
			timeline func(from, to time.Time) ([]nodespec.Span[bool], error)
			at       func(time.Time) (bool, error)
			open     []bool
		}{
			{s.ODWindowTimeline, s.ODWindowAt, od},
			{s.OptimizationWindowTimeline, s.OptimizationWindowAt, optimizing},
		} {
			spans, err := track.timeline(from, to)
			if err != nil {
				t.Fatal(err)
			}
			laws.Timeline(t, from, to, spans, track.at)
			laws.Timeline(t, from, to, spans, func(at time.Time) (bool, error) {
				return track.open[at.Sub(minute(-minutesPerWeek))/time.Minute%minutesPerWeek], nil
			})
		}
	})
}

func BenchmarkYearOfWindows(b *testing.B) {
	strategy := buildAgent(b).Strategy
	for b.Loop() {
		if _, err := strategy.OptimizationWindowTimeline(monday, monday.AddDate(1, 0, 0)); err != nil {
			b.Fatal(err)
		}
	}
}
