package solver

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// Result is what becomes of some workloads.
type Result struct {
	// Answers are in the order of the workloads.
	Answers []Answer
	// Nodes are all the new ones, the fullest first.
	Nodes []Nodes
	// Steps measures the work.
	Steps int
}

// Answer is what becomes of one workload.
type Answer struct {
	Pending, OnRunning int64
	// Shares are the new nodes that hold the other pods. Those with the most come first.
	Shares []Share
	// Reasons has one for each pool if a pod is pending. Answers may share the list.
	Reasons  []Reason
	Warnings lint.List
}

// Choice is the types of one pool that some nodes may be. A Result has each only once.
type Choice struct {
	Pool  *supply.Supply
	Types index.Set
}

// Share is a number of nodes with so many pods on each.
type Share struct {
	*Choice
	Count, Pods int64
}

// Nodes is a number of equal nodes, with all their pods.
type Nodes struct {
	Share
	Used amount.List // on each

	nodes    nodes
	warnings []nodespec.Warning
}

func (r *round) result(workloads []Workload) *Result {
	answers, fates := make([]Answer, len(workloads)), make([][]*fate, len(workloads))
	var known map[*kind][]Reason
	for i := range r.fates {
		f := &r.fates[i]
		if f.batch.workload == nowhere {
			continue
		}
		a := &answers[f.batch.workload]
		fates[f.batch.workload] = append(fates[f.batch.workload], f)
		if f.left > 0 && a.Pending == 0 {
			if known == nil {
				known = map[*kind][]Reason{}
			}
			a.Reasons = r.reasonsOf(f, known)
		}
		a.Pending += f.left
	}
	for _, s := range r.seats {
		if s.batch.workload != nowhere {
			answers[s.batch.workload].OnRunning += s.pods
		}
	}
	result := &Result{Answers: answers, Nodes: r.newNodes(), Steps: r.totalWork}
	for i := range result.Nodes {
		result.share(&result.Nodes[i])
	}
	for i := range answers {
		answers[i].mergeShares()
		if fates[i] != nil {
			r.noteDoubts(&answers[i], &workloads[i], fates[i])
		}
	}
	return result
}

// newNodes works out what each node may be. That uses up the budgets, so it comes after all reasons.
func (r *round) newNodes() []Nodes {
	all := slices.DeleteFunc(slices.Concat(r.full, r.nodes), func(n nodes) bool { return n.count == 0 })
	slices.SortStableFunc(all, func(a, b nodes) int {
		return cmp.Or(cmp.Compare(b.load.total, a.load.total), cmp.Compare(a.shape.pool.Place, b.shape.pool.Place), cmp.Compare(a.rank, b.rank))
	})
	type digest struct {
		pool *supply.Supply
		sum  uint64
	}
	found, choices := make([]Nodes, len(all)), map[digest][]*Choice{}
	for i, n := range all {
		pool := n.shape.pool
		types, warnings := r.typesOf(n)
		key := digest{pool: pool}
		for _, word := range types {
			key.sum = 31*key.sum + word
		}
		at := slices.IndexFunc(choices[key], func(c *Choice) bool { return slices.Equal(c.Types, types) })
		if at < 0 {
			at, choices[key] = len(choices[key]), append(choices[key], &Choice{pool, types})
		}
		found[i] = Nodes{Share{choices[key][at], n.count, n.load.total}, n.load.used, n, warnings}
	}
	return found
}

// typesOf returns the types that some nodes may be, and what is to be said of them.
func (r *round) typesOf(n nodes) (types index.Set, warnings []nodespec.Warning) {
	pool := n.shape.pool
	if types = n.shape.types; n.load.total > 1 {
		types = pool.Holding(types, &n.load.used)
	}
	if n.charge != uncharged {
		allowed := pool.Within(types, new(r.state.budgets.Left(pool)))
		if types = r.affordable(n, types); !slices.Equal(types, allowed) {
			warnings = append(warnings, words.OfPool(pool.Name, code.DependsOnType,
				"its limits allow these nodes only as the types that are listed; if EC2 picks a larger one that the pool allows, more pods may stay pending"))
		}
	}
	for _, label := range n.shape.labels {
		if label.Allowed.Empty() && !label.Allowed.Absent {
			warnings = append(warnings, words.OfPool(pool.Name, code.Contradiction, "what the pod requires and prefers of "+label.Key+
				" leaves no value, so the node starts without that label and the pod may never run on it"))
		}
	}
	return types, append(warnings, r.fleet.Doubts(pool, types, &n.load.used)...)
}

// share tells each workload with pods on some nodes of them.
func (r *Result) share(n *Nodes) {
	places := map[int]int{} // of the share of these nodes, by workload
	for l := n.nodes.load; l != nil; l = l.before {
		w := l.batch.workload
		if w == nowhere {
			continue
		}
		a := &r.Answers[w]
		if _, has := places[w]; !has {
			places[w], a.Shares = len(a.Shares), append(a.Shares, Share{n.Choice, n.Count, 0})
			for _, warning := range n.warnings {
				if warning.Code != code.NoDevicePlugin || l.batch.kind.needs.Amounts[amount.NVIDIA] > 0 {
					a.warnOnce(warning)
				}
			}
		}
		a.Shares[places[w]].Pods += l.pods
	}
}

// mergeShares makes one of those that a user cannot tell apart.
func (a *Answer) mergeShares() {
	if len(a.Shares) < 2 {
		return
	}
	slices.SortStableFunc(a.Shares, func(a, b Share) int {
		return cmp.Or(cmp.Compare(b.Pods, a.Pods), cmp.Compare(a.Pool.Place, b.Pool.Place))
	})
	merged, places := a.Shares[:0], map[Share]int{}
	for _, s := range a.Shares {
		key := Share{Choice: s.Choice, Pods: s.Pods}
		if at, has := places[key]; has {
			merged[at].Count += s.Count
		} else {
			places[key], merged = len(merged), append(merged, s)
		}
	}
	a.Shares = merged
}

func (a *Answer) warnOnce(w nodespec.Warning) {
	if !slices.Contains(a.Warnings, w) {
		a.Warnings = append(a.Warnings, w)
	}
}

// RunningCapacity returns what the running nodes of each pool count against its limits, by the pool's place.
func (c *Cluster) RunningCapacity() []amount.List {
	capacity := make([]amount.List, len(c.fleet.Pools))
	for i := range c.running.hosts {
		if h := &c.running.hosts[i]; h.pool != nil && !h.closed {
			capacity[h.pool.Place].Add(new(h.capacity()), 1)
		}
	}
	return capacity
}
