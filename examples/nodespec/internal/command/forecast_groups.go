package command

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter/forecast"
)

// A plight is what a line says of its nodes. The gravest is first.
type plight int

const (
	plightBlocked plight = iota
	plightStuck
	plightLeft
	plightForced
	plightDraining
	plightExpiring
)

// nodeGroup is the nodes that one remedy frees.
type nodeGroup struct {
	plight  plight
	reason  forecast.Reason // that of the first node
	nodes   []string
	expires time.Time // the earliest
	folded  int       // further reasons of its code that it stands for
}

func groupsOf(nodes []forecast.Node) []nodeGroup {
	type key struct {
		plight  plight
		code    forecast.ReasonCode
		subject string
	}
	var groups []nodeGroup
	places := map[key]int{}
	for _, n := range nodes {
		plight, reasons := plightOf(n)
		for _, reason := range reasons {
			k := key{plight, reason.Code, reason.Subject}
			if _, known := places[k]; !known {
				places[k], groups = len(groups), append(groups, nodeGroup{plight: plight, reason: reason, expires: n.Expires})
			}
			groups[places[k]].add(n.Expires, n.Name)
		}
	}
	slices.SortStableFunc(groups, func(a, b nodeGroup) int {
		return cmp.Or(cmp.Compare(a.plight, b.plight), cmp.Compare(a.reason.Code, b.reason.Code), len(b.nodes)-len(a.nodes))
	})
	return groups
}

func plightOf(n forecast.Node) (plight, []forecast.Reason) {
	switch {
	case n.State == forecast.StateBlocked:
		return plightBlocked, n.Reasons
	case n.State == forecast.StateStuck:
		return plightStuck, n.Reasons
	case n.Left != nil:
		return plightLeft, []forecast.Reason{*n.Left}
	case n.Forced:
		return plightForced, n.Reasons
	case n.Deleting:
		return plightDraining, n.Reasons
	}
	return plightExpiring, n.Reasons
}

func (g *nodeGroup) add(expires time.Time, nodes ...string) {
	if g.nodes = append(g.nodes, nodes...); expires.Before(g.expires) {
		g.expires = expires
	}
}

// fold keeps so many groups of each plight and code. The last of them takes in the rest.
func fold(groups []nodeGroup, kept int) []nodeGroup {
	var folded []nodeGroup
	for _, g := range groups {
		if first := len(folded) - kept; first < 0 || folded[first].plight != g.plight || folded[first].reason.Code != g.reason.Code {
			folded = append(folded, g)
			continue
		}
		last := &folded[len(folded)-1]
		last.add(g.expires, g.nodes...)
		last.folded += 1 + g.folded
	}
	for i := range folded { // a node may be in several groups
		seen := map[string]bool{}
		folded[i].nodes = slices.DeleteFunc(folded[i].nodes, func(name string) bool {
			again := seen[name]
			seen[name] = true
			return again
		})
	}
	return folded
}

func (g *nodeGroup) who() string {
	switch len(g.nodes) {
	case 1:
		return g.nodes[0]
	case 2:
		return g.nodes[0] + " and " + g.nodes[1]
	}
	return fmt.Sprintf("%s and %d more", g.nodes[0], len(g.nodes)-1)
}

func (g *nodeGroup) verb() string {
	is := agree(len(g.nodes), "is", "are")
	if g.plight == plightExpiring {
		return agree(len(g.nodes), "expires ", "expire from ") + g.expires.Format(momentLayout)
	}
	return is + [...]string{
		plightBlocked: " blocked", plightStuck: " stuck", plightLeft: " left once others have gone", plightForced: " forced", plightDraining: " being deleted",
	}[g.plight]
}

func (g *nodeGroup) why() string {
	if g.folded == 0 {
		return g.reason.Message
	}
	return fmt.Sprintf("%s (and %s; -o json has all)", g.reason.Message, output.Counted(g.folded, "similar reason"))
}
