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
// [Unlimited]. It fails if a budget is not valid.
func (p *NodePool) AllowedDisruptionsAt(t time.Time, reason DisruptionReason, nodes int) (int, error) {
	budgets, err := p.budgetsFor(reason, nodes)
	if err != nil {
		return 0, err
	}
	allowed, _ := budgets.at(t, t, nodes)
	return allowed, nil
}

// AllowedDisruptionsTimeline returns [NodePool.AllowedDisruptionsAt] for all
// the time from from to to.
func (p *NodePool) AllowedDisruptionsTimeline(from, to time.Time, reason DisruptionReason, nodes int) ([]nodespec.Span[int], error) {
	budgets, err := p.budgetsFor(reason, nodes)
	if err != nil {
		return nil, err
	}
	at := func(t, horizon time.Time) (int, time.Time) { return budgets.at(t, horizon, nodes) }
	return schedule.Timeline[nodespec.Span[int]](from, to, at, schedule.Equal)
}

func (p *NodePool) budgetsFor(reason DisruptionReason, nodes int) (parsedBudgets, error) {
	if !slices.Contains(DisruptionReasons(), reason) {
		return nil, fmt.Errorf("the reason %s must be one of %v", suggest.Quote(string(reason)), DisruptionReasons())
	}
	if nodes < 0 || nodes > Unlimited {
		return nil, fmt.Errorf("the number of nodes %d must be from 0 to %d", nodes, Unlimited)
	}
	budgets, errs := parseBudgets(rules.OrEmpty(p).Spec.budgets(), poolPaths.budgets)
	if errs != nil {
		return nil, errs.ToAggregate()
	}
	return budgets.binding(reason), nil
}

// parsedBudget is a valid budget, ready to be asked about times.
type parsedBudget struct {
	*Budget
	position   int
	size       budgetSize
	neverFires bool
	stretches  *schedule.Recurring // nil if it is always active
}

type parsedBudgets []parsedBudget

// parseBudgets returns the budgets that are valid, and the faults of the others.
func parseBudgets(budgets []Budget, path *field.Path) (parsedBudgets, field.ErrorList) {
	var parsed parsedBudgets
	var errs field.ErrorList
	for i := range budgets {
		b := parsedBudget{Budget: &budgets[i], position: i}
		faults := append(rules.Tags(b.Budget, path.Index(i)), b.validate(path, i)...)
		if b.size, _ = b.Nodes.parse(); b.size.huge {
			faults = append(faults, field.Invalid(path.Index(i).Child("nodes"), string(b.Nodes), "is more than Karpenter can read"))
		}
		if errs = append(errs, faults...); faults != nil {
			continue
		}
		if b.Schedule != "" {
			cron, _ := schedule.ParseCron(string(b.Schedule), schedule.StandardCron)
			length, _ := b.Duration.Parse()
			// Karpenter reads "no next firing" as one long ago, and so as active.
			if b.neverFires = !cron.Fires(); !b.neverFires {
				b.stretches = new(schedule.NewRecurring(cron, length))
			}
		}
		parsed = append(parsed, b)
	}
	return parsed, errs
}

func (bs parsedBudgets) binding(reason DisruptionReason) parsedBudgets {
	return slices.DeleteFunc(slices.Clone(bs), func(b parsedBudget) bool {
		return b.Reasons != nil && !slices.Contains(b.Reasons, reason)
	})
}

func (b parsedBudget) at(t, horizon time.Time) (active bool, until time.Time) {
	if b.stretches == nil {
		return true, horizon
	}
	return b.stretches.At(t, horizon)
}

// at returns the allowance at t, and a time up to which it holds: until the
// budgets that set it have all ended, or a tighter one starts. So a budget that
// a tighter one hides costs nothing, however often it fires.
func (bs parsedBudgets) at(t, horizon time.Time, nodes int) (allowed int, until time.Time) {
	allowed, until = Unlimited, horizon
	for _, b := range bs {
		if size := b.size.of(nodes); size <= allowed {
			if active, end := b.at(t, horizon); active && (size < allowed || end.After(until)) {
				allowed, until = size, end
			}
		}
	}
	for _, b := range bs {
		if b.size.of(nodes) < allowed {
			_, until = b.at(t, until)
		}
	}
	return allowed, until
}
