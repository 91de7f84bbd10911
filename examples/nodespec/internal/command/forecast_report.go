package command

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter/forecast"
)

// screen is how many lines a forecast for people should have at most.
const screen = 30

// forecastReport is a forecast for people. Text and Markdown say the same.
type forecastReport struct {
	sections []forecastSection
	quiet    []string // the pools of which there is nothing to say
	notes    []string
}

// forecastSection is about one pool, or about many as one.
type forecastSection struct {
	title           string
	outcome, timing string // they hold no text of the user's
	pools, causes   string
	groups          []nodeGroup
}

// newForecastReport joins ever more lines until they fit on a screen: first like reasons, and then the pools.
func newForecastReport(pools []forecast.Pool, at time.Time) *forecastReport {
	r := &forecastReport{notes: notesOn(pools)}
	var told []forecast.Pool
	for _, p := range pools {
		if p.Roll == nil && !slices.ContainsFunc(p.Nodes, func(n forecast.Node) bool { return n.Deleting || len(n.Reasons) > 0 }) {
			r.quiet = append(r.quiet, p.Name)
		} else {
			told, r.sections = append(told, p), append(r.sections, sectionOn([]forecast.Pool{p}, at))
		}
	}
	if !r.foldToFit() && len(told) > 1 {
		r.sections = []forecastSection{sectionOn(told, at)}
		r.foldToFit()
	}
	return r
}

func sectionOn(pools []forecast.Pool, at time.Time) forecastSection {
	var nodes []forecast.Node
	for _, p := range pools {
		nodes = append(nodes, p.Nodes...)
	}
	s := forecastSection{title: pools[0].Name, outcome: outcomeOfPools(pools...), timing: timingOf(pools, at), causes: causesOf(nodes), groups: groupsOf(nodes)}
	if len(pools) > 1 {
		going := map[string]int{}
		for i, p := range pools {
			going[p.Name] = countNodes(pools[i:i+1], goes)
		}
		s.title, s.pools = output.Counted(len(pools), "pool"), commonestFirst(going)
	}
	return s
}

func (r *forecastReport) foldToFit() bool {
	for kept := 3; kept > 0 && r.lines() > screen; kept-- {
		for i := range r.sections {
			r.sections[i].groups = fold(r.sections[i].groups, kept)
		}
	}
	return r.lines() <= screen
}

func (r *forecastReport) lines() int {
	count := len(r.notes) + min(len(r.quiet), 1)
	for _, s := range r.sections {
		count += 1 + len(s.facts(output.Printable)) + len(s.groups)
	}
	return count
}

// facts returns the lines below the section's heading. show spells a user's text.
func (s *forecastSection) facts(show func(string) string) (facts []string) {
	if s.pools != "" {
		facts = append(facts, "in "+show(s.pools))
	}
	if s.causes != "" {
		facts = append(facts, "why: "+show(s.causes))
	}
	if s.timing != "" {
		facts = append(facts, s.timing)
	}
	return facts
}

func (r *forecastReport) text(w io.Writer) {
	line := func(format string, args ...any) { fmt.Fprintln(w, output.Printable(fmt.Sprintf(format, args...))) }
	for _, s := range r.sections {
		line("%s: %s", s.title, s.outcome)
		for _, fact := range s.facts(func(text string) string { return text }) {
			line("  %s", fact)
		}
		for _, g := range s.groups {
			line("  %s %s: %s", g.who(), g.verb(), g.why())
		}
	}
	if r.quiet != nil {
		line("%s: no node is replaced", output.SomeOf(r.quiet))
	}
	for _, note := range r.notes {
		line("note: %s", note)
	}
}

func (r *forecastReport) markdown(w io.Writer) {
	for _, s := range r.sections {
		fmt.Fprintf(w, "### %s: %s\n\n", output.Markdown(s.title), s.outcome)
		facts := s.facts(output.Markdown)
		for _, fact := range facts {
			fmt.Fprintf(w, "- %s\n", fact)
		}
		if facts != nil {
			fmt.Fprintln(w)
		}
		if s.groups == nil {
			continue
		}
		fmt.Fprint(w, "| nodes | state | why |\n|---|---|---|\n")
		for _, g := range s.groups {
			fmt.Fprintf(w, "| %s | %s | %s |\n", output.Markdown(g.who()), g.verb(), output.Markdown(g.why()))
		}
		fmt.Fprintln(w)
	}
	if r.quiet != nil {
		fmt.Fprintf(w, "No node is replaced in %s.\n\n", output.Markdown(output.SomeOf(r.quiet)))
	}
	for _, note := range r.notes {
		fmt.Fprintf(w, "- Note: %s\n", output.Markdown(note))
	}
}

// notesOn says each warning once. Of many, it keeps the first of each code and those that most pools have.
func notesOn(pools []forecast.Pool) []string {
	const most = 8
	var notes []string
	weights, codes := map[string]int{}, map[string]bool{}
	for _, p := range pools {
		for _, w := range p.Warnings {
			note := w.String()
			if weights[note]++; weights[note] == 1 {
				notes = append(notes, note)
			}
			if !codes[w.Code] {
				codes[w.Code], weights[note] = true, weights[note]+len(pools)
			}
		}
	}
	if len(notes) <= most {
		return notes
	}
	kept := slices.SortedStableFunc(slices.Values(notes), func(a, b string) int { return weights[b] - weights[a] })[:most-1]
	return append(kept, fmt.Sprintf("there are %d more notes; -o json has all", len(notes)-len(kept)))
}

// commonestFirst lists some of the names, with their counts if there are several.
func commonestFirst(counts map[string]int) string {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i := 0; i < len(names) && len(names) > 1; i++ {
		names[i] += fmt.Sprintf(" (%d)", counts[names[i]])
	}
	return output.SomeOf(names)
}
