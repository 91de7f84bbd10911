package fit

import "slices"

// pattern finds where a round starts to repeat itself. It keeps the state at the
// opening of one node, and compares each later opening with it. It moves on after
// ever more openings, so a pattern of any length is found (Brent's method).
type pattern struct {
	opening nodes
	try     *try
	left    int64
	live    []nodes
	resting []nodes
	counts  [][]int64
	budgets []amounts

	age, life int // in openings
}

// repeat is called before a node is opened. If the round has been here before, it
// adds what has happened since as often as that would happen again, and returns true.
func (r *round) repeat(opening nodes, t *try) bool {
	p := &r.pattern
	if p.opening == opening && p.try == t && slices.Equal(p.live, r.live) {
		if times := r.timesWithinLimits(min(r.left/(p.left-r.left), r.timesWithinDomains())); times > 0 {
			r.advance(times)
			r.pattern = pattern{}
			return true
		}
	}
	if p.age++; p.age > p.life {
		*p = pattern{opening, t, r.left, slices.Clone(r.live), slices.Clone(r.resting), nil, slices.Clone(r.budgets), 0, 2*p.life + 1}
		for _, counts := range r.counts {
			p.counts = append(p.counts, slices.Clone(counts))
		}
	}
	return false
}

// rested returns how many of some resting nodes came to rest within the pattern.
func (r *round) rested(i int) int64 {
	if i < len(r.pattern.resting) {
		return r.resting[i].count - r.pattern.resting[i].count
	}
	return r.resting[i].count
}

func (r *round) advance(times int64) {
	p := &r.pattern
	r.left -= times * (p.left - r.left)
	for i := range r.resting {
		r.resting[i].count += times * r.rested(i)
	}
	for k, counts := range r.counts {
		for d := range counts {
			counts[d] += times * (counts[d] - p.counts[k][d])
		}
	}
	for i, pool := range r.cluster.pools {
		for _, res := range pool.limited {
			r.budgets[i][res] -= times * (p.budgets[i][res] - r.budgets[i][res])
		}
	}
}

// timesWithinLimits returns how often, up to times, the limits allow the pattern.
func (r *round) timesWithinLimits(times int64) int64 {
	for i, pool := range r.cluster.pools {
		for _, res := range pool.limited {
			if spent := r.pattern.budgets[i][res] - r.budgets[i][res]; spent > 0 {
				allowed := r.budgets[i][res] / spent
				if r.later && len(pool.limited) > 1 {
					allowed /= 2 // another type may be the cheaper once one limit runs low
				}
				times = min(times, allowed)
			}
		}
	}
	for r.later && times > 0 && !r.choiceRemains(times) {
		times /= 2
	}
	return times
}

// choiceRemains reports whether the pattern's nodes still meet minValues at the last of so many repeats.
func (r *round) choiceRemains(times int64) bool {
	for i, n := range r.resting {
		pool := n.shape.pool
		if r.rested(i) == 0 || n.charge == uncharged || pool.minValues == nil {
			continue
		}
		budget := r.budgets[pool.place]
		for _, res := range pool.limited {
			budget[res] += pool.capacity[n.charge][res] - times*(r.pattern.budgets[pool.place][res]-budget[res])
		}
		if !pool.viable(pool.within(r.holding(pool, n.shape.types, n.pods), &budget)) {
			return false
		}
	}
	return true
}

// timesWithinDomains returns how often the pattern can repeat before some rule decides otherwise.
func (r *round) timesWithinDomains() int64 {
	times := r.left
	for index := 0; index <= r.reach && !r.hurried; index++ {
		for _, v := range r.try(index).domains {
			r.work += len(v.domains)
			times = min(times, v.timesAlike(r.pattern.counts[v.place], r.counts[v.place]))
		}
	}
	return times
}

// timesAlike returns how often the counts can grow again as they did from then to now, with the rule deciding as it did.
func (v domainView) timesAlike(then, now []int64) int64 {
	times := int64(plenty)
	if v.kind != spread {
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
