package index

import (
	"iter"
	"math/bits"
	"slices"
)

// Set is some types of one catalogue: a bit for each, in the catalogue's order.
type Set []uint64

func (s Set) add(i int) { s[i/64] |= 1 << (i % 64) }

// Remove removes the type at a place.
func (s Set) Remove(i int) { s[i/64] &^= 1 << (i % 64) }

// Has reports whether the set has the type at a place.
func (s Set) Has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

// AddAll adds the types of other.
func (s Set) AddAll(other Set) {
	for w := range s {
		s[w] |= other[w]
	}
}

// RemoveAll removes the types of other.
func (s Set) RemoveAll(other Set) {
	for w := range s {
		s[w] &^= other[w]
	}
}

// Keep removes the types that other lacks.
func (s Set) Keep(other Set) {
	for w := range s {
		s[w] &= other[w]
	}
}

// Overlaps reports whether some type is in both.
func (s Set) Overlaps(other Set) bool {
	for w := range s {
		if s[w]&other[w] != 0 {
			return true
		}
	}
	return false
}

// Empty reports whether there is no type.
func (s Set) Empty() bool { return !s.Overlaps(s) }

// Len returns the number of types.
func (s Set) Len() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// All gives each type's place in the catalogue.
func (s Set) All() iter.Seq[int] { return s.Both(s) }

// Both is All for the types that other has too.
func (s Set) Both(other Set) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for word &= other[w]; word != 0; word &= word - 1 {
				if !yield(w*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Where returns a new set, of the types that pass a test.
func (s Set) Where(passes func(int) bool) Set {
	kept := slices.Clone(s)
	for i := range s.All() {
		if !passes(i) {
			kept.Remove(i)
		}
	}
	return kept
}
