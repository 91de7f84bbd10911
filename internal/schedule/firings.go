package schedule

import (
	"iter"
	"math/bits"
	"time"
)

// Firings is the union of schedules. It finds whether another fires together
// with any of them, in a time that does not grow with their number.
type Firings struct {
	days map[int]*calendar // by minute of the day
}

// calendar has a bit for each date of each month, on each day of the week.
// Every date falls on every day of the week in some year.
type calendar [12][7]uint32

// Add adds a schedule.
func (f *Firings) Add(c Cron) {
	if f.days == nil {
		f.days = map[int]*calendar{}
	}
	days := c.calendar()
	for minute := range c.minutesOfDay() {
		known := f.days[minute]
		if known == nil {
			known = new(calendar)
			f.days[minute] = known
		}
		for month := range days {
			for weekday, dates := range days[month] {
				known[month][weekday] |= dates
			}
		}
	}
}

// Meets returns the first time of day at which, on some day, both c and one of
// the added schedules fire.
func (f *Firings) Meets(c Cron) (sinceMidnight time.Duration, ok bool) {
	days := c.calendar()
	for minute := range c.minutesOfDay() {
		if known := f.days[minute]; known != nil && known.meets(&days) {
			return time.Duration(minute) * time.Minute, true
		}
	}
	return 0, false
}

func (a *calendar) meets(b *calendar) bool {
	for month := range a {
		for weekday, dates := range a[month] {
			if dates&b[month][weekday] != 0 {
				return true
			}
		}
	}
	return false
}

func (c Cron) calendar() (days calendar) {
	for month := range days {
		if !has(c.months, month+1) {
			continue
		}
		length := time.Date(2000, time.Month(month+2), 0, 0, 0, 0, 0, time.UTC).Day() // a leap year
		all := uint32(1<<(length+1) - 2)
		for weekday := range days[month] {
			switch byWeekday := has(c.weekdays, weekday); {
			case byWeekday && c.eitherDay:
				days[month][weekday] = all
			case byWeekday || c.eitherDay:
				days[month][weekday] = all & uint32(c.days)
			}
		}
	}
	return days
}

func (c Cron) minutesOfDay() iter.Seq[int] {
	return func(yield func(int) bool) {
		for hours := c.hours; hours != 0; hours &= hours - 1 {
			for minutes := c.minutes; minutes != 0; minutes &= minutes - 1 {
				if !yield(bits.TrailingZeros64(hours)*60 + bits.TrailingZeros64(minutes)) {
					return
				}
			}
		}
	}
}
