package fit

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/rules"
)

// groupRule is what a PodGroup asks of the workload.
type groupRule struct {
	key     string       // of its topology, or ""
	domain  requirements // the one being tried
	oneNode bool
}

// placeGroup places the pods in the domain that takes the most, if their group keeps them in one.
func (q *question) placeGroup() *round {
	constraints := rules.OrEmpty(rules.OrEmpty(q.workload.Group).SchedulingConstraints)
	if len(constraints.Topology) == 0 {
		return q.place()
	}
	key := constraints.Topology[0].Key
	domains, known, _ := q.domainsOf(key, nil)
	switch {
	case key == corev1.LabelHostname:
		q.group = groupRule{key: key, oneNode: true}
		return q.place()
	case !known:
		q.warnings.Add(q.groupPath(), code.NotModelled, "its PodGroup keeps the pods within one value of %s, which is not known offline and is taken as met", key)
		return q.place()
	case len(domains) == 0: // if nodes get the label at all, each gets a value of its own
		q.group = groupRule{key, requirements{{key, labelset.New("Exists", nil)}}, true}
		return q.place()
	}
	var best *round
	for _, domain := range domains {
		confined := *q
		confined.group, confined.tries = groupRule{key: key, domain: requirements{labelIs(key, domain)}}, nil
		if r := confined.place(); best == nil || cmp.Or(cmp.Compare(r.left, best.left), cmp.Compare(r.lastPool(), best.lastPool())) < 0 {
			best = r
		}
	}
	return best
}

func (q *question) groupPath() *field.Path { return q.workload.specPath().Child("schedulingGroup") }

// lastPool returns the place of the least wanted pool that got a node.
func (r *round) lastPool() int {
	last := 0
	for _, n := range slices.Concat(r.live, r.resting) {
		last = max(last, n.shape.pool.place)
	}
	return last
}

// minCount returns how many pods of the workload's gang must be placed for any to be, or 0.
func (w *Workload) minCount() int64 {
	return int64(*rules.OrEmpty(rules.OrEmpty(rules.OrEmpty(w.Group).SchedulingPolicy.Gang).MinCount))
}

// gangFails reports whether some pods have a node, but too few.
func (r *round) gangFails() bool {
	placed := r.workload.Pods - r.left
	return placed > 0 && placed < r.workload.minCount()-r.workload.GroupPeers
}
