package fit

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/running"
	"github.com/nodespec/nodespec/scheduling/fit/internal/solver"
)

// Placement is what becomes of some workloads together. Its answers share their lists of
// instance types and of reasons, where these are equal.
type Placement struct {
	// Answers has one for each workload, in the order given.
	Answers []Answer `json:"answers"`
	// Waiting has one for each pending pod of the running cluster that is none of those workloads'.
	Waiting []Answer `json:"waiting"`
	// Pools has every pool, by name.
	Pools []PoolUse `json:"pools"`
}

// Fits reports whether every pod gets a node.
func (p Placement) Fits() bool {
	isPending := func(a Answer) bool { return !a.Fits() }
	return !slices.ContainsFunc(p.Answers, isPending) && !slices.ContainsFunc(p.Waiting, isPending)
}

// PoolUse is what a placement takes of one pool. A new node counts as its cheapest
// type, or as its smallest if none has a price.
type PoolUse struct {
	// Pool is the name of the pool.
	Pool string `json:"pool"`
	// NewNodes is how many nodes it launches.
	NewNodes int64 `json:"newNodes"`
	// Pods is how many pods those get, without the DaemonSets'.
	Pods int64 `json:"pods"`
	// Requests is what these pods ask in all.
	Requests map[string]nodespec.Quantity `json:"requests"`
	// Capacity is that of its running and its new nodes: CPU, memory, and whatever else is requested or has a limit.
	Capacity map[string]nodespec.Quantity `json:"capacity"`
	// Limits are the pool's.
	Limits map[string]nodespec.Quantity `json:"limits"`
	// Hourly is the price of an hour of the new nodes, on demand, in the unit of the catalogue's prices.
	Hourly float64 `json:"hourly"`
	// Unpriced is how many of the new nodes have no price, and are not in Hourly.
	Unpriced int64 `json:"unpriced,omitempty"`
}

// Fit says which nodes the workload gets if it is alone in the cluster, and no node runs. The
// cost does not grow with the number of pods. It does not change the workload.
// The error, for a workload that Kubernetes would refuse, is a [nodespec.Findings].
func (c *Cluster) Fit(w Workload) (Answer, error) {
	if errs := w.validate(); len(errs) > 0 {
		return Answer{}, nodespec.NewFindings(errs)
	}
	c = c.orEmpty()
	asked, answers := c.ask([]Workload{w})
	newAnswerer().complete(&answers[0], &c.solver.Empty().Place(asked, nil).Answers[0], c.warnings)
	return answers[0], nil
}

// FitTogether places the workloads and the cluster's pending pods at once, beside what runs.
// They share nodes and limits, and their spreads and affinities count each other. The largest
// pods go first, and among equals the older, and then the workload that is given first.
// The pods that a workload has in the cluster give way to its new ones.
// The error names a workload that Kubernetes would refuse, and wraps a [nodespec.Findings].
func (c *Cluster) FitTogether(workloads ...Workload) (Placement, error) {
	c = c.orEmpty()
	givingWay := sets.New[int]()
	for i := range workloads {
		w := &workloads[i]
		if errs := w.validate(); len(errs) > 0 {
			return Placement{}, fmt.Errorf("%s %q: %w", cmp.Or(w.Kind, "workload"), w.Name, nodespec.NewFindings(errs))
		}
		if len(c.running.Pods) > 0 {
			owner := running.Owner{Kind: w.Kind, Namespace: w.namespace(), Name: w.Name}
			givingWay.Insert(c.running.PodsOf(owner, c.solver.Selected(owner.Namespace, w.Selector))...)
		}
	}
	asked, answers := c.ask(workloads)
	for i := range workloads {
		if id, ok := c.waitingAs(&workloads[i]); ok {
			w, _ := c.askWaiting(id)
			asked[i].Parts = w.Parts
		}
	}
	for id := c.running.FirstPending; id < len(c.running.Pods); id++ {
		if !givingWay.Has(id) {
			w, a := c.askWaiting(id)
			asked, answers = append(asked, w), append(answers, a)
		}
	}
	result, answerer := c.solver.Place(asked, sets.List(givingWay)), newAnswerer()
	for i := range answers {
		answerer.complete(&answers[i], &result.Answers[i], c.warnings)
	}
	return Placement{Answers: slices.Clip(answers[:len(workloads)]), Waiting: answers[len(workloads):], Pools: c.poolUses(result.Nodes)}, nil
}

func (c *Cluster) poolUses(added []solver.Nodes) []PoolUse {
	uses, capacity, requests := make([]PoolUse, len(c.fleet.Pools)), c.solver.RunningCapacity(), make([]amount.List, len(c.fleet.Pools))
	for i := range added {
		n := &added[i]
		place, catalog := n.Pool.Place, n.Pool.Catalog
		cheapest, priced := catalog.Cheapest(n.Types)
		capacity[place].Add(&n.Pool.Capacity[cheapest], n.Count)
		requests[place].Add(&n.Used, n.Count)
		uses[place].NewNodes += n.Count
		if uses[place].Pods += n.Count * n.Pods; priced {
			uses[place].Hourly += float64(n.Count) * catalog.Hourly[cheapest]
		} else {
			uses[place].Unpriced += n.Count
		}
	}
	for i, pool := range c.fleet.Pools {
		use := &uses[i]
		use.Pool, use.Hourly = pool.Name, math.Round(use.Hourly*1e9)/1e9 // less the noise of the sum
		use.Requests, use.Capacity, use.Limits = map[string]nodespec.Quantity{}, map[string]nodespec.Quantity{}, map[string]nodespec.Quantity{}
		maps.Copy(use.Limits, pool.Limits)
		for res, name := range amount.Names {
			isRequested := res == amount.CPU || res == amount.Memory || res != amount.Pods && requests[i][res] > 0
			if isRequested {
				use.Requests[string(name)] = nodespec.Quantity(amount.Quantity(res, requests[i][res]))
			}
			isKnown := capacity[i][res] < amount.Plenty && (!pool.System.Sizeless || res == amount.Nodes)
			if isKnown && (isRequested || slices.Contains(pool.Own.Limited, res)) {
				use.Capacity[string(name)] = nodespec.Quantity(amount.Quantity(res, capacity[i][res]))
			}
		}
	}
	slices.SortFunc(uses, func(a, b PoolUse) int { return strings.Compare(a.Pool, b.Pool) })
	return uses
}
