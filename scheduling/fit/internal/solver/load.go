package solver

import (
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// load is the pods that a new node got in turns that are over. A nil load has none. Its pods never change.
type load struct {
	before  *load
	batch   *batch
	pods    int64    // of the batch
	counted []*tally // the tallies by host that count those

	total int64 // of all batches
	used  amount.List
	ports []pods.HostPort

	// These are worked out once some pod has found no room.
	types index.Set   // that hold it
	most  amount.List // that one of those has free

	fullest fullness
	attempt *attempt // the last that asked for its counts
	byRule  []int64
}

// fullness is how many pods of a turn a node of a shape holds.
type fullness struct {
	turn  int
	shape *shape
	pods  int64
}

func (l *load) podCount() int64 {
	if l == nil {
		return 0
	}
	return l.total
}

// countsFor returns how many of the pods each of an attempt's rules by host counts.
func (l *load) countsFor(a *attempt) []int64 {
	if l.attempt != a {
		l.attempt, l.byRule = a, append(l.byRule[:0], make([]int64, len(a.byHost))...)
		for part := l; part != nil; part = part.before {
			for _, c := range part.counted {
				for i := range a.byHost {
					if a.byHost[i].tally == c {
						l.byRule[i] += part.pods
					}
				}
			}
		}
	}
	return l.byRule
}

// measure makes later refusals cheap.
func (l *load) measure(s *shape) {
	if l.types != nil {
		return
	}
	l.types = s.pool.Holding(s.types, &l.used)
	for i := range l.types.All() {
		for res, left := range &s.pool.Left[i] {
			l.most[res] = max(l.most[res], left-l.used[res])
		}
	}
}

// weight is what all the pods of a node ask.
type weight struct {
	amounts amount.List
	asked   [len(amount.List{})]uint8 // the first count are the resources of which they take some
	count   int
}

// weightOf adds so many pods to a load.
func weightOf(l *load, needs *pods.Needs, count int64) *weight {
	w := new(weight)
	w.set(l, needs, count)
	return w
}

func (w *weight) set(l *load, needs *pods.Needs, count int64) {
	if *w = (weight{}); l != nil {
		w.amounts = l.used
	}
	w.amounts.Add(&needs.Amounts, count)
	for res, asked := range &w.amounts {
		if asked > 0 {
			w.asked[w.count], w.count = uint8(res), w.count+1
		}
	}
}

func (w *weight) heldBy(left *amount.List) bool {
	for _, res := range w.asked[:w.count] {
		if left[res] < w.amounts[res] {
			return false
		}
	}
	return true
}

// holding returns those of a shape's types that hold so many of the turn's pods on top of a load.
func (t *turn) holding(pool *supply.Supply, types index.Set, l *load, pods int64) index.Set {
	if l == nil && pods <= 1 {
		return types
	}
	return pool.Holding(types, &weightOf(l, &t.kind.needs, pods).amounts)
}

// fullest returns the most of the turn's pods that a node takes on top of a load.
func (t *turn) fullest(s *shape, l *load) int64 {
	known := &s.fullest
	if l != nil {
		known = &l.fullest
	}
	if known.turn != t.id || known.shape != s {
		*known = fullness{t.id, s, t.fullestOf(s.pool, s.types, l)}
	}
	return known.pods
}

// fullestOf returns the most pods that leave a node a viable choice among the types, up to all that it could get.
func (t *turn) fullestOf(pool *supply.Supply, types index.Set, l *load) (most int64) {
	needs, holding := &t.kind.needs, types
	if l != nil && l.types != nil {
		holding = l.types
	}
	oneMore := weightOf(l, needs, 1)
	for i := range types.Both(holding) {
		if !oneMore.heldBy(&pool.Left[i]) {
			continue
		}
		left := pool.Left[i]
		if l != nil {
			left.Take(&l.used)
		}
		if most = needs.Times(&left, t.perNode); most == t.perNode {
			break
		}
		oneMore.set(l, needs, most+1)
	}
	if pool.MinValues == nil {
		return most
	}
	for least := int64(0); least < most; {
		if middle := (least + most + 1) / 2; pool.Viable(t.holding(pool, types, l, middle)) {
			least = middle
		} else {
			most = middle - 1
		}
	}
	return most
}
