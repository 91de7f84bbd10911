package fit

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/internal/lint"
)

// question is one workload put to a cluster, with all that is worked out on the way.
type question struct {
	cluster  *Cluster
	workload *Workload
	needs    needs
	ports    []hostPort
	warnings lint.List

	terms       []corev1.NodeSelectorTerm
	preferences []corev1.PreferredSchedulingTerm // the heaviest first
	neighbours  []*neighbourRule
	domainRules []*neighbourRule // those of neighbours that are about more than one node
	group       groupRule

	firstPreferenceDrop int // the last try that has every preference for nodes
	tryCount            int
	tries               []*try // so far

	pools []poolWork // in the cluster's order
}

// poolWork is what a question has found out about one pool.
type poolWork struct {
	considered bool    // its machines were looked at
	holds      []int32 // pods by type, once they are needed

	taintsRead          bool
	hardTaint, anyTaint *corev1.Taint // the first that keeps the pod off
}

// try is the pod with some of its wishes given up. After each try that fails one
// more goes: a required term that is not the last, a preference for or against
// other pods, one for nodes, a soft spread, and last the respect for soft taints.
type try struct {
	index      int
	wants      requirements
	term       int  // the required term in force
	ignoreSoft bool // taints that are PreferNoSchedule
	perNode    int64
	oneNode    bool
	domains    []domainView

	fresh map[*supply]*shape // what a new node of the pool would be, nil if there can be none
}

func newQuestion(c *Cluster, w *Workload) *question {
	q := &question{
		cluster: c, workload: w, needs: needsOf(w.Spec), ports: hostPortsOf(w.Spec),
		terms: requiredTerms(w.Spec), pools: make([]poolWork, len(c.pools)),
		preferences: slices.Clone(nodeAffinityOf(w.Spec).PreferredDuringSchedulingIgnoredDuringExecution),
	}
	slices.SortStableFunc(q.preferences, func(a, b corev1.PreferredSchedulingTerm) int { return cmp.Compare(b.Weight, a.Weight) })
	q.noteWhatIsNotModelled()

	q.tryCount = len(q.terms)
	q.readPodTerms()
	q.firstPreferenceDrop = q.tryCount - 1
	q.tryCount += len(q.preferences)
	q.readSpreads()
	if c.softTaints {
		q.tryCount++
	}
	return q
}

// try returns the try with an index below tryCount.
func (q *question) try(index int) *try {
	for len(q.tries) <= index {
		q.tries = append(q.tries, q.newTry(len(q.tries)))
	}
	return q.tries[index]
}

func (q *question) newTry(index int) *try {
	t := &try{
		index: index, term: min(index, len(q.terms)-1), ignoreSoft: q.cluster.softTaints && index == q.tryCount-1,
		perNode: math.MaxInt32, oneNode: q.group.oneNode, fresh: map[*supply]*shape{},
	}
	must := appendLabels(slices.Clone(q.group.domain), q.workload.Spec.NodeSelector)
	required := joined(appendExpressions(must, q.terms[t.term].MatchExpressions))
	t.wants = required
	if next := max(index-q.firstPreferenceDrop, 0); next < len(q.preferences) {
		t.wants = joined(appendExpressions(slices.Clone(required), q.preferences[next].Preference.MatchExpressions))
	}
	if len(q.ports) > 0 {
		t.perNode = 1
	}
	for _, rule := range q.neighbours {
		switch {
		case index >= rule.until:
		case rule.key != corev1.LabelHostname:
			t.domains = append(t.domains, q.viewOf(rule, required, t.ignoreSoft))
		case rule.kind == together:
			t.oneNode = true
		case rule.counts:
			t.perNode = min(t.perNode, rule.skew)
		}
	}
	return t
}

// untolerated returns the first taint of a pool that keeps the pod off, or nil. Every try asks it.
func (q *question) untolerated(pool *supply, ignoreSoft bool) *corev1.Taint {
	work := &q.pools[pool.place]
	if !work.taintsRead {
		work.taintsRead, work.anyTaint = true, untolerated(pool.taints, q.workload.Spec.Tolerations, false)
		if work.hardTaint = work.anyTaint; work.anyTaint != nil && isSoft(*work.anyTaint) {
			work.hardTaint = untolerated(pool.taints, q.workload.Spec.Tolerations, true)
		}
	}
	if ignoreSoft {
		return work.hardTaint
	}
	return work.anyTaint
}

// holds returns how many of the pods fit on each type of a pool.
func (q *question) holds(pool *supply) []int32 {
	work := &q.pools[pool.place]
	if work.holds == nil {
		work.holds = make([]int32, len(pool.left))
		for i := range pool.roomy.all() {
			work.holds[i] = int32(q.needs.times(&pool.left[i], q.workload.Pods))
		}
	}
	return work.holds
}

// holding returns those of the types that hold so many pods. Each is known to hold one.
func (q *question) holding(pool *supply, types typeSet, pods int64) typeSet {
	if pods <= 1 {
		return types
	}
	holds := q.holds(pool)
	return types.where(func(i int) bool { return int64(holds[i]) >= pods })
}

// fullest returns the most pods that leave a node a viable choice among the types.
func (q *question) fullest(pool *supply, types typeSet) int64 {
	if !pool.viable(types) {
		return 0
	}
	if q.workload.Pods == 1 {
		return 1
	}
	holds, most := q.holds(pool), int64(1)
	for i := range types.all() {
		most = max(most, int64(holds[i]))
	}
	if pool.minValues == nil {
		return most
	}
	for least := int64(1); least < most; {
		if middle := (least + most + 1) / 2; pool.viable(q.holding(pool, types, middle)) {
			least = middle
		} else {
			most = middle - 1
		}
	}
	return most
}
