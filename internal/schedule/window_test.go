package schedule_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

func TestParseWindow(t *testing.T) {
	for text, want := range map[string]schedule.Window{
		"Sun:00:00-Sun:00:01": {Length: time.Minute},
		"Fri:20:00-Mon:06:00": {Start: 140 * time.Hour, Length: 58 * time.Hour},
		"sat:23:59-SAT:23:58": {Start: schedule.Week - time.Minute, Length: schedule.Week - time.Minute},
		"Mon:3:00-Mon:03:00":  {Start: 27 * time.Hour},
	} {
		if got, err := schedule.ParseWindow(text); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "Mon:08:00", "Mon:24:00-Tue:00:00", "Mon:08:60-Tue:00:00", "Mon:08:0-Tue:00:00", "Monday:08:00-Tue:00:00", "Mon:+8:00-Tue:00:00", "Mon:08:00 - Tue:00:00"} {
		if got, err := schedule.ParseWindow(text); err == nil {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestWeeklyIsTheUnionOfItsWindows(t *testing.T) {
	const step = 12 * time.Hour // coarse, so that windows often touch
	windows := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) schedule.Window {
		return schedule.Window{Start: step * time.Duration(rapid.IntRange(0, 13).Draw(t, "start")), Length: step * time.Duration(rapid.IntRange(0, 15).Draw(t, "length"))}
	}), 0, 4)
	sunday := time.Date(2026, 12, 20, 0, 0, 0, 0, time.UTC)
	laws.Check(t, func(t *rapid.T) {
		given := windows.Draw(t, "windows")
		inside := func(at time.Time) (bool, error) {
			return slices.ContainsFunc(given, func(w schedule.Window) bool { return (at.Sub(sunday)-w.Start)%schedule.Week < w.Length }), nil
		}
		union := schedule.NewWeekly(given...)
		from, to := laws.Stretch(t)
		spans, err := schedule.Timeline(from, to, union.At)
		if err != nil {
			t.Fatal(err)
		}
		laws.Timeline(t, from, to, spans, inside)
		gaps := schedule.NewWeekly(union.Gaps()...)
		for at := from; at.Before(from.Add(schedule.Week)); at = at.Add(step) {
			want, _ := inside(at)
			if inGap, _ := gaps.At(at, at); inGap == want {
				t.Fatalf("at %v both the windows and their gaps say %t", at, want)
			}
		}
	})
}

func TestTimelineLimits(t *testing.T) {
	from := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	blink := func(t, _ time.Time) (bool, time.Time) { return t.Minute()%2 == 0, t.Add(time.Minute) }
	ask := func(minutes time.Duration) ([]nodespec.Span[bool], error) {
		return schedule.Timeline(from, from.Add(minutes*time.Minute), blink)
	}
	if spans, err := ask(schedule.MaxSpans); err != nil || len(spans) != schedule.MaxSpans {
		t.Errorf("a million spans: got %d, %v", len(spans), err)
	}
	if _, err := ask(schedule.MaxSpans + 1); err == nil || !strings.Contains(err.Error(), "a million spans") {
		t.Errorf("one more: got %v", err)
	}
	if spans, err := ask(0); err != nil || spans != nil {
		t.Errorf("no time: got %v, %v", spans, err)
	}
	if _, err := ask(-1); err == nil {
		t.Error("a timeline that ends before it starts is accepted")
	}
}

func FuzzWindow(f *testing.F) {
	f.Add("Fri:20:00-Mon:06:00")
	f.Add("sun:0:00-SUN:00:00")
	f.Fuzz(func(t *testing.T, text string) {
		w, err := schedule.ParseWindow(text)
		if err != nil {
			return
		}
		again, err := schedule.ParseWindow(w.String())
		if err != nil || again != w || w.Start < 0 || w.Start >= schedule.Week || w.Length < 0 || w.Length >= schedule.Week {
			t.Fatalf("%q is %+v, which reads back as %+v, %v", text, w, again, err)
		}
	})
}
