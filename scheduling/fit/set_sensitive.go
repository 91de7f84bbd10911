package fit

import (
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit/internal/inventory"
)

const hiddenMessage = "the details are hidden, since they rest on a value that is marked as sensitive"

// hide takes out of a placement all that may show what a plan marks as sensitive. Codes and counts stay.
func hide(p *Placement, veil *inventory.Veil, read []*inventory.Workload) {
	for i, w := range read {
		if w.Object.Hides("") {
			p.Answers[i].Name = w.Object.Title()
			veil.CoverAll() // its labels and sizes have a say in the others' answers
		}
	}
	if !veil.Any() {
		return
	}
	for _, answers := range [][]Answer{p.Answers, p.Waiting} {
		for i := range answers {
			hideIn(&answers[i], veil)
		}
	}
	for i, use := range p.Pools {
		if veil.Covers(use.Pool) {
			none := map[string]nodespec.Quantity{}
			p.Pools[i] = PoolUse{Pool: veil.Title(use.Pool), NewNodes: use.NewNodes, Pods: use.Pods, Requests: none, Capacity: none, Limits: none, Unpriced: use.NewNodes}
		}
	}
}

func hideIn(a *Answer, veil *inventory.Veil) {
	a.Nodes, a.Reasons, a.Warnings = slices.Clone(a.Nodes), slices.Clone(a.Reasons), slices.Clone(a.Warnings)
	for i, n := range a.Nodes {
		if veil.Covers(n.Pool) {
			a.Nodes[i] = Nodes{Pool: veil.Title(n.Pool), Count: n.Count, Pods: n.Pods, InstanceTypes: []string{}}
		}
	}
	for i, r := range a.Reasons {
		// A rule among pods names the domains of all pools.
		if veil.Covers(r.Pool) || r.Code == ReasonRequirements || r.Code == ReasonGang {
			a.Reasons[i] = Reason{Pool: veil.Title(r.Pool), Code: r.Code, Message: hiddenMessage}
		}
	}
	for i := range a.Warnings {
		a.Warnings[i].Message = hiddenMessage
	}
	a.Warnings = slices.Compact(a.Warnings)
}
