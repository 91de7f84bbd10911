// Package labelset holds what a label may be under some requirements: a set of
// values, perhaps a complement, with bounds. Requirements on one key combine by
// intersection. One set serves matching, the lint and drift.
package labelset

import (
	"math"
	"strconv"

	"k8s.io/apimachinery/pkg/util/sets"
)

// Set is the states that one label may be in. The zero Set allows none.
type Set struct {
	// Absent says that the label may be missing.
	Absent bool

	values     sets.Set[string]
	complement bool // all but values
	bounded    bool // only whole numbers from low to high
	low, high  int64
}

// All returns the set that allows every value, and no label too.
func All() Set { return Set{Absent: true, complement: true} }

// New returns what one requirement allows. One that is not valid allows nothing.
func New(operator string, values []string) Set {
	switch operator {
	case "In":
		return Set{values: sets.New(values...)}
	case "NotIn":
		return Set{values: sets.New(values...), complement: true, Absent: true}
	case "Exists":
		return Set{complement: true}
	case "DoesNotExist":
		return Set{Absent: true}
	}
	if len(values) != 1 {
		return Set{}
	}
	s := Set{complement: true, bounded: true, low: math.MinInt64, high: math.MaxInt64}
	switch bound, err := strconv.ParseInt(values[0], 10, 64); {
	case err != nil:
		return Set{}
	case operator == "Gte":
		s.low = bound
	case operator == "Lte":
		s.high = bound
	case operator == "Gt" && bound < math.MaxInt64:
		s.low = bound + 1
	case operator == "Lt" && bound > math.MinInt64:
		s.high = bound - 1
	default:
		return Set{}
	}
	return s
}

// Has reports whether the label may have the value.
func (s Set) Has(value string) bool {
	return s.values.Has(value) != s.complement && s.inBounds(value)
}

func (s Set) inBounds(value string) bool {
	if !s.bounded {
		return true
	}
	n, err := strconv.ParseInt(value, 10, 64)
	return err == nil && s.low <= n && n <= s.high
}

// Intersect returns what both sets allow.
func (s Set) Intersect(other Set) Set {
	if s.complement && !other.complement {
		s, other = other, s
	}
	both := Set{Absent: s.Absent && other.Absent, values: sets.New[string]()}
	if !s.complement {
		for value := range s.values {
			if other.Has(value) {
				both.values.Insert(value)
			}
		}
		return both
	}
	both.complement, both.values = true, s.values.Union(other.values)
	both.low, both.high = math.MinInt64, math.MaxInt64
	for _, side := range []Set{s, other} {
		if side.bounded {
			both.bounded, both.low, both.high = true, max(both.low, side.low), min(both.high, side.high)
		}
	}
	return both
}

// HasValues reports whether the label may have any value at all.
func (s Set) HasValues() bool { return !s.valuesWithin(Set{}) }

// Negative reports whether the values, written as one requirement, would take
// the operator NotIn or DoesNotExist: some are ruled out by name, or all are.
func (s Set) Negative() bool {
	if !s.complement {
		return len(s.values) == 0
	}
	for value := range s.values {
		if s.inBounds(value) {
			return true
		}
	}
	return s.low > s.high
}

// Within reports whether other allows all that s allows.
func (s Set) Within(other Set) bool {
	return (!s.Absent || other.Absent) && s.valuesWithin(other)
}

func (s Set) valuesWithin(other Set) bool {
	if !s.complement {
		for value := range s.values {
			if !other.Has(value) {
				return false
			}
		}
		return true
	}
	for value := range other.values {
		if other.complement && s.Has(value) {
			return false
		}
	}
	switch {
	case other.complement && !other.bounded:
		return true
	case !s.bounded:
		return false
	case other.complement:
		// Only the numbers on either side of other's bounds remain.
		return (other.low <= 0 || s.numbersWithin(0, other.low-1, other)) &&
			(other.high == math.MaxInt64 || s.numbersWithin(other.high+1, math.MaxInt64, other))
	}
	return s.numbersWithin(0, math.MaxInt64, other)
}

// numbersWithin reports whether other has each number of s from low to high. A
// label value has no sign, so none is negative. The loop ends early: each turn
// that goes on uses up a listed value.
func (s Set) numbersWithin(low, high int64, other Set) bool {
	for n := max(low, s.low, 0); n >= 0 && n <= min(high, s.high); n++ {
		if value := strconv.FormatInt(n, 10); s.Has(value) && !other.Has(value) {
			return false
		}
	}
	return true
}
