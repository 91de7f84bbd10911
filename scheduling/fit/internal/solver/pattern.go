package solver

import (
	"slices"

	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// pattern finds where a turn starts to repeat itself. It keeps the state at the
// opening of one node, and compares each later opening with it. It moves on after
// ever more openings, so a pattern of any length is found (Brent's method).
type pattern struct {
	opening nodes
	attempt *attempt
	left    int64
	live    []nodes
	resting []nodes
	counts  [][]int64 // of the tallies that count the turn's pods
	budgets supply.Budgets

	age, life int // in openings
}

// repeat is called before a node is opened. If the turn has been here before, it
// adds what has happened since as often as that would happen again, and returns true.
func (t *turn) repeat(opening nodes, a *attempt) bool {
	p := &t.pattern
	if t.stepwise {
		return false
	}
	if p.opening == opening && p.attempt == a && slices.EqualFunc(p.live, t.live, func(a, b nodes) bool { return a.like(b) && a.count == b.count }) {
		if times := t.timesWithinLimits(min(t.left/(p.left-t.left), t.timesWithinDomains())); times > 0 && (!t.keepsOrder() || !t.interleaves()) {
			t.advance(times)
			t.pattern = pattern{}
			return true
		}
	}
	if p.age++; p.age > p.life {
		*p = pattern{opening, a, t.left, slices.Clone(t.live), slices.Clone(t.resting), nil, slices.Clone(t.budgets), 0, 2*p.life + 1}
		for _, c := range t.counted {
			p.counts = append(p.counts, slices.Clone(c.counts))
		}
	}
	return false
}

// rested returns how many of some resting nodes came to rest within the pattern.
func (t *turn) rested(i int) int64 {
	if i < len(t.pattern.resting) {
		return t.resting[i].count - t.pattern.resting[i].count
	}
	return t.resting[i].count
}

func (t *turn) advance(times int64) {
	p := &t.pattern
	t.left -= times * (p.left - t.left)
	for i := range t.resting {
		t.resting[i].count += times * t.rested(i)
	}
	for k, c := range t.counted {
		for d := range c.counts {
			c.counts[d] += times * (c.counts[d] - p.counts[k][d])
		}
	}
	t.budgets = t.budgetsAfter(times)
}

// budgetsAfter returns what the limits allow after so many repeats.
func (t *turn) budgetsAfter(times int64) supply.Budgets {
	after := slices.Clone(t.budgets)
	for i, limits := range t.fleet.Limits {
		for _, res := range limits.Limited {
			after[i][res] -= times * (t.pattern.budgets[i][res] - after[i][res])
		}
	}
	return after
}

// timesWithinLimits returns how often, up to times, the limits allow the pattern.
func (t *turn) timesWithinLimits(times int64) int64 {
	for i, limits := range t.fleet.Limits {
		for _, res := range limits.Limited {
			if spent := t.pattern.budgets[i][res] - t.budgets[i][res]; spent > 0 {
				allowed := t.budgets[i][res] / spent
				if t.later && len(limits.Limited) > 1 {
					allowed /= 2 // another type may be the cheaper once one limit runs low
				}
				times = min(times, allowed)
			}
		}
	}
	for t.later && times > 0 && !t.choiceRemains(times) {
		times /= 2
	}
	return times
}

// choiceRemains reports whether the pattern's nodes still meet minValues at the last of so many repeats.
func (t *turn) choiceRemains(times int64) bool {
	for i, n := range t.resting {
		pool := n.shape.pool
		if t.rested(i) == 0 || n.charge == uncharged || pool.MinValues == nil {
			continue
		}
		budget := t.budgetsAfter(times).Left(pool)
		budget.Add(&pool.Capacity[n.charge], 1)
		if !pool.Viable(pool.Within(t.holding(pool, n.shape.types, n.load, n.pods), &budget)) {
			return false
		}
	}
	return true
}

// timesWithinDomains returns how often the pattern can repeat before some rule decides otherwise.
func (t *turn) timesWithinDomains() int64 {
	times := t.left
	for index := 0; index <= t.reach && !t.hurried; index++ {
		for _, v := range t.attempt(index).domains {
			if k := slices.Index(t.counted, v.tally); k >= 0 {
				t.work += len(v.counts)
				times = min(times, v.timesAlike(t.pattern.counts[k], v.counts))
			}
		}
	}
	return times
}

// timesAlike returns how often the counts can grow again as they did from then to now, with the rule deciding as it did.
func (v view) timesAlike(then, now []int64) int64 {
	times := int64(amount.Plenty)
	if v.relation != pods.Spread {
		if !slices.EqualFunc(then, now, func(a, b int64) bool { return (a == 0) == (b == 0) }) {
			return 0
		}
		return times
	}
	floorThen, floorNow := v.floor(then), v.floor(now)
	for d := range now {
		growth := now[d] - then[d]
		lead := growth - (floorNow - floorThen)
		switch {
		case !v.open[d] || lead == 0:
		case lead < 0:
			return 0
		case then[d]-floorNow >= v.skew: // it was too far ahead all along, and stays so
		default:
			for e := range now {
				if v.open[e] && now[e]-then[e] < growth && now[e] >= then[d] {
					return 0 // it is still catching up
				}
			}
			times = min(times, (v.skew-(now[d]-floorThen))/lead)
		}
	}
	return times
}
