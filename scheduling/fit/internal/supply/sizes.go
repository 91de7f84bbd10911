package supply

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// sizes holds the amounts of each type, in the catalogue's order.
type sizes struct {
	Capacity []amount.List
	Left     []amount.List // for pods, once the system and the daemons have had their share
	sound    index.Set     // nothing is overdrawn before the first pod
	// Most pods ask for less than all but the small types have left, so only those need a look.
	small index.Set
	least amount.List // that every other sound type has left of the usual resources
}

// smallCPUs is the most that a small type has left.
const smallCPUs = 2 * amount.Whole

// placedDaemon is a daemon, with the types on which it would run in one pool.
type placedDaemon struct {
	*pods.Daemon
	on index.Set
}

// Measure works out what each type has left. NewFleet calls it.
func (s *Supply) Measure(daemons []*pods.Daemon, memo *Memo) {
	var placement []byte
	for _, d := range daemons {
		if on := s.typesFor(d); !on.Empty() {
			s.daemons, placement = append(s.daemons, placedDaemon{d, on}), appendShare(placement, d, on)
			for _, doubt := range d.Doubts {
				s.warn(doubt)
			}
		}
	}
	digest := sha256.Sum256(placement)
	key := string(digest[:]) + s.machines.Key()
	if memo.sizes[key] == nil {
		memo.sizes[key] = s.sizesOf(s.offered)
	}
	s.sizes, s.Roomy = memo.sizes[key], slices.Clone(s.Types)
	s.Roomy.Keep(s.sound)
}

// typesFor returns those of the offered types on which a daemon may run. Like Karpenter, it
// counts a daemon that asks for a label that a node only might get, such as one zone.
func (s *Supply) typesFor(d *pods.Daemon) index.Set {
	on := s.Catalog.None()
	if pods.Untolerated(s.Taints, d.Tolerations, true) != nil {
		return on
	}
	for _, term := range d.Terms {
		types := slices.Clone(s.offered)
		for _, r := range term {
			if _, ok := s.Merge(nil, r); !ok {
				clear(types)
			}
			s.Narrow(types, r)
		}
		on.AddAll(types)
	}
	return on
}

// appendShare appends all that a daemon on these types changes in their sizes.
func appendShare(data []byte, d *pods.Daemon, on index.Set) []byte {
	for _, asked := range d.Needs.Amounts {
		data = binary.AppendVarint(data, asked)
	}
	for _, word := range on {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return strconv.AppendBool(data, d.Needs.Unknown != "")
}

func (s *Supply) sizesOf(types index.Set) *sizes {
	z := &sizes{Capacity: make([]amount.List, len(s.Catalog.Types)), Left: make([]amount.List, len(s.Catalog.Types)), sound: slices.Clone(types)}
	for i := range types.All() {
		z.Capacity[i], z.Left[i] = s.machines.Size(&s.Catalog.Types[i])
	}
	for _, d := range s.daemons {
		for i := range d.on.All() {
			z.Left[i].Take(&d.Needs.Amounts)
		}
		if d.Needs.Unknown != "" && !s.System.Sizeless {
			z.sound.RemoveAll(d.on)
		}
	}
	z.sound = z.sound.Where(func(i int) bool { return !z.Left[i].Overdrawn() })
	for res := range amount.Pods + 1 {
		z.least[res] = amount.Plenty
	}
	z.small = z.sound.Where(func(i int) bool { return z.Left[i][amount.CPU] <= smallCPUs })
	for i := range z.sound.All() {
		for res := 0; res <= amount.Pods && !z.small.Has(i); res++ {
			z.least[res] = min(z.least[res], z.Left[i][res])
		}
	}
	return z
}

// WithRoom returns those of the types that have the resources and the ports for one pod.
func (s *Supply) WithRoom(types index.Set, needs *pods.Needs, ports []pods.HostPort) index.Set {
	if needs.Unknown != "" && !s.System.Sizeless {
		return s.Catalog.None()
	}
	types = s.Holding(types, &needs.Amounts)
	s.RemoveTaken(types, ports)
	return types
}

// Holding returns those of some roomy types that have the amounts left.
func (s *Supply) Holding(types index.Set, amounts *amount.List) index.Set {
	types = slices.Clone(types)
	for res, asked := range amounts {
		if asked <= 0 {
			continue
		}
		doubtful := types
		if asked <= s.least[res] {
			doubtful = s.small
		}
		for i := range types.Both(doubtful) {
			if s.Left[i][res] < asked {
				types.Remove(i)
			}
		}
	}
	return types
}

// RemoveTaken removes the types on which a daemon has one of the ports.
func (s *Supply) RemoveTaken(types index.Set, ports []pods.HostPort) {
	for _, d := range s.daemons {
		if _, shared := pods.SharedPort(ports, d.Ports); shared {
			types.RemoveAll(d.on)
		}
	}
}

// DaemonPorts returns the ports that daemons have on a node of a type.
func (s *Supply) DaemonPorts(i int) (ports []pods.HostPort) {
	for _, d := range s.daemons {
		if d.on.Has(i) {
			ports = append(ports, d.Ports...)
		}
	}
	return ports
}
