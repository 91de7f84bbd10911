package schedule

import (
	"math/bits"
	"time"
)

// Recurring is a stretch of whole minutes that starts at each firing of a Cron.
// It works a day at a time, so its cost does not grow with the firings.
type Recurring struct {
	cron         Cron
	length, left int        // minutes: of each stretch, and of the last one beyond the day's end
	started      uint64     // the minutes of an hour that its own firings cover
	day          int64      // the one last asked about, in Unix time
	active       [24]uint64 // its minutes, by hour
}

// NewRecurring returns the stretches that c starts. c must fire.
func NewRecurring(c Cron, length time.Duration) *Recurring {
	r := &Recurring{cron: c, length: int(length / time.Minute), day: -1} // no day starts then
	for minute := range Members(c.minutes) {
		r.started |= (1<<r.length - 1) << minute
	}
	return r
}

// On returns a bit for each minute of each hour of a day that is in a stretch.
// day is a midnight in UTC. To ask about one day after another is cheapest.
func (r *Recurring) On(day time.Time) *[24]uint64 {
	if day.Unix() == r.day {
		return &r.active
	}
	if day.Add(-Day).Unix() != r.day {
		last, _ := r.cron.Last(day.Add(-time.Minute))
		r.left = max(r.length-int(day.Sub(last)/time.Minute), 0)
	}
	r.day = day.Unix()
	hours, minutes := r.cron.On(day)
	r.active = [24]uint64{}
	for hour := 0; hour < 24 && (r.left > 0 || hours != 0); hour++ {
		r.active[hour] = 1<<r.left - 1
		if has(hours, hour) {
			r.active[hour] |= r.started
			r.left = bits.Len64(minutes) - 1 + r.length
		}
		r.left = max(r.left-60, 0)
	}
	return &r.active
}
