package command

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/scheduling/fit"
)

// fitTotal adds up a placement.
type fitTotal struct {
	fate
	hourly   float64
	unpriced int64 // new nodes
	faulty   int   // workloads that have no answer
}

func (t *fitTotal) add(results []fit.Result, pools []fit.ClusterPool) {
	for i := range results {
		a := &results[i].Answer
		t.pods, t.pending, t.onRunning = t.pods+a.Pods, t.pending+a.Pending, t.onRunning+a.OnRunning
	}
	for _, p := range pools { // answers share nodes, so theirs do not add up
		t.newNodes, t.hourly, t.unpriced = t.newNodes+p.NewNodes, t.hourly+p.Hourly, t.unpriced+p.Unpriced
	}
}

func (r *fitReport) totalLine() string {
	t := &r.total
	line := "total: " + t.String() + costOf(t.hourly, t.newNodes, t.unpriced)
	switch {
	case len(r.results) == 0 && t.faulty == 0:
		line = "total: no pod waits for a node"
	case r.ask.alone:
		line = fmt.Sprintf("total: %d of %s pending, with each workload alone", t.pending, output.Counted(int(t.pods), "pod"))
	}
	if t.faulty > 0 {
		line += "; that leaves out " + output.Counted(t.faulty, "workload") + " with an error"
	}
	return line
}

// costOf returns the end of a line about some new nodes.
func costOf(hourly float64, nodes, unpriced int64) string {
	price := strings.TrimSuffix(strings.TrimSuffix(strconv.FormatFloat(hourly, 'f', 4, 64), "0"), "0")
	switch {
	case nodes == 0:
		return ""
	case unpriced == nodes:
		return ", with no price"
	case unpriced > 0:
		return fmt.Sprintf(", at %s an hour without %s with no price", price, output.Counted(int(unpriced), "node"))
	}
	return ", at " + price + " an hour"
}

// priceLines says what the prices are, if any had a say.
func (r *fitReport) priceLines() []string {
	isPriced := func(result fit.Result) bool {
		return slices.ContainsFunc(result.Answer.Nodes, func(n fit.Nodes) bool { return n.Cheapest != "" })
	}
	if !slices.ContainsFunc(r.results, isPriced) {
		return nil
	}
	prices := r.catalog.Prices()
	line := "prices: " + cmp.Or(r.ask.prices, "list prices")
	for _, part := range [][2]string{{" of ", prices.Region}, {" on ", prices.Date}, {", in ", prices.Unit}} {
		if part[1] != "" {
			line += part[0] + part[1]
		}
	}
	return []string{line + "; spot is not priced"}
}
