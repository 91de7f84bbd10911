package fit

import (
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit/internal/solver"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// Rehearsal takes nodes out of a running cluster and places their pods, as Karpenter does before it
// disrupts a node. A step costs about as much as its own pods. It serves one goroutine.
type Rehearsal struct {
	cluster *Cluster
	steps   *solver.Rehearsal
}

// Drain is some nodes that go together.
type Drain struct {
	// Nodes are of the cluster's snapshot. Any other is passed over.
	Nodes []*snapshot.Node
	// Skip picks the pods that need no room before their node goes. By default all do.
	Skip func(*snapshot.Pod) bool
	// Force makes [Rehearsal.Do] go ahead although pods are stuck. They are then pending.
	Force bool
}

// Outcome is what a [Drain] comes to.
type Outcome struct {
	// Moved is how many of the nodes' pods get a place, of those that were not skipped.
	Moved int
	// Stuck has those that get none, and any such pod of a node that is being deleted.
	Stuck []StuckPod
	// NewNodes is how many nodes each pool launches.
	NewNodes map[string]int
	// Unsure says that some of those are of a cloud whose machines are not known. Only their labels and
	// taints are judged, and [Rehearsal.Do] takes each to be as large as the first drained node.
	Unsure bool
}

// StuckPod is a pod with nowhere to go.
type StuckPod struct {
	// Pod is the snapshot's.
	Pod *snapshot.Pod
	// Reasons has one for each pool, the likeliest first, unless Starting is set.
	Reasons []Reason
	// Starting is the node that the pod would get, if that is not initialized yet.
	Starting string
}

// Rehearse starts from the cluster as it runs, which it does not change.
func (c *Cluster) Rehearse() *Rehearsal {
	c = c.orEmpty()
	return &Rehearsal{c, c.solver.Rehearse()}
}

// Try says what a drain would come to, and leaves no trace. The pods are placed in one of Karpenter's
// rounds, beside those that are unschedulable and those of nodes that are being deleted.
func (r *Rehearsal) Try(d Drain) Outcome { return r.drain(d, false) }

// Do is Try, but keeps the result unless a pod is stuck. Each new node then runs as its cheapest type,
// and in the zone of the first drained node if it may. It is tried after the snapshot's nodes.
// A node of a static pool gets its replacement first, and goes whether or not pods are stuck.
func (r *Rehearsal) Do(d Drain) Outcome { return r.drain(d, true) }

func (r *Rehearsal) drain(d Drain, keep bool) Outcome {
	known, step := r.cluster.running, solver.Drain{Keep: keep, Force: d.Force}
	for _, n := range d.Nodes {
		if place, ok := known.Places[n]; ok {
			step.Nodes = append(step.Nodes, place)
		}
	}
	if d.Skip != nil {
		step.Skip = func(id int) bool { return d.Skip(known.Pods[id]) }
	}
	solved, answerer := r.steps.Drain(step), newAnswerer()
	out := Outcome{Moved: solved.Moved, NewNodes: solved.NewNodes}
	out.Unsure = slices.ContainsFunc(r.cluster.fleet.Pools, func(p *supply.Supply) bool { return p.System.Sizeless && out.NewNodes[p.Name] > 0 })
	for _, stuck := range solved.Stuck {
		out.Stuck = append(out.Stuck, StuckPod{known.Pods[stuck.ID], likeliest(answerer.reasonsOf(stuck.Reasons)), stuck.Starting})
	}
	return out
}

// Pods returns those that are on a node now, with the ones that earlier steps have moved there.
func (r *Rehearsal) Pods(node *snapshot.Node) (on []*snapshot.Pod) {
	if place, ok := r.cluster.running.Places[node]; ok {
		for _, id := range r.steps.Residents(place) {
			on = append(on, r.cluster.running.Pods[id])
		}
	}
	return on
}

// Warnings returns what the steps so far have assumed or left out, each once.
func (r *Rehearsal) Warnings() []nodespec.Warning {
	return append(r.steps.Warnings(), r.cluster.warnings...)
}
