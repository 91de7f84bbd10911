package forecastjudge

import (
	"fmt"
	"math/rand/v2"
	"time"

	awsv1 "github.com/aws/karpenter-provider-aws/pkg/apis/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

// generator makes small clusters, since the fake client's time grows with the square of their size.
type generator struct {
	*rand.Rand
	scene
	rolled bool // the roll is played, so leave out what the stepping cannot do: deleting nodes, static pools and pending pods
}

func generate(seed uint64, number int, rolled bool) *scene {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(number))), rolled: rolled}
	g.Class = newClass(3)
	if g.one(12) {
		g.Class = newClass(2)
	}
	g.addPool("web")
	if g.one(3) {
		g.addPool("batch")
	}
	nodes := 2 + g.IntN(3)
	if rolled {
		nodes += g.IntN(3)
	}
	apps := g.apps()
	for i := range nodes {
		g.addNode(fmt.Sprint("n", i), apps)
	}
	if !rolled && g.one(10) {
		makePending(g.run("waiting", "", pick(g, int64(1000), 3000, 90_000)))
	}
	g.changeClass()
	for _, pool := range g.Pools {
		g.changePool(pool)
	}
	return &g.scene
}

func (g *generator) one(in int) bool { return g.IntN(in) == 0 }

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

// budgets change only at multiples of six hours.
func (g *generator) budgets() []karpenter.Budget {
	nights := karpenter.Budget{Nodes: "0", Schedule: "0 6 * * *", Duration: "12h"}
	return pick(g, nil, nil, []karpenter.Budget{{Nodes: "2"}}, []karpenter.Budget{{Nodes: "50%"}}, []karpenter.Budget{{Nodes: "34%"}, {Nodes: "3"}},
		[]karpenter.Budget{{Nodes: "2"}, nights}, []karpenter.Budget{nights}, []karpenter.Budget{{Nodes: "100%"}, {Nodes: "1", Schedule: "0 6 * * *", Duration: "6h"}},
		[]karpenter.Budget{{Nodes: "1"}, {Nodes: "0", Reasons: []karpenter.DisruptionReason{pick(g, karpenter.DisruptionReasons()...)}}},
		[]karpenter.Budget{{Nodes: "3"}, {Nodes: "0", Schedule: "@daily", Duration: pick(g, nodespec.Duration("6h"), "18h", "24h")}})
}

func (g *generator) addPool(name string) {
	pool := newPool(name)
	pool.Spec.Disruption.Budgets = g.budgets()
	if g.one(3) {
		pool.Spec.Template.Spec.TerminationGracePeriod = "5m"
	}
	if g.one(2) {
		pool.Spec.Template.Metadata.Labels = map[string]string{"tier": name}
	}
	if name != "web" && g.one(2) {
		pool.Spec.Template.Spec.Taints = []nodespec.Taint{{Key: "batch", Effect: "NoSchedule"}}
	}
	if name != "web" && !g.rolled && g.one(3) {
		pool.Spec.Replicas = new(int64(0)) // addNode counts it up
	}
	g.Pools = append(g.Pools, stampPool(pool))
}

// An app gives a pod on a node its traits.
type app struct {
	name   string
	traits []func(*corev1.Pod, *corev1.Node)
}

func (g *generator) apps() []app {
	apps := []app{{name: "api"}, {name: "db"}, {name: "job"}}
	for i := range apps {
		a := &apps[i]
		if g.one(2) {
			key := pick(g, corev1.LabelTopologyZone, corev1.LabelArchStable, "tier", awsv1.LabelInstanceFamily, karpv1.CapacityTypeLabelKey)
			a.traits = append(a.traits, func(pod *corev1.Pod, node *corev1.Node) {
				if value, ok := node.Labels[key]; ok {
					pod.Spec.NodeSelector = map[string]string{key: value}
				}
			})
		}
		if g.one(6) {
			a.traits = append(a.traits, func(pod *corev1.Pod, _ *corev1.Node) {
				pod.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
					{TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{MatchLabels: pod.Labels}},
				}}}
			})
		}
		if g.one(8) {
			key := corev1.LabelHostname
			if !g.rolled && g.one(2) { // Karpenter breaks a tie between zones by chance, which a roll would show
				key = corev1.LabelTopologyZone
			}
			a.traits = append(a.traits, func(pod *corev1.Pod, _ *corev1.Node) {
				pod.Spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{
					MaxSkew: 1, TopologyKey: key, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: &metav1.LabelSelector{MatchLabels: pod.Labels},
				}}
			})
		}
		if g.one(6) {
			a.traits = append(a.traits, func(pod *corev1.Pod, node *corev1.Node) { g.mount(pod, node.Labels[corev1.LabelTopologyZone]) })
		}
		g.addPDBs(a.name)
	}
	if g.one(4) {
		daemon := &appsv1.DaemonSet{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "logs", UID: "logs"}}
		daemon.Spec.Template.Spec = specOf(300)
		daemon.Spec.Template.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
		g.Daemons = append(g.Daemons, daemon)
	}
	return apps
}

func (g *generator) addPDBs(app string) {
	one := policyv1.PodDisruptionBudgetSpec{MinAvailable: new(intstr.FromInt32(1))}
	switch g.IntN(24) {
	case 0:
		g.guard(app, one, 0)
	case 1:
		g.guard(app, policyv1.PodDisruptionBudgetSpec{MaxUnavailable: new(pick(g, intstr.FromInt32(0), intstr.FromString("0%")))}, 0)
	case 2:
		g.guard(app, policyv1.PodDisruptionBudgetSpec{MinAvailable: new(intstr.FromString("100%")), UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow)}, 0)
	case 3:
		g.guard(app, one, 1)
		g.guard(app, one, 1)
	case 4, 5, 6, 7:
		g.guard(app, one, 1)
	case 8, 9:
		one.UnhealthyPodEvictionPolicy = new(policyv1.AlwaysAllow)
		g.guard(app, one, 0)
	}
}

func (g *generator) addNode(name string, apps []app) {
	pool := pick(g, g.Pools...)
	it := pick(g, typesIn(3)[:5]...)
	claim, node := g.launch(name, pool, g.Class, it, pick(g, zones...), pick(g, karpv1.CapacityTypeOnDemand, karpv1.CapacityTypeSpot))
	free := node.Status.Allocatable.Cpu().MilliValue() - 300
	for range g.IntN(4) {
		if size := pick(g, int64(200), 700, 1500, 3000); size <= free {
			g.addPod(pick(g, apps...), node, size)
			free -= size
		}
	}
	if g.Daemons != nil && !g.one(4) {
		pod := g.run("logs", name, 300)
		pod.OwnerReferences[0].Kind, pod.Spec.Tolerations = "DaemonSet", g.Daemons[0].Spec.Template.Spec.Tolerations
		if g.one(15) {
			pod.Annotations = map[string]string{karpv1.DoNotDisruptAnnotationKey: "true"}
		}
	}
	g.spoil(claim, node)
	if pool.Spec.Replicas != nil && claim.DeletionTimestamp == nil {
		*pool.Spec.Replicas++
	}
}

func (g *generator) addPod(a app, node *corev1.Node, milliCPUs int64) {
	pod := g.run(a.name, node.Name, milliCPUs)
	for _, trait := range a.traits {
		trait(pod, node)
	}
	if node.Spec.Taints != nil {
		pod.Spec.Tolerations = []corev1.Toleration{{Key: "batch", Operator: corev1.TolerationOpExists}}
	}
	switch g.IntN(30) {
	case 0, 1, 2:
		pod.Annotations = map[string]string{karpv1.DoNotDisruptAnnotationKey: pick(g, "true", "true", "false", "1h", "50h", "-1h")}
	case 3, 4:
		pod.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	case 5:
		pod.Status.Phase = corev1.PodSucceeded
	case 6:
		pod.DeletionTimestamp, pod.Finalizers = &born, []string{"example.com/keep"}
		pod.OwnerReferences[0].Kind = pick(g, "ReplicaSet", "StatefulSet")
	case 7, 8, 9, 10, 11, 12, 13, 14, 15, 16:
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse}}
	}
}

// spoil gives a few nodes a past or a trouble of their own.
func (g *generator) spoil(claim *karpv1.NodeClaim, node *corev1.Node) {
	switch g.IntN(45) {
	case 0:
		node.Annotations = map[string]string{karpv1.DoNotDisruptAnnotationKey: pick(g, "true", "true", "1h")}
	case 1, 2:
		node.Status.Conditions[0].Status = corev1.ConditionFalse
	case 3:
		delete(node.Labels, karpv1.NodeInitializedLabelKey)
	case 4, 5:
		claim.Annotations[karpv1.NodePoolHashAnnotationKey] = "1"
		claim.StatusConditions().SetTrueWithReason(karpv1.ConditionTypeDrifted, "NodePoolDrifted", "NodePoolDrifted")
		for i := range claim.Status.Conditions {
			claim.Status.Conditions[i].LastTransitionTime = metav1.NewTime(now.Add(-time.Duration(1+g.IntN(600)) * time.Minute))
		}
	case 6:
		claim.Annotations[awsv1.AnnotationEC2NodeClassHash] = "1"
	case 7:
		claim.Annotations[karpv1.NodePoolHashVersionAnnotationKey] = "v2"
	case 8:
		claim.Status.ImageID = "ami-old"
	case 9:
		claim.Spec.TerminationGracePeriod = pick(g, nil, &metav1.Duration{Duration: time.Minute})
	case 10:
		if !g.rolled { // it drains for ever, so that the budgets of all times count it
			claim.DeletionTimestamp, claim.Finalizers, claim.Spec.TerminationGracePeriod = &born, []string{karpv1.TerminationFinalizer}, nil
			g.run("keeper", node.Name, 0).Annotations = map[string]string{karpv1.DoNotDisruptAnnotationKey: "true"}
		}
	}
}

func (g *generator) changeClass() {
	class := g.Class.DeepCopy()
	switch g.IntN(20) {
	case 0:
		class.Spec.Tags = map[string]string{"team": "a"}
	case 1:
		class.Spec.DetailedMonitoring = new(false)
	case 2, 3:
		class.Spec.AMISelectorTerms[0].Alias, class.Status.AMIs = "al2023@v20260202", images("2")
	case 4:
		class.Spec.SecurityGroupSelectorTerms[0].ID, class.Status.SecurityGroups[0].ID = "sg-2", "sg-2"
	case 5:
		class.Spec.AMIFamily, class.Spec.AMISelectorTerms = karpenter.AMIFamilyAL2023, []karpenter.AMISelectorTerm{{ID: "ami-amd641"}, {ID: "ami-arm641"}}
	case 6:
		class.Spec.SubnetSelectorTerms = append(class.Spec.SubnetSelectorTerms, karpenter.SubnetSelectorTerm{ID: "subnet-0"})
	}
	g.NewClass = stampClass(class)
}

func (g *generator) changePool(live *karpenter.NodePool) {
	pool := live.DeepCopy()
	template := &pool.Spec.Template
	switch g.IntN(10) {
	case 0:
		template.Metadata.Labels = map[string]string{"tier": "new"}
	case 1:
		template.Spec.ExpireAfter = pick(g, nodespec.Duration("43200m"), "300h")
	case 2:
		template.Spec.Taints = append(template.Spec.Taints, nodespec.Taint{Key: "new", Effect: "NoSchedule"})
	case 3:
		template.Spec.TerminationGracePeriod = "4m"
	}
	for range pick(g, 0, 1, 1, 2) {
		template.Spec.Requirements = append(template.Spec.Requirements, pick(g,
			karpenter.Requirement{Key: corev1.LabelTopologyZone, Operator: pick(g, nodespec.OperatorIn, nodespec.OperatorNotIn), Values: []string{pick(g, zones[:2]...)}},
			karpenter.Requirement{Key: pick(g, corev1.LabelArchStable, "beta.kubernetes.io/arch"), Operator: "In", Values: []string{pick(g, "amd64", "arm64")}},
			karpenter.Requirement{Key: awsv1.LabelInstanceFamily, Operator: "NotIn", Values: []string{pick(g, "m5", "m6i", "c6g", "r5")}},
			karpenter.Requirement{Key: awsv1.LabelInstanceCPU, Operator: pick(g, nodespec.OperatorGt, nodespec.OperatorLt, karpenter.OperatorGte), Values: []string{"4"}},
			karpenter.Requirement{Key: karpv1.CapacityTypeLabelKey, Operator: "In", Values: []string{karpv1.CapacityTypeOnDemand}},
			karpenter.Requirement{Key: awsv1.LabelInstanceGPUName, Operator: pick(g, nodespec.OperatorDoesNotExist, nodespec.OperatorDoesNotExist, nodespec.OperatorExists)}))
	}
	switch {
	case pool.Spec.Replicas != nil:
		pool.Spec.Limits = map[string]nodespec.Quantity{"nodes": nodespec.Quantity(fmt.Sprint(*pool.Spec.Replicas + g.Int64N(3)))}
	case g.one(3):
		pool.Spec.Limits = map[string]nodespec.Quantity{"cpu": nodespec.Quantity(fmt.Sprint(2 + 2*g.IntN(8)))}
	}
	if g.one(3) {
		pool.Spec.Disruption.Budgets = g.budgets()
	}
	g.NewPools = append(g.NewPools, stampPool(pool))
}
