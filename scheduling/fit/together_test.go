package fit_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// nodeWith is a running node of 4 CPUs, and if it has a pool, its claim and a stand-in for that pool.
func nodeWith(t testing.TB, name, pool, labels string) []runtime.Object {
	const size = "{cpu: 4, memory: 16Gi, pods: 20}"
	node := overlay[corev1.Node](t, fmt.Sprintf("metadata: {name: %s, labels: {%s}}, spec: {providerID: %[1]s}, status: {capacity: %[3]s, allocatable: %[3]s}", name, labels, size))
	if pool == "" {
		return []runtime.Object{node}
	}
	maps.Copy(node.Labels, map[string]string{"karpenter.sh/nodepool": pool, "karpenter.sh/registered": "true", "karpenter.sh/initialized": "true"})
	claim := overlay[karpenter.NodeClaim](t, fmt.Sprintf("metadata: {name: %s}, status: {providerID: %[1]s}", name))
	return []runtime.Object{node, claim, overlay[karpenter.NodePool](t, "metadata: {name: "+pool+"}")}
}

func podOn(t testing.TB, node, name, app, more string) *corev1.Pod {
	pod := &corev1.Pod{Spec: *podText(t, "cpu: 1", more)}
	pod.Name, pod.Labels, pod.Spec.NodeName = name, map[string]string{"app": app}, node
	return pod
}

func clusterBeside(t testing.TB, pools []fit.Pool, objects ...runtime.Object) *fit.Cluster {
	t.Helper()
	running, err := snapshot.Of(objects...)
	if err != nil {
		t.Fatal(err)
	}
	cluster, err := fit.NewCluster(fit.Config{Catalog: ec2.Catalog(), Zones: threeZones, Pools: pools, Running: running})
	if err != nil {
		t.Fatal(err)
	}
	return cluster
}

func placementOf(t testing.TB, cluster *fit.Cluster, workloads ...fit.Workload) fit.Placement {
	t.Helper()
	placement, err := cluster.FitTogether(workloads...)
	if err != nil {
		t.Fatal(err)
	}
	return placement
}

// ruleAmong is a required or a preferred rule about the pods of an app.
func ruleAmong(kind, key, app string, preferred bool) string {
	term := fmt.Sprintf("{topologyKey: %s, labelSelector: {matchLabels: {app: %s}}}", key, app)
	if preferred {
		return fmt.Sprintf("affinity: {%s: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: %s}]}}", kind, term)
	}
	return fmt.Sprintf("affinity: {%s: {requiredDuringSchedulingIgnoredDuringExecution: [%s]}}", kind, term)
}

// busyCluster draws pools, running nodes with pods, and workloads with rules among them all.
func busyCluster(t *testing.T, r *rapid.T) (pools []fit.Pool, running []runtime.Object, workloads []fit.Workload) {
	draw := func(what string, among ...string) string { return rapid.SampledFrom(among).Draw(r, what) }
	for _, pool := range crowdedPools(r) {
		pools = append(pools, pool.build(t))
	}
	rule := func() string {
		return draw("rule", "", "", ruleAmong(draw("kind", "podAntiAffinity", "podAffinity"), draw("key", host, zone), draw("about", "app", "db"), rapid.Bool().Draw(r, "preferred")),
			spreads(spreadOver(draw("over", zone, host), rapid.IntRange(1, 3).Draw(r, "skew"), draw("soft", "", "whenUnsatisfiable: ScheduleAnyway"))))
	}
	for i := range rapid.IntRange(0, 4).Draw(r, "nodes") {
		name := fmt.Sprint("n", i)
		running = append(running, nodeWith(t, name, draw("pool", "a", ""), zone+": "+draw("zone", threeZones...))...)
		if app := draw("resident", "", "app", "db"); app != "" {
			running = append(running, podOn(t, name, name, app, rule()))
		}
	}
	for i := range rapid.IntRange(1, 4).Draw(r, "workloads") {
		workloads = append(workloads, fit.Workload{
			Name: fmt.Sprint("w", i), Pods: rapid.Int64Range(1, 60).Draw(r, "pods"), Labels: map[string]string{"app": draw("app", "app", "db")},
			Spec: podText(t, "cpu: "+draw("cpu", "300m", "1", "3"), rule()),
		})
	}
	return pools, running, workloads
}

// whereabouts counts the pods of some answers by workload and by where they go.
func whereabouts(answers []fit.Answer) map[string]int64 {
	counts := map[string]int64{}
	for _, a := range answers {
		counts[a.Name+" pending"] += a.Pending
		counts[a.Name+" running"] += a.OnRunning
		for _, n := range a.Nodes {
			counts[fmt.Sprint(a.Name, " ", n.Pool, " ", n.InstanceTypes)] += n.Count * n.Pods
		}
	}
	return counts
}

// The solver moves equal pods and equal nodes as one, and skips patterns. As workloads of one pod each, they leave it none of that.
func TestEqualPodsGoWhereTheyWouldOneByOne(t *testing.T) {
	laws.Check(t, func(r *rapid.T) {
		pools, running, workloads := busyCluster(t, r)
		var single []fit.Workload
		for _, w := range workloads {
			count := int(w.Pods)
			w.Pods = 1
			single = append(single, slices.Repeat([]fit.Workload{w}, count)...)
		}
		cluster := clusterBeside(t, pools, running...)
		if diff := cmp.Diff(whereabouts(cluster.FirstRound(true, single...)), whereabouts(cluster.FirstRound(false, workloads...))) +
			cmp.Diff(cluster.NodesOfFirstRound(true, single...), cluster.NodesOfFirstRound(false, workloads...)); diff != "" {
			r.Fatal(diff)
		}
	})
}

func TestFitIsFitTogetherAloneOnAnEmptyCluster(t *testing.T) {
	laws.Check(t, func(r *rapid.T) {
		pools, running, workloads := busyCluster(t, r)
		together := placementOf(t, clusterBeside(t, pools), workloads[0]).Answers[0]
		if diff := cmp.Diff(together, answerOf(t, clusterBeside(t, pools, running...), workloads[0])); diff != "" {
			r.Fatal(diff)
		}
	})
}

func TestTogetherEveryPodIsCountedAndNoLimitIsPassed(t *testing.T) {
	laws.Check(t, func(r *rapid.T) {
		pools, running, workloads := busyCluster(t, r)
		for i := range workloads {
			workloads[i].Pods *= rapid.SampledFrom([]int64{1, 1, 1000}).Draw(r, "scale")
		}
		placement := placementOf(t, clusterBeside(t, pools, running...), workloads...)
		for _, a := range placement.Answers {
			a.Pods -= a.OnRunning
			checkAnswer(r, a)
		}
		for _, use := range placement.Pools {
			for name, limit := range use.Limits {
				most, _ := limit.Parse()
				if has, err := use.Capacity[name].Parse(); err != nil || has.Cmp(most) > 0 {
					r.Fatalf("%s of %s is %s, and its limit %s", name, use.Pool, use.Capacity[name], limit)
				}
			}
		}
	})
}

func TestPodsAmongOtherWorkloads(t *testing.T) {
	pods := func(app, requests, more string, count int64) fit.Workload {
		return fit.Workload{Name: app, Pods: count, Labels: map[string]string{"app": app}, Spec: podText(t, requests, more)}
	}
	const onNew = "nodeSelector: {karpenter.sh/nodepool: web}, "
	starting := nodeWith(t, "n1", "a", zone+": eu-west-1b")
	delete(starting[0].(*corev1.Node).Labels, "karpenter.sh/initialized")
	for _, r := range []struct {
		name      string
		pool      poolText
		running   []runtime.Object
		workloads []fit.Workload
		want      string // of the last
	}{
		{name: "the first that gives up a preferred affinity draws the next", pool: m5large[0], want: "web 1x3 m5.large",
			running:   append(nodeWith(t, "n1", "", ""), podOn(t, "n1", "old", "app", "")),
			workloads: []fit.Workload{pods("db", "cpu: 1", onNew, 3), pods("app", "cpu: 100m", onNew+ruleAmong("podAffinity", host, "app", true), 3)}},
		{name: "equally empty nodes keep their order, across zones", pool: m5large[0], want: "web 1x2 m5.large", workloads: []fit.Workload{
			pods("app", "cpu: 1", spreads(spreadOver(zone, 1, "")), 6), pods("db", "cpu: 800m", "", 3), pods("last", "cpu: 400m", "nodeSelector: {"+zone+": eu-west-1c}", 2),
		}},
		{name: "a starting node brings a spread its zone", pool: inZone("a", ""), running: starting, want: "a 1x1 m5.large; pending 2: a requirements",
			workloads: []fit.Workload{pods("db", "cpu: 4", "", 1), pods("app", "cpu: 100m", spreads(spreadOver(zone, 1, "")), 3)}},
		{name: "but not one that honours taints", pool: inZone("a", ""), running: starting, want: "a 1x3 m5.large",
			workloads: []fit.Workload{pods("db", "cpu: 4", "", 1), pods("app", "cpu: 100m", spreads(spreadOver(zone, 1, "nodeTaintsPolicy: Honor")), 3)}},
		{name: "a zone that others may take", pool: m5large[0], want: "web 1x1 m5.large; not-modelled",
			workloads: []fit.Workload{pods("db", "cpu: 1", "", 2), pods("app", "cpu: 100m", ruleAmong("podAntiAffinity", zone, "db", false), 1)}},
		{name: "zones that only its own pods take", pool: m5large[0], want: "web 3x1 m5.large",
			workloads: []fit.Workload{pods("db", "cpu: 1", "", 2), pods("app", "cpu: 100m", ruleAmong("podAntiAffinity", zone, "app", false), 3)}},
	} {
		answers := placementOf(t, clusterBeside(t, []fit.Pool{r.pool.build(t)}, r.running...), r.workloads...).Answers
		if got := brief(answers[len(answers)-1]); got != r.want {
			t.Errorf("%s:\ngot  %s\nwant %s", r.name, got, r.want)
		}
	}
}

func TestLaunchSpecsShareTheirClustersLimits(t *testing.T) {
	const doubt = "does not tell whether it is this pool's"
	oceans := nodeWith(t, "n1", "", "spotinst.io/node-lifecycle: spot")
	for _, r := range []struct {
		name, cluster, spec string
		running             []runtime.Object
		want                string
		doubts              bool
	}{
		{name: "room for all", cluster: "maxSize: 4", want: "a 2x1 m5.large | b 2x1 m5.large"},
		{name: "maxSize", cluster: "maxSize: 3", want: "a 2x1 m5.large | b 1x1 m5.large; pending 1: a requirements, b limits"},
		{name: "maxVcpu", cluster: "autoscaler: {resourceLimits: {maxVcpu: 7}}", want: "a 2x1 m5.large | b 1x1 m5.large; pending 1: a requirements, b limits"},
		{name: "a running node counts", cluster: "maxSize: 4", running: oceans, want: "a 2x1 m5.large | b 1x1 m5.large; pending 1: a requirements, b limits"},
		{name: "with its CPUs", cluster: "autoscaler: {resourceLimits: {maxVcpu: 8}}", running: oceans, want: "a 2x1 m5.large | pending 2: a requirements, b limits"},
		{name: "unless it is another's", cluster: "maxSize: 4", running: nodeWith(t, "n1", "", ""), want: "a 2x1 m5.large | b 2x1 m5.large"},
		{name: "its launch spec is not known", cluster: "maxSize: 5", spec: "resourceLimits: [{maxInstanceCount: 2}]", running: oceans, want: "a 2x1 m5.large | b 2x1 m5.large", doubts: true},
	} {
		var specs []*ocean.AWSLaunchSpec
		var workloads []fit.Workload
		for _, team := range []string{"a", "b"} {
			specs = append(specs, overlay[ocean.AWSLaunchSpec](t, fmt.Sprintf("name: %s, instanceTypes: [m5.large], labels: [{key: team, value: %[1]s}]", team), r.spec))
			workloads = append(workloads, appOf(podText(t, "cpu: 2", "nodeSelector: {team: "+team+"}"), 2))
		}
		pools := fit.OceanPools(overlay[ocean.AWSCluster](t, "useAsTemplateOnly: true", r.cluster), specs...)
		answers := placementOf(t, clusterBeside(t, pools, r.running...), workloads...).Answers
		got := strings.ReplaceAll(brief(answers[0])+" | "+brief(answers[1]), "; not-modelled", "")
		if said := fmt.Sprint(answers[1].Warnings); got != r.want || strings.Contains(said, doubt) != r.doubts {
			t.Errorf("%s:\ngot  %s\nwant %s\n%s", r.name, got, r.want, said)
		}
	}
}

func TestAPendingPodGetsOneAnswerHoweverItIsAsked(t *testing.T) {
	pod := podOn(t, "", "db", "db", "volumes: [{name: data, persistentVolumeClaim: {claimName: gone}}]")
	cluster := clusterBeside(t, nil, append(nodeWith(t, "n1", "", ""), pod, overlay[corev1.PersistentVolumeClaim](t, "metadata: {name: other}"))...)
	w, _ := fit.WorkloadOf(pod)
	asked, waiting := placementOf(t, cluster, w).Answers[0], placementOf(t, cluster).Waiting[0]
	if diff := cmp.Diff(waiting.Reasons, asked.Reasons); diff != "" || asked.Fits() {
		t.Errorf("it fits, or for other reasons does not: %v %s", asked, diff)
	}
	w.Spec = podText(t, "cpu: 1", "")
	if mended := placementOf(t, cluster, w); !mended.Fits() {
		t.Errorf("without the claim: %v", mended)
	}
}

func TestAVolumeNamesItsZoneByEBSsKey(t *testing.T) {
	objects := slices.Concat(nodeWith(t, "n1", "", zone+": eu-west-1b"), []runtime.Object{overlay[corev1.PersistentVolumeClaim](t, "metadata: {name: data}, spec: {volumeName: data}")})
	w := appOf(podText(t, "cpu: 1", "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"), 1)
	for in, want := range map[string]string{"eu-west-1a": "0 running; a 1x1 m5.large", "eu-west-1b": "1 running; ", "eu-west-1c": "0 running; pending 1: a requirements"} {
		volume := overlay[corev1.PersistentVolume](t,
			"metadata: {name: data}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: ["+expression("topology.ebs.csi.aws.com/zone", "In", in)+"]}]}}}")
		answer := placementOf(t, clusterBeside(t, []fit.Pool{inZone("a", "").build(t)}, append(objects, volume)...), w).Answers[0]
		if got := fmt.Sprintf("%d running; %s", answer.OnRunning, brief(answer)); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", in, got, want)
		}
	}
}

// The race detector runs this one. No question has been put to the shared cluster before, so the goroutines also build its indexes.
func TestConcurrentQuestionsOfASnapshot(t *testing.T) {
	objects := []runtime.Object{
		overlay[corev1.PersistentVolumeClaim](t, "metadata: {name: data}, spec: {volumeName: data}"), podOn(t, "", "waits", "db", ""),
		overlay[corev1.PersistentVolume](t, "metadata: {name: data}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: ["+expression(zone, "In", threeZones[1])+"]}]}}}"),
	}
	ports := "containers: [{name: a, ports: [{containerPort: 80, hostPort: %d}]}]"
	for i := range 6 {
		name := fmt.Sprint("n", i)
		objects = append(objects, nodeWith(t, name, "", zone+": "+threeZones[i%3])...)
		objects = append(objects, podOn(t, name, name+"-db", "db", ruleAmong("podAntiAffinity", host, "db", false)), podOn(t, name, name+"-app", "app", fmt.Sprintf(ports, 81)))
	}
	running, err := snapshot.Of(objects...)
	if err != nil {
		t.Fatal(err)
	}
	var workloads []fit.Workload
	for i, pod := range append([]string{fmt.Sprintf(ports, 80), "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"}, variedPods...) {
		w := appOf(podText(t, "cpu: 1", pod), 9)
		w.Kind, w.Name = "Pod", fmt.Sprint("n", i, "-app") // whose running pod gives way
		workloads = append(workloads, w)
	}
	build := func() *fit.Cluster {
		cluster, err := fit.NewCluster(fit.Config{Catalog: ec2.Catalog(), Zones: threeZones, Pools: []fit.Pool{limited("", "cpu: '60'")[0].build(t)}, Running: running})
		if err != nil {
			t.Fatal(err)
		}
		return cluster
	}
	ask := func(cluster *fit.Cluster, i int) []any {
		placement, err := cluster.FitTogether(workloads[i:]...)
		rehearsal := cluster.Rehearse()
		return []any{placement, err, rehearsal.Do(fit.Drain{Nodes: running.Nodes[i%6:][:1]}), rehearsal.Try(fit.Drain{Nodes: running.Nodes})}
	}
	shared, alone := build(), build()
	var wanted [][]any
	for i := range workloads {
		wanted = append(wanted, ask(alone, i))
	}
	var askers sync.WaitGroup
	for i := range 4 * len(workloads) {
		askers.Go(func() {
			if diff := cmp.Diff(wanted[i/4], ask(shared, i/4)); diff != "" {
				t.Error(diff)
			}
		})
	}
	askers.Wait()
}
