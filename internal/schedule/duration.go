// Package schedule reads durations, cron lines and weekly windows, and tells
// what holds when. All of it is in UTC.
package schedule

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Never is the word for a duration without end, and Forever is its value.
const (
	Never   = "Never"
	Forever = time.Duration(math.MaxInt64)
)

// Day and Week are exact in UTC.
const (
	Day  = 24 * time.Hour
	Week = 7 * Day
)

// DurationDialect is the part of all durations that one field takes.
type DurationDialect struct {
	Pattern string // a regular expression, for JSON Schema too
	allowed string
	plain   bool // it takes any one whole number of h or m
	matcher func() *regexp.Regexp
}

func dialect(pattern, allowed string) *DurationDialect {
	return &DurationDialect{pattern, allowed, !strings.HasPrefix(pattern, "^PT"), sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
}

// DurationDialects holds the dialects under the names that tags give them.
var DurationDialects = map[string]*DurationDialect{
	"hms":        dialect(`^(?:[0-9]+[hms])+$`, "whole hours, minutes and seconds, as in 1h30m or 45s"),
	"hms-never":  dialect(`^(?:Never|(?:[0-9]+[hms])+)$`, "Never, or whole hours, minutes and seconds, as in 1h30m or 45s"),
	"hm":         dialect(`^[0-9]+(?:m|h(?:[0-9]+m)?)(?:0s)?$`, "whole hours and minutes, as in 8h, 90m or 1h30m"),
	"single-smh": dialect(`^[0-9]+[smh]$`, "one whole number and one of s, m and h, as in 90m"),
	"single-mhd": dialect(`^[0-9]+[mhd]$`, "one whole number and one of m, h and d, as in 90m"),
	"iso":        dialect(`^PT[0-9]+(?:M|H(?:[0-9]+M)?)$`, "ISO 8601 hours and minutes, as in PT2H45M"),
}

// Matches reports whether text is spelled in the dialect, whatever its size.
func (d *DurationDialect) Matches(text string) bool {
	// Most durations are one number of hours or minutes, and spare the matcher.
	unit := strings.TrimLeftFunc(text, func(r rune) bool { return '0' <= r && r <= '9' })
	return d.plain && unit != text && (unit == "h" || unit == "m") || d.matcher().MatchString(text)
}

// Parse reads a duration that must be in the dialect.
func (d *DurationDialect) Parse(text string) (time.Duration, error) {
	length, err := ParseDuration(text)
	switch matches := d.Matches(text); {
	case matches && err != nil:
		return 0, errors.New("must be at most 2562047h, about 292 years")
	case matches:
		return length, nil
	case err == nil && length > 0:
		for _, spelling := range spellings(length) {
			if d.Matches(spelling) {
				return 0, fmt.Errorf("must be %s; write %s", d.allowed, spelling)
			}
		}
	}
	return 0, errors.New("must be " + d.allowed)
}

// spellings lists ways to write a duration exactly, the plainest first.
func spellings(length time.Duration) []string {
	var all []string
	for i, unit := range []time.Duration{time.Hour, time.Minute, time.Second} {
		if length%unit == 0 {
			all = append(all, fmt.Sprintf("%d%c", length/unit, "hms"[i]))
		}
	}
	if length%time.Minute == 0 {
		all = append(all, fmt.Sprintf("PT%dH%02dM", length/time.Hour, length%time.Hour/time.Minute))
	}
	return all
}

var errDuration = errors.New("must be a duration of at most 292 years, such as 1h30m, 7d, PT2H45M or Never")

// ParseDuration reads a duration in any dialect.
func ParseDuration(text string) (time.Duration, error) {
	if text == Never {
		return Forever, nil
	}
	if digits, ok := strings.CutSuffix(text, "d"); ok {
		days, err := strconv.ParseUint(digits, 10, 63)
		if err != nil || days > uint64(Forever/Day) {
			return 0, errDuration
		}
		return time.Duration(days) * Day, nil
	}
	if parts, ok := strings.CutPrefix(text, "PT"); ok {
		text = strings.ToLower(parts)
	}
	length, err := time.ParseDuration(text)
	if err != nil {
		return 0, errDuration
	}
	return length, nil
}
