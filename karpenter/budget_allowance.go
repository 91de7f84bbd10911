package karpenter

import (
	"slices"
	"time"

	"github.com/nodespec/nodespec/internal/schedule"
)

// maxBudgets is the most budgets that a pool may have.
const maxBudgets = 50

var budgetDuration = schedule.DurationDialects["hm"]

// parsedBudget is a budget, ready to be asked about times.
type parsedBudget struct {
	*Budget
	size   budgetSize
	cron   schedule.Cron
	length time.Duration
	// standing says that it is always active. Karpenter reads "no next firing" as
	// one long ago, so that is also true of a schedule that never fires.
	standing bool
}

// parse reports whether Karpenter can read the budget. Validation says why not.
func (b *Budget) parse() (parsedBudget, bool) {
	size, err := b.Nodes.parse()
	parsed := parsedBudget{Budget: b, size: size, standing: true}
	unknown := func(reason DisruptionReason) bool { return !slices.Contains(allReasons, reason) }
	ok := err == nil && !size.huge && !slices.ContainsFunc(b.Reasons, unknown)
	if b.Schedule == "" && b.Duration == "" {
		return parsed, ok
	}
	cron, cronErr := schedule.ParseCron(string(b.Schedule), schedule.StandardCron)
	length, lengthErr := budgetDuration.Parse(string(b.Duration))
	parsed.cron, parsed.length, parsed.standing = cron, length, !cron.Fires()
	return parsed, ok && cronErr == nil && lengthErr == nil
}

func (b *Budget) binds(reason DisruptionReason) bool {
	return b.Reasons == nil || slices.Contains(b.Reasons, reason)
}

// allowance follows the least of some budgets through time.
type allowance struct {
	standing  int // the least of those that are always active
	scheduled []scheduledLimit
	period    int // the days after which they all repeat
}

type scheduledLimit struct {
	*schedule.Recurring
	nodes int
}

func (a *allowance) add(b *parsedBudget, nodes int) {
	if b.standing {
		a.standing = min(a.standing, nodes)
		return
	}
	a.scheduled = append(a.scheduled, scheduledLimit{schedule.NewRecurring(b.cron, b.length), nodes})
	a.period = max(a.period, b.cron.Period())
}

// at returns the allowance at t, and when it next changes, or horizon if that is earlier.
func (a *allowance) at(t, horizon time.Time) (allowed int, until time.Time) {
	allowed = a.standing
	today := t.UTC().Truncate(schedule.Day)
	hour, minute, _ := t.UTC().Clock()
	for _, limit := range a.scheduled {
		if limit.nodes < allowed && limit.On(today)[hour]&(1<<minute) != 0 {
			allowed = limit.nodes
		}
	}
	changes := a.changesOn(today, allowed)
	return allowed, schedule.FirstMinute(t, horizon, a.period, func(day time.Time, hour int) uint64 {
		if hour == 0 && day.After(today) {
			changes = a.changesOn(day, allowed)
		}
		return changes[hour]
	})
}

// changesOn returns the minutes of a day in which the allowance is another.
func (a *allowance) changesOn(day time.Time, allowed int) [24]uint64 {
	var same, tighter [24]uint64
	for _, limit := range a.scheduled {
		if limit.nodes > allowed {
			continue
		}
		into := &tighter
		if limit.nodes == allowed {
			into = &same
		}
		for hour, minutes := range limit.On(day) {
			into[hour] |= minutes
		}
	}
	for hour := 0; hour < len(same) && allowed < a.standing; hour++ {
		tighter[hour] |= ^same[hour]
	}
	return tighter
}
