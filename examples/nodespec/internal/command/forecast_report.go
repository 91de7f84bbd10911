package command

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter/forecast"
)

const momentLayout = "Mon 2006-01-02 15:04 UTC"

// forecastReport is a forecast for people. Text and Markdown say the same.
type forecastReport struct {
	sections []forecastSection
	quiet    []string // the pools of which there is nothing to say
	warnings []nodespec.Warning
}

type forecastSection struct {
	pool            string
	outcome, timing string // they hold no text of the user's
	causes          string
	groups          []nodeGroup
}

func newForecastReport(pools []forecast.Pool, at time.Time) *forecastReport {
	r := &forecastReport{warnings: warningsOnce(pools)}
	for _, p := range pools {
		if groups := groupsOf(p); p.Roll != nil || groups != nil {
			r.sections = append(r.sections, forecastSection{p.Name, outcomeOfPool(p), timingOf(p, at), causesOf(p), groups})
		} else {
			r.quiet = append(r.quiet, p.Name)
		}
	}
	const screen = 30 // lines
	for _, kept := range []int{3, 1} {
		lines := len(r.warnings)
		for _, s := range r.sections {
			lines += 2 + len(s.groups)
		}
		for i := 0; lines > screen && i < len(r.sections); i++ {
			r.sections[i].groups = fold(r.sections[i].groups, kept)
		}
	}
	return r
}

func (r *forecastReport) text(w io.Writer) {
	line := func(format string, args ...any) { fmt.Fprintln(w, output.Printable(fmt.Sprintf(format, args...))) }
	for _, s := range r.sections {
		line("%s: %s", s.pool, s.outcome)
		if s.causes != "" {
			line("  for %s", s.causes)
		}
		if s.timing != "" {
			line("  %s", s.timing)
		}
		for _, g := range s.groups {
			line("  %s %s: %s", g.who(), g.verb(), g.why())
		}
	}
	if r.quiet != nil {
		line("%s: no node is replaced", output.SomeOf(r.quiet))
	}
	for _, warning := range r.warnings {
		line("note: %s", warning)
	}
}

func (r *forecastReport) markdown(w io.Writer) {
	for _, s := range r.sections {
		fmt.Fprintf(w, "### %s: %s\n\n", output.Markdown(s.pool), s.outcome)
		if s.causes != "" {
			fmt.Fprintf(w, "- for %s\n", output.Markdown(s.causes))
		}
		if s.timing != "" {
			fmt.Fprintf(w, "- %s\n", s.timing)
		}
		if s.groups != nil {
			fmt.Fprint(w, "\n| nodes | | why |\n|---|---|---|\n")
		}
		for _, g := range s.groups {
			fmt.Fprintf(w, "| %s | %s | %s |\n", output.Markdown(g.who()), g.verb(), output.Markdown(g.why()))
		}
		fmt.Fprintln(w)
	}
	if r.quiet != nil {
		fmt.Fprintf(w, "No node is replaced in %s.\n\n", output.Markdown(output.SomeOf(r.quiet)))
	}
	for _, warning := range r.warnings {
		fmt.Fprintf(w, "- Note: %s\n", output.Markdown(warning.String()))
	}
}

func outcomeOfPool(p forecast.Pool) string {
	if p.Roll == nil {
		return "no node is replaced"
	}
	going, verb := countNodes(p, goes), "replaced"
	if slices.ContainsFunc(p.Nodes, func(n forecast.Node) bool { return n.Cause == forecast.CauseDeleted }) {
		verb = "deleted"
	}
	outcome := fmt.Sprintf("%d of %s %s %s", going, output.Counted(len(p.Nodes), "node"), agree(going, "is", "are"), verb)
	if p.Roll.Pods > 0 {
		outcome += fmt.Sprintf(", and %s %s", output.Counted(p.Roll.Pods, "pod"), agree(p.Roll.Pods, "moves", "move"))
	}
	if left := p.Roll.Left; left > 0 {
		outcome += fmt.Sprintf("; %d more should go, and never %s", left, agree(left, "does", "do"))
	}
	return outcome
}

func agree(count int, one, many string) string {
	if count == 1 {
		return one
	}
	return many
}

// causesOf lists the commonest causes first.
func causesOf(p forecast.Pool) string {
	counts := map[string]int{}
	for _, n := range p.Nodes {
		if n.Cause != "" {
			counts[n.Detail]++
		}
	}
	causes := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	for i := 0; i < len(causes) && len(causes) > 1; i++ {
		causes[i] += fmt.Sprintf(" (%d)", counts[causes[i]])
	}
	if underWay := countNodes(p, func(n forecast.Node) bool { return n.UnderWay }); underWay > 0 {
		return fmt.Sprintf("%s; %d %s already", output.SomeOf(causes), underWay, agree(underWay, "drifts", "drift"))
	}
	return output.SomeOf(causes)
}

func timingOf(p forecast.Pool, at time.Time) string {
	if p.Roll == nil || p.Roll.Waves == 0 {
		return ""
	}
	roll, widest, wait := p.Roll, 0, ""
	for _, wave := range roll.Steps {
		widest = max(widest, wave.Value)
	}
	if roll.Start.After(at) && p.Allowed == 0 {
		wait = ", when the budget opens"
	}
	return fmt.Sprintf("from %s%s: %s of %s%d, about %s", roll.Start.Format(momentLayout), wait,
		output.Counted(roll.Waves, "wave"), agree(roll.Waves, "", "up to "), widest, roughly(roll.End.Sub(roll.Start)))
}

// roughly gives a length in its two largest units.
func roughly(d time.Duration) string {
	switch minutes := int(d.Round(time.Minute).Minutes()); {
	case d < time.Minute:
		return d.String()
	case minutes < 60:
		return fmt.Sprintf("%dm", minutes)
	case minutes < 48*60:
		return strings.TrimSuffix(fmt.Sprintf("%dh %dm", minutes/60, minutes%60), " 0m")
	default:
		return strings.TrimSuffix(fmt.Sprintf("%dd %dh", minutes/(24*60), minutes/60%24), " 0h")
	}
}
