package ocean_test

import (
	"fmt"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
)

// bigSpec has n labels, taints and tasks. Each task has a headroom of its own, and fires once a month.
func bigSpec(n int, value string) *ocean.AWSLaunchSpec {
	spec := &ocean.AWSLaunchSpec{OceanID: "o-1"}
	for i := range n {
		key := fmt.Sprint("key-", i)
		spec.Labels = append(spec.Labels, ocean.Label{Key: key, Value: &value})
		spec.Taints = append(spec.Taints, ocean.Taint{Key: key, Value: &value, Effect: nodespec.TaintEffectNoSchedule})
		spec.SchedulingTasks = append(spec.SchedulingTasks, headroomTask(fmt.Sprintf("%d %d %d * *", i/28%60, i/28/60%24, i%28+1), int64(i)))
	}
	return spec
}

type job struct {
	name string
	run  func()
}

func jobs(t testing.TB, n int) []job {
	spec, old := bigSpec(n, "new"), bigSpec(n, "old")
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	return []job{
		{"Validate", func() { must(spec.Validate().ToAggregate()) }},
		{"Lint", func() { spec.Lint() }},
		{"Diff", func() { spec.Diff(old) }},
		{"Effective", func() { new(ocean.AWSCluster).Effective(spec) }},
		{"Timeline", func() {
			_, err := spec.HeadroomTimeline(newYear, newYear.AddDate(0, 1, 0))
			must(err)
		}},
		{"REST", func() {
			body, _, err := spec.MarshalREST()
			must(err)
			_, err = new(ocean.AWSLaunchSpec).UnmarshalREST(body)
			must(err)
		}},
	}
}

func TestAllocationsGrowLinearly(t *testing.T) {
	small, large := jobs(t, 100), jobs(t, 1000)
	for i, job := range small {
		if few, many := testing.AllocsPerRun(2, job.run), testing.AllocsPerRun(2, large[i].run); many > 12*few {
			t.Errorf("%s: %.0f allocations for 100 items, %.0f for 1000", job.name, few, many)
		}
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, n := range []int{100, 1000, 10000} {
		for _, job := range jobs(b, n) {
			b.Run(fmt.Sprint(job.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					job.run()
				}
			})
		}
	}
}

func BenchmarkYearOfHeadroom(b *testing.B) {
	spec := awsSpec.with(b, "")
	for b.Loop() {
		if _, err := spec.HeadroomTimeline(newYear, newYear.AddDate(1, 0, 0)); err != nil {
			b.Fatal(err)
		}
	}
}
