package labelset_test

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

type requirement struct {
	Operator string
	Values   []string
}

const absent = "(absent)"

// universe has one witness for each way in which the generated sets can differ.
var universe = []string{absent, "a", "b", "other", "0", "1", "2", "3", "4", "5", "99"}

func (r requirement) takes(state string) bool {
	switch r.Operator {
	case "In":
		return slices.Contains(r.Values, state)
	case "NotIn":
		return !slices.Contains(r.Values, state)
	case "Exists":
		return state != absent
	case "DoesNotExist":
		return state == absent
	}
	n, err := strconv.Atoi(state)
	bound, _ := strconv.Atoi(r.Values[0])
	return err == nil && map[string]bool{"Gt": n > bound, "Gte": n >= bound, "Lt": n < bound, "Lte": n <= bound}[r.Operator]
}

func draw(t *rapid.T) (labelset.Set, []string) {
	set, states := labelset.All(), slices.Clone(universe)
	for range rapid.IntRange(0, 3).Draw(t, "count") {
		r := requirement{Operator: rapid.SampledFrom([]string{"In", "NotIn", "Gt", "Gte", "Lt", "Lte", "Exists", "DoesNotExist"}).Draw(t, "operator")}
		r.Values = []string{strconv.Itoa(rapid.IntRange(0, 4).Draw(t, "bound"))}
		if r.Operator == "In" || r.Operator == "NotIn" {
			r.Values = rapid.SliceOfN(rapid.SampledFrom([]string{"0", "1", "2", "3", "a", "b"}), 0, 4).Draw(t, "values")
		}
		set = set.Intersect(labelset.New(r.Operator, r.Values))
		states = slices.DeleteFunc(states, func(state string) bool { return !r.takes(state) })
	}
	return set, states
}

func TestAgreesWithEnumeration(t *testing.T) {
	laws.Check(t, func(t *rapid.T) {
		for range 30 {
			a, inA := draw(t)
			b, inB := draw(t)
			for _, state := range universe {
				if got := state == absent && a.Absent || state != absent && a.Has(state); got != slices.Contains(inA, state) {
					t.Fatalf("%+v allows %q: %t", a, state, got)
				}
			}
			if want := slices.ContainsFunc(inA, func(s string) bool { return s != absent }); a.HasValues() != want {
				t.Fatalf("%+v: HasValues is not %t", a, want)
			}
			if want := !slices.ContainsFunc(inA, func(s string) bool { return !slices.Contains(inB, s) }); a.Within(b) != want {
				t.Fatalf("%v within %v is not %t", inA, inB, want)
			}
		}
	})
}

func TestHugeBoundsCostNothing(t *testing.T) {
	wide := labelset.New("Lte", []string{"9223372036854775807"})
	if wide.Within(labelset.New("In", []string{"0", "1"})) || !labelset.New("Gt", []string{"5"}).Within(wide) {
		t.Error("wrong answer at the largest bound")
	}
	if labelset.New("Gt", []string{"9223372036854775807"}).HasValues() {
		t.Error("no number is above the largest")
	}
}
