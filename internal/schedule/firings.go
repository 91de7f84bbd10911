package schedule

import "time"

// Firings is the union of schedules. It finds whether another fires together
// with any of them, in a time that does not grow with their number.
type Firings [24]*[60]calendar // by hour and minute

// calendar holds, for each month, a bit for each date and above them one for each weekday.
type calendar [12]uint64

const weekdayShift = 32

func (c Cron) calendar() (days calendar) {
	for month, length := range [12]int{31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31} {
		if has(c.months, month+1) {
			days[month] = c.dates&(2<<length-1) | c.weekdays<<weekdayShift
		}
	}
	return days
}

// Add adds a schedule.
func (f *Firings) Add(c Cron) {
	days := c.calendar()
	for hour := range Members(c.hours) {
		if f[hour] == nil {
			f[hour] = new([60]calendar)
		}
		for minute := range Members(c.minutes) {
			for month, set := range days {
				f[hour][minute][month] |= set
			}
		}
	}
}

// Meets returns the first time of day at which, on some day, both c and one of
// the added schedules fire.
func (f *Firings) Meets(c Cron) (sinceMidnight time.Duration, ok bool) {
	days := c.calendar()
	for month, set := range days { // every date falls on every weekday in some year
		days[month] |= min(set&allDates, 1)*allWeekdays<<weekdayShift | min(set>>weekdayShift, 1)*allDates
	}
	for hour := range Members(c.hours) {
		for minute := range Members(c.minutes) {
			for month := 0; f[hour] != nil && month < len(days); month++ {
				if f[hour][minute][month]&days[month] != 0 {
					return time.Duration(hour*60+minute) * time.Minute, true
				}
			}
		}
	}
	return 0, false
}
