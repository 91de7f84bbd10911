package solver

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// confinement is one way to keep a gang's pods where its topology asks.
type confinement struct {
	within           pods.Requirements
	oneNode, newOnly bool
}

// confinementsOf returns the ways to try, and whether the gang's topology can be followed.
func (s *state) confinementsOf(g *Gang) (ways []confinement, known bool) {
	switch g.Key {
	case "":
		return make([]confinement, 1), true
	case corev1.LabelHostname:
		return []confinement{{oneNode: true}, {oneNode: true, newOnly: true}}, true
	}
	a := s.axisOf(g.Key)
	if !a.known {
		return make([]confinement, 1), false
	}
	for _, value := range a.values {
		ways = append(ways, confinement{within: pods.Requirements{pods.LabelIs(g.Key, value)}})
	}
	if ways == nil { // if nodes get the label at all, each gets a value of its own
		ways = []confinement{{within: pods.Requirements{{Key: g.Key, Allowed: labelset.New("Exists", nil)}}, oneNode: true}}
	}
	return ways, true
}

func (c confinement) of(members []*batch) []*batch {
	var oneNode *tally
	if c.oneNode {
		oneNode = &tally{term: &term{relation: pods.Together, key: corev1.LabelHostname}, counts: make([]int64, 1)}
	}
	confined := make([]*batch, len(members))
	for i, b := range members {
		confined[i] = new(*b)
		if confined[i].oneNode, confined[i].newOnly = oneNode, c.newOnly; c.within != nil {
			confined[i].kind = b.kind.confined(c.within)
		}
	}
	return confined
}

// placeGang places a gang's batches at the turn of the first, in the domain that takes the most. If too few pods get a node, none does.
func (r *round) placeGang(members []*batch) (placed, again bool) {
	g := members[0].gang
	ways, _ := r.confinementsOf(g)
	best, bestScore := ways[0], []int64(nil)
	for i := 0; i < len(ways) && len(ways) > 1; i++ {
		restore := r.save(members)
		if score := []int64{-r.placeMembers(ways[i].of(members)), r.lastPoolOf(g)}; bestScore == nil || slices.Compare(score, bestScore) < 0 {
			best, bestScore = ways[i], score
		}
		restore()
	}
	restore, confined := r.save(members), best.of(members)
	count := r.placeMembers(confined)
	waitsForOthers := slices.ContainsFunc(members, func(b *batch) bool { return b.rules != nil })
	if count == 0 || count >= g.MinCount-g.Peers {
		return count > 0, count == 0 && waitsForOthers
	}
	reasons := r.gangReasons(confined, count)
	restore()
	for _, b := range confined {
		r.fates[b.place] = fate{batch: b, left: b.pods, gangReasons: reasons, gangPlaced: count}
	}
	return false, waitsForOthers
}

func (r *round) placeMembers(members []*batch) (placed int64) {
	for _, b := range members {
		r.fates[b.place] = fate{batch: b, left: b.pods}
	}
	untilSettled(members, r.placeBatch)
	for _, b := range members {
		placed += b.pods - r.fates[b.place].left
	}
	return placed
}

// save returns what takes back all that some batches do from now on.
func (r *round) save(members []*batch) (restore func()) {
	changes, nodes, full, seats, budgets := len(r.undo), slices.Clone(r.nodes), len(r.full), len(r.seats), slices.Clone(r.budgets)
	return func() {
		r.undoTo(changes)
		r.nodes, r.full, r.seats, r.budgets = nodes, r.full[:full], r.seats[:seats], budgets
		for _, b := range members {
			r.fates[b.place] = fate{batch: b, left: b.pods}
		}
	}
}

// poolsOf gives the place of the pool of each new node that has pods of the gang which was placed last.
func (r *round) poolsOf(g *Gang) (places []int) {
	for _, n := range slices.Concat(r.nodes, r.full) {
		if n.count > 0 && n.load.batch.gang == g {
			places = append(places, n.shape.pool.Place)
		}
	}
	return places
}

// lastPoolOf returns the place of the least wanted pool that got pods of the gang.
func (r *round) lastPoolOf(g *Gang) int64 { return int64(slices.Max(append(r.poolsOf(g), nowhere))) }

// gangReasons says why a gang fails, while those of its pods that got a node still have it.
func (r *round) gangReasons(members []*batch, placed int64) []Reason {
	g, has := members[0].gang, min(members[0].gang.Peers, amount.Plenty)
	next := members[0] // whose pod would come next
	for _, b := range slices.Backward(members) {
		if has += b.pods; r.fates[b.place].left > 0 {
			next = b
		}
	}
	where := ""
	if _, known := r.confinementsOf(g); known && g.Key != "" {
		where = " within one value of " + g.Key
	}
	reasons, used := r.newTurn(next).reasons(), r.poolsOf(g)
	for i, reason := range reasons {
		switch {
		case !slices.Contains(used, i) && reason.Code != "":
		case has < g.MinCount:
			reasons[i].Code, reasons[i].Message = ReasonGang, fmt.Sprintf(
				"the gang starts only with %d pods, and there are %d; add pods or lower the PodGroup's minCount", g.MinCount, has)
		default:
			reasons[i].Code, reasons[i].Message = ReasonGang, fmt.Sprintf(
				"the gang starts only with %d pods, and %d would get a node%s; for the next: %s, or lower the PodGroup's minCount", g.MinCount, placed+g.Peers, where, reason.Message)
		}
	}
	return reasons
}
