package fit

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

// readLimits passes over a resource that no node has, since no node counts against its limit.
func (s *supply) readLimits(limits map[string]nodespec.Quantity) {
	for name, text := range limits {
		limit, err := text.Parse()
		if res := resourceOf(corev1.ResourceName(name)); res >= 0 && err == nil {
			s.limits[res], s.limited = amountOf(limit), append(s.limited, res)
		} else if corev1.ResourceName(name) == podENI {
			s.warnings = append(s.warnings, poolWarning(s.name, code.NotModelled, "spec.limits["+name+"]: "+noPodENIs))
		}
	}
	slices.Sort(s.limited)
}

// within returns those of the types whose whole capacity is within a budget.
func (s *supply) within(types typeSet, budget *amounts) typeSet {
	if s.limited == nil {
		return types
	}
	return types.where(func(i int) bool { return s.allows(&s.capacity[i], budget) })
}

func (s *supply) allows(capacity, budget *amounts) bool {
	for _, res := range s.limited {
		if capacity[res] > budget[res] {
			return false
		}
	}
	return true
}

// largest returns the most that any of the types has of each limited resource.
func (s *supply) largest(types typeSet) (most amounts) {
	for i := range types.all() {
		for _, res := range s.limited {
			most[res] = max(most[res], s.capacity[i][res])
		}
	}
	return most
}

// withinLimits cuts a new node of the first round down to what the limits still allow.
func (r *round) withinLimits(s *shape) *shape {
	if s == nil || s.pool.limited == nil || r.later {
		return s
	}
	r.work += len(s.types)
	types := s.pool.within(s.types, &r.budgets[s.pool.place])
	if slices.Equal(types, s.types) {
		return s
	}
	r.hindered = true
	if s.limited == nil || !slices.Equal(types, s.limited.types) {
		s.limited = &shape{pool: s.pool, labels: s.labels, types: types}
	}
	return s.limited
}

// chargeNew counts a new node against the limits. The first round must count it as the largest that it might become.
func (r *round) chargeNew(n nodes) {
	switch pool := n.shape.pool; {
	case n.charge != uncharged:
		r.budgets[pool.place].take(&pool.capacity[n.charge])
	case pool.limited != nil:
		most := pool.largest(n.shape.types)
		r.budgets[pool.place].take(&most)
	}
}

// afford is fill for later rounds, in which a node counts as the type that leaves the most room for others.
func (r *round) afford(n nodes, s *shape, pods int64) nodes {
	pool := s.pool
	budget := r.budgets[pool.place]
	if n.charge != uncharged {
		if s.types.has(n.charge) && int64(r.holds(pool)[n.charge]) >= pods {
			n.shape, n.pods = s, pods
			return n
		}
		for _, res := range pool.limited {
			budget[res] += pool.capacity[n.charge][res]
		}
	}
	r.work += 4 * len(s.types)
	types := pool.within(s.types, &budget)
	if pods = min(pods, r.fullest(pool, types)); pods > n.pods {
		n.shape, n.pods, n.charge = s, pods, pool.cheapest(r.holding(pool, types, pods), &budget)
	}
	return n
}

// cheapest returns the type of which a budget allows the most, and of those the one that takes the least of it.
func (s *supply) cheapest(types typeSet, budget *amounts) int {
	best, bestWorst, bestSum := 0, math.Inf(1), math.Inf(1)
	for i := range types.all() {
		var worst, sum float64
		for _, res := range s.limited {
			share := float64(s.capacity[i][res]) / float64(max(budget[res], 1))
			worst, sum = max(worst, share), sum+share
		}
		if worst < bestWorst || worst == bestWorst && sum < bestSum {
			best, bestWorst, bestSum = i, worst, sum
		}
	}
	return best
}

// recharge counts up to so many nodes as another type, and returns how many the limits allowed.
func (r *round) recharge(from, to nodes, count int64) int64 {
	if from.charge == to.charge {
		return count
	}
	pool := to.shape.pool
	budget, old, updated := &r.budgets[pool.place], &pool.capacity[from.charge], &pool.capacity[to.charge]
	for _, res := range pool.limited {
		if more := updated[res] - old[res]; more > 0 {
			count = min(count, budget[res]/more)
		}
	}
	for _, res := range pool.limited {
		budget[res] -= count * (updated[res] - old[res])
	}
	return count
}

// affordable returns those of the types that the nodes may get with no other node losing its place.
// It uses up the part of the limits that this takes.
func (r *round) affordable(n nodes, types typeSet) typeSet {
	pool := n.shape.pool
	budget, charged := &r.budgets[pool.place], &pool.capacity[n.charge]
	var share amounts
	for _, res := range pool.limited {
		share[res] = charged[res] + budget[res]/n.count
	}
	types = pool.within(types, &share)
	most := pool.largest(types)
	for _, res := range pool.limited {
		budget[res] -= n.count * (most[res] - charged[res])
	}
	return types
}
