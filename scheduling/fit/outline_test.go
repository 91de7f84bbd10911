package fit_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

var outlinedTypes = []string{"c5.large", "m5.large", "r5.large"}

func someOf(t *rapid.T, values ...string) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(values), 1, len(values), rapid.ID).Draw(t, "values")
}

func TestOutlineOfANodePoolIsWhatFitSees(t *testing.T) {
	base := laws.Parse[karpenter.NodePool](t, `
metadata: {name: web}
spec:
  template:
    metadata: {labels: {team: web}}
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements: []
      taints: [{key: a, effect: NoSchedule}]
      startupTaints: [{key: b, effect: NoSchedule}]`)
	laws.Check(t, func(t *rapid.T) {
		nodePool := base.DeepCopy()
		spec := &nodePool.Spec.Template.Spec
		for _, r := range []karpenter.Requirement{
			{Key: corev1.LabelInstanceTypeStable, Values: outlinedTypes},
			{Key: corev1.LabelTopologyZone, Values: threeZones[:2]},
			{Key: "karpenter.sh/capacity-type", Values: []string{rapid.SampledFrom([]string{"spot", "on-demand"}).Draw(t, "capacity")}},
		} {
			if operator := rapid.SampledFrom([]nodespec.Operator{"", "In", "NotIn"}).Draw(t, r.Key); operator != "" {
				spec.Requirements = append(spec.Requirements, karpenter.Requirement{Key: r.Key, Operator: operator, Values: someOf(t, r.Values...)})
			}
		}
		if nodes := rapid.IntRange(0, 3).Draw(t, "nodes"); nodes > 0 {
			nodePool.Spec.Limits = map[string]nodespec.Quantity{"nodes": nodespec.Quantity(fmt.Sprint(nodes))}
		}
		pool, err := fit.KarpenterPool(nodePool, nil)
		if err != nil {
			t.Fatal(err)
		}
		agreeWithFit(t, nodePool.Outline(), pool, "karpenter.sh/capacity-type")
	})
}

func TestOutlineOfALaunchSpecIsWhatFitSees(t *testing.T) {
	laws.Check(t, func(t *rapid.T) {
		number := func(name string, values ...int32) *int32 {
			return rapid.Ptr(rapid.SampledFrom(values), true).Draw(t, name)
		}
		cluster := &ocean.AWSCluster{Name: "all"}
		cluster.MaxSize, cluster.SpotPercentage = number("maxSize", 2, 3), number("cluster's share", -1, 0, 50)
		spec := &ocean.AWSLaunchSpec{
			Name: "web", Labels: []ocean.Label{{Key: "team", Value: new("web")}}, Taints: []ocean.Taint{{Key: "a", Effect: nodespec.TaintEffectNoSchedule}},
			ResourceLimits: []ocean.InstanceLimits{{MaxInstanceCount: number("maxInstanceCount", -1, 1, 4)}},
			Strategies:     []ocean.LaunchStrategy{{SpotPercentage: number("own share", -1, 0, 100)}},
		}
		*rapid.SampledFrom([]*[]string{&cluster.Whitelists, &cluster.Blacklists, new([]string)}).Draw(t, "list") = someOf(t, outlinedTypes...)
		if rapid.Bool().Draw(t, "own types") {
			spec.InstanceTypes = someOf(t, outlinedTypes...)
		}
		pools := fit.OceanPools(cluster, spec)
		agreeWithFit(t, spec.Outline(cluster), pools[0], "spotinst.io/node-lifecycle")
		agreeWithFit(t, cluster.Outline(), pools[1], "spotinst.io/node-lifecycle")
	})
}

// agreeWithFit compares an outline with fit's pool, and then with the nodes that pods get from it.
func agreeWithFit(t *rapid.T, o nodespec.Outline, pool fit.Pool, spotKey string) {
	if diff := cmp.Diff([]any{pool.Name, pool.Labels, pool.Taints}, []any{o.Name, o.Labels.Value, o.Taints.Value}, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-fit +outline):\n%s", diff)
	}
	cluster, err := fit.NewCluster(fit.Config{Catalog: ec2.Catalog(), Pools: []fit.Pool{pool}, Zones: threeZones})
	if err != nil {
		t.Fatal(err)
	}
	// The host port gives each pod a node of its own.
	nodes := func(pods int64, selector map[string]string) int64 {
		answer, err := cluster.Fit(fit.Workload{Pods: pods, Spec: &corev1.PodSpec{
			NodeSelector: selector, Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}},
			Containers: []corev1.Container{{Name: "app", Ports: []corev1.ContainerPort{{HostPort: 80, ContainerPort: 80}}}},
		}})
		if err != nil {
			t.Fatal(err)
		}
		return pods - answer.Pending
	}
	const asked = 5
	want := int64(asked)
	if most, ok := o.MaxNodes.Get(); ok {
		want = min(most, asked)
	}
	if types, ok := o.MachineTypes.Get(); ok && len(types) == 0 {
		want = 0
	}
	if got := nodes(asked, nil); got != want {
		t.Fatalf("fit gives %d nodes, and the outline %d: %+v", got, want, o)
	}
	// A list must be exact by itself. Without one, the requirements decide.
	agree := func(key, value string, list nodespec.Stated[[]string]) {
		allowed := slices.Contains(list.Value, value)
		if !list.Known {
			allowed = !slices.ContainsFunc(o.Requirements, func(r nodespec.Requirement) bool { return r.Key == key && !r.Matches(map[string]string{key: value}) })
		}
		if got := nodes(1, map[string]string{key: value}) > 0; got != (allowed && want > 0) {
			t.Fatalf("%s=%s: fit says %v of %+v", key, value, got, o)
		}
	}
	for _, name := range outlinedTypes {
		agree(corev1.LabelInstanceTypeStable, name, o.MachineTypes)
	}
	for _, zone := range threeZones {
		agree(corev1.LabelTopologyZone, zone, o.Zones)
	}
	if got := nodes(1, map[string]string{spotKey: "spot"}) > 0; want > 0 && got != (o.Spot.Value || !o.Spot.Known) {
		t.Fatalf("spot: fit says %v of %+v", got, o)
	}
}
