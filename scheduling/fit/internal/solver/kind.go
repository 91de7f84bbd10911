package solver

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// kind is what the pods with one spec and equal volumes ask of a node, whatever their labels.
type kind struct {
	cluster *Cluster
	spec    *corev1.PodSpec
	demand
	volumes *pods.Volumes     // or nil
	within  pods.Requirements // the domain of its gang
	// moved says that the pods ran already. No system looks at them before it schedules them.
	moved bool

	terms       []corev1.NodeSelectorTerm
	preferences []corev1.PreferredSchedulingTerm // the heaviest first
	podTerms    []pods.Term
	// until has the first try without each of podTerms, and then without each spread.
	until []int

	firstPreferenceDrop int // the last try that has every preference for nodes
	firstWithSoftTaints int
	tryCount            int
	tries               []*try // so far

	pools []poolWork // in the fleet's order
}

// poolWork is what has been found out about one pool.
type poolWork struct {
	considered bool // its machines were looked at

	read                bool
	passesOver          bool
	hardTaint, anyTaint *corev1.Taint // the first that keeps the pod off
}

// try is the pod with some of its wishes given up. After each try that fails one more goes: a
// required term that is not the last, a preference for or against other pods, one for nodes,
// a soft spread, and the respect for soft taints. Last goes what is only assumed of a pool's machines.
type try struct {
	kind            *kind
	index           int
	wants, required pods.Requirements
	term            int  // the required term in force
	ignoreSoft      bool // taints that are PreferNoSchedule
	pools           []*supply.Supply
	options         []*option
	suit            *suit // once it is needed
}

// option is a try with one of the places that the pod's volumes allow.
type option struct {
	*try
	volumes pods.Requirements
	fresh   map[*supply.Supply]*shape // what a new node of the pool would be, nil if there can be none
}

type kindKey struct {
	spec, volumes string
	moved         bool
}

func (s *state) kindOf(spec *corev1.PodSpec, volumes *pods.Volumes, moved bool) *kind {
	add := func() *kind {
		s.allKinds = append(s.allKinds, newKind(s.Cluster, spec, volumes, moved))
		return s.allKinds[len(s.allKinds)-1]
	}
	if s.alone {
		return add()
	}
	if s.specKeys[spec] == "" {
		setIn(&s.specKeys, spec, pods.Key(pods.Slim(spec)))
	}
	key := kindKey{s.specKeys[spec], volumes.Key(), moved}
	if s.kinds[key] == nil {
		setIn(&s.kinds, key, add())
	}
	return s.kinds[key]
}

const forGood = math.MaxInt

func newKind(c *Cluster, spec *corev1.PodSpec, volumes *pods.Volumes, moved bool) *kind {
	k := &kind{
		cluster: c, spec: spec, demand: demandOf(spec), volumes: volumes, moved: moved,
		terms: pods.RequiredTerms(spec), podTerms: pods.TermsOf(spec), pools: make([]poolWork, len(c.fleet.Pools)),
		preferences: slices.Clone(pods.NodeAffinityOf(spec).PreferredDuringSchedulingIgnoredDuringExecution),
	}
	slices.SortStableFunc(k.preferences, func(a, b corev1.PreferredSchedulingTerm) int { return cmp.Compare(b.Weight, a.Weight) })
	k.tryCount, k.until = len(k.terms), slices.Repeat([]int{forGood}, len(k.podTerms)+len(spec.TopologySpreadConstraints))
	for i, term := range k.podTerms {
		if term.Preferred {
			k.giveUp(i)
		}
	}
	k.firstPreferenceDrop = k.tryCount - 1
	k.tryCount += len(k.preferences)
	k.giveUpSpreads()
	k.firstWithSoftTaints = forGood
	if c.softTaints {
		k.firstWithSoftTaints = k.tryCount
		k.tryCount++
	}
	if c.assumed != nil {
		k.tryCount++
	}
	return k
}

// giveUp adds a try that lacks one more of the rules among pods.
func (k *kind) giveUp(rule int) {
	k.until[rule] = k.tryCount
	k.tryCount++
}

// giveUpSpreads follows Karpenter, which drops the first soft spread and moves the last spread into its place.
func (k *kind) giveUpSpreads() {
	order := make([]int, len(k.spec.TopologySpreadConstraints))
	for i := range order {
		order[i] = i
	}
	for i := 0; i < len(order); {
		if k.spec.TopologySpreadConstraints[order[i]].WhenUnsatisfiable != corev1.ScheduleAnyway {
			i++
			continue
		}
		k.giveUp(len(k.podTerms) + order[i])
		order[i], order = order[len(order)-1], order[:len(order)-1]
	}
}

// confined returns the kind within a gang's domain.
func (k kind) confined(within pods.Requirements) *kind {
	k.within, k.tries = within, nil
	return &k
}

// try returns the try with an index below tryCount.
func (k *kind) try(index int) *try {
	for len(k.tries) <= index {
		k.tries = append(k.tries, k.newTry(len(k.tries)))
	}
	return k.tries[index]
}

func (k *kind) newTry(index int) *try {
	t := &try{kind: k, index: index, term: min(index, len(k.terms)-1), ignoreSoft: index >= k.firstWithSoftTaints, pools: k.cluster.fleet.Pools}
	if k.cluster.assumed != nil && index == k.tryCount-1 {
		t.pools = k.cluster.assumed
	}
	must := pods.AppendExpressions(pods.AppendLabels(slices.Clone(k.within), k.spec.NodeSelector), k.terms[t.term].MatchExpressions)
	if !k.moved {
		must = pods.AppendExpressions(must, k.terms[t.term].MatchFields)
	}
	t.required = pods.Joined(must)
	t.wants = t.required
	if next := max(index-k.firstPreferenceDrop, 0); next < len(k.preferences) {
		t.wants = pods.Joined(pods.AppendExpressions(slices.Clone(t.required), k.preferences[next].Preference.MatchExpressions))
	}
	if k.volumes == nil {
		t.options = []*option{{try: t}}
	}
	for _, choice := range rules.OrEmpty(k.volumes).Choices {
		t.options = append(t.options, &option{try: t, volumes: choice})
	}
	return t
}

// workOn reads once what every try asks of a pool.
func (k *kind) workOn(pool *supply.Supply) *poolWork {
	work := &k.pools[pool.Place]
	if work.read {
		return work
	}
	work.read, work.anyTaint = true, pods.Untolerated(pool.Taints, k.spec.Tolerations, false)
	if work.hardTaint = work.anyTaint; work.anyTaint != nil && pods.IsSoft(*work.anyTaint) {
		work.hardTaint = pods.Untolerated(pool.Taints, k.spec.Tolerations, true)
	}
	if pool.System.PassesOver != nil && !k.moved && work.hardTaint == nil {
		_, cause := pool.System.PassesOver(k.spec, nil)
		work.passesOver = cause != ""
	}
	return work
}

// untolerated returns the first taint of a pool that keeps the pod off, or nil.
func (t *try) untolerated(pool *supply.Supply) *corev1.Taint {
	if t.ignoreSoft {
		return t.kind.workOn(pool).hardTaint
	}
	return t.kind.workOn(pool).anyTaint
}

func (t *try) welcomeIn(pool *supply.Supply) bool {
	return t.untolerated(pool) == nil && !t.kind.workOn(pool).passesOver
}
