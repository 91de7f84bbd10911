package schedule

import (
	"fmt"
	"slices"
	"time"

	"github.com/nodespec/nodespec/internal/result"
)

// MaxSpans is the most spans that one timeline may have.
const MaxSpans = 1_000_000

// Timeline cuts the time from from to to into spans. at gives the value at t
// and the moment when it next changes, at most horizon. It is asked about ever
// later moments. An empty stretch has no spans.
func Timeline[V any](from, to time.Time, at func(t, horizon time.Time) (V, time.Time)) ([]result.Span[V], error) {
	from, to = from.UTC(), to.UTC()
	if to.Before(from) {
		return nil, fmt.Errorf("the timeline ends at %s, before it starts at %s", to.Format(time.RFC3339), from.Format(time.RFC3339))
	}
	var spans []result.Span[V]
	for t := from; t.Before(to); {
		if len(spans) == MaxSpans {
			return nil, fmt.Errorf("the timeline passes the limit of a million spans (%d) at %s; ask for a shorter time", MaxSpans, t.Format(time.RFC3339))
		}
		if len(spans) == cap(spans) { // append alone would copy a long list many times over
			spans = slices.Grow(spans, min(len(spans), MaxSpans-len(spans)))
		}
		value, until := at(t, to)
		spans, t = append(spans, result.Span[V]{From: t, To: until, Value: value}), until
	}
	return spans, nil
}

// FirstMinute returns the first minute after t's that marked has a bit for, or
// horizon if that is earlier. The marks repeat after period days, so it looks no further.
func FirstMinute(t, horizon time.Time, period int, marked func(day time.Time, hour int) uint64) time.Time {
	hour, minute, _ := t.UTC().Clock()
	minute++
	for day := t.UTC().Truncate(Day); period >= 0 && day.Before(horizon); day, hour, period = day.Add(Day), 0, period-1 {
		for ; hour < 24; hour, minute = hour+1, 0 {
			if found := nearest(marked(day, hour), minute, +1); 0 <= found && found < 60 {
				return Earlier(day.Add(time.Duration(hour*60+found)*time.Minute), horizon)
			}
		}
	}
	return horizon
}

// Earlier returns the earlier of two times.
func Earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
