package fit_test

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

var threeZones = []string{"eu-west-1a", "eu-west-1b", "eu-west-1c"}

// overlay reads each YAML text onto one value. A text may leave out its outer braces.
func overlay[T any](t testing.TB, texts ...string) *T {
	t.Helper()
	value := new(T)
	for _, text := range texts {
		if err := yaml.UnmarshalStrict([]byte("{"+text+"}"), value); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return value
}

// poolText is a NodePool and its class in short.
type poolText struct {
	name         string // by default web
	types        string // with commas; by default any
	requirements string
	template     string // more of the template
	spec         string
	class        string // more of the class's spec; "none" for no class
}

func (p poolText) build(t testing.TB) fit.Pool {
	t.Helper()
	requirements := p.requirements
	if p.types != "" {
		requirements = "{key: node.kubernetes.io/instance-type, operator: In, values: [" + p.types + "]}, " + requirements
	}
	spec := overlay[karpenter.NodePoolSpec](t,
		"template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: ["+requirements+"]}}",
		"template: {"+p.template+"}", p.spec)
	nodePool := &karpenter.NodePool{Spec: *spec}
	if nodePool.Name = p.name; p.name == "" {
		nodePool.Name = "web"
	}
	var class *karpenter.EC2NodeClass
	if p.class != "none" {
		class = overlay[karpenter.EC2NodeClass](t, `metadata: {name: default}, spec: {role: nodes, amiSelectorTerms: [{alias: al2023@latest}],
			subnetSelectorTerms: [{id: subnet-1}], securityGroupSelectorTerms: [{id: sg-1}]}`, "spec: {"+p.class+"}")
	}
	pool, err := fit.KarpenterPool(nodePool, class)
	if err != nil {
		t.Fatal(err)
	}
	return pool
}

// podText is the spec of a pod with one container that has these requests.
func podText(t testing.TB, requests, more string) *corev1.PodSpec {
	t.Helper()
	return overlay[corev1.PodSpec](t, "containers: [{name: app, resources: {requests: {"+requests+"}}}]", more)
}

func daemonText(t testing.TB, name, requests, more string) *appsv1.DaemonSet {
	t.Helper()
	set := new(appsv1.DaemonSet)
	set.Name, set.Spec.Template.Spec = name, *podText(t, requests, more)
	return set
}

func clusterOf(t testing.TB, zones []string, daemons []*appsv1.DaemonSet, pools ...poolText) *fit.Cluster {
	t.Helper()
	config := fit.Config{Catalog: ec2.Catalog(), Zones: zones, DaemonSets: daemons}
	for _, pool := range pools {
		config.Pools = append(config.Pools, pool.build(t))
	}
	cluster, err := fit.NewCluster(config)
	if err != nil {
		t.Fatal(err)
	}
	return cluster
}

func appOf(spec *corev1.PodSpec, pods int64) fit.Workload {
	return fit.Workload{Kind: "Deployment", Name: "app", Pods: pods, Labels: map[string]string{"app": "app"}, Spec: spec}
}

func answerOf(t testing.TB, cluster *fit.Cluster, w fit.Workload) fit.Answer {
	t.Helper()
	answer, err := cluster.Fit(w)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// brief words an answer as "web 2x3 m5.large; pending 1: web limits; not-modelled". More than three types are counted.
func brief(a fit.Answer) string {
	var parts []string
	for _, n := range a.Nodes {
		types := strings.Join(n.InstanceTypes, " ")
		if len(n.InstanceTypes) > 3 {
			types = fmt.Sprint(len(n.InstanceTypes), " types")
		}
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %dx%d %s", n.Pool, n.Count, n.Pods, types)))
	}
	if a.Pending > 0 || len(a.Reasons) > 0 {
		var reasons []string
		for _, r := range a.Reasons {
			reasons = append(reasons, r.Pool+" "+string(r.Code))
		}
		parts = append(parts, fmt.Sprintf("pending %d: %s", a.Pending, strings.Join(reasons, ", ")))
	}
	for _, w := range a.Warnings {
		parts = append(parts, w.Code)
	}
	return strings.Join(parts, "; ")
}

// scenario is a question with its answer.
type scenario struct {
	name     string
	pools    []poolText
	daemons  [][3]string // name, requests, more
	anyZone  bool
	pods     int64 // by default 1
	requests string
	pod      string
	group    string
	want     string // as brief words it
	says     string // a part of some reason or warning
}

func runScenarios(t *testing.T, scenarios []scenario) {
	t.Helper()
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			var daemons []*appsv1.DaemonSet
			for _, d := range s.daemons {
				daemons = append(daemons, daemonText(t, d[0], d[1], d[2]))
			}
			zones := threeZones
			if s.anyZone {
				zones = nil
			}
			w := appOf(podText(t, s.requests, s.pod), max(s.pods, 1))
			if s.group != "" {
				w.Group = overlay[scheduling.GroupSpec](t, s.group)
			}
			answer := answerOf(t, clusterOf(t, zones, daemons, s.pools...), w)
			said := fmt.Sprint(answer.Reasons, answer.Warnings)
			if got := brief(answer); got != s.want {
				t.Errorf("got  %s\nwant %s\n%s", got, s.want, said)
			}
			if !strings.Contains(said, s.says) {
				t.Errorf("said %s\nwant %s", said, s.says)
			}
		})
	}
}
