package laws

import (
	"reflect"
	"time"

	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
)

// Stretch draws the two ends of up to forty days, not always on a minute or in UTC.
func Stretch(t *rapid.T) (from, to time.Time) {
	const minutesPerDay = 24 * 60
	zone := time.FixedZone("", 3600*rapid.IntRange(-5, 5).Draw(t, "zone"))
	from = time.Date(2027, 1, rapid.IntRange(1, 1500).Draw(t, "day"), 0, rapid.IntRange(0, minutesPerDay).Draw(t, "minute"),
		rapid.SampledFrom([]int{0, 0, 30}).Draw(t, "second"), 0, zone)
	return from, from.AddDate(0, 0, rapid.IntRange(0, 39).Draw(t, "days")).Add(time.Duration(rapid.IntRange(1, minutesPerDay).Draw(t, "minutes")) * time.Minute)
}

// Timeline checks that spans cover the time from from to to without a gap or an
// overlap, that neighbours differ, and that they agree with at: at both ends of
// each span, and inside it.
func Timeline[V any](t *rapid.T, from, to time.Time, spans []nodespec.Span[V], at func(time.Time) (V, error)) {
	t.Helper()
	reached, part := from, rapid.Float64Range(0, 1).Draw(t, "part")
	for i, span := range spans {
		if !span.From.Equal(reached) || !span.To.After(span.From) || span.From.Location() != time.UTC || span.To.Location() != time.UTC {
			t.Fatalf("span %d is %v to %v, but the one before it ends at %v", i, span.From, span.To, reached)
		}
		if i > 0 && reflect.DeepEqual(span.Value, spans[i-1].Value) {
			t.Fatalf("spans %d and %d are equal, and not joined", i-1, i)
		}
		length := span.To.Sub(span.From) - 1
		for _, offset := range []time.Duration{0, length / 3, length / 2, min(time.Duration(part*float64(length)), length), length} {
			value, err := at(span.From.Add(offset))
			if err != nil {
				t.Fatal(err)
			}
			same(t, "the timeline agrees with At at "+span.From.Add(offset).String(), value, span.Value)
		}
		reached = span.To
	}
	if !reached.Equal(to) {
		t.Fatalf("the timeline ends at %v, not at %v", reached, to)
	}
}
