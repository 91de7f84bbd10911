package nodespec_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func load(name string) []byte {
	data, err := os.ReadFile("examples/nodespec/" + name)
	if err != nil {
		log.Fatal(err)
	}
	return data
}

var saturday = time.Date(2027, time.January, 9, 3, 0, 0, 0, time.UTC)

func Example() {
	base, override := load("samples/karpenter/web.yaml"), []byte(`spec: {template: {spec: {expireAfter: 168h}}}`)

	live, err := nodespec.Decode[karpenter.NodePool](base)
	if err != nil {
		log.Fatal(err) // every fault at once, each with its path and line
	}
	team, _ := nodespec.Decode[karpenter.NodePool](override)
	next := nodespec.Merge(live, team)

	fmt.Println(next.ValidateUpdate(live))
	fmt.Println(next.Diff(live))
	fmt.Println(next.AllowedDisruptionsAt(saturday, karpenter.DisruptionReasonDrifted, 40))
	// Output:
	// []
	// [spec.template.spec.expireAfter: "720h" -> "168h" (roll)]
	// 2 <nil>
}

func ExampleDecode() {
	_, err := nodespec.Decode[karpenter.NodePool]([]byte(`spec:
  wieght: 10
  disruption:
    budgets: [{nodes: 5}]`))
	fmt.Println(err)
	// Output:
	// line 2: spec.wieght: unknown field; did you mean "weight"?
	// line 4: spec.disruption.budgets[0].nodes: 5: must be a string, but reads as a number; quote it: "5"
}

func ExampleCheck() {
	report := nodespec.Check[karpenter.NodePool](load("edits/mistakes.yaml"))
	for _, f := range append(report.Errors, report.Warnings...) {
		fmt.Println(f.Line, f.Path, f.Code == "")
	}
	// Output:
	// 13 spec.disruption.consolidateAfter true
	// 14 spec.disruption.expireAfter true
	// 16 spec.disruption.budgets[0].schedule true
	// 11 spec.template.spec.requirements[0].values[0] false
}

func ExampleSplit() {
	file := append(load("samples/karpenter/static.yaml"), "---\n{apiVersion: v1, kind: ConfigMap}"...)
	for doc, err := range nodespec.Split(file) {
		if err != nil {
			log.Fatal(err)
		}
		if doc.APIVersion == karpenter.APIVersion && doc.Kind == "NodePool" {
			fmt.Println(doc.Name, nodespec.Check[karpenter.NodePool](doc).Valid())
		}
	}
	// Output: brokers true
}

func ExampleMerge() {
	base := &karpenter.NodePoolSpec{Weight: new(int32(10)), Limits: map[string]nodespec.Quantity{"cpu": "100", "memory": "400Gi"}}
	staging := &karpenter.NodePoolSpec{Limits: map[string]nodespec.Quantity{"cpu": "20"}}

	merged := nodespec.Merge(base, staging)
	fmt.Println(*merged.Weight, merged.Limits)
	// Output: 10 map[cpu:20 memory:400Gi]
}

func ExampleResolve() {
	platform, err := nodespec.DecodeLayer[karpenter.NodePool]("platform", load("samples/karpenter/web.yaml"))
	if err != nil {
		log.Fatal(err)
	}
	team, err := nodespec.DecodeLayer[karpenter.NodePool]("team", []byte(`spec: {weight: 500, limits: {memory: null}}`))
	if err != nil {
		log.Fatal(err)
	}

	pool, origins, err := nodespec.Resolve(platform, team)
	if err != nil {
		log.Fatal(err)
	}
	pool.Default()
	for _, fault := range pool.Validate() {
		fmt.Println(origins.Of(fault.Field), "set", fault)
	}

	platform.Locked = []string{"spec.limits[memory]"}
	_, _, err = nodespec.Resolve(platform, team)
	fmt.Println(err)
	// Output:
	// team set spec.weight: Invalid value: 500: must be from 1 to 100
	// spec.limits[memory]: Forbidden: layer "team" changes it to unset, but layer "platform" locked it as "1600Gi" (team:1, platform:44)
}

func ExampleDiff() {
	old, _ := nodespec.Decode[karpenter.NodePool](load("samples/karpenter/web.yaml"))
	updated, _ := nodespec.Decode[karpenter.NodePool](load("edits/web-next.yaml"))

	changes := nodespec.Diff(old, updated)
	if nodespec.MaxImpact(changes) >= nodespec.ImpactRoll {
		fmt.Println(changes[0])
	}
	// Output: spec.template.spec.requirements[key=kubernetes.io/arch].values: ["amd64","arm64"] -> ["arm64"] (roll)
}

func ExampleCron() {
	fmt.Println(nodespec.Cron("0 8 * * mon-fri").Last(saturday))
	fmt.Println(nodespec.Cron("0 8 * * mon-fri").Next(saturday))
	// Output:
	// 2027-01-08 08:00:00 +0000 UTC <nil>
	// 2027-01-11 08:00:00 +0000 UTC <nil>
}

func ExampleWindow_Contains() {
	fmt.Println(nodespec.Window("Fri:20:00-Mon:06:00").Contains(saturday))
	// Output: true <nil>
}
