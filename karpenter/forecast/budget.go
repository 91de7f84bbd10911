package forecast

import (
	"fmt"
	"time"

	"github.com/nodespec/nodespec/karpenter"
)

// never is later than any time of a roll.
var never = time.Date(1_000_000, time.January, 1, 0, 0, 0, 0, time.UTC)

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// budget follows what a pool's budgets allow while its nodes come and go.
type budget struct {
	pool    *karpenter.NodePool
	size    int // the initialized nodes
	unready int // those of them that are not ready, and not going
	going   int // those that are being deleted
	hanging int // those of the going whose drain never ends

	asked  budgetQuestion // the roll asks the same again for each node
	opened time.Time
}

type budgetQuestion struct {
	from       time.Time
	size, busy int
}

// allowed returns how many more nodes may go at t. Karpenter lets none go under a budget that it cannot read.
func (b *budget) allowed(t time.Time) int {
	most, _ := b.pool.AllowedDisruptionsAt(t, karpenter.DisruptionReasonDrifted, b.size)
	return max(most-b.unready-b.going, 0)
}

// opening returns the first time from t on at which one more node may go beside busy ones, or never.
func (b *budget) opening(t time.Time, busy int) time.Time {
	if b.asked.size == b.size && b.asked.busy == busy && !t.Before(b.asked.from) && !t.After(b.opened) {
		return b.opened
	}
	next, ok, _ := b.pool.NextAllowedDisruption(t, karpenter.DisruptionReasonDrifted, b.size, busy)
	if b.asked, b.opened = (budgetQuestion{t, b.size, busy}), next; !ok {
		b.opened = never
	}
	return b.opened
}

// closed says why no node may ever go from t on, or returns nil.
func (b *budget) closed(t time.Time) *Reason {
	busy := b.unready + b.hanging
	if b.size == 0 || b.opening(t, busy).Before(never) { // a share of no nodes is none, but no node waits for it
		return nil
	}
	reason := &Reason{Code: ReasonBudget, Message: "the pool's budgets never allow a node for Drifted; raise the budget of 0, or leave it a gap"}
	switch _, opens, err := b.pool.NextAllowedDisruption(t, karpenter.DisruptionReasonDrifted, b.size, 0); {
	case err != nil:
		reason.Message = fmt.Sprintf("Karpenter cannot read the pool's budgets, and so lets no node go: %v", err)
	case opens:
		reason.Message = fmt.Sprintf("the pool's budgets are used up by nodes that are not ready (%d) or never finish draining (%d); mend or remove those, or raise the budget",
			b.unready, b.hanging)
	}
	return reason
}
