package stateful

import (
	"slices"
	"time"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

// +kubebuilder:object:generate=false

// Decision is the life cycle that a strategy asks for at one moment.
type Decision struct {
	// LifeCycle is what the node should run on.
	LifeCycle LifeCycle `json:"lifeCycle"`
	// Reason is the part of the strategy that says so.
	Reason Reason `json:"reason"`
	// Until is when the life cycle or the reason next changes, in UTC, unless
	// another interruption comes first. It is zero if they never do.
	Until time.Time `json:"until,omitzero"`
}

// Reason is why a node should run on a life cycle.
type Reason string

// The reasons for a decision.
const (
	// ReasonPreferred is the preferred life cycle, with nothing against it.
	ReasonPreferred Reason = "preferred"
	// ReasonODWindow is an on-demand window.
	ReasonODWindow Reason = "od-window"
	// ReasonCooldown is the stay on demand after too many interruptions.
	ReasonCooldown Reason = "cooldown"
	// ReasonAwaitingRevert is a cooldown that has ended, while RevertToSpot does not yet allow going back.
	ReasonAwaitingRevert Reason = "awaiting-revert"
)

// Decide tells whether the node should be on spot or on demand at t, why, and
// until when. interruptions are the times at which Azure took the node's VM, in
// any order. Those after t are ignored, and equal times count once. It fails if
// the strategy is not valid.
//
// The first of these that applies decides: a preference for on demand, an
// on-demand window, a cooldown, the wait for going back, a preference for spot.
//
// Where Spot's documentation is silent, Decide assumes:
//
//   - The first interruption beyond the threshold starts the cooldown. It counts
//     those less than one evaluation period before it.
//   - A cooldown does not reset the count, and each further interruption beyond
//     the threshold starts it anew.
//   - An interruption in an on-demand window does not count, since the strategy
//     rests there. A cooldown runs on through such a window.
//   - Leaving an on-demand window after the cooldown puts the node back on spot
//     whatever RevertToSpot says, since it is recycled then.
//   - Spot capacity is to be had, and no reservation is free. So
//     FallbackToOnDemand and CapacityReservations play no part.
func (s *Strategy) Decide(t time.Time, interruptions []time.Time) (Decision, error) {
	if errs := s.ValidateAt(nil); len(errs) > 0 {
		return Decision{}, rules.Error(errs)
	}
	if s.PreferredLifeCycle == LifeCycleOnDemand {
		return Decision{LifeCycle: LifeCycleOnDemand, Reason: ReasonPreferred}, nil
	}
	od, _ := s.odWindows() // the strategy is valid, so its windows parse
	inside, edge := nextEdge(od, t)
	if inside {
		return Decision{LifeCycleOnDemand, ReasonODWindow, edge}, nil
	}
	if end, ok := s.InterruptionToleration.cooldownEnd(countable(interruptions, t, od)); ok {
		if t.Before(end) {
			return Decision{LifeCycleOnDemand, ReasonCooldown, sooner(end, edge)}, nil
		}
		if back := s.backOnSpot(end, od); back.IsZero() || t.Before(back) {
			return Decision{LifeCycleOnDemand, ReasonAwaitingRevert, sooner(back, edge)}, nil
		}
	}
	return Decision{LifeCycleSpot, ReasonPreferred, edge}, nil
}

// countable returns, in order, the distinct interruptions up to t that are outside the on-demand windows.
func countable(interruptions []time.Time, t time.Time, od schedule.Weekly) []time.Time {
	counted := make([]time.Time, 0, len(interruptions))
	for _, at := range interruptions {
		if resting, _ := od.At(at, at); !resting && !at.After(t) {
			counted = append(counted, at.UTC())
		}
	}
	slices.SortFunc(counted, time.Time.Compare)
	return slices.CompactFunc(counted, time.Time.Equal)
}

// cooldownEnd returns the end of the last cooldown that the sorted interruptions start.
func (t *InterruptionToleration) cooldownEnd(interruptions []time.Time) (time.Time, bool) {
	if !t.enabled() {
		return time.Time{}, false
	}
	threshold, period := int(*t.Threshold), time.Duration(*t.EvaluationPeriod)*time.Minute
	for i := len(interruptions) - 1; i >= threshold; i-- {
		if interruptions[i].Sub(interruptions[i-threshold]) < period {
			return interruptions[i].Add(time.Duration(*t.Cooldown) * time.Minute), true
		}
	}
	return time.Time{}, false
}

// backOnSpot returns when the node leaves on demand after a cooldown, or zero for never.
func (s *Strategy) backOnSpot(cooldownEnd time.Time, od schedule.Weekly) time.Time {
	// A window that ends together with the cooldown still recycles the node.
	inside, recycled := nextEdge(od, cooldownEnd.Add(-time.Nanosecond))
	if !inside && !recycled.IsZero() {
		_, recycled = nextEdge(od, recycled)
	}
	if s.performAt() == PerformAtNever {
		return recycled
	}
	optimization, _ := s.optimizationWindows()
	if open, opens := nextEdge(optimization, cooldownEnd); s.performAt() == PerformAtTimeWindow && !open {
		return sooner(opens, recycled)
	}
	return cooldownEnd
}

// nextEdge reports whether t is in a window, and when that changes: zero for never.
func nextEdge(windows schedule.Weekly, t time.Time) (inside bool, edge time.Time) {
	horizon := t.Add(2 * schedule.Week)
	if inside, edge = windows.At(t, horizon); edge.Equal(horizon) {
		return inside, time.Time{}
	}
	return inside, edge
}

// sooner returns the earlier of two times, of which zero stands for never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
