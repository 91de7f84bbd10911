package karpenter_test

import (
	"fmt"
	"log"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func examplePool() *karpenter.NodePool {
	pool, err := nodespec.Decode[karpenter.NodePool]([]byte(`
metadata: {name: web}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
  disruption:
    consolidateAfter: 5m
    budgets:
      - {nodes: 20%}
      - {nodes: "0", schedule: 0 9 * * mon-fri, duration: 8h}
`))
	if err != nil {
		log.Fatal(err)
	}
	return pool
}

func ExampleNodePool_Default() {
	var pool karpenter.NodePool
	pool.Default()
	fmt.Println(pool.Spec.Template.Spec.ExpireAfter, pool.Spec.Disruption.Budgets[0].Nodes)
	// Output: 720h 10%
}

func ExampleNodePool_Validate() {
	pool := examplePool()
	pool.Spec.Disruption.Budgets[1].Schedule = "0 0 * * sat-sun"
	fmt.Println(nodespec.NewFindings(pool.Validate()))
	// Output:
	// spec.disruption.budgets[1].schedule: "0 0 * * sat-sun": a range cannot wrap past Saturday; write sat,sun
}

func ExampleNodePool_ValidateUpdate() {
	old := examplePool()
	pool := old.DeepCopy()
	pool.Spec.Replicas = new(int64(3))
	fmt.Println(nodespec.NewFindings(pool.ValidateUpdate(old)))
	// Output:
	// spec.replicas: an update can neither add nor remove replicas; create a new pool instead
}

func ExampleNodePool_Lint() {
	pool := examplePool()
	pool.Spec.Template.Spec.Requirements[0].Values = []string{"x86_64"}
	for _, warning := range pool.Lint() {
		fmt.Println(warning)
	}
	// Output:
	// spec.template.spec.requirements[0].values[0]: no node has "x86_64" as its kubernetes.io/arch; write amd64 (unknown-value)
}

func ExampleNodePool_Diff() {
	old := examplePool()
	pool := old.DeepCopy()
	pool.Spec.Template.Spec.Requirements[0].Values = []string{"amd64", "arm64"}
	pool.Spec.Template.Spec.ExpireAfter = "168h"
	pool.Spec.Disruption.ConsolidateAfter = "300s" // the same as 5m
	for _, change := range pool.Diff(old) {
		fmt.Println(change)
	}
	// Output:
	// spec.template.spec.requirements[key=kubernetes.io/arch].values: ["amd64"] -> ["amd64","arm64"] (new-nodes)
	// spec.template.spec.expireAfter: "720h" -> "168h" (roll)
}

func ExampleNodePool_AllowedDisruptionsAt() {
	saturday := time.Date(2027, 1, 9, 3, 0, 0, 0, time.UTC)
	fmt.Println(examplePool().AllowedDisruptionsAt(saturday, karpenter.DisruptionReasonDrifted, 42))
	// Output: 9 <nil>
}

func ExampleNodePool_AllowedDisruptionsTimeline() {
	pool := examplePool()
	friday := time.Date(2027, 1, 8, 0, 0, 0, 0, time.UTC)
	spans, err := pool.AllowedDisruptionsTimeline(friday, friday.AddDate(0, 0, 2), karpenter.DisruptionReasonDrifted, 42)
	if err != nil {
		log.Fatal(err)
	}
	for _, span := range spans {
		fmt.Println(span.From.Format("Mon 15:04"), span.Value)
	}
	// Output:
	// Fri 00:00 9
	// Fri 09:00 0
	// Fri 17:00 9
}

func ExampleBlockOutside() {
	blocks, err := karpenter.BlockOutside([]nodespec.Window{"Wed:22:00-Thu:02:00", "Sun:23:00-Mon:01:30"})
	if err != nil {
		log.Fatal(err)
	}
	for _, budget := range blocks {
		fmt.Printf("%s nodes from %q for %s\n", budget.Nodes, budget.Schedule, budget.Duration)
	}
	// Output:
	// 0 nodes from "30 1 * * 1" for 68h30m
	// 0 nodes from "0 2 * * 4" for 93h
}

func ExampleBlockOutsideIn() {
	paris, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		panic(err)
	}
	blocks, err := karpenter.BlockOutsideIn([]nodespec.Window{"Sat:22:00-Sun:06:00"}, paris, 2027)
	if err != nil {
		panic(err)
	}
	for _, b := range blocks {
		fmt.Printf("%s nodes from %q for %s\n", b.Nodes, b.Schedule, b.Duration)
	}
	// Output:
	// 0 nodes from "0 4 * * 0" for 161h
}

func ExampleNodePool_DisruptionReasons() {
	var pool karpenter.NodePool
	fmt.Println(pool.DisruptionReasons())

	repairs := karpenter.Budget{Nodes: "1", Reasons: []karpenter.DisruptionReason{karpenter.DisruptionReasonUnhealthy}}
	pool.Spec.Disruption = &karpenter.Disruption{Budgets: []karpenter.Budget{repairs}}
	fmt.Println(pool.DisruptionReasons())
	// Output:
	// [Drifted Empty Underutilized]
	// [Drifted Empty Underutilized Unhealthy]
}

func ExampleQoveryParameters_NodePools() {
	parameters, err := nodespec.Decode[karpenter.QoveryParameters]([]byte(`
spot_enabled: true
disk_size_in_gib: 50
default_service_architecture: ARM64
qovery_node_pools:
  requirements: [{key: Arch, operator: In, values: [ARM64]}]
  cronjob_override: {consolidate_after: 10m}
`))
	if err != nil {
		log.Fatal(err)
	}
	pools, _, err := parameters.NodePools()
	if err != nil {
		log.Fatal(err)
	}
	for _, pool := range pools {
		fmt.Println(pool.Name, pool.Spec.Template.Spec.Taints, pool.Spec.Disruption.ConsolidateAfter)
	}
	// Output:
	// default [] 1m
	// stable [nodepool/stable:NoSchedule] 30s
	// cronjob [nodepool/cronjob:NoSchedule] 10m
}

func ExampleQoveryParameters_NodeClasses() {
	parameters := karpenter.QoveryParameters{
		SpotEnabled: new(true), DiskSizeInGiB: new(int32(60)), DefaultServiceArchitecture: karpenter.QoveryArchitectureARM64,
		Pools: karpenter.QoveryPools{Requirements: []karpenter.QoveryRequirement{}, GPUOverride: &karpenter.QoveryGPUOverride{}},
	}
	base := karpenter.EC2NodeClass{Spec: karpenter.EC2NodeClassSpec{Role: "nodes"}} // and its images and network
	classes, _, err := parameters.NodeClasses(&base)
	if err != nil {
		panic(err)
	}
	for _, class := range classes {
		fmt.Println(class.Name, class.Spec.Role, class.Spec.BlockDeviceMappings[0].EBS.VolumeSize)
	}
	// Output:
	// default nodes 60Gi
	// gpu nodes 100Gi
}
