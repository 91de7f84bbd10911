package solver

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// state is a cluster as one question changes it, with all that is worked out on the way. It serves one goroutine.
type state struct {
	*Cluster
	hosts   []host
	blocks  []block
	where   []int32 // by a resident's ID: its host
	budgets supply.Budgets
	undo    []func() // the last change last

	stepwise bool // no pattern is skipped
	alone    bool // there is one batch, so it shares its kind with no other
	allKinds []*kind
	kinds    map[kindKey]*kind
	specKeys map[*corev1.PodSpec]string
	classes  map[classKey]*class
	suits    map[string]*suit

	tallies   map[string]*tally
	counting  directory[*tally]
	guards    directory[*term] // that no resident has
	countedIn map[int32][]*tally
	axes      map[string]*axis

	zoneCount    int      // the least that are assumed
	zones        []string // those that are
	assumesZones bool

	queues, turns int // so far
}

func (c *Cluster) newState(zoneCount int) *state {
	s := &state{Cluster: c, hosts: slices.Clone(c.running.hosts), where: slices.Clone(c.running.where), budgets: c.fleet.Budgets(), zoneCount: zoneCount}
	for at := range s.hosts {
		if !s.hosts[at].closed {
			s.charge(at, 1)
		}
	}
	for at := 0; at < len(s.hosts); at += blockSize {
		s.refresh(at)
	}
	return s
}

// undoTo takes back the changes since the log had so many.
func (s *state) undoTo(length int) {
	for i := len(s.undo) - 1; i >= length; i-- {
		s.undo[i]()
	}
	s.undo = s.undo[:length]
}

// change alters a host so that it can be undone.
func (s *state) change(at int, alter func(*host)) {
	before := s.hosts[at]
	alter(&s.hosts[at])
	s.refresh(at)
	s.undo = append(s.undo, func() {
		s.hosts[at] = before
		s.refresh(at)
	})
}

// charge counts a host against its pool's limits and among the domains, or with -1 takes that back.
func (s *state) charge(at, hosts int) {
	if h := &s.hosts[at]; h.pool != nil && h.pool.Limited() {
		s.budgets.Spend(h.pool, new(h.capacity()), int64(hosts))
	} else if h.sharer != nil {
		s.budgets.SpendShared(h.sharer, new(h.capacity()), int64(hosts))
	}
	for _, a := range s.axes {
		for _, c := range a.census {
			s.countHost(a, c, at, hosts)
		}
	}
}

// close takes a host out of use. Its pods stay where they are.
func (s *state) close(at int) {
	if !s.hosts[at].closed {
		s.change(at, func(h *host) { h.closed = true })
		s.charge(at, -1)
		s.undo = append(s.undo, func() { s.charge(at, 1) })
	}
}

// relocate tells the tallies of a resident's new host.
func (s *state) relocate(id, to int32) {
	for _, c := range s.countedIn[id] {
		s.countResident(c, id, -1)
	}
	s.where[id] = to
	for _, c := range s.countedIn[id] {
		s.countResident(c, id, 1)
	}
}

// lift takes a resident off a host that is closed, whose room no longer matters.
func (s *state) lift(id int32) {
	from := s.where[id]
	s.relocate(id, nowhere)
	s.undo = append(s.undo, func() { s.relocate(id, from) })
}

// evict takes a resident off its host for good, and frees its room.
func (s *state) evict(id int32) {
	if at := s.where[id]; at != nowhere {
		s.relocate(id, nowhere)
		s.hosts[at].release(s.running.demands[s.running.Residents[id].Spec])
		s.refresh(int(at))
	}
}

// moving returns the residents of some hosts that need a place when those go. Skip may be nil.
func (s *state) moving(hosts []int, skip func(id int) bool) (ids []int32) {
	for _, at := range hosts {
		for _, id := range s.hosts[at].residents {
			if s.where[id] == int32(at) && s.running.Residents[id].Movable && (skip == nil || !skip(int(id))) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}
