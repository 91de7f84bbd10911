package plan_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/plan"
)

type (
	Left struct {
		Clash, Tagged, Deep string
		Own                 string `json:"own"`
	}
	Right struct {
		Clash string
		Wins  string `json:"Tagged"`
	}
	Endless struct{ *Endless }
	outer   struct {
		Left
		*Right
		Endless
		Deep    string
		Skipped string `json:"-"`
	}
)

func TestAStructHasTheFieldsThatEncodingJSONSees(t *testing.T) {
	value := outer{Left: Left{"a", "b", "c", "d"}, Right: &Right{"e", "f"}, Deep: "g", Skipped: "h"}
	data, _ := json.Marshal(value)
	var want map[string]string
	if err := json.Unmarshal(data, &want); err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, f := range plan.For[outer]().Fields {
		got[f.Name] = f.In(reflect.ValueOf(value)).String()
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnEmbeddedPointerIsMadeOnlyForWriting(t *testing.T) {
	var value outer
	f, v := plan.For[outer]().Field("Tagged"), reflect.ValueOf(&value).Elem()
	if f.In(v).String() != "" || value.Right != nil {
		t.Errorf("reading gave %+v", value)
	}
	if f.Into(v).SetString("x"); value.Wins != "x" {
		t.Errorf("writing gave %+v", value)
	}
}

func TestLacksAndNeedsReachOnlyTheirOwnSubtree(t *testing.T) {
	type disk struct{ Name, Size string }
	type machine struct{ Disks []disk }
	type clouds struct {
		A machine `nodespec:"lacks=Size,needs=Name"`
		B machine
	}
	var got [][2]bool
	for _, cloud := range plan.For[clouds]().Fields {
		inner := cloud.Type.Field("Disks").Type.Elem
		got = append(got, [2]bool{inner.Field("Size").Rules.Lacked, inner.Field("Name").Rules.Needed})
	}
	if diff := cmp.Diff([][2]bool{{true, true}, {false, false}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestATagThatIsMisspeltOrDoesNotFitIsAMisuse(t *testing.T) {
	type item struct{ Key string }
	type tagged struct {
		Fine      []item `nodespec:"key=Key,ordered" impact:"roll"`
		Misspelt  string `nodespec:"secrte"`
		Impact    string `impact:"rol"`
		NoKey     []item `nodespec:"key=name"`
		NoList    string `nodespec:"object"`
		Default   *int64 `nodespec:"default=many"`
		Overflow  *int8  `nodespec:"default=300"`
		Lonely    string `nodespec:"union=a"`
		NotBelow  item   `nodespec:"lacks=Size"`
		NoNumber  string `nodespec:"unset=-1"`
		NoTypeSet string `nodespec:"kind=A"`
	}
	for _, f := range plan.For[tagged]().Fields {
		if (f.Misuse == "") != (f.Name == "Fine") {
			t.Errorf("%s: the misuse is %q", f.Name, f.Misuse)
		}
	}
}

func TestWhatStandsForNotSet(t *testing.T) {
	type numbers struct {
		Plain       *int32
		MinusOne    *int32 `nodespec:"unset=-1"`
		Zero        *int32 `nodespec:"unset=zero"`
		NonPositive *int32 `nodespec:"unset=nonpositive"`
	}
	want := map[string][]int32{"Plain": {-2, -1, 0, 1}, "MinusOne": {-2, 0, 1}, "Zero": {-2, -1, 1}, "NonPositive": {1}}
	for _, name := range slices.Sorted(maps.Keys(want)) {
		got := slices.DeleteFunc([]int32{-2, -1, 0, 1}, func(n int32) bool { return !plan.For[numbers]().Field(name).IsSet(reflect.ValueOf(&n)) })
		if diff := cmp.Diff(want[name], got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
