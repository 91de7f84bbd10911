package forecast

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// node is one of Karpenter's nodes, and its answer in the making.
type node struct {
	Node
	running *snapshot.Node
	pool    *pool
	grace   *time.Duration // the claim's terminationGracePeriod
	pods    int            // those of its own that move when it goes
	since   time.Time      // when it drifted
	goes    time.Time      // when the roll takes it, or never
	turn
}

// addNode gives a node to its pool. One without a claim, or whose claim was made by hand, has none.
func (c *cluster) addNode(running *snapshot.Node) error {
	claim, p := running.Claim, c.named[running.Pool]
	c.hasPods = c.hasPods || len(running.Pods) > 0
	if claim == nil && p != nil && !running.Deleting {
		p.unclaimed = append(p.unclaimed, running.Name)
	}
	if claim == nil || running.Pool == "" {
		return nil
	}
	if p == nil || p.live == nil {
		if running.Deleting {
			return nil // it follows a pool that is gone
		}
		return fmt.Errorf("NodeClaim %s belongs to the NodePool %s, which is not among the cluster's objects; read all pools and claims at one time",
			suggest.Quote(claim.Name), suggest.Quote(running.Pool))
	}
	if p.unread != nil && !running.Deleting {
		return p.unread
	}
	n := &node{Node: Node{Name: running.Name, State: StateStays, Reasons: []Reason{}, Deleting: running.Deleting}, running: running, pool: p, goes: never}
	if err := n.readLife(claim); err != nil {
		return fmt.Errorf("NodeClaim %s: %s", suggest.Quote(claim.Name), err.Error()) // findings are for faults of the change
	}
	if !running.Deleting {
		n.findCause(c.at)
	}
	if c.change.Sensitive && n.Cause != "" && !p.Deleted {
		n.Detail = "the cause " + string(n.Cause)
	}
	for _, pod := range running.Pods {
		if pod.Reschedulable() {
			n.pods++
		}
	}
	if p.nodes = append(p.nodes, n); n.Cause != "" && p.Roll == nil {
		p.Roll = &Roll{Reasons: []Reason{}}
	}
	c.countInBudget(n)
	return nil
}

func (n *node) readLife(claim *karpenter.NodeClaim) error {
	if text := cmp.Or(claim.Spec.ExpireAfter, "720h"); text != nodespec.Never {
		life, err := text.Parse()
		if err != nil {
			return fmt.Errorf("spec.expireAfter: %w", err)
		}
		if !claim.CreationTimestamp.IsZero() {
			n.Expires = claim.CreationTimestamp.Add(life).UTC()
		}
	}
	if text := claim.Spec.TerminationGracePeriod; text != "" {
		grace, err := text.Parse()
		if err != nil {
			return fmt.Errorf("spec.terminationGracePeriod: %w", err)
		}
		n.grace = &grace
	}
	return nil
}

func (n *node) findCause(at time.Time) {
	p, claim := n.pool, n.running.Claim
	before, drift := p.driftedBefore.Of(claim), p.drifted.Of(claim)
	if p.Deleted {
		drift = karpenter.Drift{Cause: CauseDeleted, Detail: "the pool is deleted"}
	}
	n.Cause, n.Detail, n.since = drift.Cause, drift.Detail, at
	n.UnderWay = n.Cause != "" && (before.Cause != "" || p.live.DeletionTimestamp != nil)
	if marked := meta.FindStatusCondition(claim.Status.Conditions, "Drifted"); marked != nil && marked.Status == metav1.ConditionTrue {
		n.since = marked.LastTransitionTime.Time
	}
}

func (c *cluster) countInBudget(n *node) {
	p, claim := n.pool, n.running.Claim
	if !n.running.Initialized || meta.IsStatusConditionTrue(claim.Status.Conditions, "InstanceTerminating") {
		return
	}
	p.Counted++
	p.budget.size++
	switch {
	case n.Deleting:
		began := c.at
		if claim.DeletionTimestamp != nil {
			began = claim.DeletionTimestamp.UTC()
		}
		c.beginDrain(p, c.drainEnd(n, began, c.at, c.holder.holdsAt(c.at, n.running.Pods)))
	case !n.running.Ready:
		p.budget.unready++
	}
}

// drainEnd returns when a drain that has begun is over, seen from now, or never.
func (c *cluster) drainEnd(n *node, began, now time.Time, held holds) time.Time {
	freed := held.ofDrain().last().until
	if n.grace != nil {
		freed = schedule.Earlier(freed, began.Add(*n.grace))
	}
	return later(now.Add(c.drain), freed)
}

func (n *node) expiresFirst() bool {
	return n.Cause != "" && !n.pool.Deleted && !n.Expires.IsZero() && n.Expires.Before(n.goes)
}

// untouchable says why Karpenter never chooses the node, whatever its pods, or returns nil.
func (n *node) untouchable() *Reason {
	switch {
	case !n.running.HasNode:
		return &Reason{Code: ReasonNotReady, Message: "the claim has no Node yet; wait for it to register, or delete the claim"}
	case !n.running.Initialized:
		return &Reason{Code: ReasonNotReady, Message: "the Node is not initialized; see which startup taint or resource it waits for"}
	case n.running.DoNotDisrupt:
		return &Reason{Code: ReasonDoNotDisrupt, Message: "the Node has " + doNotDisrupt + "; remove the annotation"}
	}
	return nil
}

// wordHolds gives the reasons of the node's holds, as ones that last or as ones that its grace period ends.
func (n *node) wordHolds(held holds) []Reason {
	if n.grace != nil {
		return held.reasons(overridden(*n.grace))
	}
	return held.reasons(hold.reason)
}
