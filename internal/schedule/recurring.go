package schedule

import (
	"math/bits"
	"time"
)

// Recurring is a stretch of time that starts at each firing of a Cron. It is
// half open, and stretches that touch or overlap are one.
type Recurring struct {
	cron   Cron
	length time.Duration
	// joined is the hour or the day, if all of its firings make one stretch.
	// At skips such a unit whole, so that its cost is not that of each minute.
	joined time.Duration
	always bool
}

// NewRecurring returns the stretches of the given length that c starts.
func NewRecurring(c Cron, length time.Duration) Recurring {
	r := Recurring{cron: c, length: length}
	minuteGap, minuteSpan := gaps(c.minutes, time.Minute)
	hourGap, hourSpan := gaps(c.hours, time.Hour)
	if !c.Fires() || length <= 0 || minuteGap > length {
		return r
	}
	if r.joined = time.Hour; hourGap-minuteSpan > length {
		return r
	}
	r.joined = Day
	everyDate, everyWeekday := bits.OnesCount64(c.days) == 31, bits.OnesCount64(c.weekdays) == 7
	everyDay := bits.OnesCount64(c.months) == 12 && (everyDate && everyWeekday || c.eitherDay && (everyDate || everyWeekday))
	r.always = everyDay && Day-hourSpan-minuteSpan <= length
	return r
}

// gaps returns the widest gap between neighbours in a set, and the distance
// from its first member to its last.
func gaps(set uint64, unit time.Duration) (widest, span time.Duration) {
	for set != 0 {
		set >>= bits.TrailingZeros64(set) + 1
		if set != 0 {
			gap := time.Duration(bits.TrailingZeros64(set)+1) * unit
			widest, span = max(widest, gap), span+gap
		}
	}
	return widest, span
}

// At reports whether t is in a stretch, and when that next changes. It looks
// no further than horizon, and returns horizon if nothing changes before it.
func (r Recurring) At(t, horizon time.Time) (active bool, until time.Time) {
	if r.always || r.length <= 0 {
		return r.always, horizon
	}
	start, ok := r.cron.Last(t)
	if !ok {
		return false, horizon
	}
	if !start.Add(r.length).After(t) {
		next, _ := r.cron.Next(t)
		return false, Earlier(next, horizon)
	}
	for {
		if r.joined > 0 {
			start, _ = r.cron.Last(start.Truncate(r.joined).Add(r.joined - time.Minute))
		}
		end := start.Add(r.length)
		if !end.Before(horizon) {
			return true, horizon
		}
		later, _ := r.cron.Last(end)
		if !later.After(start) {
			return true, end
		}
		start = later
	}
}
