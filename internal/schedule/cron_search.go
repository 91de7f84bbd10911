package schedule

import (
	"math/bits"
	"time"
)

const (
	minutesPerDay = 24 * 60
	// searchDays covers the longest wait there is: eight years for a 29 February.
	searchDays = 8*366 + 1
)

// Fires reports whether the schedule ever fires. 0 0 31 2 * does not.
func (c Cron) Fires() bool {
	if c.minutes == 0 || c.hours == 0 || c.months == 0 {
		return false
	}
	if c.eitherDay && c.weekdays != 0 {
		return true
	}
	for month, days := range [...]int{1: 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31} {
		if has(c.months, month) && c.days&(1<<(days+1)-1) != 0 {
			return c.eitherDay || c.weekdays != 0
		}
	}
	return false
}

// Next returns the first firing after t, and false if there is none.
func (c Cron) Next(t time.Time) (time.Time, bool) {
	return c.search(t.Truncate(time.Minute).Add(time.Minute), +1)
}

// Last returns the latest firing at or before t, and false if there is none.
func (c Cron) Last(t time.Time) (time.Time, bool) { return c.search(t, -1) }

// search finds the nearest firing from t's minute on, in the direction +1 or -1.
func (c Cron) search(t time.Time, direction int) (time.Time, bool) {
	if !c.Fires() {
		return time.Time{}, false
	}
	day := t.UTC().Truncate(Day)
	minute := int(t.Sub(day) / time.Minute)
	for range searchDays {
		if c.firesOn(day) {
			if found, ok := c.minuteOfDay(minute, direction); ok {
				return day.Add(time.Duration(found) * time.Minute), true
			}
		}
		day, minute = day.Add(time.Duration(direction)*Day), 0
		if direction < 0 {
			minute = minutesPerDay - 1
		}
	}
	return time.Time{}, false
}

func (c Cron) firesOn(day time.Time) bool {
	_, month, date := day.Date()
	byDate, byWeekday := has(c.days, date), has(c.weekdays, int(day.Weekday()))
	return has(c.months, int(month)) && (byDate && byWeekday || c.eitherDay && (byDate || byWeekday))
}

func (c Cron) minuteOfDay(from, direction int) (int, bool) {
	if has(c.hours, from/60) {
		if minute, ok := nearest(c.minutes, from%60, direction); ok {
			return from/60*60 + minute, true
		}
	}
	hour, ok := nearest(c.hours, from/60+direction, direction)
	minute, _ := nearest(c.minutes, max(0, -59*direction), direction)
	return hour*60 + minute, ok
}

// nearest returns the first member of set from n on, in the direction +1 or -1.
func nearest(set uint64, n, direction int) (int, bool) {
	if direction > 0 {
		set &^= 1<<n - 1
		return bits.TrailingZeros64(set), set != 0
	}
	set &= 1<<(n+1) - 1
	return bits.Len64(set) - 1, set != 0
}

func has(set uint64, n int) bool { return set&(1<<n) != 0 }
