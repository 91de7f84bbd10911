package fit_test

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

// checkAnswer holds an answer to what is true of every one.
func checkAnswer(t interface{ Fatal(...any) }, a fit.Answer) {
	counted := a.Pending
	for _, n := range a.Nodes {
		if counted += n.Count * n.Pods; n.Count < 1 || n.Pods < 1 {
			t.Fatal("empty nodes: ", brief(a))
		}
	}
	if counted != a.Pods || a.Pending > 0 == (len(a.Reasons) == 0) {
		t.Fatal(a.Pods, " pods: ", brief(a))
	}
	for _, r := range a.Reasons {
		if r.Code == "" || r.Message == "" {
			t.Fatal("no reason: ", a.Reasons)
		}
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestABadWorkloadIsPlaced(t *testing.T) {
	cluster := clusterOf(t, nil, nil, m5large...)
	const at = "spec.template.spec."
	for pod, want := range map[string]string{
		"containers: [{name: a, resources: {requests: {cpu: '-1'}}}]":      at + `containers[0].resources.requests[cpu]: "-1": must be at least 0`,
		"initContainers: [{name: a, resources: {limits: {memory: 1e99}}}]": at + "initContainers[0].resources.limits[memory]",
		"containers: []":                                                      at + "containers",
		"tolerations: [{operator: Equals}]":                                   at + "tolerations[0].operator",
		"tolerations: [{key: a, operator: Gt}]":                               at + "tolerations[0].value",
		nodeAffinity(expression("a", "Gte", "'1'")):                           "nodeSelectorTerms[0].matchExpressions[0].operator",
		nodeAffinity("1 " + expression("a", "In", "")):                        "preference.matchExpressions[0].values",
		spreads(spreadOver(zone, 0, "")):                                      at + "topologySpreadConstraints[0].maxSkew",
		among("podAntiAffinity", "''"):                                        "podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey",
		spreads(strings.Repeat(spreadOver(zone, 1, "")+", ", 201)):            "fit takes at most 200",
		"tolerations: [" + strings.Repeat("{operator: Exists}, ", 1001) + "]": "fit takes at most 1000 of each",
	} {
		_, err := cluster.Fit(appOf(podText(t, "", pod), 1))
		wantError(t, err, want)
	}
	_, err := cluster.Fit(appOf(podText(t, "", ""), -1))
	wantError(t, err, "spec.replicas: -1")
	_, err = cluster.Fit(fit.Workload{})
	wantError(t, err, "spec: ")
}

func TestABadClusterIsPlaced(t *testing.T) {
	with := func(pools ...fit.Pool) fit.Config { return fit.Config{Catalog: ec2.Catalog(), Pools: pools} }
	for want, config := range map[string]fit.Config{
		"catalog:":                          {},
		"pools[0].name":                     with(fit.Pool{}),
		"pools[1].name":                     with(fit.Pool{Name: "a"}, fit.Pool{Name: "a"}),
		"pools[0].limits[cpu]":              with(fit.Pool{Name: "a", Limits: map[string]nodespec.Quantity{"cpu": "many"}}),
		"pools[0].taints[0].effect":         with(fit.Pool{Name: "a", Taints: []nodespec.Taint{{Key: "k"}}}),
		"pools[0].requirements[0].operator": with(fit.Pool{Name: "a", Requirements: []karpenter.Requirement{{Key: "k", Operator: "Is"}}}),
		"zones[0]":                          {Catalog: ec2.Catalog(), Zones: []string{"a b"}},
		"daemonSets[0].spec.template.spec.containers[0].resources.requests[cpu]": {
			Catalog: ec2.Catalog(), DaemonSets: []*appsv1.DaemonSet{daemonText(t, "logs", "cpu: '-1'", "")},
		},
	} {
		_, err := fit.NewCluster(config)
		wantError(t, err, want)
	}
	_, err := fit.KarpenterPool(&karpenter.NodePool{ObjectMeta: metav1.ObjectMeta{Name: "web"}}, nil)
	wantError(t, err, `NodePool "web": spec.template`)
}

func TestWorkloadOf(t *testing.T) {
	for want, object := range map[int64]runtime.Object{
		1: &appsv1.Deployment{},
		0: overlay[appsv1.ReplicaSet](t, "spec: {replicas: 0}"),
		3: overlay[appsv1.StatefulSet](t, "spec: {replicas: 3}"),
		4: overlay[batchv1.Job](t, "spec: {parallelism: 9, completions: 4}"),
		5: overlay[batchv1.CronJob](t, "spec: {jobTemplate: {spec: {parallelism: 5, completions: 50}}}"),
	} {
		if w, err := fit.WorkloadOf(object); err != nil || w.Pods != want {
			t.Errorf("%T has %d pods, want %d: %v", object, w.Pods, want, err)
		}
	}
	for _, object := range []runtime.Object{nil, (*corev1.Pod)(nil), &appsv1.DaemonSet{}} {
		_, err := fit.WorkloadOf(object)
		wantError(t, err, "no workload")
	}
}

func TestConversionsLoseNothing(t *testing.T) {
	taint := *overlay[corev1.Taint](t, "key: k, value: v, effect: NoExecute, timeAdded: '2027-01-01T00:00:00Z'")
	toleration := *overlay[corev1.Toleration](t, "key: k, operator: Gt, value: '1', effect: NoExecute, tolerationSeconds: 5")
	requirement := *overlay[corev1.NodeSelectorRequirement](t, "key: k, operator: In, values: [a, b]")
	if diff := cmp.Diff(taint, fit.ToTaint(fit.FromTaint(taint))) + cmp.Diff(toleration, fit.ToToleration(fit.FromToleration(toleration))) +
		cmp.Diff(requirement, fit.ToRequirement(fit.FromRequirement(requirement))); diff != "" {
		t.Error(diff)
	}
}

// variedPods has each kind of rule, for the tests that need no particular answer.
var variedPods = []string{
	"", among("podAntiAffinity", zone), among("podAffinity", zone), spreads(spreadOver(zone, 2, ""), spreadOver(host, 3, "whenUnsatisfiable: ScheduleAnyway")),
	nodeAffinity(expression(aws+"gpu-count", "Gt", "'9'"), expression(aws+"generation", "Gt", "'5'"), "1 "+expression("team", "NotIn", "a"), "9 "+expression(aws+"size", "In", "large")),
	"containers: [{name: a, resources: {limits: {nvidia.com/gpu: 1}}, ports: [{containerPort: 80, hostPort: 80}]}], tolerations: [{key: level, operator: Lt, value: '9'}]",
	"resources: {limits: {memory: 1Gi}}, overhead: {cpu: 1}, initContainers: [{name: i, restartPolicy: Always}], nodeSelector: {team: web}",
}

func variedCluster(t testing.TB) *fit.Cluster {
	catalog, err := fit.NewCatalog("", slices.Collect(ec2.Catalog().All())) // with no index yet
	if err != nil {
		t.Fatal(err)
	}
	cluster, err := fit.NewCluster(fit.Config{Catalog: catalog, Zones: threeZones, DaemonSets: []*appsv1.DaemonSet{daemonText(t, "logs", "cpu: 100m", "")}, Pools: []fit.Pool{
		poolText{name: "gpu", template: "spec: {taints: [{key: level, value: '5', effect: NoSchedule}]}", spec: "limits: {nvidia.com/gpu: '16', nodes: '9'}"}.build(t),
		poolText{requirements: "{key: " + aws + "family, operator: Exists, minValues: 3}", template: "metadata: {labels: {team: web}}", spec: "limits: {cpu: '900', memory: 2Ti}"}.build(t),
		poolText{name: "aks", class: "none", template: "spec: {nodeClassRef: {group: karpenter.azure.com, kind: AKSNodeClass}, taints: [{key: k, effect: PreferNoSchedule}]}", spec: "limits: {nodes: '2'}"}.build(t),
	}})
	if err != nil {
		t.Fatal(err)
	}
	return cluster
}

// The race detector runs this one. The goroutines share the cluster, its catalogue and the workloads.
func TestConcurrentQuestions(t *testing.T) {
	shared, alone := variedCluster(t), variedCluster(t)
	var askers sync.WaitGroup
	for _, pod := range variedPods {
		w := appOf(podText(t, "cpu: 1", pod), 500)
		before, want := w.Spec.DeepCopy(), answerOf(t, alone, w)
		for range 4 {
			askers.Go(func() {
				got, err := shared.Fit(w)
				if diff := cmp.Diff(want, got) + cmp.Diff(before, w.Spec); diff != "" || err != nil {
					t.Error(diff, err)
				}
			})
		}
	}
	askers.Wait()
}

func FuzzPod(f *testing.F) {
	for i, pod := range variedPods {
		text, _ := json.Marshal(podText(f, "cpu: 1", pod))
		f.Add(text, int32(1)<<(4*i), int32(i))
	}
	cluster := variedCluster(f)
	f.Fuzz(func(t *testing.T, text []byte, pods, minCount int32) {
		spec, err := nodespec.Decode[corev1.PodSpec](text)
		if err != nil {
			return
		}
		w := appOf(spec, int64(pods))
		if minCount%3 > 0 {
			w.Group = &scheduling.GroupSpec{SchedulingPolicy: scheduling.Policy{Gang: &scheduling.GangPolicy{MinCount: &minCount}}}
		}
		if minCount%3 > 1 {
			w.Group.SchedulingConstraints = &scheduling.Constraints{Topology: []scheduling.TopologyConstraint{{Key: zone}}}
		}
		if answer, err := cluster.Fit(w); err == nil {
			checkAnswer(t, answer)
		}
	})
}
