package fit_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

const (
	zone = "topology.kubernetes.io/zone"
	host = "kubernetes.io/hostname"
	own  = "labelSelector: {matchLabels: {app: app}}"
)

func spreadOver(key string, skew int, more string) string {
	if !strings.Contains(more, "whenUnsatisfiable") {
		more += ", whenUnsatisfiable: DoNotSchedule"
	}
	return fmt.Sprintf("{topologyKey: %s, maxSkew: %d, %s, %s}", key, skew, own, strings.TrimPrefix(more, ", "))
}

func spreads(constraints ...string) string {
	return "topologySpreadConstraints: [" + strings.Join(constraints, ", ") + "]"
}

func among(kind, key string) string {
	return "affinity: {" + kind + ": {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: " + key + ", " + own + "}]}}"
}

func limited(types, limits string) []poolText {
	return []poolText{{types: types, spec: "limits: {" + limits + "}"}}
}

func inZone(name, limits string) poolText {
	return poolText{name: name, types: "m5.large", requirements: expression(zone, "In", "eu-west-1"+name), spec: "limits: {" + limits + "}"}
}

func TestPodsAmongEachOther(t *testing.T) {
	const soft = "whenUnsatisfiable: ScheduleAnyway"
	stranded := []poolText{inZone("a", ""), inZone("b", "nodes: '0'")}
	runScenarios(t, []scenario{
		{name: "apart by host", pools: m5large, pods: 3, pod: among("podAntiAffinity", host), want: "web 3x1 m5.large"},
		{name: "a host port", pools: m5large, pods: 3, pod: "containers: [{name: a, ports: [{containerPort: 80, hostPort: 80}]}]", want: "web 3x1 m5.large"},
		{name: "the host's network", pools: m5large, pods: 3, pod: "hostNetwork: true, containers: [{name: a, ports: [{containerPort: 80}]}]", want: "web 3x1 m5.large"},
		{name: "a port of its own", pools: m5large, pods: 3, pod: "containers: [{name: a, ports: [{containerPort: 80}]}]", want: "web 1x3 m5.large"},
		{name: "apart by zone", pools: m5large, pods: 4, pod: among("podAntiAffinity", zone), want: "web 3x1 m5.large; pending 1: web requirements", says: "eu-west-1c has 1"},
		{name: "together on a host", pools: m5large, pods: 30, pod: among("podAffinity", host), want: "web 1x29 m5.large; pending 1: web requirements", says: "full with 29"},
		{name: "together in a zone", pools: []poolText{inZone("a", ""), inZone("b", "nodes: '1'")}, pods: 30, pod: among("podAffinity", zone),
			want: "b 1x29 m5.large; pending 1: b limits, a requirements"},

		{name: "spread over hosts", pools: m5large, pods: 5, pod: spreads(spreadOver(host, 2, "")), want: "web 2x2 m5.large; web 1x1 m5.large"},
		{name: "spread over zones", pools: m5large, pods: 7, pod: spreads(spreadOver(zone, 1, "")), want: "web 1x3 m5.large; web 2x2 m5.large"},
		{name: "within the skew", pools: m5large, pods: 2, pod: spreads(spreadOver(zone, 2, "")), want: "web 1x2 m5.large"},
		{name: "zones that were not given", pools: m5large, anyZone: true, pods: 6, pod: spreads(spreadOver(zone, 1, "")), want: "web 3x2 m5.large; zones-assumed"},
		{name: "zones that the pools name", pools: []poolText{inZone("a", ""), inZone("b", "")}, anyZone: true, pods: 2, pod: spreads(spreadOver(zone, 1, "")),
			want: "b 1x1 m5.large; a 1x1 m5.large"},
		{name: "a zone that gets no node", pools: stranded, pods: 5, pod: spreads(spreadOver(zone, 2, "")),
			want: "a 1x2 m5.large; pending 3: b limits, a requirements", says: "more than 2 ahead (eu-west-1a has 2 and eu-west-1b has 0)"},
		{name: "a soft spread gives way", pools: stranded, pods: 5, pod: spreads(spreadOver(zone, 2, soft)), want: "a 1x5 m5.large"},
		{name: "too few domains", pools: m5large, pods: 4, pod: spreads(spreadOver(zone, 1, "minDomains: 4")),
			want: "web 3x1 m5.large; pending 1: web requirements", says: "minDomains is 4, and there are only 3"},
		{name: "a label that no pool has", pools: m5large, pod: spreads(spreadOver("rack", 1, "")), want: "pending 1: web requirements", says: "placed by rack"},
		{name: "a soft spread once the nodes run out", pools: limited("m5.large", "nodes: '3'"), pods: 10, pod: spreads(spreadOver(host, 1, soft)),
			want: "web 1x4 m5.large; web 2x3 m5.large"},
	})
}

func TestLimits(t *testing.T) {
	apart := among("podAntiAffinity", host)
	runScenarios(t, []scenario{
		{name: "the whole capacity counts", pools: limited("m5.large, m5.xlarge", "cpu: '3'"), want: "web 1x1 m5.large"},
		{name: "below every type", pools: limited("m5.xlarge", "cpu: 3999m"), want: "pending 1: web limits", says: "limits[cpu] is 3999m, and the smallest type that holds the pod, m5.xlarge, counts as 4"},
		{name: "used up", pools: limited("m5.large", "cpu: '5'"), requests: "cpu: 1", pods: 3, want: "web 2x1 m5.large; pending 1: web limits", says: "of which 1 is left"},
		{name: "nodes", pools: limited("m5.large", "nodes: '2'"), requests: "cpu: 1", pods: 3, want: "web 2x1 m5.large; pending 1: web limits", says: "no further node"},
		{name: "smaller nodes take the rest", pools: limited("m5.large, m5.4xlarge", "cpu: '20'"), requests: "cpu: 1", pods: 20,
			want: "web 1x15 m5.4xlarge; web 2x1 m5.large; pending 3: web limits"},
		{name: "the next pool takes the rest", pools: append(limited("m5.large", "cpu: '2'"), poolText{name: "spare", types: "c5.large"}), requests: "cpu: 1", pods: 3,
			want: "web 1x1 m5.large; spare 2x1 c5.large"},
		{name: "on the types that let all in", pools: limited("m5.large, m5.xlarge, m5.4xlarge", "cpu: '16'"), pods: 4, pod: apart,
			want: "web 4x1 m5.large m5.xlarge; depends-on-type"},
		{name: "not even on those", pools: limited("m5.large, m5.4xlarge", "cpu: '16'"), pods: 9, pod: apart, want: "web 8x1 m5.large; pending 1: web limits; depends-on-type"},
		{name: "two limits want two types", pools: limited("c5.xlarge, r5.large", "cpu: '600', memory: 2240Gi"), pods: 200, pod: apart, says: "only as the types that are listed",
			want: "web 101x1 r5.large; web 99x1 c5.xlarge; depends-on-type"},
	})
}

func TestGroups(t *testing.T) {
	gang := func(least int) string { return fmt.Sprintf("schedulingPolicy: {gang: {minCount: %d}}", least) }
	within := func(key string) string { return ", schedulingConstraints: {topology: [{key: " + key + "}]}" }
	two, zoned := limited("m5.large", "nodes: '2'"), []poolText{inZone("a", "nodes: '3'"), inZone("b", "nodes: '2'")}
	scenarios := []scenario{
		{name: "enough are placed", pools: two, pods: 3, group: gang(2), want: "web 2x1 m5.large; pending 1: web limits"},
		{name: "too few are", pools: two, pods: 3, group: gang(3), want: "pending 3: web gang", says: "only with 3 pods, and 2 would get a node; for the next: limits[nodes] is 2"},
		{name: "too few exist", pools: m5large, pods: 2, group: gang(3), want: "pending 2: web gang", says: "and there are 2"},
		{name: "none is placed anyway", pools: limited("m5.large", "cpu: '1'"), pods: 2, group: gang(2), want: "pending 2: web limits"},
		{name: "a basic group", pools: two, pods: 3, group: "schedulingPolicy: {basic: {}}", want: "web 2x1 m5.large; pending 1: web limits"},
		{name: "the zone that holds all", pools: zoned, pods: 3, group: gang(3) + within(zone), want: "a 3x1 m5.large"},
		{name: "the better pool's zone", pools: zoned, pods: 2, group: gang(2) + within(zone), want: "b 2x1 m5.large"},
		{name: "no zone holds all", pools: zoned, pods: 4, group: gang(4) + within(zone), want: "pending 4: b gang, a gang", says: "3 would get a node within one value of " + zone},
		{name: "one host", pools: m5large, pods: 2, group: gang(2) + within(host), want: "pending 2: web gang"},
		{name: "a label that no pool sets", pools: m5large, group: gang(1) + within("rack"), want: "pending 1: web gang", says: "rack"},
		{name: "a label of the cloud's", pools: m5large, group: gang(1) + within("topology.k8s.aws/network-node-layer-1"), want: "web 1x1 m5.large; not-modelled"},
	}
	for i := range scenarios {
		scenarios[i].requests = "cpu: 1"
	}
	runScenarios(t, scenarios)
}

func crowdedPools(r *rapid.T) (pools []poolText) {
	for _, name := range []string{"a", "b", "c"}[:rapid.IntRange(1, 3).Draw(r, "pools")] {
		pools = append(pools, poolText{
			name:         name,
			types:        rapid.SampledFrom([]string{"m5.large", "m5.large, m5.2xlarge", "c5.xlarge, r5.large, m6g.4xlarge"}).Draw(r, "types"),
			requirements: rapid.SampledFrom([]string{"", expression(zone, "In", "eu-west-1"+name), expression(zone, "NotIn", "eu-west-1a")}).Draw(r, "zones"),
			spec:         "limits: {" + rapid.SampledFrom([]string{"", "", "cpu: '100'", "nodes: '7'", "cpu: '500', memory: 900Gi"}).Draw(r, "limits") + "}",
		})
	}
	return pools
}

// crowd draws a cluster and many pods with rules among them.
func crowd(t *testing.T, r *rapid.T) (*fit.Cluster, fit.Workload) {
	pools := crowdedPools(r)
	var constraints []string
	for _, key := range []string{zone, host, "karpenter.sh/capacity-type"} {
		if more := rapid.SampledFrom([]string{"none", "none", "", "minDomains: 4", "whenUnsatisfiable: ScheduleAnyway"}).Draw(r, key); more != "none" {
			constraints = append(constraints, spreadOver(key, rapid.SampledFrom([]int{1, 1, 2, 7, 200}).Draw(r, "skew"), more))
		}
	}
	spec := podText(t, "cpu: "+rapid.SampledFrom([]string{"300m", "1", "3"}).Draw(r, "cpu"), spreads(constraints...))
	return clusterOf(t, threeZones, nil, pools...), appOf(spec, rapid.Int64Range(100, 1500).Draw(r, "pods"))
}

func TestSkippingAPatternChangesNothing(t *testing.T) {
	laws.Check(t, func(r *rapid.T) {
		cluster, w := crowd(t, r)
		if diff := cmp.Diff(cluster.FirstRound(true, w), cluster.FirstRound(false, w)); diff != "" {
			r.Fatal(diff)
		}
	})
}

func TestEveryPodIsCounted(t *testing.T) {
	laws.Check(t, func(r *rapid.T) {
		cluster, w := crowd(t, r)
		w.Pods *= rapid.SampledFrom([]int64{1, 1_000_000}).Draw(r, "scale")
		checkAnswer(r, answerOf(t, cluster, w))
	})
}

func TestAPoolThatIsFullIsNotLookedThroughAgain(t *testing.T) {
	work := func(count int) int {
		pools := make([]poolText, count)
		for i := range pools {
			pools[i] = poolText{name: fmt.Sprint("p", i), spec: "limits: {cpu: 1000}"}
		}
		return clusterOf(t, threeZones, nil, pools...).Work(appOf(podText(t, "cpu: 1", ""), math.MaxInt32))
	}
	if few, many := work(4), work(40); many > 40*few {
		t.Errorf("%d steps for 4 pools, %d for 40", few, many)
	}
}

func TestTheCostDoesNotGrowWithThePods(t *testing.T) {
	for name, pod := range map[string]string{
		"plain": "", "apart": among("podAntiAffinity", host), "zones": spreads(spreadOver(zone, 1, "")),
		"zones and hosts": spreads(spreadOver(zone, 3, ""), spreadOver(host, 2, "whenUnsatisfiable: ScheduleAnyway")),
	} {
		for _, pools := range [][]poolText{{{}}, limited("", "cpu: 1e14")} {
			cluster, spec := clusterOf(t, threeZones, nil, pools...), podText(t, "cpu: 4", pod)
			few, many := cluster.Work(appOf(spec, 10_000)), cluster.Work(appOf(spec, math.MaxInt32))
			if answer := answerOf(t, cluster, appOf(spec, math.MaxInt32)); many > 2*few || answer.Pending > 0 || len(answer.Warnings) > 0 {
				t.Errorf("%s: %d steps for few pods, %d for many: %s", name, few, many, brief(answer))
			}
		}
	}
}

// Pods that ask for nothing never fill a node of a pool that sets no bound on pods, so no pattern repeats.
func TestPodsThatFallIntoNoPatternAreEstimated(t *testing.T) {
	cluster, err := fit.NewCluster(fit.Config{Catalog: ec2.Catalog(), Pools: []fit.Pool{{Name: "plain"}}, Zones: threeZones})
	if err != nil {
		t.Fatal(err)
	}
	for pods, estimated := range map[int64]bool{3000: false, math.MaxInt32: true} {
		answer := answerOf(t, cluster, appOf(podText(t, "", spreads(spreadOver(zone, 1, ""))), pods))
		checkAnswer(t, answer)
		if said := fmt.Sprint(answer.Warnings); answer.Pending > 0 || strings.Contains(said, "estimates") != estimated {
			t.Errorf("%d pods: %s: %s", pods, brief(answer), said)
		}
	}
}
