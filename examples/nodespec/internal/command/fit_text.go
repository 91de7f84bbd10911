package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/scheduling/fit"
)

// How much of a list the text shows. JSON has all.
const (
	mostTypes   = 3
	mostReasons = 10
	mostNames   = 3
)

func (r *fitReport) text() {
	shared := r.sharedWarnings()
	if r.ask.byPool {
		for _, p := range r.pools {
			r.print(poolText(p)...)
		}
	} else {
		r.printWorkloads(shared)
	}
	r.print(r.warningLines(shared)...)
	r.print(r.priceLines()...)
	r.print(r.totalLine())
}

func (r *fitReport) print(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(r.out.Stdout, output.Printable(line))
	}
}

func (r *fitReport) printWorkloads(shared *warningGroups) {
	namesakes := map[string]int{}
	for i := range r.results {
		namesakes[workloadTitle(&r.results[i].Answer)]++
	}
	for _, fits := range []bool{false, true} {
		if fits && r.ask.pending {
			return
		}
		var waiting alikePods
		for i := range r.results {
			a, o := &r.results[i].Answer, r.results[i].Object
			if a.Fits() != fits {
				continue
			}
			title, details := workloadTitle(a), r.detailsOf(a, shared)
			if o == nil {
				waiting.add(a, details)
				continue
			}
			if namesakes[title] > 1 {
				file, line := r.out.Locate(o.File, o.Line)
				if title += fmt.Sprintf(" in %s:%d", file, line); file != o.File {
					title += ", as built by " + o.File
				}
			}
			r.print(title + ": " + outcomeOf(a))
			r.print(details...)
		}
		for _, group := range waiting.groups {
			r.print(group.heading())
			r.print(group.details...)
		}
	}
}

func workloadTitle(a *fit.Answer) string { return a.Kind + " " + a.Namespace + "/" + a.Name }

func outcomeOf(a *fit.Answer) string {
	var nodes int64
	for _, n := range a.Nodes {
		nodes += n.Count
	}
	return fate{a.Pods, a.Pending, a.OnRunning, nodes}.String()
}

// fate is what becomes of some pods.
type fate struct{ pods, pending, onRunning, newNodes int64 }

func (f fate) String() string {
	pods := output.Counted(int(f.pods), "pod")
	var parts []string
	for _, part := range []struct {
		pods  int64
		where string
	}{
		{f.pending, "pending"},
		{f.onRunning, "on running nodes"},
		{f.pods - f.pending - f.onRunning, "on " + output.Counted(int(f.newNodes), "new node")},
	} {
		switch {
		case part.pods == 0:
		case part.pods == f.pods:
			return pods + " " + part.where
		case parts == nil:
			parts = append(parts, fmt.Sprintf("%d of %s %s", part.pods, pods, part.where))
		default:
			parts = append(parts, fmt.Sprintf("%d %s", part.pods, part.where))
		}
	}
	if parts == nil {
		return pods
	}
	return strings.Join(parts, ", ")
}

// detailsOf returns the lines below a workload's own.
func (r *fitReport) detailsOf(a *fit.Answer, shared *warningGroups) (lines []string) {
	for _, reason := range a.Likeliest()[:min(len(a.Reasons), mostReasons)] {
		lines = append(lines, "  "+reason.String())
	}
	if more := len(a.Reasons) - mostReasons; more > 0 {
		lines = append(lines, "  and the reasons of "+output.Counted(more, "more pool")+", which -o json has")
	}
	for _, n := range a.Nodes {
		line := fmt.Sprintf("  %s: %s with %s", n.Pool, output.Counted(int(n.Count), "node"), output.Counted(int(n.Pods), "pod"))
		if n.Count > 1 {
			line += " each"
		}
		if len(n.InstanceTypes) > 0 {
			line += ", on " + r.cheapestOf(n.InstanceTypes)
		}
		lines = append(lines, line)
	}
	for _, w := range a.Warnings {
		if shared.of[w] == nil {
			lines = append(lines, "  warning: "+w.String())
		}
	}
	return lines
}

func (r *fitReport) cheapestOf(types []string) string {
	if r.cheapest[&types[0]] == "" {
		words := strings.Join(r.catalog.Cheapest(types, mostTypes), ", ")
		if more := len(types) - mostTypes; more > 0 {
			words += " or " + output.Counted(more, "more type")
		}
		r.cheapest[&types[0]] = words
	}
	return r.cheapest[&types[0]]
}

// alikePods joins a dump's pending pods of one namespace that fare alike, since a workload may have hundreds.
type alikePods struct {
	groups []*podGroup
	byText map[string]*podGroup
}

type podGroup struct {
	first   *fit.Answer
	others  int
	details []string
}

func (p *alikePods) add(a *fit.Answer, details []string) {
	text := fmt.Sprintf("%q %d %q", a.Namespace, a.OnRunning, details)
	if group := p.byText[text]; group != nil {
		group.others++
		return
	}
	if p.byText == nil {
		p.byText = map[string]*podGroup{}
	}
	p.byText[text] = &podGroup{first: a, details: details}
	p.groups = append(p.groups, p.byText[text])
}

func (g *podGroup) heading() string {
	heading := workloadTitle(g.first)
	if g.others > 0 {
		heading += fmt.Sprintf(" and %d more like it", g.others)
	}
	switch {
	case !g.first.Fits():
		return heading + ": pending"
	case g.first.OnRunning > 0:
		return heading + ": on a running node"
	}
	return heading + ": on a new node"
}

// warningGroups has the warnings that are said once, after the workloads.
type warningGroups struct {
	order []nodespec.Warning
	of    map[nodespec.Warning][]*fit.Answer
}

// sharedWarnings picks those that hold for all workloads, and those of a pool or a cluster that hold for several.
// Where no workload is printed, it picks all.
func (r *fitReport) sharedWarnings() *warningGroups {
	groups := &warningGroups{of: map[nodespec.Warning][]*fit.Answer{}}
	for i := range r.results {
		a := &r.results[i].Answer
		for _, w := range a.Warnings {
			holders := groups.of[w]
			if holders == nil {
				groups.order = append(groups.order, w)
			}
			if holders == nil || holders[len(holders)-1] != a {
				groups.of[w] = append(holders, a)
			}
		}
	}
	if !r.ask.byPool {
		maps.DeleteFunc(groups.of, func(w nodespec.Warning, holders []*fit.Answer) bool {
			return len(holders) == 1 || w.Path != "" && len(holders) < len(r.results)
		})
	}
	return groups
}

func (r *fitReport) warningLines(groups *warningGroups) (lines []string) {
	for _, w := range groups.order {
		holders := groups.of[w]
		switch {
		case holders == nil:
		case len(holders) == len(r.results):
			lines = append(lines, "warning: "+w.String())
		default:
			var names []string
			for _, a := range holders[:min(len(holders), mostNames)] {
				names = append(names, workloadTitle(a))
			}
			if more := len(holders) - mostNames; more > 0 {
				names = append(names, fmt.Sprintf("and %d more", more))
			}
			lines = append(lines, "warning for "+strings.Join(names, ", ")+": "+w.String())
		}
	}
	return lines
}

func poolText(p fit.ClusterPool) []string {
	heading := p.Pool
	if p.Cluster != "" {
		heading += " of " + p.Cluster
	}
	if p.NewNodes == 0 {
		heading += ": no new node"
	} else {
		heading += ": " + fate{pods: p.Pods, newNodes: p.NewNodes}.String() + costOf(p.Hourly, p.NewNodes, p.Unpriced)
	}
	lines := []string{heading}
	names := slices.Concat(slices.Collect(maps.Keys(p.Requests)), slices.Collect(maps.Keys(p.Limits)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		var parts []string
		if asked, given := p.Requests[name]; given && p.NewNodes > 0 {
			parts = append(parts, "the new nodes' pods ask "+string(asked))
		}
		capacity, known := p.Capacity[name]
		switch limit, limited := p.Limits[name]; {
		case known && limited:
			parts = append(parts, fmt.Sprintf("the pool has %s of its limit of %s%s", capacity, limit, shareOf(capacity, limit)))
		case limited:
			parts = append(parts, "the pool's limit is "+string(limit))
		case known && capacity != "0":
			parts = append(parts, "the pool has "+string(capacity))
		}
		if parts != nil {
			lines = append(lines, "  "+name+": "+strings.Join(parts, "; "))
		}
	}
	return lines
}

func shareOf(capacity, limit nodespec.Quantity) string {
	used, _ := capacity.Parse()
	most, _ := limit.Parse()
	if most.Sign() <= 0 {
		return ""
	}
	return fmt.Sprintf(" (%.0f%%)", 100*used.AsApproximateFloat64()/most.AsApproximateFloat64())
}
