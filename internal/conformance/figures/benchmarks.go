package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// rounds is how often all benchmarks run. Each round times both sides of each
// ratio, so that a slow spell of the machine hits both.
const rounds = 5

// results holds one value for each round, by folder and benchmark.
type results struct{ microseconds, bytes map[string][]float64 }

var benchmarkLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+([\d.]+) ns/op.*?(\d+) B/op`)

func runBenchmarks(scratch string) results {
	r := results{map[string][]float64{}, map[string][]float64{}}
	for i, folder := range []string{".", "k8s136", "k8s137", "fitjudge", "forecastjudge"} {
		binary := filepath.Join(scratch, strconv.Itoa(i)+".test")
		output(folder, "go", "test", "-c", "-o", binary, ".")
		for range rounds {
			for _, match := range benchmarkLine.FindAllStringSubmatch(output(folder, binary, "-test.run=^$", "-test.bench=.", "-test.benchmem"), -1) {
				name := filepath.Join(folder, match[1])
				nanoseconds, _ := strconv.ParseFloat(match[2], 64)
				bytes, _ := strconv.ParseFloat(match[3], 64)
				r.microseconds[name], r.bytes[name] = append(r.microseconds[name], nanoseconds/1000), append(r.bytes[name], bytes)
			}
		}
	}
	return r
}

func ratio(values map[string][]float64, above, below string) float64 {
	var ratios []float64
	for i := range min(len(values[above]), len(values[below])) {
		ratios = append(ratios, values[above][i]/values[below][i])
	}
	return median(ratios)
}

func (r results) printSpeed() {
	heading("work", "peer", "nodespec, µs", "peer, µs", "times as fast")
	for _, row := range [][3]string{
		{"decode, validate an update, lint and diff a NodePool", "the API server's schema and CEL validators alone", "AdmitNodePool/schema+cel"},
		{"validate a NodePool", "the API server's schema and CEL validators", "ValidateNodePool/schema+cel"},
		{"validate an EC2NodeClass", "the API server's schema and CEL validators", "ValidateEC2NodeClass/schema+cel"},
		{"validate a PodGroup", "Kubernetes 1.36", "k8s136/Validate/PodGroup/kubernetes"},
		{"validate a PodGroup", "Kubernetes 1.37", "k8s137/Validate/PodGroup/kubernetes"},
		{"validate a Workload of 8 templates", "Kubernetes 1.36", "k8s136/Validate/Workload/kubernetes"},
		{"validate a Workload of 8 templates", "Kubernetes 1.37", "k8s137/Validate/Workload/kubernetes"},
		{"merge three layers of a NodePool", "`strategicpatch`, typed in and out", "MergeNodePool/strategicpatch"},
		{"merge three layers of a NodePool", "`mergo`, with its deep copies", "MergeNodePool/mergo"},
		{"merge three layers of a NodePool", "one deep copy of the result", "MergeNodePool/deepcopy"},
		{"decode a NodePool's YAML strictly", "`sigs.k8s.io/yaml` `UnmarshalStrict`", "DecodeNodePool/sigs-yaml"},
		{"decode a NodePool's JSON strictly", "`encoding/json`, lenient", "DecodeNodePoolJSON/encoding-json"},
		{"build three pools, and fit one pod", "Karpenter's `NewScheduler` and `Solve`", "fitjudge/BuildAndAsk/karpenter"},
		{"fit one pod", "Karpenter's `Solve`", "fitjudge/Ask/1/karpenter"},
		{"fit 1,000 equal pods", "Karpenter's `Solve`", "fitjudge/Ask/1000/karpenter"},
		{"fit 5,000 pods of 200 workloads beside 200 running nodes", "Karpenter's `Solve`", "fitjudge/Together/karpenter"},
		{"forecast 60 nodes with 1,200 pods", "Karpenter's drift and disruption code, with the fake client that it runs on", "forecastjudge/Forecast/karpenter"},
	} {
		peer := row[2]
		ours := peer[:strings.LastIndex(peer, "/")] + "/nodespec"
		fmt.Printf("| %s | %s | %.1f | %.1f | %.1f |\n", row[0], row[1], median(r.microseconds[ours]), median(r.microseconds[peer]), ratio(r.microseconds, peer, ours))
	}
	fmt.Printf("\nA year's timeline of the sample pool's budgets takes %.2f ms.\n", median(r.microseconds["YearOfBudgets"])/1000)
	fmt.Printf("To fit a million equal pods takes %.1f times as long as one.\n", ratio(r.microseconds, "fitjudge/Ask/1000000/nodespec", "fitjudge/Ask/1/nodespec"))
	fmt.Printf("To forecast 5,000 nodes with 100,000 pods takes %.1f times as long as a tenth of them.\n", ratio(r.microseconds, "forecastjudge/Growth/5000", "forecastjudge/Growth/500"))
}

func (r results) printGrowth() {
	heading("ten times the", "times the time", "times the memory")
	for _, job := range []string{"labels", "taints", "tasks", "documents"} {
		few, many := "Growth/"+job+"/1000", "Growth/"+job+"/10000"
		fmt.Printf("| %s | %.1f | %.1f |\n", job, ratio(r.microseconds, many, few), ratio(r.bytes, many, few))
	}
}
