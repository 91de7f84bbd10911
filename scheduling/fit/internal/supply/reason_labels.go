package supply

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// Clash is requirements that no instance type meets together, though one would without any of them.
type Clash struct {
	pool  *Supply
	Among pods.Requirements
	byPod pods.Requirements // what a pod had a say in
}

// Clash finds the requirements that leave the pool no type. Those of a node come before the pool's.
func (s *Supply) Clash(node pods.Requirements) Clash {
	// Both count: a pod's NotIn does not bring back the types that the pool's Exists ruled out.
	all := slices.Concat(s.Labels, node)
	for i := 0; i < len(all); {
		types := slices.Clone(s.offered)
		for j, r := range all {
			if j != i {
				s.Narrow(types, r)
			}
		}
		if types.Empty() {
			all = slices.Delete(all, i, i+1)
		} else {
			i++
		}
	}
	return Clash{s, all, node}
}

// Message words the clash, with the way out.
func (c Clash) Message() string {
	if c.pool.hasNoZone() {
		return "its class has subnets only in " + words.SomeOf(c.pool.System.Zones) + ", and none of these zones was given; add a subnet, or give other zones"
	}
	var named []string
	advice := ""
	for _, r := range c.Among {
		name := r.String()
		if l, _ := c.pool.Label(r.Key); l.Unit != "" && !r.Allowed.Empty() {
			name = r.Key + " (" + r.Allowed.String() + ", in " + l.Unit + ")"
		}
		if _, asked := c.byPod.Get(r.Key); !asked && len(c.byPod) > 0 {
			name = "the pool's " + name
		}
		named = append(named, name)
		if advice == "" {
			advice = c.pool.adviceOn(r)
		}
	}
	switch {
	case len(named) == 0:
		return "its settings rule out every instance type in the catalogue; " + c.pool.Catalog.MayBeOld()
	case len(named) == 1 && advice == "":
		return "no instance type has " + named[0] + "; allow another value"
	case len(named) == 1:
		return "no instance type has " + named[0] + advice
	}
	return "no instance type has " + words.SomeOf(named) + " together; loosen one of them" + advice
}

// adviceOn says what is wrong with a requirement that no type meets even alone, or returns "".
func (s *Supply) adviceOn(r pods.Requirement) string {
	alone := slices.Clone(s.offered)
	if s.Narrow(alone, r); !alone.Empty() {
		return ""
	}
	l, _ := s.Label(r.Key)
	for _, value := range slices.Sorted(maps.Keys(l.Needs)) {
		if r.Allowed.Has(value) {
			return "; " + l.Needs[value]
		}
	}
	switch {
	case r.Key == corev1.LabelTopologyZone && s.System.Zones != nil && !slices.ContainsFunc(s.System.Zones, r.Allowed.Has):
		return "; its class has subnets only in " + words.SomeOf(s.System.Zones) + ", so add one there"
	case r.Key == corev1.LabelTopologyZone && l.AnyValue && !r.Allowed.Empty():
		return "; that is not in the pool's region"
	case l.Trait == nil && len(l.Values) > 0:
		return "; there is only " + words.SomeOf(l.Values)
	case l.Trait == nil:
		return ""
	}
	col := s.Catalog.Column(l.Trait)
	if !col.Meeting(r.Allowed).Empty() {
		return "; there are such types, but " + s.System.Withheld
	}
	if listed := r.Allowed.Listed(); len(listed) > 0 && !r.Allowed.Open() {
		return s.Catalog.AdviceOn(listed[0], col)
	}
	return "; " + s.Catalog.MayBeOld()
}

// UnlistedNote ends a reason with the types and families that the pool allows by name
// and the catalogue lacks, since one of those might take the pod. It is "" if there are none.
func (s *Supply) UnlistedNote() string {
	var names []string
	for _, r := range s.Declared {
		if l, _ := s.Label(r.Key); (l.Trait == machines.Name || l.Trait == machines.Family) && !r.Allowed.Open() && !s.System.Sizeless {
			names = append(names, slices.DeleteFunc(slices.Clone(r.Allowed.Listed()), s.Catalog.Column(l.Trait).Has)...)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "; that leaves out " + words.SomeOf(names) + ", which the pool names and the catalogue lacks: " + s.Catalog.MayBeOld()
}

// nearestKey offers the label that a mistyped key may have been meant to be.
func (s *Supply) nearestKey(key string) string {
	known := []string{corev1.LabelInstanceTypeStable, corev1.LabelArchStable, corev1.LabelOSStable, corev1.LabelTopologyZone}
	for _, r := range s.Labels {
		known = append(known, r.Key)
	}
	name := key[strings.LastIndex(key, "/")+1:]
	for _, domain := range append(slices.Clip(s.System.LabelDomains), "kubernetes.io/") {
		if _, ok := s.Label(domain + name); ok {
			return fmt.Sprintf("; did you mean %q?", domain+name)
		}
	}
	return suggest.DidYouMean(key, known)
}

// RefusesLabel says why no node of the pool can have what a pod wants under one key, or returns "".
func (s *Supply) RefusesLabel(want pods.Requirement) string {
	if NamesHost(want.Key) {
		if AllowsNewHost(want.Allowed) {
			return ""
		}
		return fmt.Sprintf("needs the label %s, and a new node gets a new name; select by another label", want)
	}
	if _, ok := s.Merge(nil, want); ok {
		return ""
	}
	have, defined := s.Labels.Get(want.Key)
	switch {
	case want.Allowed.Empty() && !want.Allowed.Absent:
		return fmt.Sprintf("what the pod asks of %s leaves no value; mend its node selector or affinity", want.Key)
	case defined:
		return fmt.Sprintf("needs %s to be %s, and the pool has it as %s; change one of the two", want.Key, want.Allowed, have)
	}
	return fmt.Sprintf("needs the label %s, which the pool does not set; add it to the pool's labels%s", want, s.nearestKey(want.Key))
}

// NamesHost reports whether a key stands for the name of a node, which a new node gets anew.
func NamesHost(key string) bool { return key == corev1.LabelHostname || key == pods.NodeName }

// AllowsNewHost reports whether a name that nobody knows yet is among the names.
func AllowsNewHost(names labelset.Set) bool { return names.Open() && !names.Bounded() }
