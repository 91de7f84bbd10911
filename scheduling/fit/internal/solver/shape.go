package solver

import (
	"encoding/binary"
	"slices"

	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// shape is what a new node may still become. A nil shape is a node that cannot be.
// Shapes never change, and remember those that they lead to, so that one more
// pod on a node costs no pass over the types.
type shape struct {
	pool   *supply.Supply
	labels pods.Requirements // what pods have narrowed, joined with the pool's on those keys
	types  index.Set         // each meets the labels and holds the first pod

	next    map[step]*shape
	domains map[*axis]*shapeDomains
	fullest fullness // of a node with no earlier pods

	cut          *shape       // the last that a budget cut from it
	cutBy        *amount.List // that budget
	unaffordable *amount.List // the last budget that allowed no such node in later rounds
}

// step leads from one shape to another: a pod joins, or the node is kept to one domain or to several.
type step struct {
	option  *option
	axis    *axis
	domain  int
	several string
}

// shapeDomains are the domains of one axis in which a node may start.
type shapeDomains struct {
	possible        []int
	listed, certain bool // its requirements name them; they name just one
}

// with returns the shape narrowed by what a pod asks, itself if that changes nothing, or nil.
func (s *shape) with(wants ...pods.Requirement) *shape {
	narrowed := s
	for i := 0; i < len(wants) && s != nil; i++ {
		r := wants[i]
		if supply.NamesHost(r.Key) {
			if !supply.AllowsNewHost(r.Allowed) {
				return nil
			}
			continue
		}
		merged, ok := s.pool.Merge(s.labels, r)
		if !ok {
			return nil
		}
		at, had := narrowed.labels.Find(r.Key)
		if had && same(narrowed.labels[at].Allowed, merged) {
			continue
		}
		if narrowed == s {
			narrowed = &shape{pool: s.pool, labels: slices.Clone(s.labels), types: slices.Clone(s.types)}
		}
		if !had {
			narrowed.labels = slices.Insert(narrowed.labels, at, r)
		}
		narrowed.labels[at].Allowed = merged
		s.pool.Narrow(narrowed.types, narrowed.labels[at])
	}
	return narrowed
}

func same(a, b labelset.Set) bool { return a.Within(b) && b.Within(a) && a.Negative() == b.Negative() }

// allowed returns what the node may have under a key, and whether a pod or its pool says.
func (s *shape) allowed(key string) (labelset.Set, bool) {
	if allowed, narrowed := s.labels.Get(key); narrowed {
		return allowed, true
	}
	return s.pool.Labels.Get(key)
}

// remembered returns the shape that a step leads to, and works it out only once.
func (s *shape) remembered(by step, workOut func() *shape) *shape {
	next, ok := s.next[by]
	if !ok {
		next = workOut()
		setIn(&s.next, by, next)
	}
	return next
}

// in returns the shape within one domain.
func (s *shape) in(a *axis, domain int) *shape {
	return s.remembered(step{axis: a, domain: domain}, func() *shape { return s.with(pods.LabelIs(a.key, a.values[domain])) })
}

// among returns the shape within some domains.
func (s *shape) among(a *axis, domains []int) *shape {
	var key []byte
	for _, d := range domains {
		key = binary.AppendUvarint(key, uint64(d))
	}
	return s.remembered(step{axis: a, several: string(key)}, func() *shape {
		values := make([]string, len(domains))
		for i, d := range domains {
			values[i] = a.values[d]
		}
		return s.with(pods.LabelIs(a.key, values...))
	})
}

func (s *shape) domainsOn(a *axis) *shapeDomains {
	if found := s.domains[a]; found != nil {
		return found
	}
	allowed, _ := s.allowed(a.key)
	found := &shapeDomains{listed: !allowed.Open()}
	for d, value := range a.values {
		if allowed.Has(value) {
			found.possible = append(found.possible, d)
		}
	}
	found.certain = found.listed && len(allowed.Listed()) == 1
	setIn(&s.domains, a, found)
	return found
}

// joinedBy returns the shape of a node once a pod joins it, or nil.
func (s *shape) joinedBy(o *option) *shape {
	k := o.kind
	if !o.welcomeIn(s.pool) || k.needs.Unknown != "" && !s.pool.System.Sizeless {
		return nil
	}
	if len(o.wants)+len(o.volumes)+len(k.ports) == 0 {
		return s
	}
	return s.remembered(step{option: o}, func() *shape {
		joined := s.with(o.wants...).with(o.volumes...)
		if joined == nil || k.ports == nil {
			return joined
		}
		types := slices.Clone(joined.types)
		if s.pool.RemoveTaken(types, k.ports); slices.Equal(types, joined.types) {
			return joined
		}
		return &shape{pool: s.pool, labels: joined.labels, types: types}
	})
}

// freshIn returns the shape of a new node of a pool for the pod, or nil.
func (o *option) freshIn(pool *supply.Supply) *shape {
	if !pool.Launches() || !o.welcomeIn(pool) {
		return nil
	}
	s, ok := o.fresh[pool]
	if ok {
		return s
	}
	if s = (&shape{pool: pool, types: pool.Roomy}).with(o.wants...).with(o.volumes...); s != nil {
		o.kind.pools[pool.Place].considered = true
		if s.types = pool.WithRoom(s.types, &o.kind.needs, o.kind.ports); s.types.Empty() {
			s = nil
		}
	}
	setIn(&o.fresh, pool, s)
	return s
}
