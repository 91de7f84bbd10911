package command

import (
	"fmt"
	"iter"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter"
)

// track is a [nodespec.Track] as it is shown.
type track struct {
	owner string // the document's name
	file  string // set if two documents have that name
	name  string
	label string // the name, with the owner if there are several
	spans iter.Seq[nodespec.Span[trackValue]]
	note  string // what people may wrongly read into it, or ""
}

// trackValue is a span's value for programs, and in words for people.
type trackValue struct {
	data  any
	words string
}

func trackOf(given nodespec.Track) (t track) {
	switch {
	case given.Nodes != nil:
		t = newTrackOf(given.Name, given.Nodes, describeLimit)
	case given.On != nil:
		t = newTrack(given.Name, given.On, describeSwitch)
	default:
		t = newTrack(given.Name, given.Headroom, describeHeadrooms)
	}
	t.note = given.Note
	return t
}

// newTrack makes a track. describe puts a value into a few words.
func newTrack[V any](name string, spans []nodespec.Span[V], describe func(V) string) track {
	return newTrackOf(name, spans, func(value V) trackValue { return trackValue{value, describe(value)} })
}

// newTrackOf is newTrack for values that programs get in another form.
func newTrackOf[V any](name string, spans []nodespec.Span[V], show func(V) trackValue) track {
	return track{name: name, spans: func(yield func(nodespec.Span[trackValue]) bool) {
		for _, span := range spans {
			if !yield(nodespec.Span[trackValue]{From: span.From, To: span.To, Value: show(span.Value)}) {
				return
			}
		}
	}}
}

// describeSwitch is newTrack's describe for what is on or off.
func describeSwitch(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

func describeLimit(nodes int) trackValue {
	if nodes == karpenter.Unlimited {
		return trackValue{nil, "no limit"}
	}
	return trackValue{nodes, output.Counted(nodes, "node")}
}

// describeHeadrooms gives the numbers as written, as in "5 x 2000 cpu/4096 MiB".
func describeHeadrooms(headrooms []nodespec.Headroom) string {
	var parts []string
	for _, h := range headrooms {
		var sizes []string
		for i, amount := range []*int64{h.CPUPerUnit, h.MemoryPerUnit, h.GPUPerUnit} {
			if amount != nil && *amount != 0 {
				sizes = append(sizes, fmt.Sprint(*amount, [...]string{" cpu", " MiB", " gpu"}[i]))
			}
		}
		if h.NumOfUnits != nil && *h.NumOfUnits != 0 && sizes != nil {
			parts = append(parts, fmt.Sprint(*h.NumOfUnits, " x ", strings.Join(sizes, "/")))
		}
	}
	if parts == nil {
		return "none"
	}
	return strings.Join(parts, " + ")
}
