package fit

import (
	"slices"
)

// nodes is a number of equal nodes.
type nodes struct {
	shape  *shape
	pods   int64 // on each
	charge int   // in later rounds, the type at which each counts against the limits
	count  int64
}

const uncharged = -1

func (n nodes) like(other nodes) bool {
	return n.shape == other.shape && n.pods == other.pods && n.charge == other.charge
}

// round places the pods as Karpenter does. Each joins the emptiest node that
// takes it, or else gets a new node from the first pool that does, or else gives
// up a wish and tries again. Equal nodes move as one, and a pattern that repeats
// is not played out, so the number of pods does not matter.
type round struct {
	*question
	// later says that the nodes' types and zones get known between one pod and the next,
	// as they do from one of Karpenter's rounds to the next.
	later bool
	// hindered says that later rounds might place more.
	hindered bool

	left    int64
	live    []nodes // the emptiest first
	resting []nodes // they take no pod of a try up to reach
	reach   int
	counts  [][]int64 // of pods, by rule and domain
	budgets []amounts // what the limits still allow, by pool

	// exhausted holds, by pool, the last new node for which its limits had no room. Without
	// it each new node would go through the types of every pool that is full.
	exhausted []refusal

	pattern pattern
	work    int
	hurried bool // the work ran out, and domains are no longer looked at
}

// refusal is a new node for the pods of a try, and a budget that does not allow it.
type refusal struct {
	try    *try
	budget amounts
}

// mostWork bounds the steps of a round that finds no pattern.
const mostWork = 5_000_000

// place returns the first round if that places all it can, and else the end of all rounds.
func (q *question) place() *round {
	first := q.play(false)
	if first.left > 0 && first.hindered && first.left < q.workload.Pods {
		if last := q.play(true); last.left < first.left {
			return last
		}
	}
	return first
}

func (q *question) newRound(later bool) *round {
	r := &round{question: q, later: later, left: q.workload.Pods, budgets: make([]amounts, len(q.cluster.pools))}
	for i, pool := range q.cluster.pools {
		r.budgets[i] = pool.limits
	}
	for _, rule := range q.domainRules {
		r.counts = append(r.counts, make([]int64, len(rule.domains)))
	}
	return r
}

func (q *question) play(later bool) *round {
	r := q.newRound(later)
	// When one pod finds no node nothing changes, so neither does the next.
	for r.left > 0 && r.placeNext() {
		if r.work > mostWork && !r.hurried {
			r.hurry()
		}
	}
	return r
}

func (r *round) hurry() {
	r.hurried, r.reach, r.pattern = true, 0, pattern{}
	live := r.live
	r.live = nil
	for _, n := range live {
		r.put(n, false)
	}
}

func (r *round) placeNext() bool {
	for index := range r.tryCount {
		t := r.try(index)
		if index > r.reach {
			r.wake(t)
		}
		if r.join(t) || r.open(t) {
			return true
		}
	}
	return false
}

// wake brings back the nodes that have room for a pod that asks less than any before.
func (r *round) wake(t *try) {
	r.reach, r.pattern = t.index, pattern{}
	resting := r.resting
	r.resting = nil
	for _, n := range resting {
		r.put(n, false)
	}
}

// inDomains reports whether pods must be placed one at a time, since each changes where the next may go.
func (r *round) inDomains() bool { return len(r.domainRules) > 0 && !r.hurried }

// fill returns the node with up to so many pods in a narrower shape. It has no more pods than before if there is no room.
func (r *round) fill(n nodes, s *shape, t *try, pods int64) nodes {
	if s == nil {
		return n
	}
	if s.fullest == 0 {
		s.fullest = r.fullest(s.pool, s.types)
	}
	pods = min(pods, s.fullest, t.perNode)
	if pods <= n.pods {
		return n
	}
	if r.later && s.pool.limited != nil {
		return r.afford(n, s, pods)
	}
	n.shape, n.pods = s, pods
	return n
}

// admit returns the shape in which a node takes one more pod, or nil.
func (r *round) admit(n nodes, s *shape, t *try) *shape {
	r.work++
	takes := func(s *shape) bool { return r.fill(n, s, t, n.pods+1).pods > n.pods }
	if !takes(s) {
		return nil
	}
	for i := 0; i < len(t.domains) && s != nil && !r.hurried; i++ {
		s = r.settle(s, t.domains[i], takes)
	}
	return s
}

func (r *round) join(t *try) bool {
	for i, n := range r.live {
		s := r.admit(n, r.joinedBy(n.shape, t), t)
		if s == nil {
			continue
		}
		more, count := int64(1), n.count
		if r.inDomains() {
			count = 1
		} else if s == n.shape && len(r.live) == 1 || r.hurried {
			more = max(r.left/count, 1)
		}
		fuller := r.fill(n, s, t, n.pods+more)
		fuller.count = r.recharge(n, fuller, min(count, r.left/(fuller.pods-n.pods)))
		r.left -= fuller.count * (fuller.pods - n.pods)
		r.record(s)
		if r.live[i].count -= fuller.count; r.live[i].count == 0 {
			r.live = slices.Delete(r.live, i, i+1)
		}
		r.put(fuller, true)
		return true
	}
	return false
}

func (r *round) open(t *try) bool {
	if t.oneNode && r.left < r.workload.Pods {
		return false
	}
	none := nodes{charge: uncharged, count: 1}
	for _, pool := range r.cluster.pools {
		asked := refusal{t, r.budgets[pool.place]}
		if r.exhausted != nil && r.exhausted[pool.place] == asked {
			continue
		}
		within := r.withinLimits(r.fresh(pool, t))
		s := r.admit(none, within, t)
		if s == nil {
			if within != nil && pool.limited != nil && r.fill(none, within, t, 1).pods == 0 {
				r.exhaust(pool, asked)
			}
			continue
		}
		n := r.fill(none, s, t, 1)
		if r.left > 1 && r.repeat(n, t) {
			return true
		}
		r.chargeNew(n)
		r.left--
		r.record(s)
		r.put(n, false)
		return true
	}
	return false
}

func (r *round) exhaust(pool *supply, asked refusal) {
	if r.exhausted == nil {
		r.exhausted = make([]refusal, len(r.cluster.pools))
	}
	r.exhausted[pool.place] = asked
}

// put files nodes among the live or the resting. Those that just grew stand
// before the others with as many pods, as after a stable sort.
func (r *round) put(n nodes, grown bool) {
	list := &r.resting
	for index := 0; index <= r.reach && r.left > 0; index++ {
		if t := r.try(index); r.fill(n, r.joinedBy(n.shape, t), t, n.pods+1).pods > n.pods {
			list = &r.live
			break
		}
	}
	r.work += len(*list)
	if i := slices.IndexFunc(*list, n.like); i >= 0 {
		(*list)[i].count += n.count
		return
	}
	at := len(*list)
	for list == &r.live && at > 0 && (r.live[at-1].pods > n.pods || grown && r.live[at-1].pods == n.pods) {
		at--
	}
	*list = slices.Insert(*list, at, n)
}
