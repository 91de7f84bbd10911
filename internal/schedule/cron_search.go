package schedule

import (
	"iter"
	"math/bits"
	"time"
)

// searchDays covers the longest wait there is: eight years for a 29 February.
const searchDays = 8*366 + 1

// Fires reports whether the schedule ever fires. 0 0 31 2 * does not.
func (c Cron) Fires() bool {
	return c.minutes != 0 && c.hours != 0 && c.months != 0 && (c.weekdays != 0 || c.calendar() != calendar{})
}

// Period returns the days after which the schedule repeats: a week, or the calendar's 400 years.
func (c Cron) Period() int {
	if c.months == allMonths && (c.dates == allDates || c.dates == 0) {
		return 7
	}
	return 146097
}

// On returns a bit for each hour in which the schedule fires on a day in UTC,
// and one for each minute of those hours.
func (c Cron) On(day time.Time) (hours, minutes uint64) {
	_, month, date := day.Date()
	if c.minutes != 0 && has(c.months, int(month)) && (has(c.dates, date) || has(c.weekdays, int(day.Weekday()))) {
		return c.hours, c.minutes
	}
	return 0, 0
}

// Next returns the first firing after t, and false if there is none.
func (c Cron) Next(t time.Time) (time.Time, bool) { return c.search(t.Add(time.Minute), +1) }

// Last returns the latest firing at or before t, and false if there is none.
func (c Cron) Last(t time.Time) (time.Time, bool) { return c.search(t, -1) }

// search finds the nearest firing from t's minute on, in the direction +1 or -1.
func (c Cron) search(t time.Time, direction int) (time.Time, bool) {
	if !c.Fires() {
		return time.Time{}, false
	}
	day := t.UTC().Truncate(Day)
	hour, minute, _ := t.UTC().Clock()
	firstHour, firstMinute := max(0, -23*direction), max(0, -59*direction)
	for range searchDays {
		hours, minutes := c.On(day)
		if !has(hours, hour) || nearest(minutes, minute, direction) < 0 {
			hour, minute = nearest(hours, hour+direction, direction), firstMinute
		}
		if hour >= 0 {
			return day.Add(time.Duration(hour*60+nearest(minutes, minute, direction)) * time.Minute), true
		}
		day, hour, minute = day.Add(time.Duration(direction)*Day), firstHour, firstMinute
	}
	return time.Time{}, false
}

// nearest returns the first member of set from n on, in the direction +1 or -1. It is -1 if there is none.
func nearest(set uint64, n, direction int) int {
	if direction < 0 {
		return bits.Len64(set&(1<<(n+1)-1)) - 1
	}
	set &^= 1<<n - 1
	return bits.Len64(set&-set) - 1
}

func has(set uint64, n int) bool { return set&(1<<n) != 0 }

// Members yields the places of the bits in a set, from the lowest.
func Members(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := set; rest != 0 && yield(bits.TrailingZeros64(rest)); {
			rest &= rest - 1
		}
	}
}
