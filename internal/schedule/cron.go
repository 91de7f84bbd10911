package schedule

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/robfig/cron/v3"
)

// CronDialect is the part of all cron lines that one field takes.
type CronDialect uint8

// The dialects. Each has five fields, and takes the names of months and days.
const (
	StandardCron CronDialect = 1 << iota // descriptors such as @daily too; Sunday is 0
	UnixCron                             // no descriptors; Sunday is 0 or 7
	AnyCron      = StandardCron | UnixCron
)

// CronDialects holds the dialects under the names that tags give them.
var CronDialects = map[string]CronDialect{"standard": StandardCron, "unix": UnixCron}

// Cron is a set of minutes.
type Cron struct {
	minutes, hours, days, months, weekdays uint64 // one bit for each value
	// eitherDay is cron's rule for a line that restricts both kinds of day.
	eitherDay bool
}

// starBit is how robfig/cron marks a field that was written as * or ?.
const starBit = 1 << 63

type cronField struct {
	name      string
	low, high int
	names     []string // of the values from low up
}

var cronFields = [5]cronField{
	{name: "minute", high: 59},
	{name: "hour", high: 23},
	{name: "day of month", low: 1, high: 31},
	{name: "month", low: 1, high: 12, names: []string{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}},
	{name: "day of week", high: 6, names: []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}},
}

var descriptors = []string{"@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"}

// ParseCron reads a cron line. Blanks around it do not count.
func ParseCron(text string, dialect CronDialect) (Cron, error) {
	text = strings.TrimSpace(text)
	switch {
	case strings.HasPrefix(text, "TZ=") || strings.HasPrefix(text, "CRON_TZ="):
		// robfig/cron would read the zone from disk, or panic.
		return Cron{}, errors.New("a schedule runs in UTC and takes no time zone; drop the prefix and give the hours in UTC")
	case strings.HasPrefix(text, "@") && dialect&StandardCron == 0:
		return Cron{}, errors.New("must be five fields, as in 0 9 * * 1-5; descriptors are not taken here")
	case strings.HasPrefix(text, "@") && !slices.Contains(descriptors, text):
		return Cron{}, errors.New("must be five fields, or one of " + strings.Join(descriptors, ", "))
	case dialect&UnixCron != 0:
		last := strings.LastIndexAny(text, " \t") + 1
		text = text[:last] + withoutDaySeven(text[last:])
	}
	parsed, err := cron.ParseStandard(text)
	spec, ok := parsed.(*cron.SpecSchedule)
	if err != nil || !ok {
		return Cron{}, explainCron(text, dialect)
	}
	return Cron{
		minutes: spec.Minute &^ starBit, hours: spec.Hour &^ starBit, days: spec.Dom &^ starBit,
		months: spec.Month &^ starBit, weekdays: spec.Dow &^ starBit,
		eitherDay: (spec.Dom|spec.Dow)&starBit == 0,
	}, nil
}

// String returns the schedule as a cron line that lists every value.
func (c Cron) String() string {
	var fields [5]string
	for i, set := range [5]uint64{c.minutes, c.hours, c.days, c.months, c.weekdays} {
		var values []string
		for n := range 60 {
			if has(set, n) {
				values = append(values, strconv.Itoa(n))
			}
		}
		fields[i] = cmp.Or(strings.Join(values, ","), ",")
		if len(values) > cronFields[i].high-cronFields[i].low {
			fields[i] = "*"
		}
	}
	if c.eitherDay && (fields[2] == "*" || fields[4] == "*") {
		fields[2], fields[4] = "*", "*"
	}
	return strings.Join(fields[:], " ")
}

// withoutDaySeven respells a day-of-week field for robfig/cron, which knows
// Sunday only as 0.
func withoutDaySeven(weekdays string) string {
	parts := strings.Split(weekdays, ",")
	for i, part := range parts {
		span, stepText, stepped := strings.Cut(part, "/")
		low, high, ranged := strings.Cut(span, "-")
		first, ok := cronFields[4].value(low)
		if !ranged {
			high = low
		}
		step, err := strconv.Atoi(stepText)
		if !stepped {
			step, err = 1, nil
		}
		endsOnSunday := high == "7" || first > 0 && strings.EqualFold(high, "sun")
		if !ok || err != nil || step < 1 || first > 7 || !endsOnSunday {
			continue
		}
		var days []string
		for day := first; day <= 7; day += min(step, 8) {
			days = append(days, strconv.Itoa(day%7))
		}
		parts[i] = strings.Join(days, ",")
	}
	return strings.Join(parts, ",")
}

func (f *cronField) value(text string) (int, bool) {
	if i := slices.Index(f.names, strings.ToLower(text)); i >= 0 {
		return f.low + i, true
	}
	n, err := strconv.Atoi(text)
	return n, err == nil && n >= 0
}
