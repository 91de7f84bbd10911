package fit

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/labelset"
)

// supply is a pool, joined with the catalogue: the nodes that it can launch.
type supply struct {
	cluster  *Cluster
	place    int // among the cluster's pools
	name     string
	weight   int32
	static   bool
	taints   []corev1.Taint
	warnings []nodespec.Warning

	catalog   *Catalog
	machines  machines
	sizeless  bool         // the machines are not known
	declared  requirements // by the pool's author
	labels    requirements // and by its system
	minValues []minValues
	offered   typeSet // by the system
	types     typeSet // and meeting the labels

	limits  amounts
	limited []int // the resources that have a limit

	// These are set by measure.
	*sizes
	roomy   typeSet // those of types of which nothing is overdrawn before the first pod
	daemons []placedDaemon
}

// minValues is the fewest values of a label that a node's types must have among them.
type minValues struct {
	key   string
	least int64
}

// newSupply takes the types that the pool's system offers if they are known already, and else nil.
func newSupply(c *Cluster, catalog *Catalog, pool *Pool, offered typeSet) *supply {
	s := &supply{
		cluster: c, name: pool.Name, weight: pool.Weight, static: pool.Static,
		warnings: slices.Clone(pool.Warnings), catalog: catalog, machines: pool.machines,
	}
	var own map[string]string
	switch m := pool.machines.(type) {
	case nil:
		s.machines = wholeMachines{}
	case karpenterMachines:
		own = m.own
		if _, s.sizeless = m.machines.(unknownMachines); s.sizeless {
			s.catalog = unknownCatalog()
		}
	}
	for _, taint := range pool.Taints {
		s.taints = append(s.taints, ToTaint(taint))
	}
	s.readLimits(pool.Limits)

	declared := appendLabels(nil, pool.Labels)
	for _, r := range pool.Requirements {
		declared = append(declared, requirement{currentKey(r.Key), labelset.New(string(r.Operator), r.Values)})
		if r.MinValues != nil {
			s.minValues = append(s.minValues, minValues{currentKey(r.Key), *r.MinValues})
		}
	}
	s.declared = joined(declared)
	s.labels = joined(appendLabels(slices.Clone(s.declared), own))

	if s.offered = offered; offered == nil {
		s.offered = typesWhere(s.catalog, s.machines.offers)
	}
	s.types = slices.Clone(s.offered)
	for _, r := range s.labels {
		s.narrow(s.types, r)
		if l, _ := s.label(r.key); l.notModelled != "" && !s.sizeless {
			s.warnings = append(s.warnings, poolWarning(s.name, code.NotModelled, "its requirement on "+r.key+" is taken as met: "+l.notModelled))
		}
	}
	return s
}

// label returns what the pool's nodes have under a key by themselves, and whether its system knows the key.
func (s *supply) label(key string) (label, bool) {
	switch key {
	case corev1.LabelTopologyZone:
		return label{values: s.cluster.zones, anyValue: len(s.cluster.zones) == 0}, true
	case corev1.LabelTopologyRegion:
		return label{values: s.cluster.regions, anyValue: len(s.cluster.regions) == 0}, true
	}
	return s.machines.label(key)
}

// narrow removes the types that do not meet a requirement.
func (s *supply) narrow(types typeSet, r requirement) {
	l, known := s.label(r.key)
	met := true
	switch {
	case l.trait != nil:
		meeting := s.catalog.column(l.trait).meeting(r.allowed)
		if l.lastResort == "" || !r.allowed.Has(l.lastResort) || !meeting.empty() {
			types.keep(meeting)
		}
	case l.anyValue:
		met = !r.allowed.Empty()
	case !known || l.notModelled != "":
	case len(l.values) == 0:
		met = r.allowed.Negative()
	default:
		met = slices.ContainsFunc(l.values, r.allowed.Has)
	}
	if !met {
		clear(types)
	}
}

// merge returns what a node may have under a key once a pod asks for r, and whether it can serve the pod.
// The node's own requirements come before the pool's.
func (s *supply) merge(node requirements, r requirement) (labelset.Set, bool) {
	have, defined := node.get(r.key)
	if !defined {
		have, defined = s.labels.get(r.key)
	}
	if defined {
		return meet(have, r.allowed)
	}
	_, known := s.label(r.key)
	return r.allowed, known || r.allowed.Negative()
}

// lacksValues returns the first minValues that the types do not meet, with the number that they have.
func (s *supply) lacksValues(types typeSet) (missed minValues, have int64, lacks bool) {
	for _, m := range s.minValues {
		l, _ := s.label(m.key)
		have = int64(len(l.values))
		if l.trait != nil {
			have = s.catalog.column(l.trait).count(types, m.least)
		}
		if have < m.least && !l.anyValue && !s.sizeless {
			return m, have, true
		}
	}
	return minValues{}, 0, false
}

// viable reports whether a node can be launched with a choice among these types.
func (s *supply) viable(types typeSet) bool {
	_, _, lacks := s.lacksValues(types)
	return !lacks && !types.empty()
}
