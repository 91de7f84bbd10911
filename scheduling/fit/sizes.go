package fit

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"

	"github.com/nodespec/nodespec/internal/code"
)

// sizes holds the amounts of each type, in the catalogue's order.
type sizes struct {
	capacity []amounts
	left     []amounts // for the workload's pods
	sound    typeSet   // nothing is overdrawn before the first pod
}

// measure works out what each type has left once the system and the daemons have had their share.
// Pools with equal machines and daemons share the result through known, which may be nil.
func (s *supply) measure(daemons []*daemon, known map[string]*sizes) {
	var placement []byte
	for _, d := range daemons {
		if on := d.typesIn(s); !on.empty() {
			s.daemons, placement = append(s.daemons, placedDaemon{d, on}), d.appendShare(placement, on)
			for _, doubt := range d.doubts {
				s.warnings = append(s.warnings, poolWarning(s.name, code.NotModelled, doubt))
			}
		}
	}
	m, _ := s.machines.(karpenterMachines)
	if class, shareable := m.machines.(*ec2Machines); shareable && known != nil {
		key := fmt.Sprint(*class, sha256.Sum256(placement))
		if known[key] == nil {
			known[key] = s.sizesOf(s.offered)
		}
		s.sizes = known[key]
	} else {
		s.sizes = s.sizesOf(s.types)
	}
	s.roomy = slices.Clone(s.types)
	s.roomy.keep(s.sound)
}

// appendShare appends all that a daemon on these types changes in their sizes.
func (d *daemon) appendShare(data []byte, on typeSet) []byte {
	for _, amount := range d.needs.amounts {
		data = binary.AppendVarint(data, amount)
	}
	for _, word := range on {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return strconv.AppendBool(data, d.needs.unknown != "")
}

func (s *supply) sizesOf(types typeSet) *sizes {
	z := &sizes{capacity: make([]amounts, len(s.catalog.types)), left: make([]amounts, len(s.catalog.types)), sound: slices.Clone(types)}
	for i := range types.all() {
		z.capacity[i], z.left[i] = s.machines.size(&s.catalog.types[i])
	}
	for _, d := range s.daemons {
		for i := range d.on.all() {
			z.left[i].take(&d.needs.amounts)
		}
		if d.needs.unknown != "" && !s.sizeless {
			z.sound.removeAll(d.on)
		}
	}
	z.sound = z.sound.where(func(i int) bool { return !z.left[i].overdrawn() })
	return z
}
