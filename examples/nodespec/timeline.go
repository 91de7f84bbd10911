package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"iter"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/nodespec/nodespec"
)

var timelineCommand = command{
	name: "timeline", arguments: "[--kind K] --from RFC3339 --for DURATION [--nodes N] FILE",
	summary:  "show what is in force when",
	formats:  []string{"text", "json", "svg"},
	examples: []string{"--from 2027-01-04T00:00:00Z --for 7d --nodes 40 pool.yaml", "--from 2027-01-04T00:00:00Z --for 96h -o svg launchspec.yaml > week.svg"},
	define: func(s *session, flags *flag.FlagSet) func([]string) error {
		var from *time.Time
		var length time.Duration
		flags.Func("from", "the first moment, a `time` such as 2027-01-04T00:00:00Z", func(text string) error {
			from = new(time.Time)
			if from.UnmarshalText([]byte(text)) != nil {
				return errors.New("must be a time in RFC 3339, as in 2027-01-04T00:00:00Z")
			}
			return nil
		})
		flags.Func("for", "the `duration` to show, such as 96h or 7d", func(text string) (err error) {
			if length, err = nodespec.Duration(text).Parse(); err != nil || length <= 0 || text == string(nodespec.Never) {
				return errors.New("must be a duration above zero and of at most 292 years, as in 96h or 7d")
			}
			return nil
		})
		nodes := flags.Int("nodes", 100, "the `number` of nodes in a NodePool, by default 100")
		return func(files []string) error {
			if from == nil || length == 0 || *nodes < 0 || len(files) != 1 {
				return usagef("give --from, --for, one file and no negative --nodes; see nodespec timeline --help")
			}
			return s.timeline(files[0], timelineRequest{from.UTC(), from.UTC().Add(length), *nodes})
		}
	},
}

// track is one thing that changes with time.
type track struct {
	name  string
	spans iter.Seq[nodespec.Span[trackValue]]
}

// trackValue is a span's value for programs, and in words for people.
type trackValue struct {
	json.Marshaler
	words string
}

// jsonOf puts off the marshalling of a value until it is printed.
type jsonOf[V any] struct{ value V }

func (j jsonOf[V]) MarshalJSON() ([]byte, error) { return json.Marshal(j.value) }

// newTrack makes a track. describe puts a value into a few words.
func newTrack[V any](name string, spans []nodespec.Span[V], describe func(V) string) track {
	return track{name, func(yield func(nodespec.Span[trackValue]) bool) {
		for _, span := range spans {
			if !yield(nodespec.Span[trackValue]{From: span.From, To: span.To, Value: trackValue{jsonOf[V]{span.Value}, describe(span.Value)}}) {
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

func (m model[T]) timeline(o *nodespec.Object, ask timelineRequest) ([]track, error) {
	if m.tracks == nil {
		return nil, usagef("nothing in a %s changes with time", m.name)
	}
	value, err := readValid[T](o)
	if err != nil {
		return nil, err
	}
	return m.tracks(value, ask)
}

func (s *session) timeline(file string, ask timelineRequest) error {
	o, err := s.loadOne(file)
	if err != nil {
		return err
	}
	tracks, err := kindOf(o).timeline(o, ask)
	if err != nil {
		return blame(o.File, err)
	}
	slices.SortFunc(tracks, func(a, b track) int { return cmp.Compare(a.name, b.name) })
	switch s.format {
	case "svg":
		drawTimeline(s.stdout, cmp.Or(o.Name, o.File), tracks, ask)
		return nil
	case "json":
		return s.printSpans(tracks)
	}
	const layout = "Mon 2006-01-02 15:04"
	table := tabwriter.NewWriter(s.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "TRACK\tFROM (UTC)\tTO (UTC)\tVALUE")
	for _, t := range tracks {
		for span := range t.spans {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", t.name, span.From.Format(layout), span.To.Format(layout), span.Value.words)
		}
	}
	return table.Flush()
}

func (s *session) printSpans(tracks []track) error {
	for _, t := range tracks {
		for span := range t.spans {
			line := struct {
				Track string `json:"track"`
				nodespec.Span[trackValue]
			}{t.name, span}
			if err := printJSON(s.stdout, line); err != nil {
				return err
			}
		}
	}
	return nil
}
