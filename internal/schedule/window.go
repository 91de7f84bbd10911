package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Window is a half-open stretch of every week.
type Window struct {
	Start  time.Duration // since Sunday 00:00, less than a Week
	Length time.Duration
}

var errWindow = errors.New("must be day:hour:minute-day:hour:minute in UTC, with days Sun to Sat and hours 0 to 23, as in Fri:20:00-Mon:06:00")

// ParseWindow reads a window such as Fri:20:00-Mon:06:00. One that ends where
// it starts is empty.
func ParseWindow(text string) (Window, error) {
	from, to, _ := strings.Cut(text, "-")
	start, startOK := parseMoment(from)
	end, endOK := parseMoment(to)
	if !startOK || !endOK {
		return Window{}, errWindow
	}
	return Window{Start: start, Length: (end - start + Week) % Week}, nil
}

func parseMoment(text string) (time.Duration, bool) {
	name, clock, _ := strings.Cut(text, ":")
	day := slices.Index(weekdayField.names, strings.ToLower(name))
	sinceMidnight, ok := ParseClock(clock)
	return time.Duration(day)*Day + sinceMidnight, ok && day >= 0
}

// ParseClock reads a time of day such as 22:30, as the time since midnight.
func ParseClock(text string) (time.Duration, bool) {
	hourText, minuteText, _ := strings.Cut(text, ":")
	hour, hourErr := strconv.ParseUint(hourText, 10, 8)
	minute, minuteErr := strconv.ParseUint(minuteText, 10, 8)
	ok := hourErr == nil && minuteErr == nil && hour < 24 && minute < 60 && len(hourText) <= 2 && len(minuteText) == 2
	return time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute, ok
}

// String returns the window as ParseWindow reads it.
func (w Window) String() string {
	moment := func(d time.Duration) string {
		return fmt.Sprintf("%.3s:%02d:%02d", time.Weekday(d%Week/Day), d%Day/time.Hour, d%time.Hour/time.Minute)
	}
	return moment(w.Start) + "-" + moment(w.Start+w.Length)
}

// Weekly is a union of windows: sorted, apart from each other, and cut at the
// week's end.
type Weekly []Window

// ParseWeekly returns the union of a list of windows. Its error is a
// *field.Error at the first one that does not parse; path is the list's.
func ParseWeekly[S ~string](texts []S, path *field.Path) (Weekly, error) {
	windows := make([]Window, len(texts))
	for i, text := range texts {
		var err error
		if windows[i], err = ParseWindow(string(text)); err != nil {
			return nil, field.Invalid(path.Index(i), string(text), err.Error())
		}
	}
	return NewWeekly(windows...), nil
}

// NewWeekly returns the union of windows.
func NewWeekly(windows ...Window) Weekly {
	var pieces []Window
	for _, w := range windows {
		end := w.Start + min(w.Length, Week)
		pieces = append(pieces, Window{w.Start, min(end, Week) - w.Start}, Window{0, end - Week})
	}
	slices.SortFunc(pieces, func(a, b Window) int { return cmp.Compare(a.Start, b.Start) })
	var union Weekly
	for _, w := range pieces {
		switch last := len(union) - 1; {
		case w.Length <= 0:
		case last >= 0 && w.Start <= union[last].end():
			union[last].Length = max(union[last].end(), w.end()) - union[last].Start
		default:
			union = append(union, w)
		}
	}
	return union
}

func (w Window) end() time.Duration { return w.Start + w.Length }

// Gaps returns the rest of the week. A gap across the week's end is one window.
func (u Weekly) Gaps() []Window {
	if len(u) == 0 {
		return []Window{{Length: Week}}
	}
	var gaps []Window
	for i, w := range u {
		next := u[0].Start + Week
		if i+1 < len(u) {
			next = u[i+1].Start
		}
		if next > w.end() {
			gaps = append(gaps, Window{w.end() % Week, next - w.end()})
		}
	}
	return gaps
}

// At reports whether t is in a window, and when that next changes. It returns
// horizon if nothing changes before that.
func (u Weekly) At(t, horizon time.Time) (inside bool, until time.Time) {
	if len(u) == 0 || u[0].Length == Week {
		return len(u) > 0, horizon
	}
	t = t.UTC()
	sunday := t.Truncate(Day).Add(-time.Duration(t.Weekday()) * Day)
	now := t.Sub(sunday)
	i, _ := slices.BinarySearchFunc(u, now+1, func(w Window, d time.Duration) int { return cmp.Compare(w.end(), d) })
	var change time.Duration
	switch {
	case i == len(u):
		change = Week + u[0].Start
	case now < u[i].Start:
		change = u[i].Start
	case u[i].end() == Week && u[0].Start == 0:
		inside, change = true, Week+u[0].Length
	default:
		inside, change = true, u[i].end()
	}
	return inside, Earlier(sunday.Add(change), horizon)
}
