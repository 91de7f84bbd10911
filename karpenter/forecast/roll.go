package forecast

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// longestRoll is in years. What would come later counts as never.
const longestRoll = 100

// turn is a node's place in the roll.
type turn struct {
	heldUntil time.Time // by a pod's timed annotation
	failures  int       // of the test for room
	failedAt  int       // the value of cluster.gone at the last of them
	retryAt   int       // the value from which it is tried again
}

// An event is a node that has drained, or new ones that are ready.
type event struct {
	at     time.Time
	pool   *pool
	joined int // 0 for a drain
}

// roll plays all pools through together, since one's pods may move to another's nodes.
func (c *cluster) roll() {
	var rolling []*pool
	for _, p := range c.pools {
		if p.enqueue(); len(p.queue) > 0 {
			rolling = append(rolling, p)
		}
	}
	t, horizon := c.at, c.at.AddDate(longestRoll, 0, 0)
	for {
		c.settle(t)
		for n := firstReady(rolling, t, c.gone); n != nil; n = firstReady(rolling, t, c.gone) {
			c.attempt(n, t)
		}
		if next := c.nextMoment(rolling, t); next.Before(horizon) {
			t = next
		} else if !c.lastChance(rolling) {
			break
		}
	}
	for _, p := range rolling {
		p.giveUp(t)
	}
}

// enqueue lines the drifted nodes up as Karpenter does: the empty ones, and then those that drifted first.
func (p *pool) enqueue() {
	for _, n := range p.nodes {
		if n.Cause == "" || p.Deleted {
			continue
		}
		if n.Left = cmp.Or(n.untouchable(), p.classless); n.Left == nil {
			p.queue = append(p.queue, n)
		}
	}
	slices.SortFunc(p.queue, inTurn)
}

func inTurn(a, b *node) int {
	return cmp.Or(cmp.Compare(min(a.pods, 1), min(b.pods, 1)), a.since.Compare(b.since), strings.Compare(a.Name, b.Name))
}

// firstReady returns the next node to try at t, or nil.
func firstReady(pools []*pool, t time.Time, gone int) *node {
	var first *node
	for _, p := range pools {
		if len(p.queue) == 0 || p.opening(t).After(t) {
			continue
		}
		i := slices.IndexFunc(p.queue, func(n *node) bool { return n.retryAt <= gone && !n.heldUntil.After(t) })
		if i >= 0 && (first == nil || inTurn(p.queue[i], first) < 0) {
			first = p.queue[i]
		}
	}
	return first
}

// opening returns when the pool may next lose a node, unless an event comes first.
func (p *pool) opening(t time.Time) time.Time {
	if p.static() && p.spare() <= p.budget.going {
		return never
	}
	return p.budget.opening(t, p.budget.unready+p.budget.going)
}

// attempt takes a node, or notes why it cannot. Its pods may be others than at the start.
func (c *cluster) attempt(n *node, t time.Time) {
	p, pods := n.pool, slices.Clone(c.rehearsal.Pods(n.running))
	held := c.holder.holdsAt(t, pods)
	if last := held.last(); len(held) > 0 && n.grace == nil {
		if n.Left, n.heldUntil = new(last.reason()), last.until; last.until.Equal(never) {
			p.dequeue(n)
		}
		return
	}
	outcome := c.rehearsal.Do(c.drainOf(t, n))
	if len(outcome.Stuck) > 0 {
		n.Left = &c.noRoom(p, outcome.Stuck[:1])[0]
		n.postpone(c.gone)
		return
	}
	end := c.drainEnd(n, t, t, held)
	n.Left, n.goes = nil, t
	n.Unsure = n.Unsure || outcome.Unsure && !p.static() // a static pool's node goes in any case
	p.dequeue(n)
	p.Roll.record(t, end, n.pods)
	if !n.running.Ready {
		p.budget.unready--
	}
	c.gone++
	c.beginDrain(p, end)
	c.join(t, outcome)
	c.restart(t, pods)
}

// postpone sets a node aside until others have gone. Karpenter tries it again after
// each. We do so a few times and then ever more rarely, which keeps the cost in step with the nodes.
func (t *turn) postpone(gone int) {
	const eager, most = 8, 24
	t.failures++
	t.failedAt, t.retryAt = gone, gone+1<<min(max(t.failures-eager, 0), most)
}

// lastChance readies the nodes that have not been tried since the last one went. It reports whether there are any.
func (c *cluster) lastChance(pools []*pool) bool {
	some := false
	for _, p := range pools {
		for _, n := range p.queue {
			if n.retryAt > c.gone && n.failedAt < c.gone {
				n.retryAt, some = c.gone, true
			}
		}
	}
	return some
}

// dequeue moves the front of the queue, which is where the node mostly is.
func (p *pool) dequeue(n *node) {
	i := slices.Index(p.queue, n)
	copy(p.queue[1:], p.queue[:i])
	p.queue = p.queue[1:]
}

// restart begins the timed annotations of moved pods anew.
func (c *cluster) restart(t time.Time, pods []*snapshot.Pod) {
	for _, pod := range pods {
		if pod.DoNotDisruptFor > 0 {
			c.holder.restarted[pod] = t
		}
	}
}

func (c *cluster) beginDrain(p *pool, end time.Time) {
	if p.budget.going++; end.Before(never) {
		c.expect(event{at: end, pool: p})
	} else {
		p.budget.hanging++
	}
}

// join counts the nodes that were started at t in their pools' budgets, once they are ready.
func (c *cluster) join(t time.Time, outcome fit.Outcome) {
	for name, count := range outcome.NewNodes {
		c.expect(event{t.Add(c.drain), c.named[name], count})
	}
}

func (c *cluster) expect(e event) {
	i, _ := slices.BinarySearchFunc(c.events, e.at, func(e event, t time.Time) int { return cmp.Or(e.at.Compare(t), -1) })
	c.events = slices.Insert(c.events, i, e)
}

// settle lets the events up to t happen.
func (c *cluster) settle(t time.Time) {
	for ; len(c.events) > 0 && !c.events[0].at.After(t); c.events = c.events[1:] {
		e := c.events[0]
		if e.pool.budget.size += e.joined; e.joined == 0 {
			e.pool.budget.size--
			e.pool.budget.going--
		}
	}
}

// nextMoment returns the first time after t at which something may change, or never.
func (c *cluster) nextMoment(pools []*pool, t time.Time) time.Time {
	next := never
	if len(c.events) > 0 {
		next = c.events[0].at
	}
	for _, p := range pools {
		if freed := p.firstFreed(t, c.gone); freed.Before(next) {
			next = schedule.Earlier(next, p.opening(freed))
		}
	}
	return next
}

// firstFreed returns the first time from t on at which a node of the queue is worth a try, or never.
func (p *pool) firstFreed(t time.Time, gone int) time.Time {
	first := never
	for _, n := range p.queue {
		if n.retryAt > gone {
			continue
		}
		if first = schedule.Earlier(first, n.heldUntil); !first.After(t) {
			return t
		}
	}
	return first
}

// giveUp says why the nodes that still wait at the end of the roll are left.
func (p *pool) giveUp(t time.Time) {
	tooLate := &Reason{Code: ReasonBudget, Message: "under the pool's budgets its turn would not come in " + counted(longestRoll, "year") + "; raise them"}
	shut := cmp.Or(p.budget.closed(t), p.overLimit(p.budget.hanging))
	for _, n := range p.queue {
		n.Left = cmp.Or(shut, n.Left, tooLate)
	}
}
