package nodespec

import (
	"errors"
	"time"

	"github.com/nodespec/nodespec/internal/schedule"
)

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
