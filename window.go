package nodespec

import (
	"time"

	"github.com/nodespec/nodespec/internal/schedule"
)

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
