package solver

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// nodes is a number of equal new nodes.
type nodes struct {
	shape  *shape
	load   *load
	pods   int64 // on each, of the turn under way
	charge int   // in later rounds, the type at which each counts against the limits
	count  int64
	// rank orders those with as many pods as a stable sort leaves them: the last to grow
	// first, and among those with one pod the first to be opened.
	rank int64
}

const uncharged = -1

func (n nodes) like(other nodes) bool {
	return n.shape == other.shape && n.load == other.load && n.pods == other.pods && n.charge == other.charge
}

func (n nodes) podCount() int64 { return n.load.podCount() + n.pods }

// emptier orders nodes as a pod tries them.
func emptier(a, b nodes) int {
	return cmp.Or(cmp.Compare(a.podCount(), b.podCount()), cmp.Compare(a.rank, b.rank))
}

// round gives each batch of a queue its turn, and those with pods left another while that helps.
type round struct {
	*state
	// later says that the nodes' types and zones get known between one pod and the next,
	// as they do from one of Karpenter's rounds to the next.
	later bool
	// hindered says that later rounds might place more, if some node was opened.
	hindered, opened bool

	fates   []fate  // by the batches' places
	nodes   []nodes // the emptiest first
	full    []nodes // they take no pod of the queue
	seats   []seat
	budgets supply.Budgets
	least   amount.List // that a pod of the queue asks

	moves     int64 // so far, for ranks
	totalWork int
}

// fate is what has become of a batch so far.
type fate struct {
	batch   *batch // within its gang's domain
	left    int64
	hurried bool
	belated bool // more of its pods get a node in later rounds than in the first
	// If too few pods of its gang got a node, none did.
	gangReasons []Reason
	gangPlaced  int64
}

// playAll returns the first round if that places all it can, and else the end of all rounds.
func (s *state) playAll(queue []*batch) *round {
	s.prepare(queue)
	start := len(s.undo)
	first := s.play(queue, false)
	if first.pending() == 0 || !first.hindered || !first.opened {
		return first
	}
	s.undoTo(start)
	if last := s.play(queue, true); cmp.Or(cmp.Compare(last.pending(), first.pending()), cmp.Compare(first.gangPlaced(), last.gangPlaced())) < 0 {
		for i := range last.fates {
			last.fates[i].belated = last.fates[i].left < first.fates[i].left
		}
		return last
	}
	s.undoTo(start)
	return s.play(queue, false)
}

// play takes a queue that is prepared.
func (s *state) play(queue []*batch, later bool) *round {
	r := &round{state: s, later: later, fates: make([]fate, len(queue)), budgets: slices.Clone(s.budgets)}
	var units [][]*batch // a batch, or all those of a gang
	var gangs map[*Gang]int
	for i, b := range queue {
		r.fates[i] = fate{batch: b, left: b.pods}
		for res, asked := range &b.kind.needs.Amounts {
			if i == 0 || asked < r.least[res] {
				r.least[res] = asked
			}
		}
		if at, known := gangs[b.gang]; known {
			units[at] = append(units[at], b)
			continue
		}
		if b.gang != nil {
			setIn(&gangs, b.gang, len(units))
		}
		units = append(units, queue[i:i+1:i+1])
	}
	untilSettled(units, r.placeUnit)
	return r
}

// untilSettled goes through the items again and again, while some pod is placed and some item asks for another go.
func untilSettled[T any](items []T, place func(T) (placed, again bool)) {
	for len(items) > 0 {
		var waiting []T
		helped := false // a pod was placed after some item failed
		for _, item := range items {
			placed, again := place(item)
			if helped = helped || placed && waiting != nil; again {
				waiting = append(waiting, item)
			}
		}
		if !helped {
			return
		}
		items = waiting
	}
}

func (r *round) placeUnit(unit []*batch) (placed, again bool) {
	if unit[0].gang != nil {
		return r.placeGang(unit)
	}
	return r.placeBatch(unit[0])
}

// placeBatch asks for another go only if the batch has rules among pods, since nothing else gets easier as others are placed.
func (r *round) placeBatch(b *batch) (placed, again bool) {
	f := &r.fates[b.place]
	if f.left == 0 {
		return false, false
	}
	t := r.newTurn(b)
	t.play()
	placed, f.batch, f.left, f.hurried = t.left < f.left, b, t.left, f.hurried || t.hurried
	return placed, t.left > 0 && t.rules != nil
}

func (r *round) pending() (pods int64) {
	for _, f := range r.fates {
		pods += f.left
	}
	return pods
}

func (r *round) gangPlaced() (pods int64) {
	for _, f := range r.fates {
		pods += f.gangPlaced
	}
	return pods
}
