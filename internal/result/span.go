package result

import "time"

// Span is a stretch of time with one value.
type Span[V any] struct {
	// From is the first moment, in UTC.
	From time.Time `json:"from"`
	// To is the first moment after the span, in UTC.
	To time.Time `json:"to"`
	// Value is what holds in between.
	Value V `json:"value"`
}
