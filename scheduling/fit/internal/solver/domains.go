package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// view is a rule by domain, as one try sees it.
type view struct {
	rule
	open []bool // by domain: the rule knows of it, and the pod's requirements allow it
}

func (t *turn) viewOf(r rule, try *try) view {
	allowed, _ := try.required.Get(r.key)
	v := view{r, make([]bool, len(r.counts))}
	var known *census
	if filter := cmp.Or(r.filter, r.owner); filter != nil {
		known = t.censusOf(r.axis, filter)
	}
	for d, value := range r.axis.values {
		v.open[d] = allowed.Has(value) && (known == nil || r.counts[d] > 0 || known.has(d, try.ignoreSoft || r.guards))
	}
	return v
}

// floor returns the count from which a spread measures its skew: that of the emptiest domain.
func (v view) floor(counts []int64) int64 {
	least, domains := int64(math.MaxInt32), 0
	for d, count := range counts {
		if v.open[d] {
			least, domains = min(least, count), domains+1
		}
	}
	if domains < v.leastDomains {
		return 0
	}
	return least
}

// bounds returns the counts between which a domain takes the next pod.
func (v view) bounds() (least, most int64) {
	switch {
	case v.relation == pods.Apart:
		return 0, 0
	case v.relation == pods.Spread && v.self:
		return 0, v.floor(v.counts) + v.skew - 1
	case v.relation == pods.Spread:
		return 0, v.floor(v.counts) + v.skew
	}
	for d, count := range v.counts {
		if v.open[d] && count > 0 {
			return 1, math.MaxInt64
		}
	}
	if v.self { // the first pod may go anywhere
		return 0, 0
	}
	return 1, 0
}

// domainsAllow reports whether a host is where the next pod may go.
func (t *turn) domainsAllow(a *attempt, at int) bool {
	for i := 0; i < len(a.domains) && !t.hurried; i++ {
		v := &a.domains[i]
		d := t.domainOf(v.axis, int32(at))
		if d == nowhere {
			return false
		}
		// A new pod gets a running node from Kubernetes's own scheduler, for which another's anti-affinity hides no domain.
		isOpen := v.open[d] || v.guards && !t.kind.moved
		if least, most := v.bounds(); !isOpen || v.counts[d] < least || v.counts[d] > most {
			return false
		}
	}
	return true
}

// settle narrows a node to where a rule lets it take the next pod, or returns nil. A spread goes by the node as it was
// before any rule narrowed it, as Karpenter's does. Takes says whether a node of a shape has room for the pod.
func (t *turn) settle(s, before *shape, v view, takes func(*shape) bool) *shape {
	t.work += len(v.counts)
	least, most := v.bounds()
	if v.relation == pods.Spread {
		for _, d := range before.domainsOn(v.axis).possible {
			if v.open[d] {
				most = min(most, v.counts[d])
			}
		}
	} else {
		t.hindered = true
	}
	// Otherwise the first round leaves the node every domain that will do, since it does not know which it will get.
	pins := t.later || v.relation == pods.Spread || v.relation == pods.Together && least == 0
	var domains []int
	for _, d := range s.domainsOn(v.axis).possible {
		switch {
		case !v.open[d] || v.counts[d] < least || v.counts[d] > most:
		case !pins:
			domains = append(domains, d)
		case takes(s.in(v.axis, d)):
			return s.in(v.axis, d)
		}
	}
	if domains != nil && takes(s.among(v.axis, domains)) {
		return s.among(v.axis, domains)
	}
	return nil
}

// pinForOthers gives a node of a later round its domain, where other pods have an affinity to the turn's.
func (t *turn) pinForOthers(s *shape, takes func(*shape) bool) *shape {
	for _, c := range t.counted {
		if c.axis == nil || c.relation != pods.Together {
			continue
		}
		for _, d := range s.domainsOn(c.axis).possible {
			if pinned := s.in(c.axis, d); takes(pinned) {
				s = pinned
				break
			}
		}
	}
	return s
}

// countsOn reports whether a tally counts the turn's pods on a new node. A pod's own always does.
func (t *turn) countsOn(c *tally, s *shape) bool {
	return c.filter == nil || slices.ContainsFunc(t.rules, func(r rule) bool { return r.tally == c }) || c.filter.hasShape(s)
}

// record counts pods on new nodes. A tally counts them only if their domain
// is certain, but pods that must be avoided block each domain that they might be in.
func (t *turn) record(s *shape, count int64) {
	t.left -= count
	for _, c := range t.counted {
		if !t.countsOn(c, s) {
			continue
		}
		if c.axis == nil {
			c.counts[0] += count
		} else if in := s.domainsOn(c.axis); in.certain || in.listed && c.relation == pods.Apart {
			for _, d := range in.possible {
				c.counts[d] += count
			}
		}
	}
}
