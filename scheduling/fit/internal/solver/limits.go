package solver

import (
	"slices"

	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
)

// withinLimits cuts a new node of the first round down to what the limits still allow.
func (t *turn) withinLimits(s *shape) *shape {
	if s == nil || !s.pool.Limited() || t.later {
		return s
	}
	if budget := t.budgets.Left(s.pool); s.cutBy == nil || *s.cutBy != budget {
		t.work += len(s.types)
		s.cutBy = new(budget)
		if types := s.pool.Within(s.types, &budget); slices.Equal(types, s.types) {
			s.cut = s
		} else if s.cut == nil || !slices.Equal(types, s.cut.types) {
			s.cut = &shape{pool: s.pool, labels: s.labels, types: types}
		}
	}
	t.hindered = t.hindered || s.cut != s
	return s.cut
}

// chargeNew counts a new node against the limits. The first round must count it as the largest that it might become.
func (t *turn) chargeNew(n nodes) {
	switch pool := n.shape.pool; {
	case n.charge != uncharged:
		t.budgets.Spend(pool, &pool.Capacity[n.charge], 1)
	case pool.Limited():
		t.budgets.Spend(pool, new(pool.Largest(n.shape.types)), 1)
	}
}

// afford is fill for later rounds, in which a node counts as the type that leaves the most room for others.
func (t *turn) afford(n nodes, s *shape, pods int64) nodes {
	pool := s.pool
	budget := t.budgets.Left(pool)
	if n.charge != uncharged {
		if s.types.Has(n.charge) && weightOf(n.load, &t.kind.needs, pods).heldBy(&pool.Left[n.charge]) {
			n.shape, n.pods = s, pods
			return n
		}
		budget.Add(&pool.Capacity[n.charge], 1)
	} else if s.unaffordable != nil && *s.unaffordable == budget {
		return n
	}
	t.work += 4 * len(s.types)
	types := pool.Within(s.types, &budget)
	if pods = min(pods, t.fullestOf(pool, types, n.load)); pods > n.pods {
		n.shape, n.pods, n.charge = s, pods, pool.Leanest(t.holding(pool, types, n.load, pods), &budget)
	} else if n.charge == uncharged {
		s.unaffordable = new(budget)
	}
	return n
}

// recharge counts up to so many nodes as another type, and returns how many the limits allowed.
func (t *turn) recharge(from, to nodes, count int64) int64 {
	if from.charge == to.charge {
		return count
	}
	pool := to.shape.pool
	budget, more := t.budgets.Left(pool), pool.Capacity[to.charge]
	more.Take(&pool.Capacity[from.charge])
	for _, res := range pool.Own.Limited {
		if more[res] > 0 {
			count = min(count, budget[res]/more[res])
		}
	}
	t.budgets.Spend(pool, &more, count)
	return count
}

// affordable returns those of the types that the nodes may get with no other node losing its place.
// It uses up the part of the limits that this takes.
func (r *round) affordable(n nodes, types index.Set) index.Set {
	pool := n.shape.pool
	share, charged := r.budgets.Left(pool), &pool.Capacity[n.charge]
	for _, res := range pool.Own.Limited {
		share[res] = charged[res] + share[res]/n.count
	}
	types = pool.Within(types, &share)
	more := pool.Largest(types)
	more.Take(charged)
	r.budgets.Spend(pool, &more, n.count)
	return types
}
