package fit

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/internal/labelset"
)

// shape is what a node may still become. A nil shape is a node that cannot be.
// Shapes never change, and remember those that they lead to, so that one more
// pod on a node costs no pass over the types.
type shape struct {
	pool   *supply
	labels requirements // what pods have narrowed, joined with the pool's on those keys
	types  typeSet      // each meets the labels and holds one pod

	fullest int64 // 0 until it is worked out
	next    map[step]*shape
	domains map[*neighbourRule]*shapeDomains
	limited *shape // the last that a limit cut from it
}

// step leads from one shape to another: a try, or a domain of a rule.
type step struct {
	rule  *neighbourRule
	index int
}

// shapeDomains are the domains of one rule in which a node may start.
type shapeDomains struct {
	possible        []int
	listed, certain bool // its requirements name them; they name just one
}

// with returns the shape narrowed by what a pod asks, itself if that changes nothing, or nil.
func (s *shape) with(wants ...requirement) *shape {
	narrowed := s
	for _, r := range wants {
		if r.key == corev1.LabelHostname {
			if !allowsNewHost(r.allowed) {
				return nil
			}
			continue
		}
		merged, ok := s.pool.merge(s.labels, r)
		if !ok {
			return nil
		}
		i, had := narrowed.labels.find(r.key)
		if had && same(narrowed.labels[i].allowed, merged) {
			continue
		}
		if narrowed == s {
			narrowed = &shape{pool: s.pool, labels: slices.Clone(s.labels), types: slices.Clone(s.types)}
		}
		if !had {
			narrowed.labels = slices.Insert(narrowed.labels, i, r)
		}
		narrowed.labels[i].allowed = merged
		s.pool.narrow(narrowed.types, narrowed.labels[i])
	}
	return narrowed
}

func allowsNewHost(names labelset.Set) bool { return names.Open() && !names.Bounded() }

func same(a, b labelset.Set) bool { return a.Within(b) && b.Within(a) && a.Negative() == b.Negative() }

// remembered returns the shape that a step leads to, and works it out only once.
func (s *shape) remembered(by step, workOut func() *shape) *shape {
	next, ok := s.next[by]
	if !ok {
		if s.next == nil {
			s.next = map[step]*shape{}
		}
		next = workOut()
		s.next[by] = next
	}
	return next
}

// in returns the shape within one domain of a rule.
func (s *shape) in(rule *neighbourRule, domain int) *shape {
	return s.remembered(step{rule, domain}, func() *shape { return s.with(labelIs(rule.key, rule.domains[domain])) })
}

func (s *shape) domainsFor(rule *neighbourRule) *shapeDomains {
	if found := s.domains[rule]; found != nil {
		return found
	}
	allowed, narrowed := s.labels.get(rule.key)
	if !narrowed {
		allowed, _ = s.pool.labels.get(rule.key)
	}
	found := &shapeDomains{listed: !allowed.Open()}
	for d, domain := range rule.domains {
		if allowed.Has(domain) {
			found.possible = append(found.possible, d)
		}
	}
	found.certain = found.listed && len(allowed.Listed()) == 1
	if s.domains == nil {
		s.domains = map[*neighbourRule]*shapeDomains{}
	}
	s.domains[rule] = found
	return found
}

// joinedBy returns the shape of a node once a pod of the try joins it, or nil.
func (q *question) joinedBy(s *shape, t *try) *shape {
	return s.remembered(step{index: t.index}, func() *shape {
		if q.untolerated(s.pool, t.ignoreSoft) != nil {
			return nil
		}
		return s.with(t.wants...)
	})
}

// fresh returns the shape of a new node of the pool for a pod of the try, or nil.
func (q *question) fresh(pool *supply, t *try) *shape {
	s, ok := t.fresh[pool]
	if ok || pool.static {
		return s
	}
	if q.untolerated(pool, t.ignoreSoft) == nil {
		s = (&shape{pool: pool, types: pool.roomy}).with(t.wants...)
	}
	if s != nil {
		q.pools[pool.place].considered = true
		if s.types = q.withRoom(pool, s.types); s.types.empty() {
			s = nil
		}
	}
	t.fresh[pool] = s
	return s
}

// withRoom returns those of the types that have the resources and the ports for one pod.
func (q *question) withRoom(pool *supply, types typeSet) typeSet {
	if q.needs.unknown != "" && !pool.sizeless {
		return noTypes(pool.catalog)
	}
	types = types.where(func(i int) bool { return q.needs.metBy(&pool.left[i]) })
	for _, d := range pool.daemons {
		if _, shared := sharedPort(q.ports, d.ports); shared {
			types.removeAll(d.on)
		}
	}
	return types
}
