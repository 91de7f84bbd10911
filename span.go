package nodespec

import "time"

// Span is a stretch of time with one value. It is half open: From is in it and
// To is not.
//
// What changes with time has a method XAt for one moment, and XTimeline for the
// spans between two. A timeline has no gaps, joins equal neighbours and agrees
// with XAt everywhere. One of over a million spans is refused.
type Span[V any] struct {
	// From is the first moment, in UTC.
	From time.Time `json:"from"`
	// To is the first moment after the span, in UTC.
	To time.Time `json:"to"`
	// Value is what holds in between.
	Value V `json:"value"`
}
