package fit

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit/internal/solver"
)

// Answer is what becomes of a workload.
type Answer struct {
	// Kind is the workload's.
	Kind string `json:"kind"`
	// Name is the workload's.
	Name string `json:"name"`
	// Namespace is the workload's, by default "default".
	Namespace string `json:"namespace"`
	// Pods is how many pods the workload has.
	Pods int64 `json:"pods"`
	// Pending is how many of them never get a node.
	Pending int64 `json:"pending"`
	// OnRunning is how many get a node that runs already.
	OnRunning int64 `json:"onRunning"`
	// Nodes are the new ones that hold the others. Those with the most come first.
	Nodes []Nodes `json:"nodes"`
	// Reasons has one item for each pool if some pods are pending, in the order in which the pools are tried.
	Reasons []Reason `json:"reasons"`
	// Warnings say what the answer assumes or leaves out. A path is one in the workload.
	Warnings []nodespec.Warning `json:"warnings"`
}

// Fits reports whether every pod gets a node. The warnings say what that assumes.
func (a Answer) Fits() bool { return a.Pending == 0 }

// Likeliest returns the reasons with those of the pools that came nearest to a node first.
func (a Answer) Likeliest() []Reason { return likeliest(a.Reasons) }

func likeliest(reasons []Reason) []Reason {
	return slices.SortedStableFunc(slices.Values(reasons), func(a, b Reason) int { return cmp.Compare(solver.Step(string(b.Code)), solver.Step(string(a.Code))) })
}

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
	// Cheapest is the one of them with the least price on demand, or "" if none has a price.
	Cheapest string `json:"cheapest,omitempty"`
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
	ReasonStatic ReasonCode = solver.ReasonStatic
	// ReasonTaint is for a taint that the pod does not tolerate.
	ReasonTaint ReasonCode = solver.ReasonTaint
	// ReasonNotReady is for a pool that is being deleted, or whose status says that it is not ready.
	ReasonNotReady ReasonCode = solver.ReasonNotReady
	// ReasonRequirements is for labels or volumes that no node of the pool can have, a rule among
	// pods that none can meet, or a pod that the pool's system passes over.
	ReasonRequirements ReasonCode = solver.ReasonRequirements
	// ReasonResources is for a request or a host port for which no allowed type has room.
	ReasonResources ReasonCode = solver.ReasonResources
	// ReasonLimits is for a pool whose limits allow no further node that holds the pod.
	ReasonLimits ReasonCode = solver.ReasonLimits
	// ReasonMinValues is for too narrow a choice of types.
	ReasonMinValues ReasonCode = solver.ReasonMinValues
	// ReasonGang is for a PodGroup whose terms the pool cannot meet.
	ReasonGang ReasonCode = solver.ReasonGang
)

// answerer words the solver's answers. Those that it words share their equal lists.
type answerer struct {
	types   map[*solver.Choice]Nodes
	reasons map[*solver.Reason][]Reason // by the first of the solver's list
}

func newAnswerer() answerer {
	return answerer{map[*solver.Choice]Nodes{}, map[*solver.Reason][]Reason{}}
}

// complete adds to an answer that has the workload's own fields and warnings.
func (w answerer) complete(a *Answer, solved *solver.Answer, ofCluster []nodespec.Warning) {
	a.Pending, a.OnRunning, a.Reasons = solved.Pending, solved.OnRunning, w.reasonsOf(solved.Reasons)
	a.Nodes = make([]Nodes, len(solved.Shares))
	for i, share := range solved.Shares {
		a.Nodes[i] = w.nodesOf(share.Choice)
		a.Nodes[i].Count, a.Nodes[i].Pods = share.Count, share.Pods
	}
	if a.Warnings = slices.Concat(a.Warnings, solved.Warnings, ofCluster); a.Warnings == nil {
		a.Warnings = []nodespec.Warning{}
	}
}

func (w answerer) nodesOf(choice *solver.Choice) Nodes {
	n, known := w.types[choice]
	if known {
		return n
	}
	n = Nodes{Pool: choice.Pool.Name, InstanceTypes: []string{}}
	if catalog := choice.Pool.Catalog; !choice.Pool.System.Sizeless {
		n.InstanceTypes = catalog.NamesOf(choice.Types)
		if i, priced := catalog.Cheapest(choice.Types); priced {
			n.Cheapest = catalog.Names[i]
		}
	}
	w.types[choice] = n
	return n
}

func (w answerer) reasonsOf(solved []solver.Reason) []Reason {
	if len(solved) == 0 {
		return []Reason{}
	}
	if w.reasons[&solved[0]] == nil {
		reasons := make([]Reason, len(solved))
		for i, r := range solved {
			reasons[i] = Reason{r.Pool, ReasonCode(r.Code), r.Message}
		}
		w.reasons[&solved[0]] = reasons
	}
	return w.reasons[&solved[0]]
}
