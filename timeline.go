package nodespec

import "time"

// TimelineOptions say what [Object.Timeline] covers.
type TimelineOptions struct {
	// From is the first moment, and To the first one after the timeline.
	From, To time.Time
	// Nodes is the number of nodes in a pool, of which a budget may be a share.
	Nodes int
}

// Track is one thing of a document that changes with time. It has one of the three lists of spans.
type Track struct {
	// Name is a word such as "Drifted" or "headroom".
	Name string
	// Note is what people may wrongly read into the track, or "".
	Note string
	// Nodes is how many nodes may be disrupted at once, and math.MaxInt32 for no limit.
	Nodes []Span[int]
	// On is whether a window is open.
	On []Span[bool]
	// Headroom is the spare room that is kept.
	Headroom []Span[[]Headroom]
}

// Timeline returns all of the object that changes with time. It is nil, with no error,
// if its kind has no [Hooks.Timeline]. The error is a [*FileError].
func (o *Object) Timeline(options TimelineOptions) ([]Track, error) {
	if o.entryOrNil() == nil || o.Kind == nil {
		return nil, nil
	}
	tracks, err := o.Kind.typed.timeline(o, options)
	if err != nil {
		return nil, o.blame(err)
	}
	return tracks, nil
}

func (v verbs[T, M]) timeline(o *Object, options TimelineOptions) ([]Track, error) {
	if v.Timeline == nil {
		return nil, nil
	}
	value, err := wholeValue[T](o)
	if err != nil {
		return nil, err
	}
	return v.Timeline(value, options)
}
