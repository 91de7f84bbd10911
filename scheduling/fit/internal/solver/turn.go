package solver

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// turn places the pods of one batch. Each goes to the first running node that takes it, or else
// joins the emptiest new node that does, or else gets a new node from the first pool that does,
// or else gives up a wish and tries again.
type turn struct {
	*round
	*batch
	id      int
	left    int64
	perNode int64 // the most that one node could get

	rules    []rule
	counted  []*tally // that count its pods
	attempts []*attempt
	byDomain bool // some rule is about more than one node

	drawn   int     // so many of the round's nodes have been looked at; those that were taken have the count 0
	live    []nodes // the emptiest first
	resting []nodes // they take no pod of a try up to reach
	reach   int

	pattern pattern
	work    int
	hurried bool // the work ran out, and domains are no longer looked at
}

// attempt is a try, with the rules among pods that it keeps.
type attempt struct {
	*try
	byHost  []rule
	domains []view
	passed  [2]int // the hosts before these take none of its pods: of those that are ready, and of those that are starting
}

// The steps that a turn may take if it finds no pattern: alone, and once a round has had many such turns.
const (
	mostWork         = 5_000_000
	mostWorkOfRound  = 20 * mostWork
	mostWorkPastThat = mostWork / 100
)

func (r *round) newTurn(b *batch) *turn {
	r.turns++
	t := &turn{round: r, batch: b, id: r.turns, left: r.fates[b.place].left, rules: r.rulesOf(b), counted: r.countersOf(b)}
	if t.perNode = t.left; b.kind.ports != nil {
		t.perNode = 1
	}
	t.byDomain = slices.ContainsFunc(t.rules, func(r rule) bool { return r.axis != nil })
	if b.newOnly {
		t.drawn = len(r.nodes)
	}
	return t
}

func (t *turn) attempt(index int) *attempt {
	for len(t.attempts) <= index {
		a := &attempt{try: t.kind.try(len(t.attempts))}
		for _, r := range t.rules {
			switch {
			case a.index >= r.until:
			case r.axis == nil:
				a.byHost = append(a.byHost, r)
			default:
				a.domains = append(a.domains, t.viewOf(r, a.try))
			}
		}
		slices.SortStableFunc(a.domains, func(a, b view) int { return cmp.Compare(a.relation, b.relation) })
		if t.newOnly {
			a.passed = [2]int{len(t.hosts), len(t.hosts)}
		}
		t.attempts = append(t.attempts, a)
	}
	return t.attempts[index]
}

// play ends when a pod finds no node: then nothing changes, so neither does the next.
func (t *turn) play() {
	for _, c := range t.counted {
		before := slices.Clone(c.counts)
		t.undo = append(t.undo, func() { copy(c.counts, before) })
	}
	most := mostWork
	if t.totalWork > mostWorkOfRound {
		most = mostWorkPastThat
	}
	for t.left > 0 && t.placeNext() {
		if t.work > most && !t.hurried {
			t.hurried = true
			t.refile(0)
		}
	}
	t.totalWork += t.work
	t.handBack()
}

func (t *turn) placeNext() bool {
	for index := range t.kind.tryCount {
		a := t.attempt(index)
		if index > t.reach {
			t.refile(index)
		}
		if t.seat(a) || t.join(a) || t.open(a) {
			return true
		}
	}
	return false
}

// refile sorts the nodes into live and resting anew, for pods that give up more or less than before.
func (t *turn) refile(reach int) {
	all := slices.Concat(t.live, t.resting)
	t.reach, t.pattern, t.live, t.resting = reach, pattern{}, nil, nil
	if !t.newOnly {
		t.drawn = 0
	}
	for _, n := range all {
		t.put(n)
	}
}

// inDomains reports whether pods must be placed one at a time, since each changes where the next may go.
func (t *turn) inDomains() bool { return t.byDomain && !t.hurried }

// fill returns the nodes with up to so many pods each, in a narrower shape. They have no more pods than before if there is no room.
func (t *turn) fill(n nodes, s *shape, a *attempt, count int64) nodes {
	if s == nil {
		return n
	}
	var earlier []int64
	if n.load != nil {
		if _, shared := pods.SharedPort(t.kind.ports, n.load.ports); shared {
			return n
		}
		if a.byHost != nil {
			earlier = n.load.countsFor(a)
		}
	}
	for i, r := range a.byHost {
		var counted int64
		if earlier != nil {
			counted = earlier[i]
		}
		if r.self {
			counted += n.pods
		}
		count = min(count, n.pods+r.room(counted))
	}
	if count <= n.pods {
		return n
	}
	if count = min(count, t.fullest(s, n.load)); count <= n.pods {
		return n
	}
	if t.later && s.pool.Limited() {
		return t.afford(n, s, count)
	}
	n.shape, n.pods = s, count
	return n
}

func (t *turn) takes(n nodes, s *shape, a *attempt) bool {
	return t.fill(n, s, a, n.pods+1).pods > n.pods
}

// admit returns the shape in which a node takes one more pod, or nil.
func (t *turn) admit(n nodes, s *shape, a *attempt) *shape {
	if !t.takes(n, s, a) {
		return nil
	}
	t.work++
	if t.hurried || !t.later && a.domains == nil {
		return s
	}
	takes, narrowed := func(s *shape) bool { return t.takes(n, s, a) }, s
	for i := 0; i < len(a.domains) && narrowed != nil; i++ {
		narrowed = t.settle(narrowed, s, a.domains[i], takes)
	}
	if t.later && narrowed != nil {
		return t.pinForOthers(narrowed, takes)
	}
	return narrowed
}

// mayTake reports whether some try up to reach finds room on a node, in whatever domain.
func (t *turn) mayTake(n nodes) bool {
	for index := 0; index <= t.reach; index++ {
		a := t.attempt(index)
		for _, o := range a.options {
			if t.takes(n, n.shape.joinedBy(o), a) {
				return true
			}
		}
	}
	return false
}

// draw makes a node of an earlier turn live, if one belongs at a place. Most turns so look at only a few.
func (t *turn) draw(at int) {
	for ; t.drawn < len(t.nodes); t.drawn++ {
		n := &t.nodes[t.drawn]
		switch {
		case n.count == 0:
		case n.load.types != nil && !t.kind.needs.MetBy(&n.load.most):
			if most := &n.load.most; most[amount.CPU] < t.least[amount.CPU] || most[amount.Memory] < t.least[amount.Memory] || most[amount.Pods] < amount.Whole {
				t.full, n.count = append(t.full, *n), 0
			}
		case at < len(t.live) && emptier(t.live[at], *n) < 0:
			return
		case t.mayTake(*n):
			t.live, n.count = slices.Insert(t.live, at, *n), 0
			return
		default:
			n.load.measure(n.shape)
		}
	}
}

func (t *turn) join(a *attempt) bool {
	for i := 0; ; i++ {
		if t.draw(i); i == len(t.live) {
			return false
		}
		t.work++
		for _, o := range a.options {
			if s := t.admit(t.live[i], t.live[i].shape.joinedBy(o), a); s != nil {
				t.grow(i, s, a)
				return true
			}
		}
	}
}

// grow gives pods to as many of some live nodes as would get one before any other node does.
func (t *turn) grow(i int, s *shape, a *attempt) {
	n := t.live[i]
	more, count := int64(1), n.count
	if t.inDomains() || t.drawsTheNext(a) {
		count = 1
	} else if t.hurried || s == n.shape && t.left >= 2*count && t.onlyLive() {
		more = max(t.left/count, 1)
	}
	fuller := t.fill(n, s, a, n.pods+more)
	fuller.count = t.recharge(n, fuller, min(count, t.left/(fuller.pods-n.pods)))
	t.record(s, fuller.count*(fuller.pods-n.pods))
	if t.live[i].count -= fuller.count; t.live[i].count == 0 {
		t.live = slices.Delete(t.live, i, i+1)
	}
	if n.load != nil {
		t.pattern = pattern{}
	}
	t.moves++
	fuller.rank = -t.moves
	t.put(fuller)
}

// drawsTheNext reports whether the node that gets a pod of an attempt comes first for the next pod: since the
// pods must share a node and this is the first, or since they prefer to, and this one has given that up.
func (t *turn) drawsTheNext(a *attempt) bool {
	return slices.ContainsFunc(t.rules, func(r rule) bool {
		return r.relation == pods.Together && r.axis == nil && r.self && (r.empty() || a.index >= r.until)
	})
}

func (t *turn) onlyLive() bool {
	if len(t.live) == 1 {
		t.draw(1)
	}
	return len(t.live) == 1
}

func (t *turn) open(a *attempt) bool {
	none := nodes{charge: uncharged, count: 1}
	for _, pool := range a.pools {
		for _, o := range a.options {
			s := t.admit(none, t.withinLimits(o.freshIn(pool)), a)
			if s == nil {
				continue
			}
			n := t.fill(none, s, a, 1)
			if t.left > 1 && t.repeat(n, a) {
				return true
			}
			t.chargeNew(n)
			t.record(s, 1)
			t.moves++
			n.rank, t.opened = t.moves, true
			t.put(n)
			return true
		}
	}
	return false
}

// handBack makes the turn's pods part of their nodes' loads, and merges those nodes into the round's.
func (t *turn) handBack() {
	own := append(t.resting, t.live...) //nolint:gocritic // the turn is over
	if len(own) == 0 {
		return
	}
	for i, n := range own {
		if n.pods > 0 {
			own[i].load, own[i].pods = t.loadOf(n), 0
		}
	}
	slices.SortStableFunc(own, emptier)
	earlier := slices.DeleteFunc(t.nodes, func(n nodes) bool { return n.count == 0 })
	t.nodes = append(earlier, own...) //nolint:gocritic // the merge runs backwards within one array
	for end := len(earlier); len(own) > 0; own = own[:len(own)-1] {
		n := own[len(own)-1]
		at, _ := slices.BinarySearchFunc(t.nodes[:end], n, emptier)
		copy(t.nodes[at+len(own):], t.nodes[at:end])
		t.nodes[at+len(own)-1], end = n, at
	}
}

func (t *turn) loadOf(n nodes) *load {
	l := &load{before: n.load, batch: t.batch, pods: n.pods, total: n.podCount(), ports: t.kind.ports}
	if n.load != nil {
		l.used, l.ports = n.load.used, append(slices.Clip(n.load.ports), l.ports...)
	}
	l.used.Add(&t.kind.needs.Amounts, n.pods)
	for _, c := range t.counted {
		if c.axis == nil && t.countsOn(c, n.shape) {
			l.counted = append(l.counted, c)
		}
	}
	return l
}
