package forecast

import (
	"fmt"
	"slices"
	"time"

	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// judge gives each node of a pool its state, as if it were the first to go.
func (c *cluster) judge(p *pool) {
	p.Allowed = p.budget.allowed(c.at)
	for _, n := range p.nodes {
		switch {
		case n.Cause == "":
			c.judgeDrain(n)
		case !p.Deleted:
			c.judgeDrifted(n)
		}
	}
}

// judgeDrain tells what holds a node that is being deleted, or will when it expires.
func (c *cluster) judgeDrain(n *node) {
	from, lead := c.at, "its drain waits, since "
	if !n.Deleting {
		if n.Expires.IsZero() {
			return
		}
		from, lead = later(c.at, n.Expires), "its drain at expiry will wait, since "
	}
	n.Reasons = n.wordHolds(c.holder.holdsAt(from, n.running.Pods).ofDrain())
	for i := range n.Reasons {
		n.Reasons[i].Message = lead + n.Reasons[i].Message
	}
}

func (c *cluster) judgeDrifted(n *node) {
	p, held := n.pool, c.holder.holdsAt(c.at, c.rehearsal.Pods(n.running))
	n.State, n.Reasons = StateBlocked, appendSome(n.Reasons, n.untouchable())
	if n.grace == nil {
		n.Reasons = append(n.Reasons, n.wordHolds(held)...)
	}
	if n.Reasons = appendSome(n.Reasons, p.budget.closed(c.at)); len(n.Reasons) > 0 {
		return
	}
	n.State, n.Reasons = StateStuck, appendSome(n.Reasons, p.classless, p.overLimit(p.budget.hanging))
	if len(n.Reasons) == 0 && !p.static() {
		outcome := c.rehearsal.Try(c.drainOf(c.at, n))
		n.Reasons, n.Unsure = c.noRoom(p, outcome.Stuck), outcome.Unsure && outcome.Stuck == nil
	}
	if len(n.Reasons) == 0 {
		n.State, n.Forced, n.Reasons = StateReplaced, len(held) > 0, n.wordHolds(held)
	}
}

func appendSome(reasons []Reason, more ...*Reason) []Reason {
	for _, reason := range more {
		if reason != nil {
			reasons = append(reasons, *reason)
		}
	}
	return reasons
}

func (c *cluster) drainOf(t time.Time, n *node) fit.Drain {
	return fit.Drain{Nodes: []*snapshot.Node{n.running}, Skip: c.holder.needsNoRoom(t)}
}

// noRoom has one reason for each owner of the pods.
func (c *cluster) noRoom(p *pool, stuck []fit.StuckPod) []Reason {
	reasons, said := []Reason{}, map[string]bool{}
	for _, s := range stuck {
		if owner := ownerOf(s.Pod); !said[owner] {
			said[owner] = true
			reasons = append(reasons, Reason{ReasonNoRoom, nameOf(s.Pod) + " would get no node: " + c.change.unlessSensitive(whyStuck(p, s)), owner})
		}
	}
	return reasons
}

// whyStuck gives the reason of the pod's own pool, or else the likeliest.
func whyStuck(p *pool, s fit.StuckPod) string {
	switch {
	case s.Starting != "":
		return fmt.Sprintf("it would go to %s, which is not initialized; wait for that node, or delete it", s.Starting)
	case len(s.Reasons) == 0:
		return "no running node has room for it, and no pool is left to start one"
	}
	reason := s.Reasons[max(slices.IndexFunc(s.Reasons, func(r fit.Reason) bool { return r.Pool == p.Name }), 0)]
	return fmt.Sprintf("pool %s: %s", suggest.Quote(reason.Pool), reason.Message)
}

// deletePools takes the nodes of the deleted pools, all at once. They ask no
// budget and no test for room, so a stuck one goes too, and leaves its pods pending.
func (c *cluster) deletePools() {
	var doomed []*node
	drain := fit.Drain{Force: true}
	for _, p := range c.pools {
		for _, n := range p.nodes {
			if n.Cause == CauseDeleted {
				doomed, drain.Nodes = append(doomed, n), append(drain.Nodes, n.running)
			}
		}
	}
	if doomed == nil {
		return
	}
	outcome := c.rehearsal.Do(drain)
	c.join(c.at, outcome)
	stuck := map[*snapshot.Pod]fit.StuckPod{}
	for _, s := range outcome.Stuck {
		stuck[s.Pod] = s
	}
	for _, n := range doomed {
		c.judgeDeleted(n, stuck)
		n.Unsure = outcome.Unsure && n.State == StateReplaced && n.pods > 0
	}
}

func (c *cluster) judgeDeleted(n *node, stuck map[*snapshot.Pod]fit.StuckPod) {
	held := c.holder.holdsAt(c.at, n.running.Pods).ofDrain()
	var homeless []fit.StuckPod
	for _, pod := range n.running.Pods {
		if s, ok := stuck[pod]; ok {
			homeless = append(homeless, s)
		}
	}
	switch {
	case len(held) > 0 && n.grace == nil:
		n.State, n.Reasons = StateBlocked, n.wordHolds(held)
	case homeless != nil:
		n.State, n.Reasons = StateStuck, c.noRoom(n.pool, homeless)
	default:
		n.State, n.Forced, n.Reasons = StateReplaced, len(held) > 0, n.wordHolds(held)
	}
	if end := c.drainEnd(n, c.at, c.at, held); end.Before(never) {
		n.pool.Roll.record(c.at, end, n.pods)
	} else {
		n.Left = new(held.last().reason())
	}
	c.restart(c.at, n.running.Pods)
}
