package solver

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// noteDoubts adds what an answer assumes or leaves out: of the pod first, then of its nodes, then of the pools that played a part.
func (r *round) noteDoubts(a *Answer, w *Workload, fates []*fate) {
	b, ofNodes := fates[0].batch, a.Warnings
	a.Warnings = nil
	pods.NoteDoubts(&a.Warnings, w.Spec, w.At)
	if a.Pending > 0 || a.Shares != nil {
		b.kind.needs.NoteDoubts(&a.Warnings, w.At)
	}
	r.noteDoubtsOfRules(&a.Warnings, b, w.At)
	if g := w.Gang; g != nil {
		if _, known := r.confinementsOf(g); !known {
			a.Warnings.Add(w.At().Child("schedulingGroup"), code.NotModelled, "its PodGroup keeps the pods within one value of %s, which is not known offline and is taken as met", g.Key)
		}
	}
	a.Warnings = append(a.Warnings, ofNodes...)

	considered := make([]bool, len(r.fleet.Pools))
	for _, s := range a.Shares {
		considered[s.Pool.Place] = true
	}
	own := len(a.Warnings)
	for i, pool := range r.fleet.Pools {
		if a.Pending == 0 && a.Shares == nil {
			break
		}
		if considered[i] = considered[i] || slices.ContainsFunc(fates, func(f *fate) bool { return f.batch.kind.pools[i].considered }); considered[i] {
			a.noteDoubtsOfLabels(pool, w)
		}
		if b.kind.pools[i].passesOver {
			at, cause := pool.System.PassesOver(w.Spec, w.At)
			a.warnOnce(nodespec.Warning{Path: at().String(), Code: code.PodIgnored, Message: cause})
		}
	}
	slices.SortStableFunc(a.Warnings[own:], func(a, b nodespec.Warning) int { return strings.Compare(a.Path, b.Path) })
	for i, pool := range r.fleet.Pools {
		if considered[i] || a.Pending > 0 && pool.Launches() {
			a.Warnings = append(a.Warnings, pool.Warnings...)
		}
		if considered[i] && r.running.overlooksNodesOf(pool) {
			a.Warnings = append(a.Warnings, words.OfPool(pool.Name, code.NotModelled,
				"a running node does not tell whether it is this pool's, so none counts against the pool's own limits"))
		}
	}
	if slices.ContainsFunc(fates, func(f *fate) bool { return f.hurried }) {
		a.Warnings.Add(nil, code.NotModelled, "the pods fall into no pattern, so most were placed without their spread or affinity; the numbers are estimates")
	}
	if slices.ContainsFunc(fates, func(f *fate) bool { return f.belated && r.competes(f.batch) }) {
		a.Warnings.Add(nil, code.NotModelled,
			"a rule about other workloads' pods holds some of these back until those have their nodes, which is taken to end well; they may stay pending if those get other zones or fill their nodes")
	}
	if a.Pending > 0 && len(r.fleet.Pools) == 0 {
		a.Warnings.Add(nil, code.NoPools, "there is no pool to launch a node from")
	}
}

// competes reports whether other workloads of the queue can take the domains or the nodes that a batch's required rules leave it.
func (s *state) competes(b *batch) bool {
	return slices.ContainsFunc(s.rulesOf(b), func(r rule) bool {
		isScarce := (r.relation == pods.Together) == (r.axis == nil) // a new node mends the others
		return isScarce && r.until == forGood && r.asked == s.queues && r.askedBy != b.workload
	})
}

// overlooksNodesOf reports whether some node may be a pool's, and does not count against all its limits.
func (r *running) overlooksNodesOf(pool *supply.Supply) bool {
	sharer, runs := r.marked[pool.System.Mark]
	return runs && (sharer == nil || pool.System.Shared == nil || pool.Own.Most != pool.System.Shared.Most)
}

func (a *Answer) noteDoubtsOfLabels(pool *supply.Supply, w *Workload) {
	pods.EachSelectedKey(w.Spec, w.At, func(key string, _ bool, at pods.Place) {
		if l, _ := pool.Label(key); l.NotModelled != "" {
			a.warnOnce(nodespec.Warning{Path: at().String(), Code: code.NotModelled, Message: key + " is taken as met: " + l.NotModelled})
		}
	})
}

func (s *state) noteDoubtsOfRules(warnings *lint.List, b *batch, at pods.Place) {
	for i, r := range b.rules {
		path := func() *field.Path {
			if i < len(b.kind.podTerms) {
				return b.kind.podTerms[i].Path(at())
			}
			return at().Child("topologySpreadConstraints").Index(i - len(b.kind.podTerms))
		}
		switch unknown := s.aboutUnknownPods(r.tally); {
		case unknown && r.relation != pods.Spread:
			warnings.Add(path(), code.NotModelled, "it is about pods that were not given, and is taken as met")
			continue
		case unknown:
			warnings.Add(path().Child("labelSelector"), code.NotModelled, "it selects none of the pods that were given, and others are not known")
		case r.readsNamespaces() && s.running.Namespaces == nil:
			warnings.Add(path().Child("namespaceSelector"), code.NotModelled, "the labels of namespaces are not known, so it is taken as met; give the Namespaces too")
		}
		switch {
		case r.axis == nil:
		case !r.axis.known:
			warnings.Add(path().Child("topologyKey"), code.NotModelled, "the values of %s are not known offline, so it is taken as met", r.key)
		case r.axis.assumed && s.zoneCount != assumedZoneCounts[0]:
			warnings.Add(path().Child("topologyKey"), code.ZonesAssumed,
				"no zones were given; %d are assumed, since with %d more pods stay pending", len(r.axis.values), assumedZoneCounts[0])
		case r.axis.assumed && (b.pods > 1 || !s.alone):
			warnings.Add(path().Child("topologyKey"), code.ZonesAssumed, "no zones were given, so %d are assumed", len(r.axis.values))
		}
	}
}
