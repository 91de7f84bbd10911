package solver

import (
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// term says which pods are counted, and by what label of their nodes.
type term struct {
	id       string // equal only for terms that count alike
	relation pods.Relation
	key      string
	*selection
	filter *nodeFilter // the nodes that count; nil for all
	// guards says that it counts the pods that have this anti-affinity, and binds those that it selects.
	guards bool
	// owner has the pools that the first such pod tolerates. Karpenter knows only their domains for the pods that it binds.
	owner *nodeFilter
}

func newTerm(relation pods.Relation, key string, s *selection, filter *nodeFilter) *term {
	id := strconv.Itoa(int(relation)) + key + "|" + s.id()
	if filter != nil {
		id += "|" + filter.id
	}
	return &term{id: id, relation: relation, key: key, selection: s, filter: filter}
}

func affinityTerm(p *Pod, given *corev1.PodAffinityTerm, relation pods.Relation) *term {
	selector := withOwnLabels(given.LabelSelector, p.Labels, given.MatchLabelKeys, metav1.LabelSelectorOpIn)
	selector = withOwnLabels(selector, p.Labels, given.MismatchLabelKeys, metav1.LabelSelectorOpNotIn)
	s := &selection{labels: parsed(selector), namespaces: slices.Compact(slices.Sorted(slices.Values(given.Namespaces))), generous: relation == pods.Together}
	if given.NamespaceSelector != nil {
		s.ofNamespaces = parsed(given.NamespaceSelector)
	} else if s.namespaces == nil {
		s.namespaces = []string{p.Namespace}
	}
	return newTerm(relation, given.TopologyKey, s, nil)
}

func spreadTerm(p *Pod, given *corev1.TopologySpreadConstraint) *term {
	selector := withOwnLabels(given.LabelSelector, p.Labels, given.MatchLabelKeys, metav1.LabelSelectorOpIn)
	return newTerm(pods.Spread, given.TopologyKey, &selection{labels: parsed(selector), namespaces: []string{p.Namespace}}, filterOf(p.Spec, given))
}

func (t term) inverse(owner *Pod) *term {
	if t.id, t.guards = "!"+t.id, true; t.key != corev1.LabelHostname {
		t.owner = &nodeFilter{id: string(appendTolerations([]byte("!"), owner.Spec.Tolerations)), honourTaints: true, tolerations: owner.Spec.Tolerations}
	}
	return &t
}

// nodeFilter is the nodes whose pods a spread counts.
type nodeFilter struct {
	id           string
	terms        []pods.Requirements // a node must meet one, so with none it has no node
	honourTaints bool
	tolerations  []corev1.Toleration
}

func filterOf(spec *corev1.PodSpec, c *corev1.TopologySpreadConstraint) *nodeFilter {
	f := &nodeFilter{terms: make([]pods.Requirements, 1), honourTaints: ptr.Deref(c.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor}
	if ptr.Deref(c.NodeAffinityPolicy, "") != corev1.NodeInclusionPolicyIgnore {
		f.terms = pods.NodeTerms(spec)
	}
	var id []byte
	for _, t := range f.terms {
		id = t.AppendKey(id)
	}
	if f.honourTaints {
		f.tolerations, id = spec.Tolerations, appendTolerations(append(id, '+'), spec.Tolerations)
	}
	f.id = string(id)
	return f
}

func appendTolerations(text []byte, tolerations []corev1.Toleration) []byte {
	for _, t := range tolerations {
		text = fmt.Appendf(text, "%q%q%q%q", t.Key, t.Operator, t.Value, t.Effect)
	}
	return text
}

func (f *nodeFilter) tolerates(taints []corev1.Taint, ignoreSoft bool) bool {
	return !f.honourTaints || pods.Untolerated(taints, f.tolerations, ignoreSoft) == nil
}

func (f *nodeFilter) hasHost(h *host) bool {
	return f == nil || f.tolerates(h.Taints, false) && slices.ContainsFunc(f.terms, h.meets)
}

// knowsOf reports whether a host brings its domain. One that is starting is taken to have the taint of a node that is not ready.
func (f *nodeFilter) knowsOf(h *host) bool {
	return !h.Expected && f.hasHost(h) && (!h.Starting || f.tolerates([]corev1.Taint{{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule}}, false))
}

// hasShape counts a new node only by the labels that something has asked of it.
func (f *nodeFilter) hasShape(s *shape) bool {
	return f == nil || f.tolerates(s.pool.Taints, false) && slices.ContainsFunc(f.terms, func(t pods.Requirements) bool {
		return !slices.ContainsFunc(t, func(r pods.Requirement) bool {
			have, defined := s.allowed(r.Key)
			_, met := pods.Meet(have, r.Allowed)
			return !met || !defined && !r.Allowed.Negative()
		})
	})
}

// tally counts the pods of a term.
type tally struct {
	*term
	axis *axis // nil if it counts by host
	// counts is by domain. A tally by host has one: the sum.
	counts []int64
	onHost map[int32]int64
	asked  int // the last queue that had a pod that it counts
	// askedBy is the workload of that queue's pods that it counts, or nowhere if they are not all of one.
	askedBy int
}

// tallyOf counts the residents when a term is first asked for, and from then on follows them.
func (s *state) tallyOf(t *term) *tally {
	if known := s.tallies[t.id]; known != nil {
		return known
	}
	c := &tally{term: t, counts: make([]int64, 1)}
	if t.key != corev1.LabelHostname {
		c.axis = s.axisOf(t.key)
		c.counts = make([]int64, len(c.axis.values))
	}
	setIn(&s.tallies, t.id, c)
	members, guarded := s.running.owners[t.id]
	if !t.guards {
		members = s.running.selectedBy(t.selection)
		s.counting.file(t.selection, c)
	} else if !guarded {
		s.guards.file(t.selection, t)
	}
	for _, id := range members {
		setIn(&s.countedIn, id, append(s.countedIn[id], c))
		s.countResident(c, id, 1)
	}
	return c
}

func (s *state) countResident(c *tally, id int32, pods int64) {
	// One that is terminating still keeps others away.
	if at := s.where[id]; at != nowhere && (c.guards || !s.running.Residents[id].Terminating || s.running.where[id] != at) {
		s.countOnHost(c, at, pods)
	}
}

func (s *state) countOnHost(c *tally, at int32, pods int64) {
	switch {
	case !c.filter.hasHost(&s.hosts[at]):
	case c.axis == nil:
		c.counts[0] += pods
		if setIn(&c.onHost, at, c.onHost[at]+pods); c.onHost[at] == 0 {
			delete(c.onHost, at)
		}
	default:
		if d := s.domainOf(c.axis, at); d != nowhere {
			c.counts[d] += pods
		}
	}
}

func (c *tally) empty() bool {
	return !slices.ContainsFunc(c.counts, func(n int64) bool { return n > 0 })
}

func setIn[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
