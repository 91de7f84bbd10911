package supply

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// readLimits passes over a resource that no node has, since no node counts against its limit.
func (s *Supply) readLimits() {
	s.Own.Names = s.System.LimitNames
	for name, text := range s.Limits {
		limit, err := text.Parse()
		switch res := amount.Resource(corev1.ResourceName(name)); {
		case s.System.Sizeless && res != amount.Nodes:
		case res >= 0 && err == nil:
			s.Own.Most[res], s.Own.Limited = amount.Of(limit), append(s.Own.Limited, res)
		case corev1.ResourceName(name) == pods.PodENI:
			s.warn("spec.limits[" + name + "]: " + pods.NoPodENIs)
		}
	}
	slices.Sort(s.Own.Limited)
}

// Limited reports whether the pool has a limit.
func (s *Supply) Limited() bool { return s.Own.Limited != nil }

// Within returns those of the types whose whole capacity is within a budget.
func (s *Supply) Within(types index.Set, budget *amount.List) index.Set {
	if s.Own.Limited == nil {
		return types
	}
	return types.Where(func(i int) bool { return s.allows(&s.Capacity[i], budget) })
}

func (s *Supply) allows(capacity, budget *amount.List) bool {
	for _, res := range s.Own.Limited {
		if capacity[res] > budget[res] {
			return false
		}
	}
	return true
}

// Largest returns the most that any of the types has of each limited resource.
func (s *Supply) Largest(types index.Set) (most amount.List) {
	for i := range types.All() {
		for _, res := range s.Own.Limited {
			most[res] = max(most[res], s.Capacity[i][res])
		}
	}
	return most
}

// Leanest returns the type of which a budget allows the most, and of those the one that takes the least of it.
func (s *Supply) Leanest(types index.Set, budget *amount.List) int {
	best, bestWorst, bestSum := 0, math.Inf(1), math.Inf(1)
	for i := range types.All() {
		var worst, sum float64
		for _, res := range s.Own.Limited {
			share := float64(s.Capacity[i][res]) / float64(max(budget[res], 1))
			worst, sum = max(worst, share), sum+share
		}
		if worst < bestWorst || worst == bestWorst && sum < bestSum {
			best, bestWorst, bestSum = i, worst, sum
		}
	}
	return best
}

// SomeWithinLimits needs no measure, and most often stops at the first type.
func (s *Supply) SomeWithinLimits() bool {
	for i := range s.Types.All() {
		if capacity, _ := s.machines.Size(&s.Catalog.Types[i]); s.allows(&capacity, &s.Own.Most) {
			return true
		}
	}
	return false
}

// OverLimits says why none of the types is within the budgets, and returns the resource at fault. Which describes the types.
func (s *Supply) OverLimits(types index.Set, budgets Budgets, which string) (res int, message string) {
	limits, budget := &s.Own, budgets.Left(s)
	smallest := s.Leanest(types, &budget)
	res = limits.Limited[max(slices.IndexFunc(limits.Limited, func(res int) bool { return s.Capacity[smallest][res] > budget[res] }), 0)]
	if budget[res] < budgets[s.Place][res] {
		limits = s.System.Shared
	}
	limit := cmp.Or(limits.Names[res], "limits["+string(amount.Names[res])+"]") + " is " + amount.Spell(res, limits.Most[res])
	switch {
	case res == amount.Nodes:
		return res, limit + ", which allows no further node; raise it"
	case budget[res] < 0 && limits.Most[res] >= 0:
		return res, limit + ", and its nodes have " + amount.Spell(res, limits.Most[res]-budget[res]) + " already; raise the limit"
	case budget[res] != limits.Most[res]:
		limit += ", of which " + amount.Spell(res, budget[res]) + " is left"
	}
	return res, fmt.Sprintf("%s, and the smallest type %s, %s, counts as %s; raise the limit",
		limit, which, s.Catalog.Names[smallest], amount.SpellNeed(res, s.Capacity[smallest][res]))
}
