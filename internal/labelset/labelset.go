// Package labelset holds what a label may be under some requirements: a set of
// values, perhaps a complement, with bounds. Requirements on one key combine by
// intersection. One set serves matching, the lint and drift.
package labelset

import (
	"math"
	"slices"
	"strconv"
)

// Set is the states that one label may be in. The zero Set allows none.
type Set struct {
	// Absent says that the label may be missing.
	Absent bool

	values     []string // sorted, and never changed
	complement bool     // all but values
	bounded    bool     // only whole numbers from low to high
	low, high  int64
}

// All returns the set that allows every value, and no label too.
func All() Set { return Set{Absent: true, complement: true} }

// New returns what one requirement allows. One that is not valid allows nothing.
func New(operator string, values []string) Set {
	switch operator {
	case "In":
		return Set{values: sorted(values)}
	case "NotIn":
		return Set{values: sorted(values), complement: true, Absent: true}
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

func sorted(values []string) []string {
	values = slices.Clone(values)
	slices.Sort(values)
	return slices.Compact(values)
}

// Has reports whether the label may have the value.
func (s Set) Has(value string) bool {
	_, listed := slices.BinarySearch(s.values, value)
	return listed != s.complement && s.inBounds(value)
}

func (s Set) lacks(value string) bool { return !s.Has(value) }

func (s Set) inBounds(value string) bool {
	if !s.bounded {
		return true
	}
	n, err := strconv.ParseInt(value, 10, 64)
	return err == nil && s.low <= n && n <= s.high
}

// Intersect returns what all the sets allow. Give it many at once: the cost is
// then that of sorting their values.
func (s Set) Intersect(others ...Set) Set {
	sides := append([]Set{s}, others...)
	all := Set{Absent: true, complement: true, low: math.MinInt64, high: math.MaxInt64}
	for _, side := range sides {
		all.Absent = all.Absent && side.Absent
		if side.complement {
			all.values = append(all.values, side.values...)
		}
		if side.bounded {
			all.bounded, all.low, all.high = true, max(all.low, side.low), min(all.high, side.high)
		}
	}
	slices.Sort(all.values)
	for _, side := range sides {
		if !side.complement {
			all = Set{Absent: all.Absent, values: slices.DeleteFunc(slices.Clone(side.values), all.lacks)}
		}
	}
	return all
}

// HasValues reports whether the label may have any value at all.
func (s Set) HasValues() bool { return !s.valuesWithin(Set{}) }

// Negative reports whether the values, written as one requirement, would take
// the operator NotIn or DoesNotExist: some are ruled out by name, or all are.
func (s Set) Negative() bool {
	if !s.complement {
		return len(s.values) == 0
	}
	return slices.ContainsFunc(s.values, s.inBounds) || s.low > s.high
}

// Within reports whether other allows all that s allows.
func (s Set) Within(other Set) bool {
	return (!s.Absent || other.Absent) && s.valuesWithin(other)
}

func (s Set) valuesWithin(other Set) bool {
	switch {
	case !s.complement:
		return !slices.ContainsFunc(s.values, other.lacks)
	case other.complement && slices.ContainsFunc(other.values, s.Has):
		return false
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
