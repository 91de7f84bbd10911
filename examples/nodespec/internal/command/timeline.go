package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // for --tz where the system has no zones
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

var timelineCommand = cli.Command{
	Name: "timeline", Arguments: "[--kind K] --from RFC3339 --for DURATION [--nodes N] [--tz ZONE] FILE...",
	Summary: "show what is in force when",
	Formats: []string{"text", "json", "svg"},
	Examples: []string{
		"--from 2027-01-04T00:00:00Z --for 7d --nodes 40 pool.yaml",
		"--from 2027-01-04T00:00:00+01:00 --for 7d --tz Europe/Paris pool.yaml",
		"--from 2027-01-04T00:00:00Z --for 96h -o svg launchspec.yaml > week.svg",
	},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		s.Input.Renders, s.Input.NoWorkloads = true, true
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
		zone := time.UTC
		flags.Func("tz", "the `zone` in which to show the times, such as Europe/Paris; by default UTC", func(name string) (err error) {
			if zone, err = time.LoadLocation(name); err != nil || name == "" {
				return errors.New("must be the name of a time zone, as in Europe/Paris or America/New_York")
			}
			return nil
		})
		return func(files []string) error {
			if from == nil || length == 0 || *nodes < 0 || len(files) == 0 {
				return output.Usagef("give --from, --for, a file and no negative --nodes; see nodespec timeline --help")
			}
			if from.Add(length).In(zone).Year() > 9999 {
				return output.Usagef("--from and --for reach past the year 9999, which RFC 3339 cannot spell")
			}
			return runTimeline(s, files, timelineRequest{from.In(zone), from.In(zone).Add(length), *nodes})
		}
	},
}

type timelineRequest struct {
	from, to time.Time
	nodes    int
}

func runTimeline(s *cli.Session, files []string, ask timelineRequest) error {
	set, err := s.Input.LoadPrimary(files...)
	if err != nil {
		return err
	}
	objects := slices.DeleteFunc(set.Objects(), func(o *nodespec.Object) bool { return o.Kind == nil })
	objects, timelines, err := timelinesOf(objects, ask)
	if err != nil {
		return err
	}
	tracks := tracksOf(objects, timelines)
	switch s.Format {
	case "svg":
		title := strings.Join(files, ", ")
		if len(objects) == 1 {
			title = ownerOf(objects[0])
		}
		drawTimeline(s.Stdout, title, tracks, ask)
	case "json":
		err = printSpans(s.Stdout, tracks, ask.zone())
	default:
		printTable(s.Stdout, tracks, ask)
	}
	for _, note := range notesOf(tracks) {
		fmt.Fprintln(s.Stderr, "note:", note)
	}
	return err
}

func ownerOf(o *nodespec.Object) string { return cmp.Or(o.Address, o.Name, o.File) }

// timelinesOf returns the objects in which something changes with time, and the tracks of each.
func timelinesOf(objects []*nodespec.Object, ask timelineRequest) (timed []*nodespec.Object, timelines [][]nodespec.Track, err error) {
	for _, o := range objects {
		tracks, err := o.Timeline(nodespec.TimelineOptions{From: ask.from, To: ask.to, Nodes: ask.nodes})
		if err != nil {
			return nil, nil, err
		}
		if tracks != nil {
			timed, timelines = append(timed, o), append(timelines, tracks)
		}
	}
	if timed == nil && len(objects) > 0 {
		err = output.Blame(objects[0].File, output.Usagef("nothing in a %s changes with time", objects[0].Kind.Name))
	}
	return timed, timelines, err
}

// tracksOf keeps the order of the documents, and sorts the tracks of each.
func tracksOf(objects []*nodespec.Object, timelines [][]nodespec.Track) []track {
	namesakes := map[string]int{}
	for _, o := range objects {
		namesakes[ownerOf(o)]++
	}
	var all []track
	for i, o := range objects {
		slices.SortFunc(timelines[i], func(a, b nodespec.Track) int { return cmp.Compare(a.Name, b.Name) })
		for _, given := range timelines[i] {
			t := trackOf(given)
			t.owner, t.label = ownerOf(o), t.name
			whose := t.owner
			if namesakes[t.owner] > 1 {
				t.file, whose = o.File, t.owner+" in "+o.File
			}
			if len(objects) > 1 {
				t.label = output.Printable(whose + ": " + t.name)
				if t.note != "" {
					t.note = output.Printable(whose + ": " + t.note)
				}
			}
			all = append(all, t)
		}
	}
	return all
}

// zone returns the zone in which times are shown.
func (ask timelineRequest) zone() *time.Location { return ask.from.Location() }

// layout has the offset outside UTC, since a local hour can come twice.
func (ask timelineRequest) layout() string {
	if ask.zone() == time.UTC {
		return "Mon 2006-01-02 15:04"
	}
	return "Mon 2006-01-02 15:04 -07:00"
}

func notesOf(tracks []track) []string {
	var notes []string
	for _, t := range tracks {
		if t.note != "" && !slices.Contains(notes, t.note) {
			notes = append(notes, t.note)
		}
	}
	return notes
}

// printTable knows its widths beforehand, and so need not hold a million rows.
func printTable(w io.Writer, tracks []track, ask timelineRequest) {
	layout, zone := ask.layout(), ask.zone()
	from, to := "FROM ("+zone.String()+")", "TO ("+zone.String()+")"
	nameWidth, timeWidth := len("TRACK"), max(len(layout), len(from))
	for _, t := range tracks {
		nameWidth = max(nameWidth, utf8.RuneCountInString(t.label))
	}
	row := func(name, from, to, value string) {
		fmt.Fprintf(w, "%-*s  %-*s  %-*s  %s\n", nameWidth, name, timeWidth, from, timeWidth, to, value)
	}
	row("TRACK", from, to, "VALUE")
	for _, t := range tracks {
		for span := range t.spans {
			row(t.label, span.From.In(zone).Format(layout), span.To.In(zone).Format(layout), span.Value.words)
		}
	}
}

func printSpans(w io.Writer, tracks []track, zone *time.Location) error {
	type line struct {
		Name  string `json:"name"`
		File  string `json:"file,omitempty"`
		Track string `json:"track"`
		From  string `json:"from"`
		To    string `json:"to"`
		Value any    `json:"value"`
	}
	for _, t := range tracks {
		for span := range t.spans {
			from, to := span.From.In(zone).Format(time.RFC3339Nano), span.To.In(zone).Format(time.RFC3339Nano)
			if err := output.JSON(w, line{t.owner, t.file, t.name, from, to, span.Value.data}); err != nil {
				return err
			}
		}
	}
	return nil
}
