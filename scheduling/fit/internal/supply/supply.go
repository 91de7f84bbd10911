// Package supply joins pools with the catalogue: the types that each can launch, what is left
// of each for pods, and in words why none will do. It knows no system.
package supply

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// Pool is a source of nodes as its author wrote it, and its system.
type Pool struct {
	Name      string
	Weight    int32
	Static    bool
	Declared  pods.Requirements // its labels and requirements
	MinValues []MinValues
	Taints    []corev1.Taint
	Limits    map[string]nodespec.Quantity
	Warnings  []nodespec.Warning // for each answer in which it plays a part
	System    *machines.System
}

// MinValues is the fewest values of a label that a node's types must have among them.
type MinValues struct {
	Key   string
	Least int64
}

// Supply is a pool, joined with the catalogue: the nodes that it can launch. It never changes.
type Supply struct {
	Pool
	// Place is the pool's among those of its Fleet.
	Place   int
	Catalog *index.Catalog
	Labels  pods.Requirements // those declared, and the system's
	Types   index.Set         // that the system offers and that meet the labels
	// Zones and Regions are where nodes can start, or nil if that is not known.
	Zones, Regions []string
	// Otherwise has what else the pool may launch, if its machines are assumed.
	Otherwise []*Supply
	// Own are the pool's limits.
	Own machines.Limits

	machines machines.Machines
	offered  index.Set
	shared   int // the place of the system's limits in Budgets, or 0

	// These are set by Measure.
	*sizes
	Roomy   index.Set // those of Types of which nothing is overdrawn before the first pod
	daemons []placedDaemon
}

// Memo keeps what is costly to work out, for pools with equal machines. The zero Memo is ready. It serves one catalogue and one goroutine.
type Memo struct {
	offered map[string]index.Set
	sizes   map[string]*sizes
}

// New returns a supply that is not measured yet. Zones are the cluster's, sorted, or nil.
func New(pool Pool, catalog *index.Catalog, zones []string, memo *Memo) *Supply {
	return newSupply(pool, pool.System.Machines, catalog, zones, memo)
}

func newSupply(pool Pool, m machines.Machines, catalog *index.Catalog, zones []string, memo *Memo) *Supply {
	if memo.offered == nil {
		*memo = Memo{map[string]index.Set{}, map[string]*sizes{}}
	}
	s := &Supply{Pool: pool, Catalog: catalog, machines: m}
	s.Warnings = slices.Clip(s.Warnings)
	if pool.System.Sizeless {
		s.Catalog = index.Unknown()
	}
	s.readLimits()
	s.Labels = pods.Joined(pods.AppendLabels(slices.Clone(s.Declared), pool.System.Labels))
	s.findZones(zones)

	key := m.Key()
	if memo.offered[key] == nil {
		memo.offered[key] = s.Catalog.Where(m.Offers)
	}
	s.offered = memo.offered[key]
	s.Types = slices.Clone(s.offered)
	for _, r := range s.Labels {
		s.Narrow(s.Types, r)
		if l, _ := s.Label(r.Key); l.NotModelled != "" && !pool.System.Sizeless {
			s.warn("its requirement on " + r.Key + " is taken as met: " + l.NotModelled)
		}
	}
	if s.hasNoZone() {
		clear(s.Types)
	}
	return s
}

func (s *Supply) warn(notModelled string) {
	s.Warnings = append(s.Warnings, words.OfPool(s.Name, code.NotModelled, notModelled))
}

// Launches reports whether the pool launches nodes for pods.
func (s *Supply) Launches() bool { return !s.Static && s.System.NotReady == "" }

// findZones takes the zones that both the cluster and the system allow. The regions are those of the zones that the pool can have.
func (s *Supply) findZones(ofCluster []string) {
	if s.Zones = s.System.Zones; s.Zones == nil {
		s.Zones = ofCluster
	} else if ofCluster != nil {
		s.Zones = slices.DeleteFunc(slices.Clone(s.Zones), func(zone string) bool { return !slices.Contains(ofCluster, zone) })
	}
	zones := s.Zones
	if declared, _ := s.Declared.Get(corev1.LabelTopologyZone); zones == nil && !declared.Open() {
		zones = declared.Listed()
	}
	for _, zone := range zones {
		s.Regions = append(s.Regions, machines.RegionOf(zone))
	}
	if s.Regions = slices.Compact(s.Regions); slices.Contains(s.Regions, "") {
		s.Regions = nil
	}
}

func (s *Supply) hasNoZone() bool { return s.Zones != nil && len(s.Zones) == 0 }

// Label returns what the pool's nodes have under a key by themselves, and whether its system knows the key.
func (s *Supply) Label(key string) (machines.Label, bool) {
	switch key {
	case corev1.LabelTopologyZone:
		return machines.Label{Values: s.Zones, AnyValue: s.Zones == nil}, true
	case corev1.LabelTopologyRegion:
		return machines.Label{Values: s.Regions, AnyValue: s.Regions == nil}, true
	}
	return s.machines.Label(key)
}

// mayBeInRegion reports whether a requirement on zones leaves one that may lie in the regions that the pool declares.
func (s *Supply) mayBeInRegion(zones labelset.Set) bool {
	regions, _ := s.Declared.Get(corev1.LabelTopologyRegion)
	return zones.Open() || slices.ContainsFunc(zones.Listed(), func(zone string) bool {
		region := machines.RegionOf(zone)
		return region == "" || regions.Has(region)
	})
}

// Narrow removes the types that do not meet a requirement.
func (s *Supply) Narrow(types index.Set, r pods.Requirement) {
	l, known := s.Label(r.Key)
	met := true
	switch {
	case l.Trait != nil:
		meeting := s.Catalog.Column(l.Trait).Meeting(r.Allowed)
		if l.LastResort == "" || !r.Allowed.Has(l.LastResort) || !meeting.Empty() {
			types.Keep(meeting)
		}
	case l.AnyValue:
		met = !r.Allowed.Empty() && (r.Key != corev1.LabelTopologyZone || s.mayBeInRegion(r.Allowed))
	case !known || l.NotModelled != "":
	case len(l.Values) == 0:
		met = r.Allowed.Negative()
	default:
		met = slices.ContainsFunc(l.Values, r.Allowed.Has)
	}
	if !met {
		clear(types)
	}
}

// Merge returns what a node may have under a key once a pod asks for r, and whether it can serve the pod.
// The node's own requirements come before the pool's.
func (s *Supply) Merge(node pods.Requirements, r pods.Requirement) (labelset.Set, bool) {
	have, defined := node.Get(r.Key)
	if !defined {
		have, defined = s.Labels.Get(r.Key)
	}
	if defined {
		return pods.Meet(have, r.Allowed)
	}
	_, known := s.Label(r.Key)
	return r.Allowed, known || r.Allowed.Negative()
}

// LacksValues returns the first minValues that the types do not meet, with the number that they have.
func (s *Supply) LacksValues(types index.Set) (missed MinValues, have int64, lacks bool) {
	for _, m := range s.MinValues {
		l, _ := s.Label(m.Key)
		have = int64(len(l.Values))
		if l.Trait != nil {
			have = s.Catalog.Column(l.Trait).Count(types, m.Least)
		}
		if have < m.Least && !l.AnyValue && !s.System.Sizeless {
			return m, have, true
		}
	}
	return MinValues{}, 0, false
}

// Viable reports whether a node can be launched with a choice among these types.
func (s *Supply) Viable(types index.Set) bool {
	_, _, lacks := s.LacksValues(types)
	return !lacks && !types.Empty()
}
