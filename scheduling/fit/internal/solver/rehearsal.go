package solver

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// Rehearsal drains the nodes of a cluster, one step after another. It serves one goroutine.
type Rehearsal struct {
	s       *state
	leaving []int
	waiting []*batch

	heard    map[any]bool // the pools and classes whose warnings are taken
	warnings Answer
}

// Rehearse starts from the cluster as it runs.
func (c *Cluster) Rehearse() *Rehearsal {
	r := &Rehearsal{s: c.newState(1), leaving: c.running.leaving, heard: map[any]bool{}}
	var ids []int32
	for id := range c.running.Residents {
		if c.running.Residents[id].Waiting {
			ids = append(ids, int32(id))
		}
	}
	r.wait(ids)
	return r
}

// Drain is some nodes that go together.
type Drain struct {
	Nodes []int
	// Skip picks the residents that need no room in the test. It may be nil.
	Skip func(id int) bool
	// Keep says that the result stands unless a pod is stuck. With Force it stands even then.
	Keep, Force bool
}

// Outcome is what a drain comes to.
type Outcome struct {
	Moved    int
	Stuck    []Stuck
	NewNodes map[string]int // by pool
}

// Stuck is a resident that has nowhere to go.
type Stuck struct {
	ID       int
	Reasons  []Reason
	Starting string // or the node that it would need, which is not ready
}

// Residents returns the IDs of those on a node now.
func (r *Rehearsal) Residents(node int) (ids []int) {
	for _, id := range r.s.hosts[node].residents {
		if r.s.where[id] == int32(node) {
			ids = append(ids, int(id))
		}
	}
	return ids
}

// Warnings returns what the drains so far have assumed.
func (r *Rehearsal) Warnings() []nodespec.Warning { return slices.Clone(r.warnings.Warnings) }

// Drain places the nodes' pods in one round, beside those that wait and those of the nodes that are leaving.
func (r *Rehearsal) Drain(d Drain) Outcome {
	s, out := r.s, Outcome{NewNodes: map[string]int{}}
	nodes := slices.Compact(slices.Sorted(slices.Values(d.Nodes)))
	for _, at := range nodes {
		if pool := s.hosts[at].pool; d.Keep && pool != nil && pool.Static && !s.hosts[at].closed && !pool.Roomy.Empty() {
			s.launch(&shape{pool: pool}, pool.Roomy, at)
			out.NewNodes[pool.Name]++
			d.Force = true
		}
		s.close(at)
	}
	others := slices.DeleteFunc(slices.Clone(r.leaving), func(at int) bool { _, drained := slices.BinarySearch(nodes, at); return drained })
	own := s.moving(nodes, d.Skip)
	queue := slices.Clone(r.waiting)
	drained := map[*batch]bool{} // and false for a pod of a node that is leaving
	for i, id := range slices.Concat(own, s.moving(others, d.Skip)) {
		s.lift(id)
		b := s.batchOf(id)
		queue, drained[b] = append(queue, b), i < len(own)
	}
	start, played := len(s.undo), r.play(queue)
	out.Moved = len(own)
	for _, stuck := range r.stuckIn(played, drained) {
		if out.Stuck = append(out.Stuck, stuck.Stuck); stuck.drained {
			out.Moved--
		}
	}
	launching := r.launchedBy(played, out.NewNodes)
	if !d.Keep || out.Stuck != nil && !d.Force {
		s.undoTo(0)
		return out
	}
	s.undoTo(start)
	like := append(nodes, nowhere)[0]
	left := r.commit(played, launching, like)
	r.wait(append(left, r.clear(slices.Concat(nodes, others), like, out.NewNodes)...))
	r.leaving, s.undo = nil, s.undo[:0]
	return out
}

func (r *Rehearsal) play(queue []*batch) *round {
	r.s.prepare(queue)
	for _, b := range queue {
		if b.rules != nil && !r.heard[b.class] {
			var doubts lint.List
			r.heard[b.class] = true
			r.s.noteDoubtsOfRules(&doubts, b, func() *field.Path { return field.NewPath("spec") })
			for _, w := range doubts {
				r.warnings.warnOnce(w)
			}
		}
	}
	return r.s.play(queue, false)
}

func (r *Rehearsal) hear(pool *supply.Supply, more ...nodespec.Warning) {
	if !r.heard[pool] {
		r.heard[pool], more = true, slices.Concat(pool.Warnings, more)
	}
	for _, w := range more {
		r.warnings.warnOnce(w)
	}
}

type stuckPod struct {
	Stuck
	drained bool
}

// stuckIn finds the pods of the drained and the leaving nodes that get no place. A node that is starting is one only for the latter.
func (r *Rehearsal) stuckIn(played *round, drained map[*batch]bool) (all []stuckPod) {
	known := map[*kind][]Reason{}
	for i, f := range played.fates {
		if own, moves := drained[f.batch]; moves && f.left > 0 {
			all = append(all, stuckPod{Stuck{ID: int(f.batch.residents[0]), Reasons: played.reasonsOf(&played.fates[i], known)}, own})
		}
	}
	for i := 0; all != nil && i < len(r.s.fleet.Pools); i++ {
		r.hear(r.s.fleet.Pools[i])
	}
	for _, s := range played.seats {
		if h := &r.s.hosts[s.host]; h.Starting && drained[s.batch] {
			all = append(all, stuckPod{Stuck{ID: int(s.batch.residents[0]), Starting: h.Name}, true})
		}
	}
	return all
}

// launchedBy returns a round's new nodes, and adds them to the counts by pool.
func (r *Rehearsal) launchedBy(played *round, counts map[string]int) []Nodes {
	all := played.newNodes()
	for _, n := range all {
		counts[n.Pool.Name] += int(n.Count)
		r.hear(n.Pool, n.warnings...)
	}
	return all
}

// commit carries out a round that has been undone, and returns the residents that it left without a node.
func (r *Rehearsal) commit(played *round, launching []Nodes, like int) (left []int32) {
	s, bound := r.s, make([]int64, len(played.fates))
	bind := func(b *batch, pods int64, at int) {
		s.change(at, func(h *host) {
			h.take(&b.kind.demand, pods)
			h.residents = append(h.residents, b.residents[bound[b.place]:][:pods]...)
		})
		for _, id := range b.residents[bound[b.place]:][:pods] {
			s.relocate(id, int32(at))
		}
		bound[b.place] += pods
	}
	for _, seat := range played.seats {
		bind(seat.batch, seat.pods, seat.host)
	}
	for _, n := range launching {
		for range n.Count {
			at := s.launch(n.nodes.shape, n.Types, like)
			for l := n.nodes.load; l != nil; l = l.before {
				bind(l.batch, l.pods, at)
			}
		}
	}
	for i, f := range played.fates {
		left = append(left, f.batch.residents[bound[i]:]...)
	}
	return left
}

// clear empties the nodes that have gone. The pods that the test skipped get a round of their own; it returns those that this leaves.
func (r *Rehearsal) clear(nodes []int, like int, counts map[string]int) []int32 {
	s := r.s
	var queue []*batch
	for _, id := range s.moving(nodes, nil) {
		queue = append(queue, s.batchOf(id))
	}
	for _, at := range nodes {
		for _, id := range r.Residents(at) {
			s.relocate(int32(id), nowhere)
		}
	}
	if queue == nil {
		return nil
	}
	start, played := len(s.undo), r.play(queue)
	launching := r.launchedBy(played, counts)
	s.undoTo(start)
	return r.commit(played, launching, like)
}

// wait makes batches of the residents that have no node. It leaves out those that can never get one, so that no drain pays for them.
func (r *Rehearsal) wait(ids []int32) {
	queue := make([]*batch, len(ids))
	for i, id := range ids {
		queue[i] = r.s.batchOf(id)
	}
	slices.SortStableFunc(queue, ahead)
	r.waiting = nil
	hopeless := map[*kind]bool{}
	for _, b := range queue {
		if _, judged := hopeless[b.kind]; !judged {
			hopeless[b.kind] = r.s.hopeless(b.kind)
		}
		switch last := len(r.waiting) - 1; {
		case hopeless[b.kind]:
		case last >= 0 && r.waiting[last].kind == b.kind && r.waiting[last].Namespace == b.Namespace && maps.Equal(r.waiting[last].Labels, b.Labels):
			r.waiting[last].residents = append(r.waiting[last].residents, b.residents...)
			r.waiting[last].pods++
		default:
			r.waiting = append(r.waiting, b)
		}
	}
}

// hopeless reports whether no pool has a node for a kind, and no host has room. A drain makes no room on a host that stays.
func (s *state) hopeless(k *kind) bool {
	for index := range k.tryCount {
		t := k.try(index)
		for _, starting := range []bool{false, true} {
			for range s.hostsFor(t, starting, 0) {
				return false
			}
		}
		for _, pool := range t.pools {
			if slices.ContainsFunc(t.options, func(o *option) bool { return o.freshIn(pool) != nil }) {
				return false
			}
		}
	}
	return len(k.until) == 0
}
