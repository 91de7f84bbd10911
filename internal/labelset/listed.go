package labelset

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Open reports whether the set allows all values but some, rather than a list of them.
func (s Set) Open() bool { return s.complement }

// Bounded reports whether an open set allows only the whole numbers within bounds.
func (s Set) Bounded() bool { return s.complement && s.bounded }

// Listed returns the values that the set names, sorted: those that it allows, or
// if it is open, those that it rules out. The caller must not change them.
func (s Set) Listed() []string { return s.values }

// Empty reports whether a scheduler sees that no value is left. Unlike
// [Set.HasValues], it does not count the numbers between two bounds.
func (s Set) Empty() bool {
	if s.complement {
		return s.bounded && s.low > s.high
	}
	return len(s.values) == 0
}

// String words the set, as in "amd64 or arm64", "not t2" and "from 4 to 16".
func (s Set) String() string {
	const most = 6
	values := slices.Clone(s.values)
	if empty := slices.Index(values, ""); empty >= 0 {
		values[empty] = `""`
	}
	if len(values) > most {
		values = append(values[:most-1], strconv.Itoa(len(values)-most+1)+" more")
	}
	list := strings.Join(values, ", ")
	if last := len(values) - 1; last > 0 {
		list = strings.Join(values[:last], ", ") + " or " + values[last]
	}
	switch {
	case s.Empty() && s.Absent:
		return "absent"
	case s.Empty():
		return "no value"
	case !s.complement:
		return list
	case !s.bounded && list == "":
		return "any value"
	case !s.bounded:
		return "not " + list
	case list != "":
		list = " but not " + list
	}
	low, high := strconv.FormatInt(s.low, 10), strconv.FormatInt(s.high, 10)
	switch {
	case s.high == math.MaxInt64:
		return "at least " + low + list
	case s.low == math.MinInt64:
		return "at most " + high + list
	}
	return "from " + low + " to " + high + list
}
