package nodespec_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
)

func ExampleNewHeadroom() {
	pod := nodespec.Resources{CPU: resource.MustParse("1.5"), Memory: resource.MustParse("2Gi")}
	headroom, err := nodespec.NewHeadroom(3, pod)
	if err != nil {
		panic(err)
	}
	fmt.Println(*headroom.CPUPerUnit, *headroom.MemoryPerUnit)
	fmt.Println(nodespec.TotalHeadroom(headroom))
	// Output:
	// 1500 2048
	// cpu=4500m memory=6Gi gpu=0
}

func headroomOf(units, cpu, memory, gpu int64) nodespec.Headroom {
	said := func(n int64) *int64 {
		if n == 0 {
			return nil
		}
		return &n
	}
	return nodespec.Headroom{NumOfUnits: &units, CPUPerUnit: said(cpu), MemoryPerUnit: said(memory), GPUPerUnit: said(gpu)}
}

func TestNewHeadroom(t *testing.T) {
	for _, c := range []struct {
		units            int64
		cpu, memory, gpu string
		want             nodespec.Headroom // zero if refused
	}{
		{0, "0", "0", "0", headroomOf(0, 0, 0, 0)},
		{1, "1m", "1Mi", "1", headroomOf(1, 1, 1, 1)},
		{1, "1001u", "1048577", "1001m", headroomOf(1, 2, 2, 2)},
		{1, "8.9e15", "7Ei", "8.9e18", headroomOf(1, 8.9e18, 7<<40, 8.9e18)},
		{units: -1, cpu: "1", memory: "1", gpu: "1"},
		{units: 1, cpu: "-1m", memory: "1", gpu: "1"},
		{units: 1, cpu: "9e15", memory: "1", gpu: "1"},
		{units: 1, cpu: "1", memory: "9e18", gpu: "1"},
		{units: 1, cpu: "1", memory: "1", gpu: "1e999"},
	} {
		unit := nodespec.Resources{CPU: resource.MustParse(c.cpu), Memory: resource.MustParse(c.memory), GPU: resource.MustParse(c.gpu)}
		got, err := nodespec.NewHeadroom(c.units, unit)
		if diff := cmp.Diff(c.want, got); diff != "" || (err != nil) != (c.want == nodespec.Headroom{}) {
			t.Errorf("NewHeadroom(%d, %v): %v\n%s", c.units, unit, err, diff)
		}
	}
}

func TestTotalHeadroom(t *testing.T) {
	for want, headrooms := range map[string][]nodespec.Headroom{
		"cpu=0 memory=0 gpu=0":          {{}, {CPUPerUnit: new(int64(500))}, headroomOf(0, 1, 1, 1)},
		"cpu=2500m memory=4608Mi gpu=2": {headroomOf(2, 1000, 2048, 1), headroomOf(1, 500, 512, 0)},
		"cpu=1e33 memory=1180591620717411303424e18 gpu=9223372036854775807e18": {headroomOf(1e18, 1e18, 1<<50, math.MaxInt64)},
	} {
		if got := nodespec.TotalHeadroom(headrooms...).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHeadroomValidateAt(t *testing.T) {
	path := field.NewPath("spare")
	for _, c := range []struct {
		headroom *nodespec.Headroom
		want     field.ErrorList
	}{
		{new(headroomOf(0, 0, 0, 0)), nil},
		{nil, field.ErrorList{field.Required(path.Child("numOfUnits"), "")}},
		{new(headroomOf(-1, -1, 1, 0)), field.ErrorList{
			field.Invalid(path.Child("cpuPerUnit"), nil, ""), field.Invalid(path.Child("numOfUnits"), nil, ""),
		}},
	} {
		field.ErrorMatcher{}.ByType().ByField().Test(t, c.want, c.headroom.ValidateAt(path))
	}
}

func TestHeadroomLintAt(t *testing.T) {
	const cpu, memory, empty = "spare.cpuPerUnit suspect-unit", "spare.memoryPerUnit suspect-unit", "spare empty-headroom"
	for _, c := range []struct {
		headroom nodespec.Headroom
		want     []string
	}{
		{headroomOf(1, 49, 63, 0), []string{cpu, memory}},
		{headroomOf(1, 50, 64, 0), nil},
		{headroomOf(1, 1_000_000, 2<<20, 0), nil},
		{headroomOf(1, 1_000_001, 2<<20+1, 0), []string{cpu, memory}},
		{headroomOf(1, 0, 0, 0), []string{empty}},
		{headroomOf(1, 0, 0, 1), nil},
		{headroomOf(0, 0, 0, 0), nil},
		{nodespec.Headroom{CPUPerUnit: new(int64(500))}, []string{empty}},
	} {
		var got []string
		for _, w := range c.headroom.LintAt(field.NewPath("spare")) {
			got = append(got, w.Path+" "+w.Code)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%v: %s", nodespec.TotalHeadroom(c.headroom), diff)
		}
	}
}
