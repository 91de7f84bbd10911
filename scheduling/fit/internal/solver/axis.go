package solver

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// axis is the domains of one label: the values that running nodes have, and that new ones can get.
type axis struct {
	key     string
	values  []string // sorted
	known   bool
	assumed bool    // some are zones that were made up
	ofHost  []int32 // so far
	census  map[string]*census
}

// census is the domains that the rules with one filter know of.
type census struct {
	filter  *nodeFilter
	hosts   []int     // by domain: how many pass the filter
	offered [2][]bool // by domain: some pool has it, with and without respect for soft taints
}

func (s *state) axisOf(key string) *axis {
	if known := s.axes[key]; known != nil {
		return known
	}
	a, found := &axis{key: key}, sets.New[string]()
	hidden := false
	for i := range s.hosts {
		if value, has := s.hosts[i].label(key); has {
			found.Insert(value)
		}
	}
	setIn(&s.axes, key, a)
	for _, pool := range s.fleet.Pools {
		values, known := s.valuesOf(pool, a)
		if !known {
			return a
		}
		l, _ := pool.Label(key)
		found.Insert(values...)
		hidden = hidden || l.Hidden
	}
	a.values, a.known = sets.List(found), !hidden || len(found) > 0
	return a
}

// valuesOf returns the domains that a pool brings, and whether these are known.
func (s *state) valuesOf(pool *supply.Supply, a *axis) (values []string, known bool) {
	allowed, _ := pool.Declared.Get(a.key)
	l, systems := pool.Label(a.key)
	switch values = l.Values; {
	case !pool.Launches():
		return nil, true
	case !allowed.Open():
		values = allowed.Listed()
	case l.Trait != nil:
		values = pool.Catalog.Column(l.Trait).Values
	case l.AnyValue && a.key == corev1.LabelTopologyZone:
		values, a.assumed, s.assumesZones = s.assumedZones(), true, true
	case systems && (l.AnyValue || l.NotModelled != ""):
		return nil, false
	}
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" || !allowed.Has(value) }), true
}

// assumedZones returns the zones that the pools, the nodes and the pods name, and made-up ones if those are few.
func (s *state) assumedZones() []string {
	if s.zones != nil {
		return s.zones
	}
	zones := sets.New[string]()
	add := func(named ...pods.Requirements) {
		for _, rs := range named {
			allowed, _ := rs.Get(corev1.LabelTopologyZone)
			zones.Insert(allowed.Listed()...)
		}
	}
	for _, k := range s.allKinds {
		for i := range k.tryCount {
			add(k.try(i).wants)
		}
		add(rules.OrEmpty(k.volumes).Choices...)
	}
	for _, pool := range s.fleet.Pools {
		add(pool.Declared)
		zones.Insert(pool.Zones...)
	}
	for i := range s.hosts {
		if zone, has := s.hosts[i].label(corev1.LabelTopologyZone); has {
			zones.Insert(zone)
		}
	}
	for n := 1; len(zones) < s.zoneCount; n++ {
		zones.Insert("zone-" + strconv.Itoa(n))
	}
	s.zones = sets.List(zones)
	return s.zones
}

// domainOf returns a host's domain, or nowhere.
func (s *state) domainOf(a *axis, at int32) int32 {
	for len(a.ofHost) <= int(at) {
		value, has := s.hosts[len(a.ofHost)].label(a.key)
		d, listed := slices.BinarySearch(a.values, value)
		if !has || !listed {
			d = nowhere
		}
		a.ofHost = append(a.ofHost, int32(d))
	}
	return a.ofHost[at]
}

func (s *state) censusOf(a *axis, filter *nodeFilter) *census {
	if known := a.census[filter.id]; known != nil {
		return known
	}
	c := &census{filter: filter, hosts: make([]int, len(a.values))}
	for i, ignoreSoft := range []bool{false, true} {
		c.offered[i] = make([]bool, len(a.values))
		for _, pool := range s.fleet.Pools {
			values, _ := s.valuesOf(pool, a)
			for j := 0; j < len(values) && filter.tolerates(pool.Taints, ignoreSoft); j++ {
				d, _ := slices.BinarySearch(a.values, values[j])
				c.offered[i][d] = true
			}
		}
	}
	for at := range s.hosts {
		if !s.hosts[at].closed {
			s.countHost(a, c, at, 1)
		}
	}
	setIn(&a.census, filter.id, c)
	return c
}

func (s *state) countHost(a *axis, c *census, at, hosts int) {
	if d := s.domainOf(a, int32(at)); d != nowhere && c.filter.knowsOf(&s.hosts[at]) {
		c.hosts[d] += hosts
	}
}

func (c *census) has(d int, ignoreSoft bool) bool {
	return c.hosts[d] > 0 || c.offered[0][d] || ignoreSoft && c.offered[1][d]
}
