package schedule

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/suggest"
)

// star marks a set that was written as * or ?.
const star = 1 << 63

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

var weekdayField = &cronFields[4]

// parse reads a list of ranges. As in robfig/cron, an empty item is no fault.
func (f *cronField) parse(text string, dialect CronDialect) (set uint64, err error) {
	if text == "*" { // as most fields are
		return star | (2<<f.high - 1<<f.low), nil
	}
	for part := range strings.SplitSeq(text, ",") {
		values := f.values(part, dialect)
		if values == 0 && part != "" {
			return 0, f.explain(part, dialect)
		}
		set |= values
	}
	return set, nil
}

// values reads one range such as 5, 1-5 or */15. It is empty if that is not valid.
func (f *cronField) values(part string, dialect CronDialect) (set uint64) {
	span, stepText, stepped := strings.Cut(part, "/")
	low, high, ranged := strings.Cut(span, "-")
	first, last, step, most := f.low, f.high, 1, f.high
	if stepped {
		step = number(stepText)
	}
	switch {
	case low == "*" || low == "?":
		if step == 1 {
			set = star
		}
	case ranged:
		first, last = f.value(low), f.value(high)
	default:
		if first = f.value(low); !stepped || first > last {
			last = first
		}
	}
	if f == weekdayField && dialect&UnixCron != 0 {
		if most = 7; last == 0 && first > 0 && strings.EqualFold(high, "sun") {
			last = 7
		}
	}
	if first < f.low || last > most || step < 1 {
		return 0
	}
	for n := first; n <= last; n += step {
		set |= 1 << n
	}
	if most > f.high && has(set, 7) {
		set = set&allWeekdays | 1
	}
	return set
}

// value reads a number or a name, and gives -1 for anything else.
func (f *cronField) value(text string) int {
	if i := slices.Index(f.names, strings.ToLower(text)); i >= 0 {
		return f.low + i
	}
	return number(text)
}

func number(text string) int {
	n, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), 10, 63)
	if err != nil {
		return -1
	}
	return int(min(n, 99)) // above every field's values
}

// explain says why a range is not valid, and what to write instead.
func (f *cronField) explain(part string, dialect CronDialect) error {
	if days := f.values(part, UnixCron); days != 0 && strings.Contains(part, "7") {
		meant := strings.Fields(Cron{weekdays: days}.String())[4]
		if bits.OnesCount64(days) == 7 {
			meant = "0-6 or *"
		}
		return errors.New("days of the week are 0-6 from Sunday, with no 7; write " + meant)
	}
	low, high, _ := strings.Cut(part, "-")
	if first, last := f.value(low), f.value(high); f.low <= last && last < first && first <= f.high {
		named, end := number(low) < 0, fmt.Sprintf("%s %d", f.name, f.high)
		if f == weekdayField {
			end = "Saturday"
		}
		return fmt.Errorf("a range cannot wrap past %s; write %s,%s", end, f.spell(first, f.high, named), f.spell(f.low, last, named))
	}
	allowed := fmt.Sprintf("%d to %d", f.low, f.high)
	if f == weekdayField && dialect&UnixCron != 0 {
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
