package solver

import "slices"

const (
	// mostInOrder is how many groups of nodes a turn keeps in the very order of Karpenter's list, for later turns. Past that, equal nodes
	// are one group wherever they stand. Karpenter's own order among equally empty nodes is arbitrary past 12, where Go's sort is not stable.
	mostInOrder = 64
	// nearby is how far put then looks for equal nodes.
	nearby = 32
)

// keepsOrder reports whether equal nodes may be one group only if they are neighbours.
func (t *turn) keepsOrder() bool { return !t.alone && len(t.live)+len(t.resting) <= mostInOrder }

// put files nodes among the live or the resting.
func (t *turn) put(n nodes) {
	list, at := &t.resting, len(t.resting)
	if t.left > 0 && t.mayTake(n) {
		list = &t.live
		at, _ = slices.BinarySearchFunc(t.live, n, emptier)
	}
	t.work += 1 + len(*list)/nearby
	near := (*list)[max(at-nearby, 0):min(at+nearby, len(*list))]
	for i := len(near) - 1; i >= 0; i-- {
		if near[i].like(n) && (!t.keepsOrder() || !t.standsBetween(near[i], n)) {
			near[i].count += n.count
			return
		}
	}
	*list = slices.Insert(*list, at, n)
}

// standsBetween reports whether a pod would try some other node of the turn after one of two equal ones and before the other.
func (t *turn) standsBetween(a, b nodes) bool {
	between := func(n nodes) bool {
		return n.rank > min(a.rank, b.rank) && n.rank < max(a.rank, b.rank) && n.podCount() == a.podCount()
	}
	return slices.ContainsFunc(t.resting, between) || slices.ContainsFunc(t.live, between)
}

// interleaves reports whether the pattern leaves nodes that differ and are equally empty, whose order its repeats would lose.
func (t *turn) interleaves() bool {
	for i, n := range t.resting {
		for j := 0; j < i && t.rested(i) > 0; j++ {
			if t.rested(j) > 0 && t.resting[j].podCount() == n.podCount() {
				return true
			}
		}
	}
	return false
}
