package nodespec

import (
	"errors"
	"time"

	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Duration is a length of time as it was typed, such as "1h30m", "7d",
// "PT2H45M" or "Never". Each field says which of these spellings it takes.
type Duration string

// Never is the Duration without end.
const Never Duration = "Never"

// Parse returns the length. That of Never is the longest time.Duration.
func (d Duration) Parse() (time.Duration, error) {
	length, err := schedule.ParseDuration(string(d))
	return length, naming(d, err)
}

// Canonical returns one spelling for all durations of equal length, and the
// text itself if it does not parse.
func (d Duration) Canonical() string {
	length, err := schedule.ParseDuration(string(d))
	if err != nil || d == Never {
		return string(d)
	}
	return length.String()
}

// naming puts the text that did not parse before its error.
func naming[S ~string](text S, err error) error {
	if err == nil {
		return nil
	}
	return Findings{{Message: suggest.Quote(string(text)) + ": " + err.Error(), Rule: "format"}}
}

// Cron is a schedule in UTC as it was typed: five fields such as "0 9 * * 1-5",
// or a descriptor such as "@daily". Each field says whether it takes
// descriptors, and 7 for Sunday. If both the day of the month and the day of
// the week are restricted, either one matches.
type Cron string

// Next returns the first firing after t. It fails if the schedule does not
// parse or never fires.
func (c Cron) Next(t time.Time) (time.Time, error) { return c.search(schedule.Cron.Next, t) }

// Last returns the latest firing at or before t. It fails as Next does.
func (c Cron) Last(t time.Time) (time.Time, error) { return c.search(schedule.Cron.Last, t) }

func (c Cron) search(find func(schedule.Cron, time.Time) (time.Time, bool), t time.Time) (time.Time, error) {
	parsed, err := schedule.ParseCron(string(c), schedule.AnyCron)
	if err != nil {
		return time.Time{}, naming(c, err)
	}
	firing, ok := find(parsed, t)
	if !ok {
		return time.Time{}, naming(c, errors.New("never fires"))
	}
	return firing, nil
}

// Canonical returns one spelling for all schedules whose fields hold the same
// values, and the text itself if it does not parse.
func (c Cron) Canonical() string {
	parsed, err := schedule.ParseCron(string(c), schedule.AnyCron)
	if err != nil {
		return string(c)
	}
	return parsed.String()
}

// Window is a stretch of every week in UTC as it was typed, such as
// "Fri:20:00-Mon:06:00". It is half open, and may wrap around the week's end.
// One that ends where it starts is empty.
type Window string

// Parse returns the window's start, as the time since Sunday 00:00, and its length.
func (w Window) Parse() (start, length time.Duration, err error) {
	parsed, err := schedule.ParseWindow(string(w))
	return parsed.Start, parsed.Length, naming(w, err)
}

// Contains reports whether t is in the window. It fails if the window does not parse.
func (w Window) Contains(t time.Time) (bool, error) {
	parsed, err := schedule.ParseWindow(string(w))
	inside, _ := schedule.NewWeekly(parsed).At(t, t)
	return inside, naming(w, err)
}

// Canonical returns one spelling for all equal windows, and the text itself if
// it does not parse.
func (w Window) Canonical() string {
	parsed, err := schedule.ParseWindow(string(w))
	if err != nil {
		return string(w)
	}
	return parsed.String()
}
