package fit_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

func exampleOf[T any](text string) *T {
	value, err := nodespec.Decode[T]([]byte(text))
	if err != nil {
		log.Fatal(err)
	}
	return value
}

const examplePool = `
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: web}
spec:
  limits: {cpu: 10}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: [m5.large, m5.xlarge]}]
`

func ExampleCluster_Fit() {
	nodePool := exampleOf[karpenter.NodePool](examplePool)
	deployment := exampleOf[appsv1.Deployment](`spec: {replicas: 8, template: {spec: {containers: [{resources: {requests: {cpu: 1}}}]}}}`)
	var nodeClass *karpenter.EC2NodeClass // nil stands for AL2023 with its defaults

	pool, err := fit.KarpenterPool(nodePool, nodeClass)
	if err != nil {
		log.Fatal(err)
	}
	cluster, err := fit.NewCluster(fit.Config{Catalog: ec2.Catalog(), Pools: []fit.Pool{pool}})
	if err != nil {
		log.Fatal(err)
	}
	workload, err := fit.WorkloadOf(deployment)
	if err != nil {
		log.Fatal(err)
	}
	answer, err := cluster.Fit(workload)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Nodes, answer.Pending, answer.Reasons)
	// Output:
	// [{web 2 3 [m5.xlarge] m5.xlarge} {web 1 1 [m5.large] m5.large}] 1 [web: limits[cpu] is 10, of which 0 is left, and the smallest type that holds the pod, m5.large, counts as 2; raise the limit (limits)]
}

func ExampleCluster_FitTogether() {
	nodePool := exampleOf[karpenter.NodePool](examplePool)
	node := exampleOf[corev1.Node](`{metadata: {name: n1}, status: {allocatable: {cpu: 4, pods: 58}}}`)
	pod := exampleOf[corev1.Pod](`{metadata: {name: db}, spec: {nodeName: n1, containers: [{resources: {requests: {cpu: 2}}}]}}`)
	deployment := exampleOf[appsv1.Deployment](`spec: {replicas: 3, template: {spec: {containers: [{resources: {requests: {cpu: 1}}}]}}}`)

	running, err := snapshot.Of(nodePool, node, pod)
	if err != nil {
		log.Fatal(err)
	}
	cluster, err := fit.NewCluster(fit.Config{Catalog: ec2.Catalog(), Running: running})
	if err != nil {
		log.Fatal(err)
	}
	workload, err := fit.WorkloadOf(deployment)
	if err != nil {
		log.Fatal(err)
	}
	placement, err := cluster.FitTogether(workload)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(placement.Fits(), placement.Answers[0].OnRunning, placement.Pools[0].NewNodes, placement.Pools[0].Hourly)
	// Output: true 2 1 0.096
}

func ExampleAnswers() {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	if err != nil {
		log.Fatal(err)
	}
	var files []nodespec.File
	for _, name := range []string{"pools.yaml", "apps.yaml"} {
		data, err := os.ReadFile("../../examples/nodespec/placed/" + name)
		if err != nil {
			log.Fatal(err)
		}
		files = append(files, nodespec.File{Name: name, Data: data})
	}
	results, err := fit.Answers(reader.Read(files...), ec2.Catalog(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		fmt.Println(r.Answer.Name, r.Answer.Nodes, r.Err)
	}
	// Output:
	// search [{web 3 1 [m5.xlarge r5.large] r5.large}] <nil>
}

func ExampleSystem() {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System(), fit.System(ec2.Catalog))
	if err != nil {
		log.Fatal(err)
	}
	file := nodespec.File{Name: "web.yaml", Data: []byte(strings.Replace(examplePool, "cpu: 10", "cpu: 1", 1))}
	fmt.Println(reader.Read(file).Check()[0].Report.Warnings)
	// Output:
	// line 6: spec.limits[cpu]: no node can start: limits[cpu] is 1, and the smallest type of the pool, m5.large, counts as 2; raise the limit (limit-too-low)
}

func ExampleReadCatalog() {
	catalog, err := fit.ReadCatalog([]byte(`{"InstanceTypes": [{
		"InstanceType": "z9.large", "VCpuInfo": {"DefaultVCpus": 2}, "MemoryInfo": {"SizeInMiB": 8192},
		"ProcessorInfo": {"SupportedArchitectures": ["arm64"]},
		"NetworkInfo": {"Ipv4AddressesPerInterface": 10, "NetworkCards": [{"MaximumNetworkInterfaces": 3}]}}]}`))
	if err != nil {
		log.Fatal(err)
	}
	t, found := catalog.Lookup("z9.large")
	fmt.Println(found, t.Family(), t.VCPUs)
	// Output: true z9 2
}

func ExampleToTaint() {
	node := corev1.NodeSpec{Taints: []corev1.Taint{fit.ToTaint(nodespec.Taint{Key: "gpu", Effect: nodespec.TaintEffectNoSchedule})}}
	fmt.Println(fit.FromTaint(node.Taints[0]))
	// Output: gpu:NoSchedule
}
