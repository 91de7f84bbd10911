package fit

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

// Answer is what becomes of a workload.
type Answer struct {
	// Kind is the workload's.
	Kind string `json:"kind"`
	// Name is the workload's.
	Name string `json:"name"`
	// Pods is how many pods the workload has.
	Pods int64 `json:"pods"`
	// Pending is how many of them never get a node.
	Pending int64 `json:"pending"`
	// Nodes hold the others. The fullest come first.
	Nodes []Nodes `json:"nodes"`
	// Reasons has one item for each pool if some pods are pending, in the order in which the pools are tried.
	Reasons []Reason `json:"reasons"`
	// Warnings say what the answer assumes or leaves out. A path is one in the workload.
	Warnings []nodespec.Warning `json:"warnings"`
}

// Fits reports whether every pod gets a node. The warnings say what that assumes.
func (a Answer) Fits() bool { return a.Pending == 0 }

// Nodes is a number of equal nodes.
type Nodes struct {
	// Pool is the name of their pool.
	Pool string `json:"pool"`
	// Count is the number of nodes.
	Count int64 `json:"count"`
	// Pods is the number of the workload's pods on each.
	Pods int64 `json:"pods"`
	// InstanceTypes are all that each may be, by name. There are none for a cloud whose machines are not known.
	InstanceTypes []string `json:"instanceTypes"`
}

// Reason says why a pool launches no node for a pending pod.
type Reason struct {
	// Pool is the name of the pool.
	Pool string `json:"pool"`
	// Code is the first step that fails.
	Code ReasonCode `json:"code"`
	// Message gives the numbers and the way out. It is for people, and may be reworded in a later release.
	Message string `json:"message"`
}

// String returns "pool: message (code)", on one line that is safe to print.
func (r Reason) String() string {
	return nodespec.Finding{Path: r.Pool, Code: string(r.Code), Message: r.Message}.String()
}

// ReasonCode is a step at which a pool can refuse a pod.
type ReasonCode string

// The steps, in their order.
const (
	// ReasonStatic is for a pool with a fixed number of nodes.
	ReasonStatic ReasonCode = "static"
	// ReasonTaint is for a taint that the pod does not tolerate.
	ReasonTaint ReasonCode = "taint"
	// ReasonRequirements is for labels that no node of the pool can have, or a rule among the pods that none can meet.
	ReasonRequirements ReasonCode = "requirements"
	// ReasonResources is for a request or a host port for which no allowed type has room.
	ReasonResources ReasonCode = "resources"
	// ReasonLimits is for a pool whose limits allow no further node that holds the pod.
	ReasonLimits ReasonCode = "limits"
	// ReasonMinValues is for too narrow a choice of types.
	ReasonMinValues ReasonCode = "min-values"
	// ReasonGang is for a PodGroup whose terms the pool cannot meet.
	ReasonGang ReasonCode = "gang"
)

func (r *round) answer() Answer {
	w := r.workload
	a := Answer{Kind: w.Kind, Name: w.Name, Pods: w.Pods, Pending: r.left, Nodes: []Nodes{}, Reasons: []Reason{}}
	if r.gangFails() {
		a.Pending = w.Pods
	}
	for i := 0; i < len(r.cluster.pools) && a.Pending > 0; i++ {
		a.Reasons = append(a.Reasons, r.reasonAgainst(r.cluster.pools[i]))
	}
	if !r.gangFails() {
		a.Nodes = r.report(a.Nodes)
	}
	r.noteDoubts(a.Pending > 0)
	a.Warnings = append([]nodespec.Warning{}, r.warnings...)
	return a
}

// report appends the nodes, with those that a user cannot tell apart as one item.
func (r *round) report(reported []Nodes) []Nodes {
	all := append(r.resting, r.live...) //nolint:gocritic // the round is over
	slices.SortStableFunc(all, func(a, b nodes) int {
		return cmp.Or(cmp.Compare(b.pods, a.pods), cmp.Compare(a.shape.pool.place, b.shape.pool.place))
	})
	var choices []typeSet // of each reported item
	for _, n := range all {
		pool, types := n.shape.pool, r.choiceOf(n)
		i := len(reported) - 1
		alike := func() bool { return i >= 0 && reported[i].Pool == pool.name && reported[i].Pods == n.pods }
		for alike() && !slices.Equal(choices[i], types) {
			i--
		}
		if alike() {
			reported[i].Count += n.count
			continue
		}
		names := []string{}
		if !pool.sizeless {
			names = types.names(pool.catalog)
		}
		reported, choices = append(reported, Nodes{pool.name, n.count, n.pods, names}), append(choices, types)
		r.noteDoubtsOf(n.shape)
	}
	return reported
}

// choiceOf returns the types that the nodes may be.
func (r *round) choiceOf(n nodes) typeSet {
	pool := n.shape.pool
	types := r.holding(pool, n.shape.types, n.pods)
	if n.charge == uncharged {
		return types
	}
	affordable := r.affordable(n, types)
	if !slices.Equal(affordable, pool.within(types, &pool.limits)) {
		r.warnOnce(poolWarning(pool.name, code.DependsOnType,
			"its limits allow these nodes only as the types that are listed; if EC2 picks a larger one that the pool allows, more pods may stay pending"))
	}
	return affordable
}
