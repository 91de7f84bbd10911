package forecast

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
)

// pool is an answer in the making.
type pool struct {
	Pool
	live                   *karpenter.NodePool // nil for a new pool
	launches               bool                // new nodes can start from it
	rolls                  bool                // the change may replace nodes
	unread                 error               // the change has the class of its nodes, and the cluster has none to compare it with
	classless              *Reason             // the class that it comes to name does not exist
	drifted, driftedBefore *karpenter.DriftCheck
	nodes                  []*node
	unclaimed              []string // the Nodes with its label and no claim
	queue                  []*node  // those that the roll may yet take, in its order
	budget                 budget
}

func newPool(live, object *karpenter.NodePool) *pool {
	return &pool{
		Pool: Pool{Name: object.Name, NodePool: object, Nodes: []Node{}, Warnings: []nodespec.Warning{}},
		live: live, budget: budget{pool: object},
	}
}

func (p *pool) warn(code, format string, args ...any) {
	p.Warnings = append(p.Warnings, nodespec.Warning{Code: code, Message: fmt.Sprintf(format, args...)})
}

func (p *pool) static() bool { return p.NodePool.Spec.Replicas != nil }

// spare returns how many nodes a static pool may have beyond its replicas.
func (p *pool) spare() int {
	limit, err := p.NodePool.Spec.Limits["nodes"].Parse()
	if !p.static() || err != nil || limit.CmpInt64(math.MaxInt32) > 0 {
		return karpenter.Unlimited
	}
	return int(max(limit.Value()-*p.NodePool.Spec.Replicas, 0))
}

// overLimit says why a static pool can start no replacement while some nodes never finish going, or returns nil.
func (p *pool) overLimit(going int) *Reason {
	if p.spare() > going {
		return nil
	}
	return &Reason{Code: ReasonLimits, Message: fmt.Sprintf("the pool's limits.nodes leaves no room for a replacement; raise it to %d more than its replicas", going+1)}
}

func (c *cluster) answer(p *pool) Pool {
	for _, n := range p.nodes {
		p.Nodes = append(p.Nodes, n.Node)
	}
	if p.Roll != nil {
		p.sumUpRoll()
		c.noteDoubtsOfRoll(p)
	} else if p.classless != nil {
		p.warn(code.MissingReference, "%s", p.classless.Message)
	}
	for _, name := range c.change.Unread {
		p.warn(code.NotCompared, "%s may hold pools or classes, and cannot be read, so the forecast leaves it out", suggest.Quote(name))
	}
	if p.unclaimed != nil {
		p.warn(code.NotForecast, "the forecast leaves out %s of pool %s with no NodeClaim, such as %s; read all objects at one time",
			counted(len(p.unclaimed), "Node"), suggest.Quote(p.Name), suggest.Quote(p.unclaimed[0]))
	}
	p.Warnings = append(p.Warnings, c.strayDeletions...)
	if len(p.nodes) > 0 {
		p.warn(code.NotForecast, "consolidation, spot interruptions, a lack of stock and the next image behind an alias are not foreseen")
	}
	return p.Pool
}

func (p *pool) sumUpRoll() {
	var firsts []*node // of each code
	counts := map[ReasonCode]int{}
	for _, n := range p.nodes {
		if n.Left == nil {
			continue
		}
		p.Roll.Left++
		if counts[n.Left.Code]++; counts[n.Left.Code] == 1 {
			firsts = append(firsts, n)
		}
	}
	for _, n := range firsts {
		reason, which := *n.Left, n.Name
		if count := counts[reason.Code]; count > 1 {
			which = fmt.Sprintf("%d nodes, such as %s", count, n.Name)
		}
		reason.Message = which + ": " + reason.Message
		p.Roll.Reasons = append(p.Roll.Reasons, reason)
	}
	p.Roll.Waves = len(p.Roll.Steps)
}

func (c *cluster) noteDoubtsOfRoll(p *pool) {
	name := suggest.Quote(p.Name)
	if p.rolls && !p.Deleted && slices.ContainsFunc(p.nodes, func(n *node) bool { return n.UnderWay }) {
		p.warn(code.RollUnderWay, "nodes of pool %s are drifting already; if the change undoes the one that began this, they stay instead", name)
	}
	if !c.hasPods {
		p.warn(code.NotForecast, "no node has a pod, so nothing holds one; if pods run, read them too")
	}
	if slices.ContainsFunc(p.nodes, (*node).expiresFirst) {
		p.warn(code.NotForecast, "some nodes will expire before the roll gets there, and then drain whatever the budgets say")
	}
	if staying := p.count(func(n *node) bool { return !n.Deleting }); p.static() && !p.Deleted && int64(staying) > *p.NodePool.Spec.Replicas {
		p.warn(code.NotForecast, "pool %s first shrinks from %d nodes to its replicas, and the roll waits for that; which nodes go then is not foreseen", name, staying)
	}
	if unsure := p.count(func(n *node) bool { return n.Unsure }); unsure > 0 {
		p.warn(code.NotForecast, "%s of pool %s may be stuck instead, since the sizes of new nodes are not known; "+
			"each is taken to hold its pods, to be as large as the old one, and to be within the limits", counted(unsure, "node"), name)
	}
	for _, w := range c.rehearsal.Warnings() {
		w.Message = c.change.unlessSensitive(w.Message)
		p.Warnings = append(p.Warnings, w)
	}
	if p.Roll.Waves > 0 {
		p.warn(code.NotForecast, "the times rest on an estimate of %s to replace and drain a node", spell(c.drain))
	}
}

func (p *pool) count(is func(*node) bool) int {
	count := 0
	for _, n := range p.nodes {
		if is(n) {
			count++
		}
	}
	return count
}

// record adds a node that goes to the wave of its time.
func (r *Roll) record(from, to time.Time, pods int) {
	if last := len(r.Steps) - 1; last < 0 || !r.Steps[last].From.Equal(from) {
		r.Steps = append(r.Steps, nodespec.Span[int]{From: from})
	}
	wave := &r.Steps[len(r.Steps)-1]
	wave.To, wave.Value = later(wave.To, to), wave.Value+1
	r.Start, r.End, r.Pods = r.Steps[0].From, later(r.End, to), r.Pods+pods
}
