package fit

import (
	"iter"
	"math/bits"
	"slices"
)

// typeSet is some types of one catalogue: a bit for each, in the catalogue's order.
type typeSet []uint64

func noTypes(c *Catalog) typeSet { return make(typeSet, (len(c.types)+63)/64) }

// typesWhere returns the types of the catalogue that pass a test.
func typesWhere(c *Catalog, passes func(*InstanceType) bool) typeSet {
	s := noTypes(c)
	for i := range c.types {
		if passes(&c.types[i]) {
			s.add(i)
		}
	}
	return s
}

func (s typeSet) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s typeSet) remove(i int)   { s[i/64] &^= 1 << (i % 64) }
func (s typeSet) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

func (s typeSet) addAll(other typeSet) {
	for w := range s {
		s[w] |= other[w]
	}
}

func (s typeSet) removeAll(other typeSet) {
	for w := range s {
		s[w] &^= other[w]
	}
}

func (s typeSet) keep(other typeSet) {
	for w := range s {
		s[w] &= other[w]
	}
}

func (s typeSet) overlaps(other typeSet) bool {
	for w := range s {
		if s[w]&other[w] != 0 {
			return true
		}
	}
	return false
}

func (s typeSet) empty() bool { return !s.overlaps(s) }

func (s typeSet) len() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// all gives each type's place in the catalogue. The loop may remove the type that it is at.
func (s typeSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(w*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// where returns a new set, of the types that pass a test.
func (s typeSet) where(passes func(int) bool) typeSet {
	kept := slices.Clone(s)
	for i := range s.all() {
		if !passes(i) {
			kept.remove(i)
		}
	}
	return kept
}

func (s typeSet) names(c *Catalog) []string {
	names := make([]string, 0, s.len())
	for i := range s.all() {
		names = append(names, c.names[i])
	}
	return names
}
