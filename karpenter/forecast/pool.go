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
	deleted                bool
	rolls                  bool    // the change may replace nodes
	unread                 error   // the change has the class of its nodes, and the cluster has none to compare it with
	classless              *Reason // the class that it comes to name does not exist
	drifted, driftedBefore *karpenter.DriftCheck
	nodes                  []*node
	queue                  []*node // those that the roll may yet take, in its order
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
	replicas := *p.NodePool.Spec.Replicas
	return &Reason{Code: ReasonLimits, Message: fmt.Sprintf("the pool's limits.nodes leaves no room beside its %d replicas for a replacement; raise it to %d",
		replicas, replicas+int64(going)+1)}
}

func (c *cluster) answer(p *pool) Pool {
	for _, n := range p.nodes {
		p.Nodes = append(p.Nodes, n.Node)
	}
	if p.Roll != nil {
		p.sumUpRoll()
		c.noteDoubtsOfRoll(p)
	}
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
	if p.rolls && !p.deleted && slices.ContainsFunc(p.nodes, func(n *node) bool { return n.UnderWay }) {
		p.warn(code.RollUnderWay, "nodes of pool %s are drifting already; if the change undoes the one that began this, they stay instead", name)
	}
	if early := p.count((*node).expiresFirst); early > 0 {
		p.warn(code.NotForecast, "pool %s has %s that will expire before the roll gets there; expiry asks no budget, and no pod's leave to begin the drain", name, counted(early, "node"))
	}
	if staying := p.count(func(n *node) bool { return !n.Deleting }); p.static() && !p.deleted && int64(staying) > *p.NodePool.Spec.Replicas {
		p.warn(code.NotForecast, "pool %s first shrinks from %d nodes to its %d replicas, and the roll waits for that; which nodes go then is not foreseen",
			name, staying, *p.NodePool.Spec.Replicas)
	}
	p.Warnings = append(p.Warnings, c.rehearsal.Warnings()...)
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
