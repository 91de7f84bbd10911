package solver

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// batch is a number of equal pods.
type batch struct {
	*Pod
	kind *kind
	*class
	pods int64

	place     int     // in its queue
	workload  int     // the place of its workload, or nowhere
	residents []int32 // the pods, if the cluster has them already
	gang      *Gang
	oneNode   *tally // of the gang's pods, if they must share a node
	newOnly   bool   // and if that must be one of their own
}

// class is the rules among pods that those of one kind, namespace and labels have.
type class struct {
	rules  []rule   // in the order of the kind's until
	guards []*tally // that count it for its required anti-affinities
}

// rule is a spread, an affinity or an anti-affinity.
type rule struct {
	*tally
	until        int  // the first try without it
	self         bool // the tally counts the pod itself
	skew         int64
	leastDomains int
}

type classKey struct {
	kind              *kind
	namespace, labels string
}

func (s *state) batchOf(id int32) *batch {
	p := &s.running.Residents[id]
	return &batch{Pod: &p.Pod, kind: s.kindOf(p.Spec, p.Volumes, p.Node != nowhere), pods: 1, workload: nowhere, residents: []int32{id}}
}

// ahead orders a queue: by CPU and then memory, the largest first, and then by age.
func ahead(a, b *batch) int {
	x, y := &a.kind.needs.Amounts, &b.kind.needs.Amounts
	switch bySize := cmp.Or(cmp.Compare(y[amount.CPU], x[amount.CPU]), cmp.Compare(y[amount.Memory], x[amount.Memory])); {
	case bySize != 0:
		return bySize
	case a.Made && !b.Made:
		return -1
	case b.Made && !a.Made:
		return 1
	}
	return cmp.Or(a.Created.Compare(b.Created), strings.Compare(a.UID, b.UID))
}

// prepare sorts a queue, and makes all its tallies before any pod is placed, so that none misses one.
func (s *state) prepare(queue []*batch) {
	s.queues++
	slices.SortStableFunc(queue, ahead)
	for i, b := range queue {
		b.place, b.class = i, s.classOf(b)
	}
	for _, b := range queue {
		for _, c := range s.countersOf(b) {
			if c.asked != s.queues {
				c.asked, c.askedBy = s.queues, b.workload
			} else if c.askedBy != b.workload {
				c.askedBy = nowhere
			}
		}
	}
}

// countersOf returns the tallies that count a batch's pods.
func (s *state) countersOf(b *batch) []*tally {
	counters := s.counting.appendFor(slices.Clip(b.guards), b.Pod, s.running.Namespaces)
	if b.oneNode != nil {
		counters = append(counters, b.oneNode)
	}
	return counters
}

func (s *state) classOf(b *batch) *class {
	if len(b.kind.until) == 0 {
		return new(class)
	}
	key := classKey{b.kind, b.Namespace, string(pods.AppendLabelsKey(nil, b.Labels))}
	if known := s.classes[key]; known != nil {
		return known
	}
	c := new(class)
	add := func(t *term, skew int32, leastDomains *int32) {
		c.rules = append(c.rules, rule{
			tally: s.tallyOf(t), until: b.kind.until[len(c.rules)], self: t.has(b.Pod, s.running.Namespaces),
			skew: int64(skew), leastDomains: int(ptr.Deref(leastDomains, 0)),
		})
	}
	for _, given := range b.kind.podTerms {
		t := affinityTerm(b.Pod, given.PodAffinityTerm, given.Relation)
		add(t, 1, nil)
		if given.Relation == pods.Apart && !given.Preferred {
			if guard := s.tallyOf(t.inverse(b.Pod)); !slices.Contains(c.guards, guard) {
				c.guards = append(c.guards, guard)
			}
		}
	}
	for i := range b.Spec.TopologySpreadConstraints {
		given := &b.Spec.TopologySpreadConstraints[i]
		add(spreadTerm(b.Pod, given), given.MaxSkew, given.MinDomains)
	}
	setIn(&s.classes, key, c)
	return c
}

// aboutUnknownPods reports whether a tally counts no pod that is asked about, where those that run are not known.
func (s *state) aboutUnknownPods(c *tally) bool { return len(s.hosts) == 0 && c.asked != s.queues }

// rulesOf returns the rules that bind a batch: its own that can be followed, and the anti-affinities of others.
func (s *state) rulesOf(b *batch) (all []rule) {
	for _, r := range b.rules {
		if (r.axis == nil || r.axis.known) && (r.relation == pods.Spread || !s.aboutUnknownPods(r.tally)) {
			all = append(all, r)
		}
	}
	guards := s.guards.appendFor(s.running.guards.appendFor(nil, b.Pod, s.running.Namespaces), b.Pod, s.running.Namespaces)
	slices.SortFunc(guards, func(a, b *term) int { return strings.Compare(a.id, b.id) })
	for _, t := range guards {
		if c := s.tallyOf(t); (c.axis == nil || c.axis.known) && (c.asked == s.queues || !c.empty()) {
			all = append(all, rule{tally: c, until: forGood, self: slices.Contains(b.guards, c), skew: 1})
		}
	}
	if b.oneNode != nil {
		all = append(all, rule{tally: b.oneNode, until: forGood, self: true})
	}
	return all
}

// room returns how many more pods a rule by host lets onto a node, of which it counts so many.
func (r rule) room(counted int64) int64 {
	var allows bool
	switch r.relation {
	case pods.Together:
		allows = counted > 0 || r.self && r.empty()
	case pods.Apart:
		allows = counted == 0
	case pods.Spread:
		allows = counted <= r.skew
	}
	switch {
	case !allows:
		return 0
	case r.self && r.relation != pods.Together:
		return r.skew - counted
	}
	return math.MaxInt32
}
