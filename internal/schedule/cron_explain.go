package schedule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/robfig/cron/v3"

	"github.com/nodespec/nodespec/internal/suggest"
)

// explainCron says why robfig/cron refused a line, and what to write instead.
func explainCron(text string, dialect CronDialect) error {
	fields := strings.Fields(text)
	if len(fields) != len(cronFields) {
		return fmt.Errorf("must have five fields (minute, hour, day of month, month, day of week), as in 0 9 * * 1-5, not %d", len(fields))
	}
	for i, field := range fields {
		for part := range strings.SplitSeq(field, ",") {
			if part == "" {
				continue
			}
			alone := []string{"*", "*", "*", "*", "*"}
			alone[i] = part
			// The blank keeps a part from being read as a zone or a descriptor.
			if _, err := cron.ParseStandard(" " + strings.Join(alone, " ")); err != nil {
				return cronFields[i].explain(part, dialect)
			}
		}
	}
	return errors.New("must be a cron line, as in 0 9 * * 1-5")
}

func (f *cronField) explain(part string, dialect CronDialect) error {
	weekday := f.high == 6
	if fixed := withoutDaySeven(part); weekday && fixed != part && strings.Contains(part, "7") {
		if strings.Count(fixed, ",") >= 6 {
			fixed = "0-6 or *"
		}
		return errors.New("days of the week are 0-6 from Sunday, with no 7; write " + fixed)
	}
	low, high, _ := strings.Cut(part, "-")
	first, firstOK := f.value(low)
	last, lastOK := f.value(high)
	if firstOK && lastOK && f.low <= last && last < first && first <= f.high {
		_, err := strconv.Atoi(low)
		named, end := err != nil, fmt.Sprintf("%s %d", f.name, f.high)
		if weekday {
			end = "Saturday"
		}
		return fmt.Errorf("a range cannot wrap past %s; write %s,%s", end, f.spell(first, f.high, named), f.spell(f.low, last, named))
	}
	allowed := fmt.Sprintf("%d to %d", f.low, f.high)
	if weekday && dialect&UnixCron != 0 {
		allowed = "0 to 7"
	}
	if f.names != nil {
		allowed += fmt.Sprintf(" or %s to %s", f.names[0], f.names[len(f.names)-1])
	}
	return fmt.Errorf("the %s %s must be %s, *, or a range of those with an optional /step of 1 or more", f.name, suggest.Quote(part), allowed)
}

func (f *cronField) spell(first, last int, named bool) string {
	one := strconv.Itoa
	if named {
		one = func(n int) string { return f.names[n-f.low] }
	}
	if first == last {
		return one(first)
	}
	return one(first) + "-" + one(last)
}
