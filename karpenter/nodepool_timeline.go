package karpenter

import (
	"fmt"
	"math"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Unlimited is the number of allowed disruptions while no budget binds.
const Unlimited = math.MaxInt32

// AllowedDisruptionsAt returns how many of a pool's nodes may be disrupted at
// once at t for a reason: the least that an active budget allows, or
// [Unlimited]. It fails if a budget is not valid. No budget holds back a node
// that reaches its expireAfter.
func (p *NodePool) AllowedDisruptionsAt(t time.Time, reason DisruptionReason, nodes int) (int, error) {
	allowed, err := p.allowanceFor(reason, nodes)
	if err != nil {
		return 0, err
	}
	most, _ := allowed.at(t, t)
	return most, nil
}

// AllowedDisruptionsTimeline returns [NodePool.AllowedDisruptionsAt] for all
// the time from from to to.
func (p *NodePool) AllowedDisruptionsTimeline(from, to time.Time, reason DisruptionReason, nodes int) ([]nodespec.Span[int], error) {
	allowed, err := p.allowanceFor(reason, nodes)
	if err != nil {
		return nil, err
	}
	return schedule.Timeline(from, to, allowed.at)
}

// DisruptionReasons returns the reasons worth a look in this pool: the three of
// [DisruptionReasons], and Unhealthy if a budget names it. They are in the
// order of their names.
func (p *NodePool) DisruptionReasons() []DisruptionReason {
	return reasonsOf(rules.OrEmpty(p).Spec.budgets())
}

// allReasons has the reasons that every release knows first.
var allReasons = append(DisruptionReasons(), DisruptionReasonUnhealthy)

func reasonsOf(budgets []Budget) []DisruptionReason {
	for _, b := range budgets {
		if slices.Contains(b.Reasons, DisruptionReasonUnhealthy) {
			return slices.Clone(allReasons)
		}
	}
	return DisruptionReasons()
}

func (p *NodePool) allowanceFor(reason DisruptionReason, nodes int) (*allowance, error) {
	if !slices.Contains(allReasons, reason) {
		return nil, fmt.Errorf("the reason %s must be one of %v", suggest.Quote(string(reason)), allReasons)
	}
	if nodes < 0 || nodes > Unlimited {
		return nil, fmt.Errorf("the number of nodes %d must be from 0 to %d", nodes, Unlimited)
	}
	budgets, path := rules.OrEmpty(p).Spec.budgets(), poolPaths.budgets
	allowed := &allowance{standing: Unlimited}
	var errs field.ErrorList
	for i := range budgets {
		errs = append(errs, rules.Tags(&budgets[i], path.Index(i))...)
		budgets[i].validate((*faults)(&errs), path, i)
		switch b, ok := budgets[i].parse(); {
		case b.size.huge:
			errs = append(errs, field.Invalid(path.Index(i).Child("nodes"), string(b.Nodes), "is more than Karpenter can read").WithOrigin("budget-too-large"))
		case ok && b.binds(reason):
			allowed.add(&b, b.size.of(nodes))
		}
	}
	if len(errs) > 0 {
		return nil, rules.Error(errs)
	}
	return allowed, nil
}
