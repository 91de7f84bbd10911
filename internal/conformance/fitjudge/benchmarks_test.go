package fitjudge

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	scheduler "sigs.k8s.io/karpenter/pkg/controllers/provisioning/scheduling"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec/karpenter"
)

// typicalQuestion has three pools over the whole catalogue, and two DaemonSets. A
// taint keeps the pods off the first pool, and the second takes them.
func typicalQuestion(pods int64) *question {
	pool := func(name string, weight int, more string) *karpenter.NodePool {
		return fromYAML[karpenter.NodePool](fmt.Sprintf(`{metadata: {name: %s}, spec: {weight: %d, template: {spec: {
			nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, %s}}}}`, name, weight, more))
	}
	daemon := func(name string) *appsv1.DaemonSet {
		return fromYAML[appsv1.DaemonSet](`{metadata: {name: ` + name + `}, spec: {template: {spec: {tolerations: [{operator: Exists}],
			containers: [{name: daemon, resources: {requests: {cpu: 100m, memory: 200Mi}}}]}}}}`)
	}
	return &question{
		machines: allMachines(), Pods: pods, Daemons: []*appsv1.DaemonSet{daemon("logs"), daemon("network")},
		Classes: []*karpenter.EC2NodeClass{fromYAML[karpenter.EC2NodeClass](`{metadata: {name: default}, spec: {role: nodes,
			amiSelectorTerms: [{alias: al2023@latest}], subnetSelectorTerms: [{id: subnet-1}], securityGroupSelectorTerms: [{id: sg-1}]}}`)},
		Pools: []*karpenter.NodePool{
			pool("gpu", 30, `taints: [{key: nvidia.com/gpu, effect: NoSchedule}], requirements: [{key: `+aws+`category, operator: In, values: [g, p]}]`),
			pool("general", 20, `requirements: [{key: `+aws+`category, operator: In, values: [c, m, r]}, {key: `+aws+`generation, operator: Gt, values: ["4"]},
				{key: karpenter.sh/capacity-type, operator: In, values: [spot, on-demand]}]`),
			pool("fallback", 10, `requirements: []`),
		},
		Pod: fromYAML[corev1.PodSpec](`{nodeSelector: {kubernetes.io/arch: amd64}, containers: [{name: app, resources: {requests: {cpu: 500m, memory: 1Gi}}}]}`),
	}
}

func fromYAML[T any](text string) *T {
	value := new(T)
	if err := yaml.UnmarshalStrict([]byte(text), value); err != nil {
		panic(err)
	}
	return value
}

// BenchmarkBuildAndAsk has both sides' instance types ready. Ours validates the pools too.
func BenchmarkBuildAndAsk(b *testing.B) {
	q := typicalQuestion(1)
	b.Run("nodespec", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if answer := must(q.cluster().Fit(q.workload())); answer.Pending > 0 {
				b.Fatal(answer)
			}
		}
	})
	b.Run("karpenter", func(b *testing.B) {
		provisioner := provisionerOf(q)
		theirOutcome(provisioner, q) // a type works out what it has left when it is first asked
		b.ReportAllocs()
		for b.Loop() {
			if o := theirOutcome(provisioner, q); o.Pending > 0 {
				b.Fatal(o)
			}
		}
	})
}

func BenchmarkAsk(b *testing.B) {
	for _, pods := range []int64{1, 1000} {
		b.Run(fmt.Sprint(pods, "/nodespec"), func(b *testing.B) { askFit(b, pods) })
		b.Run(fmt.Sprint(pods, "/karpenter"), func(b *testing.B) { solve(b, pods) })
	}
	b.Run("1000000/nodespec", func(b *testing.B) { askFit(b, 1_000_000) })
}

func askFit(b *testing.B, pods int64) {
	q := typicalQuestion(pods)
	cluster, workload := q.cluster(), q.workload()
	b.ReportAllocs()
	for b.Loop() {
		if answer := must(cluster.Fit(workload)); answer.Pending > 0 {
			b.Fatal(answer)
		}
	}
}

// solve reports the time of Solve alone. A scheduler serves only once, so each turn makes one.
func solve(b *testing.B, count int64) {
	q := typicalQuestion(count)
	provisioner := provisionerOf(q)
	theirOutcome(provisioner, typicalQuestion(1))
	b.ReportAllocs()
	var solving time.Duration
	for b.Loop() {
		pods := podsOf(q)
		s := must(newScheduler(provisioner, pods))
		runtime.GC() // so that Solve does not pay for that garbage
		start := time.Now()
		if results := must(s.Solve(defaults, pods)); len(results.PodErrors) > 0 {
			b.Fatal(results.PodErrors)
		}
		solving += time.Since(start)
	}
	b.ReportMetric(float64(solving.Nanoseconds())/float64(b.N), "ns/op")
}

// busyScene has 5,000 pods of 200 workloads, and 200 running nodes with 10 pods each. Half
// of the workloads spread over zones, and one in ten keeps its pods on different nodes.
func busyScene() *scene {
	s := &scene{question: *typicalQuestion(0)}
	g := generator{Rand: rand.New(rand.NewPCG(1, 1))}
	template := func(app string) object {
		requests := object{"cpu": oneOf(g, "100m", "250m", "500m", "1", "2"), "memory": oneOf(g, "256Mi", "1Gi", "2Gi", "4Gi")}
		return object{"metadata": object{"labels": object{"app": app}}, "spec": object{"containers": []object{{"name": "app", "resources": object{"requests": requests}}}}}
	}
	for i := range 200 {
		name := fmt.Sprintf("node-%03d", i)
		s.addNode(name, object{"karpenter.sh/nodepool": "general", corev1.LabelInstanceTypeStable: "m6i.4xlarge", corev1.LabelTopologyZone: zones[i%3]},
			object{"cpu": "16", "memory": "60Gi", "pods": "110", "ephemeral-storage": "20Gi"}, nil)
		for j := range 10 {
			s.addPod(fmt.Sprint(name, "-", j), "default", template(fmt.Sprint("old-", j)), name)
		}
		app := fmt.Sprint("app-", i)
		pod, own := template(app), object{"matchLabels": object{"app": app}}
		if spec := pod["spec"].(object); i%2 == 0 {
			spec["topologySpreadConstraints"] = []object{{"topologyKey": corev1.LabelTopologyZone, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": own}}
		} else if i%10 == 1 {
			spec["affinity"] = object{"podAntiAffinity": object{required: []object{{"topologyKey": corev1.LabelHostname, "labelSelector": own}}}}
		}
		s.Workloads = append(s.Workloads, convert[appsv1.StatefulSet](object{
			"metadata": object{"name": app, "namespace": "default"}, "spec": object{"replicas": 25, "template": pod},
		}))
	}
	return s
}

// BenchmarkTogether has both sides' view of the running cluster ready. Karpenter's time is that of Solve alone.
func BenchmarkTogether(b *testing.B) {
	s := busyScene()
	b.Run("nodespec", func(b *testing.B) {
		cluster, workloads := s.cluster(), s.workloads()
		b.ReportAllocs()
		for b.Loop() {
			if !must(cluster.FitTogether(workloads...)).Fits() {
				b.Fatal("some pod is pending")
			}
		}
	})
	b.Run("karpenter", func(b *testing.B) {
		c := s.controller()
		b.ReportAllocs()
		var solving time.Duration
		for b.Loop() {
			pods := must(c.GetPendingPods(defaults))
			solver := must(c.NewScheduler(defaults, pods, c.state.DeepCopyNodes(), nil, scheduler.DisableReservedCapacityFallback))
			runtime.GC()
			start := time.Now()
			if results := must(solver.Solve(defaults, pods)); len(results.PodErrors) > 0 || len(pods) != 5000 {
				b.Fatal(len(pods), results.PodErrors)
			}
			solving += time.Since(start)
		}
		b.ReportMetric(float64(solving.Nanoseconds())/float64(b.N), "ns/op")
	})
}
