package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// CronDialect is the part of all cron lines that one field takes.
type CronDialect uint8

// The dialects. Each has five fields, and takes the names of months and days.
const (
	StandardCron CronDialect = 1 << iota // as robfig/cron: descriptors such as @daily too; Sunday is 0
	UnixCron                             // no descriptors; Sunday is 0 or 7
	AnyCron      = StandardCron | UnixCron
)

// CronDialects holds the dialects under the names that tags give them.
var CronDialects = map[string]CronDialect{"standard": StandardCron, "unix": UnixCron}

// Cron is a set of minutes. It has one bit for each value of each field. A day
// counts if its date or its weekday does, so "every day" is all dates and no weekday.
type Cron struct{ minutes, hours, dates, months, weekdays uint64 }

const (
	allDates    = 1<<32 - 2
	allWeekdays = 1<<7 - 1
	allMonths   = 1<<13 - 2
)

var descriptors = map[string]string{
	"@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *", "@monthly": "0 0 1 * *", "@weekly": "0 0 * * 0",
	"@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@hourly": "0 * * * *",
}

// ParseCron reads a cron line. Blanks around it do not count.
//
// It is not left to robfig/cron, which would nearly double the time to validate
// a NodePool, and cannot say which field is at fault. Tests hold it to that library.
func ParseCron(text string, dialect CronDialect) (Cron, error) {
	switch text = strings.TrimSpace(text); {
	case strings.HasPrefix(text, "TZ=") || strings.HasPrefix(text, "CRON_TZ="):
		return Cron{}, errors.New("a schedule runs in UTC and takes no time zone; drop the prefix and give the hours in UTC")
	case !strings.HasPrefix(text, "@"):
	case dialect&StandardCron == 0:
		return Cron{}, errors.New("must be five fields, as in 0 9 * * 1-5; descriptors are not taken here")
	case descriptors[text] == "":
		return Cron{}, errors.New("must be five fields, or one of @yearly, @annually, @monthly, @weekly, @daily, @midnight, @hourly")
	default:
		text = descriptors[text]
	}
	fields := slices.AppendSeq(make([]string, 0, len(cronFields)), strings.FieldsSeq(text))
	if len(fields) != len(cronFields) {
		return Cron{}, fmt.Errorf("must have five fields (minute, hour, day of month, month, day of week), as in 0 9 * * 1-5, not %d", len(fields))
	}
	var sets [5]uint64
	for i, field := range fields {
		var err error
		if sets[i], err = cronFields[i].parse(field, dialect); err != nil {
			return Cron{}, err
		}
	}
	c := Cron{sets[0] &^ star, sets[1] &^ star, sets[2] &^ star, sets[3] &^ star, sets[4] &^ star}
	// A star leaves the choice to the other kind of day. Without one, either kind matches.
	if sets[4]&star != 0 {
		c.weekdays = 0
	} else if sets[2]&star != 0 {
		c.dates = 0
	}
	if c.dates == allDates || c.weekdays == allWeekdays {
		c.dates, c.weekdays = allDates, 0
	}
	return c, nil
}

// String returns the schedule as a cron line that lists every value.
func (c Cron) String() string {
	var fields [5]string
	for i, set := range [5]uint64{c.minutes, c.hours, c.dates, c.months, c.weekdays} {
		var values []string
		for n := range Members(set) {
			values = append(values, strconv.Itoa(n))
		}
		fields[i] = cmp.Or(strings.Join(values, ","), ",")
		if len(values) > cronFields[i].high-cronFields[i].low {
			fields[i] = "*"
		}
	}
	if c.weekdays == 0 {
		fields[4] = "*"
	} else if c.dates == 0 {
		fields[2] = "*"
	}
	return strings.Join(fields[:], " ")
}
