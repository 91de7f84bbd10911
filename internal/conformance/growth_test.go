package conformance

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
)

const samplePool = "../../examples/nodespec/samples/karpenter/web.yaml"

// numbered repeats a format with a number, and a minute, hour and day of its own.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i%60, i/60%24, 1+i/(60*24))
	}
	return text.String()
}

// everyVerb checks, decodes, merges and compares each document of a file.
func everyVerb[T any, M nodespec.Model[T]](b *testing.B, file string) {
	data := []byte(file)
	for b.Loop() {
		for doc := range nodespec.Split(data) {
			value, err := nodespec.Decode[T](doc)
			if report := nodespec.Check[T, M](doc); err != nil || len(report.Errors)+len(report.Warnings) > 0 {
				b.Fatal(err, report) // a finding costs a second pass, which both sizes must be spared
			}
			merged, _, err := nodespec.Resolve(nodespec.Layer[T]{Set: value}, nodespec.Layer[T]{Set: value})
			if err != nil || len(M(merged).Diff(value)) > 0 {
				b.Fatal(err, M(merged).Diff(value))
			}
		}
	}
}

// BenchmarkGrowth runs each job at one size and at ten times that.
func BenchmarkGrowth(b *testing.B) {
	sample, err := os.ReadFile(samplePool)
	if err != nil {
		b.Fatal(err)
	}
	pool := string(sample)
	const task = "- {isEnabled: true, taskType: manualHeadroomUpdate, cronExpression: %[2]d %[3]d %[4]d * *, taskHeadrooms: [{cpuPerUnit: 500, numOfUnits: %[1]d}]}\n"
	for _, job := range []struct {
		name string
		run  func(b *testing.B, n int)
	}{
		{"labels", func(b *testing.B, n int) {
			everyVerb[karpenter.NodePool](b, strings.Replace(pool, "  name: web\n", "  name: web\n  labels:\n"+numbered("    key-%[1]d: v\n", n), 1))
		}},
		{"taints", func(b *testing.B, n int) {
			everyVerb[karpenter.NodePool](b, strings.Replace(pool, "taints:\n", "taints:\n"+numbered("        - {key: key-%[1]d, effect: NoSchedule}\n", n), 1))
		}},
		{"tasks", func(b *testing.B, n int) {
			everyVerb[ocean.AWSLaunchSpec](b, "oceanId: o-1\nschedulingTasks:\n"+numbered(task, n))
		}},
		{"documents", func(b *testing.B, n int) { everyVerb[karpenter.NodePool](b, strings.Repeat("---\n"+pool, n)) }},
	} {
		for _, n := range []int{1000, 10000} {
			b.Run(fmt.Sprint(job.name, "/", n), func(b *testing.B) { job.run(b, n) })
		}
	}
}

func BenchmarkYearOfBudgets(b *testing.B) {
	sample, err := os.ReadFile(samplePool)
	if err != nil {
		b.Fatal(err)
	}
	pool, err := nodespec.Decode[karpenter.NodePool](sample)
	if err != nil {
		b.Fatal(err)
	}
	from := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	for b.Loop() {
		if spans, err := pool.AllowedDisruptionsTimeline(from, from.AddDate(1, 0, 0), karpenter.DisruptionReasonDrifted, 40); err != nil || len(spans) < 500 {
			b.Fatal(len(spans), err)
		}
	}
}
