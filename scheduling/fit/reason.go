package fit

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// reasonAgainst says why a pool launches no node for the next pod, once that has given up every wish.
func (r *round) reasonAgainst(pool *supply) Reason {
	code, message := r.refusal(pool, r.try(r.tryCount-1))
	if code != "" && code != ReasonStatic && code != ReasonTaint && !pool.types.empty() {
		message += pool.unlistedNote()
	}
	used := slices.ContainsFunc(slices.Concat(r.live, r.resting), func(n nodes) bool { return n.shape.pool == pool })
	if !r.gangFails() || !used && code != "" {
		return Reason{pool.name, code, message}
	}
	w := r.workload
	if has := w.Pods + min(w.GroupPeers, plenty); has < w.minCount() {
		return Reason{pool.name, ReasonGang, fmt.Sprintf(
			"the gang starts only with %d pods, and there are %d; add pods or lower the PodGroup's minCount", w.minCount(), has)}
	}
	where := ""
	if r.group.key != "" {
		where = " within one value of " + r.group.key
	}
	return Reason{pool.name, ReasonGang, fmt.Sprintf("the gang starts only with %d pods, and %d would get a node%s; for the next: %s, or lower the PodGroup's minCount",
		w.minCount(), w.Pods-r.left+w.GroupPeers, where, message)}
}

// refusal takes the steps of opening a node one by one, and words the first that fails.
func (r *round) refusal(pool *supply, t *try) (ReasonCode, string) {
	if _, isOcean := pool.machines.(*oceanMachines); isOcean && pool.static {
		return ReasonStatic, "launches no node for a pod, since its cluster's autoscaler is off; set autoscaler.autoscaleIsEnabled to true"
	}
	if pool.static {
		return ReasonStatic, "has a fixed number of nodes, and launches none for a pod; remove its replicas, or use another pool"
	}
	if taint := r.untolerated(pool, t.ignoreSoft); taint != nil {
		return ReasonTaint, fmt.Sprintf("has the taint %s, which the pod does not tolerate; give the pod a toleration for it", FromTaint(*taint))
	}
	for _, want := range t.wants {
		if message := pool.refusesLabel(want); message != "" && want.key == r.group.key {
			return ReasonGang, "the PodGroup keeps its pods within one value of " + want.key + ", so it " + message
		} else if message != "" {
			return ReasonRequirements, message + r.termNote(t)
		}
	}
	s := (&shape{pool: pool, types: pool.types}).with(t.wants...)
	if s.types.empty() {
		return ReasonRequirements, pool.clash(s.labels).message() + r.termNote(t)
	}
	types := slices.Clone(s.types)
	types.keep(pool.roomy)
	if types = r.withRoom(pool, types); types.empty() {
		return ReasonResources, r.lackOfRoom(pool, s.types)
	}
	within := pool.within(types, &r.budgets[pool.place])
	if within.empty() {
		_, message := pool.overLimits(types, &r.budgets[pool.place], "that holds the pod")
		return ReasonLimits, message
	}
	if missed, have, lacks := pool.lacksValues(within); lacks {
		if r.budgets[pool.place] != pool.limits && pool.viable(pool.within(types, &pool.limits)) {
			return ReasonLimits, fmt.Sprintf("what is left of its limits allows too few types for minValues of %d on %s; raise the limits", missed.least, missed.key)
		}
		return ReasonMinValues, fmt.Sprintf("asks for a choice of %d values of %s, and the types that hold the pod have %d; lower minValues, or allow more types",
			missed.least, missed.key, have)
	}
	return r.refusalAmongPods(pool, t)
}

func (q *question) termNote(t *try) string {
	if len(q.terms) == 1 {
		return ""
	}
	return fmt.Sprintf(" (that is for the last of the pod's %d required terms)", t.term+1)
}

// refusalAmongPods words the rule between the workload's pods that keeps the next from a new node. It returns no code if none does.
func (r *round) refusalAmongPods(pool *supply, t *try) (ReasonCode, string) {
	if placed := r.workload.Pods - r.left; t.oneNode && placed > 0 {
		code := ReasonRequirements
		if r.group.oneNode {
			code = ReasonGang
		}
		return code, fmt.Sprintf("the pods must share one node, which is full with %d; make them fewer or smaller, or allow a larger type", placed)
	}
	none, s := nodes{charge: uncharged}, r.withinLimits(r.fresh(pool, t))
	takes := func(s *shape) bool { return r.fill(none, s, t, 1).pods > 0 }
	for _, v := range t.domains {
		if s == nil {
			break
		}
		if s = r.settle(s, v, takes); s != nil {
			continue
		}
		counts := v.tally(r.counts[v.place])
		if _, defined := pool.merge(nil, labelIs(v.key, v.domains...)); !defined || counts == "" {
			return ReasonRequirements, fmt.Sprintf("the pods are placed by %s, and it has no value of that label that they allow; add the label to the pool", v.key)
		}
		return ReasonRequirements, fmt.Sprintf(map[neighbourKind]string{
			spread:   "the spread over %s lets no value get more than %[3]d ahead (%[2]s), and it can launch no node where the next pod may go; widen the pool, or use ScheduleAnyway",
			apart:    "the pods allow %[3]d of them for each value of %[1]s (%[2]s), and it has no further value; use fewer pods, or make the anti-affinity preferred",
			together: "the pods must share %[3]d value of %[1]s (%[2]s), and it can launch no node there; widen the pool, or make the affinity preferred",
		}[v.kind], v.key, counts, v.skew) + v.tooFewDomains()
	}
	return "", ""
}

// tally words how many pods each domain has.
func (v domainView) tally(counts []int64) string {
	var items []string
	for d, domain := range v.domains {
		if v.open[d] {
			items = append(items, fmt.Sprintf("%s has %d", domain, counts[d]))
		}
	}
	return someOf(items)
}

func (v domainView) tooFewDomains() string {
	have := len(slices.DeleteFunc(slices.Clone(v.open), func(open bool) bool { return !open }))
	if have >= v.leastDomains {
		return ""
	}
	return fmt.Sprintf("; minDomains is %d, and there are only %d", v.leastDomains, have)
}

// someOf joins a few items, and counts the rest.
func someOf(items []string) string {
	const most = 6
	switch last := len(items) - 1; {
	case last >= most:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most-1], ", "), len(items)-most+1)
	case last > 0:
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// refusesLabel says why no node of the pool can have what a pod wants under one key, or returns "".
func (s *supply) refusesLabel(want requirement) string {
	if want.key == corev1.LabelHostname {
		if allowsNewHost(want.allowed) {
			return ""
		}
		return fmt.Sprintf("needs the label %s, and a new node gets a new name; select by another label", want)
	}
	if _, ok := s.merge(nil, want); ok {
		return ""
	}
	have, defined := s.labels.get(want.key)
	switch {
	case want.allowed.Empty() && !want.allowed.Absent:
		return fmt.Sprintf("what the pod asks of %s leaves no value; mend its node selector or affinity", want.key)
	case defined:
		return fmt.Sprintf("needs %s to be %s, and the pool has it as %s; change one of the two", want.key, want.allowed, have)
	}
	return fmt.Sprintf("needs the label %s, which the pool does not set; add it to the pool's labels%s", want, s.nearestKey(want.key))
}
