package solver

import (
	"iter"
	"maps"
	"math/bits"
	"slices"
	"strconv"

	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// host is a node that runs. A copy of it stays as it was: its map is replaced, and its lists only grow.
type host struct {
	*Node
	pool     *supply.Supply // or nil
	sharer   *supply.Supply // if its pool is not known: one whose shared limits it counts against, or nil
	launched *launched      // nil for one of the cluster's own

	closed    bool
	overdrawn bool // its pods ask for more than it has, so it takes no more
	free      amount.List
	extra     amount.Extra
	ports     []pods.HostPort
	residents []int32 // some may have moved on
}

func (h *host) label(key string) (string, bool) {
	value, has := h.Labels[key]
	switch {
	case has:
	case supply.NamesHost(key):
		return h.Name, true
	case h.launched != nil:
		return h.launched.label(key)
	}
	return value, has
}

func (h *host) meets(asked pods.Requirements) bool {
	return !slices.ContainsFunc(asked, func(r pods.Requirement) bool { return !r.MetBy(h.label(r.Key)) })
}

func (h *host) capacity() amount.List {
	if h.launched != nil {
		return h.pool.Capacity[h.launched.machine]
	}
	capacity, _ := amount.Read(h.Capacity)
	capacity[amount.Nodes] = amount.Whole
	return capacity
}

// room returns how many of some pods the host has the resources and the ports for, up to most.
func (h *host) room(d *demand, most int64) int64 {
	if _, shared := pods.SharedPort(d.ports, h.ports); shared {
		return 0
	}
	for name, each := range d.needs.Extra {
		most = min(most, h.extra[name]/each)
	}
	return d.needs.Times(&h.free, most)
}

func (h *host) take(d *demand, count int64) {
	var all amount.List
	all.Add(&d.needs.Amounts, count)
	h.free.Take(&all)
	h.overdrawn, h.ports = h.free.Overdrawn(), append(h.ports, d.ports...)
	h.addExtra(d.needs.Extra, -count)
}

func (h *host) release(d *demand) {
	h.free.Add(&d.needs.Amounts, 1)
	h.overdrawn = h.free.Overdrawn()
	h.addExtra(d.needs.Extra, 1)
	if d.ports != nil {
		h.ports = slices.DeleteFunc(slices.Clone(h.ports), func(p pods.HostPort) bool { return slices.Contains(d.ports, p) })
	}
}

func (h *host) addExtra(extra amount.Extra, times int64) {
	if extra == nil || h.extra == nil {
		return
	}
	h.extra = maps.Clone(h.extra)
	for name, each := range extra {
		h.extra[name] = max(h.extra[name]+times*each, -amount.Plenty)
	}
}

// block sums up some hosts that follow each other, so that a search passes over those that are full at one stroke.
type block struct {
	ready, starting   uint64 // a bit for each host that takes pods
	cpu, memory, pods int64  // the most that one of those has free
}

const blockSize = 64

// refresh sums up the block of a host anew.
func (s *state) refresh(at int) {
	var b block
	first := at / blockSize * blockSize
	for i := range min(blockSize, len(s.hosts)-first) {
		switch h := &s.hosts[first+i]; {
		case h.closed || h.overdrawn:
			continue
		case h.Starting:
			b.starting |= 1 << i
		default:
			b.ready |= 1 << i
		}
		free := &s.hosts[first+i].free
		b.cpu, b.memory, b.pods = max(b.cpu, free[amount.CPU]), max(b.memory, free[amount.Memory]), max(b.pods, free[amount.Pods])
	}
	if at/blockSize == len(s.blocks) {
		s.blocks = append(s.blocks, b)
	}
	s.blocks[at/blockSize] = b
}

// suit is the hosts whose labels and taints suit the pods of some tries.
type suit struct {
	words  []uint64 // by block
	judged int      // so many hosts
}

// suitOf judges the hosts that are new to it.
func (s *state) suitOf(t *try) *suit {
	if t.suit == nil {
		key := appendTolerations(strconv.AppendBool(t.wants.AppendKey(nil), t.ignoreSoft), t.kind.spec.Tolerations)
		id := string(key) + t.kind.volumes.Key()
		if s.suits[id] == nil {
			setIn(&s.suits, id, new(suit))
		}
		t.suit = s.suits[id]
	}
	for u := t.suit; u.judged < len(s.hosts); u.judged++ {
		if u.judged%blockSize == 0 {
			u.words = append(u.words, 0)
		}
		h := &s.hosts[u.judged]
		if h.meets(t.wants) && pods.Untolerated(h.Taints, t.kind.spec.Tolerations, t.ignoreSoft) == nil &&
			slices.ContainsFunc(t.options, func(o *option) bool { return h.meets(o.volumes) }) {
			u.words[u.judged/blockSize] |= 1 << (u.judged % blockSize)
		}
	}
	return t.suit
}

// hostsFor gives, from a place on, the hosts that suit the pod of a try and have its resources.
func (s *state) hostsFor(t *try, starting bool, from int) iter.Seq[int] {
	return func(yield func(int) bool) {
		suited, needs := s.suitOf(t).words, &t.kind.needs
		for i := from / blockSize; i < len(s.blocks); i++ {
			b := &s.blocks[i]
			if b.cpu < needs.Amounts[amount.CPU] || b.memory < needs.Amounts[amount.Memory] || b.pods < amount.Whole {
				continue
			}
			word := b.ready
			if starting {
				word = b.starting
			}
			for word &= suited[i]; word != 0; word &= word - 1 {
				if at := i*blockSize + bits.TrailingZeros64(word); at >= from && needs.MetBy(&s.hosts[at].free) && !yield(at) {
					return
				}
			}
		}
	}
}

// seat is some pods of a batch on a host.
type seat struct {
	batch *batch
	host  int
	pods  int64
}

// seat puts pods on the first host that takes one.
func (t *turn) seat(a *attempt) bool {
	for pass, starting := range []bool{false, true} {
		if a.passed[pass] == len(t.hosts) {
			continue
		}
		waits := false // some host is only in the wrong domain for now
		for at := range t.hostsFor(a.try, starting, a.passed[pass]) {
			if !waits {
				a.passed[pass] = at
			}
			if !t.domainsAllow(a, at) {
				waits = true
			} else if pods := t.roomOnHost(a, at); pods > 0 {
				if t.drawsTheNext(a) {
					for _, earlier := range t.attempts[:a.index] {
						earlier.passed[pass] = min(earlier.passed[pass], at)
					}
				}
				t.seatOn(at, pods)
				return true
			}
		}
		if !waits {
			a.passed[pass] = len(t.hosts)
		}
	}
	return false
}

func (t *turn) roomOnHost(a *attempt, at int) int64 {
	most := min(t.left, t.perNode)
	if t.inDomains() {
		most = 1
	}
	for _, r := range a.byHost {
		most = min(most, r.room(r.onHost[int32(at)]))
	}
	return t.hosts[at].room(&t.kind.demand, most)
}

func (t *turn) seatOn(at int, pods int64) {
	t.change(at, func(h *host) { h.take(&t.kind.demand, pods) })
	for _, c := range t.counted {
		t.countOnHost(c, int32(at), pods)
	}
	if s, counted := t.state, t.counted; counted != nil {
		s.undo = append(s.undo, func() {
			for _, c := range counted {
				s.countOnHost(c, int32(at), -pods)
			}
		})
	}
	t.left, t.pattern, t.work = t.left-pods, pattern{}, t.work+1
	t.seats = append(t.seats, seat{t.batch, at, pods})
}
