// Package solver places pods as Karpenter's scheduler does: on the nodes that run, then on
// those that it has decided to launch, then on a new one. It knows no system.
//
// Equal pods are a batch, and each batch has a turn in a round. Equal nodes move
// as one, and a pattern that repeats is not played out, so the number of pods does not matter.
package solver

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// Cluster is some pools, and what runs beside them. It never changes, and any number of goroutines may ask it.
type Cluster struct {
	fleet      *supply.Fleet
	running    *running
	softTaints bool             // some pool has a PreferNoSchedule taint
	assumed    []*supply.Supply // the Otherwise of all pools
}

// New indexes what runs, and keeps its lists.
func New(fleet *supply.Fleet, now Running) *Cluster {
	c := &Cluster{fleet: fleet, running: newRunning(fleet, now)}
	for _, pool := range fleet.Pools {
		if pool.Launches() {
			c.softTaints, c.assumed = c.softTaints || slices.ContainsFunc(pool.Taints, pods.IsSoft), append(c.assumed, pool.Otherwise...)
		}
	}
	return c
}

// Empty returns the cluster with no node running.
func (c *Cluster) Empty() *Cluster {
	if c.running.where == nil {
		return c
	}
	empty := *c
	empty.running = &running{Running: Running{Namespaces: c.running.Namespaces}}
	return &empty
}

// Pod is what the solver reads of a pod.
type Pod struct {
	Namespace string
	Labels    map[string]string
	Spec      *corev1.PodSpec
	// Among pods of one size the older goes first. One that is not Made yet goes last.
	Made    bool
	Created time.Time
	UID     string
}

// Workload is pods that differ at most in their volumes.
type Workload struct {
	Pod
	Parts []Part
	Gang  *Gang      // or nil
	At    pods.Place // of the spec, for warnings
}

// Part is a number of equal pods.
type Part struct {
	Pods    int64
	Volumes *pods.Volumes // or nil
}

// Gang is what a PodGroup asks of all the workloads that point to it.
type Gang struct {
	// MinCount pods must have a node for any to get one.
	MinCount int64
	// Peers is how many more pods it has, which are taken as placed.
	Peers int64
	// Key is the label within one value of which the pods must stay, or "".
	Key string
}

// If the zones are not known there are taken to be three. Before a pod is
// pending for that, the most that a region has are tried, and then only those that are named.
var assumedZoneCounts = []int{3, 6, 1}

// Place puts the workloads on the running nodes and on new ones, beside the pods of the
// nodes that are leaving. The residents at the places in givingWay make room first.
func (c *Cluster) Place(workloads []Workload, givingWay []int) *Result {
	var best *round
	for _, zones := range assumedZoneCounts {
		s := c.newState(zones)
		for _, id := range givingWay {
			s.evict(int32(id))
		}
		r := s.playAll(s.queueOf(workloads))
		if best == nil || r.pending() < best.pending() {
			best = r
		}
		if best.pending() == 0 || !s.assumesZones {
			break
		}
	}
	return best.result(workloads)
}

// FirstRound is Place with no later round. If stepwise, it plays out every pattern: the law that holds skipping them to that needs both.
func (c *Cluster) FirstRound(workloads []Workload, stepwise bool) *Result {
	s := c.newState(assumedZoneCounts[0])
	queue := s.queueOf(workloads)
	s.stepwise = stepwise
	s.prepare(queue)
	return s.play(queue, false).result(workloads)
}

// queueOf returns the batches in the order of the workloads, and then those of the nodes that are leaving.
func (s *state) queueOf(workloads []Workload) []*batch {
	s.alone = len(workloads) == 1 && len(workloads[0].Parts) == 1 && len(s.hosts) == 0
	queue := make([]*batch, 0, len(workloads))
	for i := range workloads {
		w := &workloads[i]
		for _, part := range w.Parts {
			queue = append(queue, &batch{Pod: &w.Pod, kind: s.kindOf(w.Spec, part.Volumes, false), pods: part.Pods, workload: i, gang: w.Gang})
		}
	}
	for _, id := range s.moving(s.running.leaving, nil) {
		s.lift(id)
		queue = append(queue, s.batchOf(id))
	}
	return queue
}
