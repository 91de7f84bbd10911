package supply

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// Fleet is the pools of one cluster. It never changes.
type Fleet struct {
	// Pools are in the order in which they are tried.
	Pools   []*Supply
	Daemons []*pods.Daemon
	// Limits has each pool's own, in the same order, and then those that pools share.
	Limits []*machines.Limits
}

// NewFleet works out what each pool can launch. Zones are sorted, or nil.
func NewFleet(pools []Pool, daemons []*pods.Daemon, catalog *index.Catalog, zones []string, memo *Memo) *Fleet {
	slices.SortFunc(pools, func(a, b Pool) int { return cmp.Or(cmp.Compare(b.Weight, a.Weight), strings.Compare(b.Name, a.Name)) })
	f := &Fleet{Daemons: daemons, Limits: make([]*machines.Limits, len(pools))}
	shared := map[*machines.Limits]int{nil: 0}
	for place, pool := range pools {
		if _, listed := shared[pool.System.Shared]; !listed {
			shared[pool.System.Shared], f.Limits = len(f.Limits), append(f.Limits, pool.System.Shared)
		}
		measured := func(m machines.Machines) *Supply {
			s := newSupply(pool, m, catalog, zones, memo)
			s.Place, s.shared = place, shared[pool.System.Shared]
			s.Measure(daemons, memo)
			return s
		}
		s := measured(pool.System.Machines)
		for _, m := range pool.System.Otherwise {
			s.Otherwise = append(s.Otherwise, measured(m))
		}
		f.Pools, f.Limits[place] = append(f.Pools, s), &s.Own
	}
	return f
}

// Assumed reports whether the supply is one of a pool's Otherwise.
func (f *Fleet) Assumed(s *Supply) bool { return f.Pools[s.Place] != s }

// Marks returns, for the label by which a system's running nodes are told, one of the pools whose shared limits they count
// against. That is nil if those pools do not all share the same.
func (f *Fleet) Marks() map[string]*Supply {
	marks := map[string]*Supply{}
	for _, pool := range f.Pools {
		switch first, seen := marks[pool.System.Mark]; {
		case pool.System.Mark == "":
		case !seen:
			marks[pool.System.Mark] = pool
		case first != nil && first.shared != pool.shared:
			marks[pool.System.Mark] = nil
		}
	}
	return marks
}

// Budgets is what each of a Fleet's Limits still allows. It is nil if none of them caps anything.
type Budgets []amount.List

// Budgets returns those of a cluster with no node.
func (f *Fleet) Budgets() Budgets {
	if !slices.ContainsFunc(f.Limits, func(l *machines.Limits) bool { return l.Limited != nil }) {
		return nil
	}
	b := make(Budgets, len(f.Limits))
	for i, limits := range f.Limits {
		b[i] = limits.Most
	}
	return b
}

// Left returns what a pool may still launch of each resource that it has a limit on.
func (b Budgets) Left(s *Supply) amount.List {
	if b == nil {
		return amount.List{}
	}
	left := b[s.Place]
	if s.shared != 0 {
		for _, res := range s.System.Shared.Limited {
			left[res] = min(left[res], b[s.shared][res])
		}
	}
	return left
}

// Spend counts so many nodes of a pool against the limits. A count below zero gives them back.
func (b Budgets) Spend(s *Supply, capacity *amount.List, count int64) {
	b.spend(s.Place, s.Own.Limited, capacity, count)
	b.SpendShared(s, capacity, count)
}

// SpendShared is Spend for only the limits that the pool shares with others.
func (b Budgets) SpendShared(s *Supply, capacity *amount.List, count int64) {
	if s.shared != 0 {
		b.spend(s.shared, s.System.Shared.Limited, capacity, count)
	}
}

func (b Budgets) spend(place int, limited []int, capacity *amount.List, count int64) {
	for _, res := range limited {
		b[place][res] = max(b[place][res]-count*capacity[res], -amount.Plenty)
	}
}
