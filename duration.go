package nodespec

import (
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
