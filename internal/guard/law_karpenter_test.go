package guard_test

import (
	"fmt"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

// catalog is a few families of EC2's, so that the laws are quick.
var catalog = sync.OnceValue(func() *fit.Catalog {
	var types []fit.InstanceType
	for it := range ec2.Catalog().All() {
		if slices.Contains([]string{"c4", "c5", "c6i", "m5d", "m6a", "m6i", "m7g", "m7i", "r7i", "g4dn", "g5", "g6"}, it.Family()) {
			types = append(types, it)
		}
	}
	few, err := fit.NewCatalog("a few families", types)
	if err != nil {
		panic(err)
	}
	return few
})

var zones = []string{"eu-west-1a", "eu-west-1b"}

func clusterOf(t *rapid.T, pools ...fit.Pool) *fit.Cluster {
	cluster, err := fit.NewCluster(fit.Config{Catalog: catalog(), Pools: pools, Zones: zones})
	if err != nil {
		t.Fatal(err)
	}
	return cluster
}

func karpenterCluster(t *rapid.T, pool *karpenter.NodePool) *fit.Cluster {
	converted, err := fit.KarpenterPool(pool, nil)
	if err != nil {
		t.Fatal(err)
	}
	return clusterOf(t, converted)
}

func place(t *rapid.T, cluster *fit.Cluster, pods int64, spec corev1.PodSpec) fit.Answer {
	if spec.Containers == nil {
		spec.Containers = []corev1.Container{{Name: "app", Image: "app"}}
	}
	answer, err := cluster.Fit(fit.Workload{Pods: pods, Spec: &spec})
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

var toleratesAll = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}

// machines are the instance types that a pool launches, in each zone and of each capacity type.
func machines(t *rapid.T, pool *karpenter.NodePool) admitted {
	all, cluster := admitted{}, karpenterCluster(t, pool)
	for _, zone := range zones {
		for _, capacity := range []string{"spot", "on-demand"} {
			selector := map[string]string{corev1.LabelTopologyZone: zone, "karpenter.sh/capacity-type": capacity}
			for _, nodes := range place(t, cluster, 1, corev1.PodSpec{NodeSelector: selector, Tolerations: toleratesAll}).Nodes {
				for _, name := range nodes.InstanceTypes {
					all.Insert(name + " " + zone + " " + capacity)
				}
			}
		}
	}
	return all
}

// sizes are the numbers of pods that a pool takes, each of which needs a node of its own.
func sizes(t *rapid.T, cluster *fit.Cluster) admitted {
	const pods = 120
	app := corev1.Container{Name: "app", Image: "app", Ports: []corev1.ContainerPort{{ContainerPort: 80, HostPort: 80}}}
	app.Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("1")}
	return upTo(pods - place(t, cluster, pods, corev1.PodSpec{Containers: []corev1.Container{app}, Tolerations: toleratesAll}).Pending)
}

func upTo[N int32 | int64](most N) admitted {
	all := admitted{}
	for n := 1; n <= min(int(most), 1100); n += 1 + n/100*25 {
		all.Insert(strconv.Itoa(n) + " nodes")
	}
	return all
}

// tolerations are those with which a pod gets a node: none, one, or two of these.
func tolerations(taints func() []nodespec.Taint) admitted {
	candidates := []nodespec.Toleration{
		{Key: "none"}, {Key: "dedicated", Value: "web"}, {Key: "dedicated", Value: "other"}, {Key: "workload", Value: "batch"},
		{Key: "extra", Operator: "Exists"}, {Key: "node-role.kubernetes.io/control-plane", Operator: "Exists"},
	}
	all := admitted{}
	for i, a := range candidates {
		for j, b := range candidates {
			keepsOff := func(taint nodespec.Taint) bool {
				return taint.Effect != nodespec.TaintEffectPreferNoSchedule && !a.Tolerates(taint) && !b.Tolerates(taint)
			}
			if !slices.ContainsFunc(taints(), keepsOff) {
				all.Insert(fmt.Sprint("tolerations ", i, j))
			}
		}
	}
	return all
}

var taintEdits = []string{
	"taints: <null|[]>",
	"taints: [{key: <dedicated|workload|extra>, value: <web|batch|other>, effect: <NoSchedule|NoExecute|PreferNoSchedule>}]",
	"taints: [{key: <dedicated|workload|extra>, $patch: delete}]",
}

// disruptions are the numbers of nodes that may go at each hour of a week, for each reason and size of pool.
func disruptions(t *rapid.T, pool *karpenter.NodePool) admitted {
	all, from := admitted{}, time.Date(2027, 1, 4, 0, 30, 0, 0, time.UTC)
	for _, reason := range []karpenter.DisruptionReason{karpenter.DisruptionReasonDrifted, karpenter.DisruptionReasonUnderutilized} {
		for _, nodes := range []int{5, 40} {
			spans, err := pool.AllowedDisruptionsTimeline(from, from.AddDate(0, 0, 7), reason, nodes)
			if err != nil {
				t.Fatal(err)
			}
			of := fmt.Sprintf(" of %d nodes as %s in hour ", nodes, reason)
			for hour := range 7 * 24 {
				at := from.Add(time.Duration(hour) * time.Hour)
				span := spans[slices.IndexFunc(spans, func(s nodespec.Span[int]) bool { return s.To.After(at) })]
				for _, n := range []int{1, 3, 5, 20} {
					if n <= min(span.Value, nodes) {
						all.Insert(strconv.Itoa(n) + of + strconv.Itoa(hour))
					}
				}
			}
		}
	}
	return all
}

func within(outer string, edits ...string) []string {
	nested := make([]string, len(edits))
	for i, edit := range edits {
		nested[i] = fmt.Sprintf(outer, edit)
	}
	return nested
}

func TestLawOfNodePools(t *testing.T) {
	const sample, aws = "karpenter/web.yaml", "karpenter.k8s.aws/instance-"
	const keys = "<kubernetes.io/arch|beta.kubernetes.io/arch|karpenter.sh/capacity-type|topology.kubernetes.io/zone|" + aws + "<generation|cpu|gpu-name|gpu-count>>"
	t.Run("machines", func(t *testing.T) {
		hold(t, sample, law[karpenter.NodePool]{
			paths: []string{"spec.template.spec.requirements"}, admits: machines,
			edits: slices.Concat(within("spec: {template: {spec: {requirements: [{key: %s}]}}}",
				"<|beta.>kubernetes.io/arch, operator: <In|NotIn>, values: [<amd64|arm64|amd64, arm64>]",
				"karpenter.sh/capacity-type, operator: <In|NotIn>, values: [<spot|on-demand|spot, on-demand>]",
				"<topology|failure-domain.beta>.kubernetes.io/zone, operator: <In|NotIn>, values: [eu-west-1<a|b>]",
				aws+"<cpu|generation|gpu-count>, operator: <Gt|Lt|Gte|Lte|In|NotIn>, values: ['<0|1|4|6|16>']",
				aws+"gpu-name, operator: <In|NotIn>, values: [<t4|l4|t4, l4>]",
				aws+"<gpu-name|gpu-count|local-nvme>, operator: <Exists|DoesNotExist>",
				keys+", $patch: delete",
			), within("spec: {template: {metadata: {labels: {%s}}}}",
				"<|beta.>kubernetes.io/arch: <amd64|arm64|null>", "topology.kubernetes.io/zone: <eu-west-1<a|b>|null>", aws+"gpu-name: <t4|l4|null>",
			), []string{"spec: {template: {spec: {requirements: []}}}"}),
		})
	})
	t.Run("size", func(t *testing.T) {
		hold(t, sample, law[karpenter.NodePool]{
			paths:  []string{"spec.limits"},
			edits:  []string{"spec: {limits: {cpu: <0|16|64|16000m|4000|-1|null>}}", "spec: {limits: {nodes: <3|50|null>}}", "spec: {limits: {memory: <64Gi|9Ti|null>}}", "spec: {limits: <null|{}>}"},
			admits: func(t *rapid.T, pool *karpenter.NodePool) admitted { return sizes(t, karpenterCluster(t, pool)) },
		})
	})
	t.Run("taints", func(t *testing.T) {
		hold(t, sample, law[karpenter.NodePool]{
			paths: []string{"spec.template.spec.taints", "spec"}, edits: within("spec: {template: {spec: {%s}}}", taintEdits...),
			admits: func(_ *rapid.T, pool *karpenter.NodePool) admitted {
				return tolerations(func() []nodespec.Taint { return pool.Spec.Template.Spec.Taints })
			},
		})
	})
	t.Run("disruption", func(t *testing.T) {
		const budget = "{nodes: '<0|1|4|10%|50%|100%>'<|, schedule: <0 8 * * mon-fri|0 0 * * sat|0 0 31 2 *>, duration: <10h|48h>><||, reasons: [<Drifted|Underutilized|>]>}"
		hold(t, sample, law[karpenter.NodePool]{
			paths: []string{"spec.disruption.budgets", "spec.disruption"}, admits: disruptions,
			edits: []string{"spec: {disruption: {budgets: [" + budget + "<|, " + budget + ">]}}", "spec: {disruption: <null|{budgets: <null|[]|[{}]>}>}"},
		})
	})
}

// inEachPool gathers what each of the NodePools that Qovery makes admits.
func inEachPool(admits func(*rapid.T, *karpenter.NodePool) admitted) func(*rapid.T, *karpenter.QoveryParameters) admitted {
	return func(t *rapid.T, q *karpenter.QoveryParameters) admitted {
		pools, _, err := q.NodePools()
		if err != nil {
			t.Fatal(err)
		}
		all := admitted{}
		for i := range pools {
			for fact := range admits(t, &pools[i]) {
				all.Insert(pools[i].Name + ": " + fact)
			}
		}
		return all
	}
}

func TestLawOfQovery(t *testing.T) {
	const sample, pools = "karpenter/qovery.json", "qovery_node_pools"
	const anyPool, newPools = "<default|stable|gpu|cronjob>_override", "<gpu|cronjob>_override: <null|{}>"
	t.Run("machines", func(t *testing.T) {
		const requirements = "requirements: <[]|[{key: <InstanceFamily|InstanceSize>, $patch: delete}]|[{key: <InstanceFamily, operator: In, values: [<m6i|g5|m6i, c5>]|InstanceSize, operator: In, values: [<large|xlarge>]>}]>"
		hold(t, sample, law[karpenter.QoveryParameters]{
			paths: []string{pools + " spot_enabled"}, admits: inEachPool(machines),
			edits: append(within(pools+": {%s}", requirements, "gpu_override: {"+requirements+"}", anyPool+": {spot_enabled: <true|false|null>}", newPools), "spot_enabled: <true|false>"),
		})
	})
	t.Run("size", func(t *testing.T) {
		hold(t, sample, law[karpenter.QoveryParameters]{
			paths: []string{pools},
			edits: within(pools+": {%s}", newPools, anyPool+": {limits: <null|{enabled: <true|false>}|{max_cpu_in_vcpu: <8|900>}>}",
				anyPool+": {limits: {enabled: <true|true|false>, max_cpu_in_vcpu: <0|16|900>, max_memory_in_gibibytes: <64|9000>}}"),
			admits: inEachPool(func(t *rapid.T, pool *karpenter.NodePool) admitted { return sizes(t, karpenterCluster(t, pool)) }),
		})
	})
	t.Run("disruption", func(t *testing.T) {
		hold(t, sample, law[karpenter.QoveryParameters]{
			paths: []string{pools + ".stable_override.consolidation"},
			edits: within(pools+": {stable_override: {consolidation: %s}}",
				"<null|{enabled: <true|false>}>", "{days: [<SATURDAY|SUNDAY|WEDNESDAY, SATURDAY>]}", "{start_time: 'PT<00|23>:00'}", "{duration: PT<1|3|23>H30M}"),
			admits: inEachPool(func(t *rapid.T, pool *karpenter.NodePool) admitted {
				if pool.Name != "stable" {
					return nil
				}
				return disruptions(t, pool)
			}),
		})
	})
}

// TestLawOfNodeClasses takes a small account, in which each subnet has an ID and tags.
func TestLawOfNodeClasses(t *testing.T) {
	subnets := map[string]map[string]string{"subnet-a": {"tier": "private"}, "subnet-b": {"tier": "public"}, "subnet-c": {"karpenter.sh/discovery": "shop"}}
	const term = "<{id: subnet-<a|b>}|{tags: {tier: '<private|public|*>'}}|{tags: {karpenter.sh/discovery: shop}}>"
	hold(t, "karpenter/class.yaml", law[karpenter.EC2NodeClass]{
		paths: []string{"spec.subnetSelectorTerms", "spec"},
		edits: []string{"spec: {subnetSelectorTerms: [" + term + "<|, " + term + "|, " + term + ", " + term + ">]}"},
		admits: func(_ *rapid.T, class *karpenter.EC2NodeClass) admitted {
			all := admitted{}
			for id, tags := range subnets {
				for _, term := range class.Spec.SubnetSelectorTerms {
					for key, value := range tags {
						if term.ID == id || term.Tags[key] == value || term.Tags[key] == "*" {
							all.Insert(id)
						}
					}
				}
			}
			return all
		},
	})
}
