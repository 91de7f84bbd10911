package fit

import (
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// usualZones is how many zones a spread counts on if none are given.
const usualZones = 3

// domainsOf returns the values of a key that the pools can give a node, and whether these are known.
// If only is not nil, it picks the pools. Assumed says that some are zones that were made up.
func (q *question) domainsOf(key string, only func(*supply) bool) (domains []string, known, assumed bool) {
	found := sets.New[string]()
	// The labels of a node's place in the network come from the cloud, whatever the pool says.
	unknown := strings.HasPrefix(key, "topology.k8s.aws/")
	for _, pool := range q.cluster.pools {
		if pool.static || only != nil && !only(pool) {
			continue
		}
		allowed, _ := pool.declared.get(key)
		l, systems := pool.label(key)
		values := l.values
		switch {
		case !allowed.Open():
			values, unknown = allowed.Listed(), false
		case l.trait != nil:
			values = pool.catalog.column(l.trait).values
		case l.anyValue && key == corev1.LabelTopologyZone:
			values, assumed = q.assumedZones(), true
		case systems && (l.anyValue || l.notModelled != ""):
			return nil, false, false
		}
		for _, value := range values {
			if value != "" && allowed.Has(value) {
				found.Insert(value)
			}
		}
	}
	return sets.List(found), !unknown || len(found) > 0, assumed
}

// assumedZones returns the zones that the pools and the pod name, and made-up ones if those are few.
func (q *question) assumedZones() []string {
	named := appendLabels(nil, q.workload.Spec.NodeSelector)
	eachNodeTerm(q.workload.Spec, nil, func(term *corev1.NodeSelectorTerm, _ bool, _ place) {
		named = appendExpressions(named, term.MatchExpressions)
	})
	for _, pool := range q.cluster.pools {
		if i, ok := pool.declared.find(corev1.LabelTopologyZone); ok {
			named = append(named, pool.declared[i])
		}
	}
	zones := sets.New[string]()
	for _, r := range named {
		if r.key == corev1.LabelTopologyZone {
			zones.Insert(r.allowed.Listed()...)
		}
	}
	for n := 1; len(zones) < usualZones; n++ {
		zones.Insert("zone-" + strconv.Itoa(n))
	}
	return sets.List(zones)
}

// domainView is a rule as one try sees it.
type domainView struct {
	*neighbourRule
	open []bool // by domain: the pod's requirements allow it
}

func (q *question) viewOf(rule *neighbourRule, required requirements, ignoreSoft bool) domainView {
	reachable := rule.domains
	if rule.honourTaints {
		reachable, _, _ = q.domainsOf(rule.key, func(pool *supply) bool {
			return q.untolerated(pool, ignoreSoft) == nil
		})
	}
	allowed, _ := required.get(rule.key)
	view := domainView{rule, make([]bool, len(rule.domains))}
	for d, domain := range rule.domains {
		_, ok := slices.BinarySearch(reachable, domain)
		view.open[d] = ok && allowed.Has(domain)
	}
	return view
}

// floor returns the count from which a spread measures its skew: that of the emptiest domain.
func (v domainView) floor(counts []int64) int64 {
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

// settle narrows a node to the domain in which the rule lets it take the next
// pod, or returns nil. Takes says whether a node of a shape has room for that pod.
func (r *round) settle(s *shape, v domainView, takes func(*shape) bool) *shape {
	counts := r.counts[v.place]
	r.work += len(counts)
	wanted := int64(0) // the count that a domain must have
	candidates := s.domainsFor(v.neighbourRule).possible
	switch v.kind {
	case spread:
		wanted = math.MaxInt32
		for _, d := range candidates {
			if v.open[d] {
				wanted = min(wanted, counts[d])
			}
		}
		if v.counts && wanted+1-v.floor(counts) > v.skew {
			return nil
		}
	case together:
		for _, count := range counts {
			wanted = max(wanted, count)
		}
	case apart:
		r.hindered = true
		if !r.later {
			return r.keepApart(s, v, takes)
		}
	}
	for _, d := range candidates {
		if v.open[d] && counts[d] == wanted {
			if pinned := s.in(v.neighbourRule, d); takes(pinned) {
				return pinned
			}
		}
	}
	return nil
}

// keepApart leaves a node every empty domain, since the first round does not know which it will get.
func (r *round) keepApart(s *shape, v domainView, takes func(*shape) bool) *shape {
	var empty []string
	for _, d := range s.domainsFor(v.neighbourRule).possible {
		if v.open[d] && r.counts[v.place][d] == 0 {
			empty = append(empty, v.domains[d])
		}
	}
	if empty == nil {
		return nil
	}
	if narrowed := s.with(labelIs(v.key, empty...)); takes(narrowed) {
		return narrowed
	}
	return nil
}

// record counts one more pod on a node. A spread counts it only if its domain
// is certain, and a pod that must be alone blocks each domain that it might be in.
func (r *round) record(s *shape) {
	for _, rule := range r.domainRules {
		in := s.domainsFor(rule)
		if rule.counts && (in.certain || in.listed && rule.kind == apart) {
			for _, d := range in.possible {
				r.counts[rule.place][d]++
			}
		}
	}
}
