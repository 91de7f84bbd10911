package schedule

import (
	"fmt"
	"time"
)

// MaxSpans is the most spans that one timeline may have.
const MaxSpans = 1_000_000

// maxSteps bounds the work on schedules whose changes cancel each other out.
const maxSteps = 2 * MaxSpans

// span is the shape of nodespec.Span, which this package may not import.
type span[V any] = struct {
	From  time.Time `json:"from"`
	To    time.Time `json:"to"`
	Value V         `json:"value"`
}

// Timeline cuts the time from from to to into spans, and joins equal
// neighbours. at gives the value at t, and a later moment up to which that
// value surely holds, at most horizon. An empty stretch has no spans.
func Timeline[S ~span[V], V any](from, to time.Time, at func(t, horizon time.Time) (V, time.Time), equal func(a, b V) bool) ([]S, error) {
	from, to = from.UTC(), to.UTC()
	if to.Before(from) {
		return nil, fmt.Errorf("the timeline ends at %s, before it starts at %s", to.Format(time.RFC3339), from.Format(time.RFC3339))
	}
	var spans []S
	var last span[V]
	for t, steps := from, 0; t.Before(to); t, steps = last.To, steps+1 {
		value, until := at(t, to)
		if len(spans) > 0 && equal(last.Value, value) {
			spans, last.To = spans[:len(spans)-1], until
		} else {
			last = span[V]{From: t, To: until, Value: value}
		}
		if spans = append(spans, S(last)); len(spans) > MaxSpans || steps > maxSteps {
			return nil, fmt.Errorf("the timeline passes the limit of a million spans (%d) at %s; ask for a shorter time", MaxSpans, t.Format(time.RFC3339))
		}
	}
	return spans, nil
}

// Equal is Timeline's equal for comparable values.
func Equal[V comparable](a, b V) bool { return a == b }

// Earlier returns the earlier of two times.
func Earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
