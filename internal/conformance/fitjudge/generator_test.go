package fitjudge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	awsv1 "github.com/aws/karpenter-provider-aws/pkg/apis/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"

	"github.com/nodespec/nodespec/karpenter"
)

// Most questions have a random part of the catalogue, and few pods, since the scheduler's time grows with both.
const (
	sampleSize = 40
	wholeEvery = 100 // one question in so many has all of it
)

// generator draws one question.
type generator struct {
	*rand.Rand
	// examples are a few of the question's types as the provider labels them. Requirements take their values from these.
	examples []*cloudprovider.InstanceType
}

func (g generator) percent(n int) bool { return g.IntN(100) < n }

func oneOf[T any](g generator, items ...T) T { return items[g.IntN(len(items))] }

func someOf[T any](g generator, most int, items ...T) []T {
	g.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:1+g.IntN(min(most, len(items)))]
}

func several[T any](count int, draw func() T) []T {
	items := []T{}
	for range count {
		items = append(items, draw())
	}
	return items
}

// sometimes sets a field in so many percent of the draws.
func (g generator) sometimes(percent int, o object, key string, value any) {
	if g.percent(percent) {
		o[key] = value
	}
}

// generate returns the question with a number. Limits come with one pod only, unless manyWithLimits is set.
func generate(seed uint64, number int, manyWithLimits bool) *question {
	g := generator{Rand: rand.New(rand.NewPCG(seed, uint64(number)))}
	q := &question{machines: allMachines(), Pods: oneOf[int64](g, 1, 1, 1, 2, 3, 5, 8, 20)}
	sample := g.sample(q.machines.theirs)
	if number%wholeEvery != 0 {
		q.machines = q.machines.only(sample)
		if g.percent(3) {
			q.Pods = oneOf[int64](g, 60, 150)
		}
	}
	g.examples = instanceTypesOf(new(awsv1.EC2NodeClass), machines{theirs: sample[:6]})
	for _, name := range someOf(g, 2, "private", "public") {
		q.Classes = append(q.Classes, g.class(name))
	}
	for _, name := range someOf(g, 4, "alpha", "beta", "gamma", "delta") {
		q.Pools = append(q.Pools, g.pool(name, oneOf(g, q.Classes...).Name, manyWithLimits || q.Pods == 1 && g.percent(40)))
	}
	for i := range oneOf(g, 0, 0, 1, 2, 3) {
		q.Daemons = append(q.Daemons, g.daemon(i))
	}
	q.Pod = g.pod()
	return q
}

// sample favours types with devices, which are few. Their order is random.
func (g generator) sample(all []ec2types.InstanceTypeInfo) []ec2types.InstanceTypeInfo {
	var picked []ec2types.InstanceTypeInfo
	for _, i := range g.Perm(len(all)) {
		if t := all[i]; len(picked) < sampleSize && (t.GpuInfo != nil || t.NeuronInfo != nil || t.InferenceAcceleratorInfo != nil || g.percent(35)) {
			picked = append(picked, t)
		}
	}
	return picked
}

func (g generator) class(name string) *karpenter.EC2NodeClass {
	spec := object{"role": "nodes", "subnetSelectorTerms": []object{{"id": "subnet-1"}}, "securityGroupSelectorTerms": []object{{"id": "sg-1"}}}
	family := oneOf(g, "al2023", "al2023", "al2023", "al2", "bottlerocket", "bottlerocket", "windows2022", "custom")
	if spec["amiSelectorTerms"] = []object{{"alias": family + "@latest"}}; family == "custom" {
		spec["amiFamily"], spec["amiSelectorTerms"] = "Custom", []object{{"id": "ami-1"}}
	}
	var disks []object
	for i, device := range someOf(g, 2, "/dev/xvda", "/dev/xvdb", "/dev/sda1") {
		ebs := oneOf(g, object{"volumeSize": "80Gi"}, object{"volumeSize": "200G"}, object{"volumeSize": "1Ti"}, object{"snapshotID": "snap-1"})
		disks = append(disks, object{"deviceName": device, "ebs": ebs, "rootVolume": i == 0 && g.percent(25)})
	}
	g.sometimes(60, spec, "blockDeviceMappings", disks)
	g.sometimes(20, spec, "instanceStorePolicy", "RAID0")
	g.sometimes(4, spec, "cpuOptions", object{"nestedVirtualization": "enabled"})
	g.sometimes(4, spec, "connectionTracking", object{"udpTimeout": 30})
	g.sometimes(6, spec, "networkInterfaces", []object{
		{"networkCardIndex": 0, "deviceIndex": 0, "interfaceType": "interface"},
		{"networkCardIndex": oneOf(g, 0, 0, 1), "deviceIndex": oneOf(g, 1, 3), "interfaceType": oneOf(g, "interface", "efa-only")},
	})
	reserved := func() object {
		amounts := object{}
		g.sometimes(60, amounts, "cpu", oneOf(g, "100m", "1", "2500m"))
		g.sometimes(60, amounts, "memory", oneOf(g, "300Mi", "1Gi", "3G"))
		g.sometimes(30, amounts, "ephemeral-storage", oneOf(g, "1Gi", "15Gi"))
		return amounts
	}
	kubelet, eviction := object{}, object{}
	g.sometimes(70, eviction, "memory.available", oneOf(g, "500Mi", "5%", "7.5%", "100%"))
	g.sometimes(50, eviction, "nodefs.available", oneOf(g, "2Gi", "15%", "100%"))
	g.sometimes(40, kubelet, "maxPods", oneOf(g, 2, 12, 58, 110, 250))
	g.sometimes(30, kubelet, "kubeReserved", reserved())
	g.sometimes(30, kubelet, "systemReserved", reserved())
	g.sometimes(30, kubelet, "evictionHard", eviction)
	if family != "bottlerocket" { // which the newest release refuses
		g.sometimes(25, kubelet, "podsPerCore", oneOf(g, 0, 2, 8))
	}
	g.sometimes(50, spec, "kubelet", kubelet)
	return convert[karpenter.EC2NodeClass](object{"metadata": object{"name": name}, "spec": spec})
}

const aws = "karpenter.k8s.aws/instance-"

// The label for network bandwidth is missing here: it is a known difference, with a test of its own.
var (
	wordKeys = []string{
		corev1.LabelArchStable, corev1.LabelArchStable, corev1.LabelOSStable, corev1.LabelInstanceTypeStable, corev1.LabelTopologyZone, corev1.LabelTopologyRegion,
		"karpenter.sh/capacity-type", aws + "category", aws + "category", aws + "family", aws + "size", aws + "hypervisor", aws + "cpu-manufacturer",
		aws + "capability-flex", aws + "encryption-in-transit-supported", aws + "tenancy", aws + "gpu-name", aws + "gpu-manufacturer",
		aws + "accelerator-name", aws + "accelerator-manufacturer", corev1.LabelWindowsBuild,
	}
	numberKeys = []string{
		aws + "cpu", aws + "cpu", aws + "memory", aws + "generation", aws + "local-nvme", aws + "ebs-bandwidth", aws + "cpu-sustained-clock-speed-mhz",
		aws + "gpu-count", aws + "gpu-memory", aws + "accelerator-count",
	}
	oldKeys = map[string]string{
		corev1.LabelArchStable: "beta.kubernetes.io/arch", corev1.LabelInstanceTypeStable: corev1.LabelInstanceType,
		corev1.LabelTopologyZone: corev1.LabelFailureDomainBetaZone,
	}
	ownValues = map[string][]string{
		"team": {"web", "data", "ml"}, "example.com/tier": {"1", "2", "5"},
		"karpenter.sh/nodepool": {"alpha", "beta", "gamma"}, "karpenter.k8s.aws/ec2nodeclass": {"private", "public"},
	}
)

// valuesOf returns some values that a label has, or else one that it has not.
func (g generator) valuesOf(key string) []string {
	values := slices.Clone(ownValues[key])
	for _, it := range g.examples {
		values = append(values, it.Requirements.Get(key).Values()...)
	}
	slices.Sort(values)
	if values = slices.DeleteFunc(slices.Compact(values), func(v string) bool { return v == "" }); len(values) == 0 {
		return []string{"1"}
	}
	return someOf(g, 5, values...)
}

func (g generator) requirement(ofPool bool) object {
	key, operator := oneOf(g, wordKeys...), oneOf(g, "In", "In", "In", "In", "NotIn", "NotIn", "Exists", "DoesNotExist")
	switch {
	case g.percent(25):
		key = oneOf(g, numberKeys...)
	case g.percent(15):
		key = oneOf(g, "team", "example.com/tier")
	case !ofPool && g.percent(8):
		key = oneOf(g, "karpenter.sh/nodepool", "karpenter.k8s.aws/ec2nodeclass")
	}
	values := g.valuesOf(key)
	if _, err := strconv.Atoi(values[0]); err == nil && g.percent(60) {
		if operator, values = oneOf(g, "Gt", "Lt"), values[:1]; ofPool && g.percent(40) {
			operator += "e"
		}
	}
	if old, ok := oldKeys[key]; ok && g.percent(15) {
		key = old
	}
	r := object{"key": key, "operator": operator, "values": values}
	if operator == "Exists" || operator == "DoesNotExist" {
		delete(r, "values")
	}
	if ofPool && (operator != "In" || len(values) > 1) {
		g.sometimes(12, r, "minValues", 2)
	}
	return r
}

func (g generator) pool(name, class string, limited bool) *karpenter.NodePool {
	requirements := several(oneOf(g, 0, 0, 1, 1, 2, 3), func() object { return g.requirement(true) })
	if g.percent(12) {
		requirements = append(requirements, object{"key": oneOf(g, aws+"family", corev1.LabelInstanceTypeStable), "operator": "Exists", "minValues": oneOf(g, 2, 5, 15)})
	}
	template, labels := object{"requirements": requirements, "nodeClassRef": object{"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": class}}, object{}
	g.sometimes(50, labels, "team", g.valuesOf("team")[0])
	g.sometimes(25, labels, "example.com/tier", g.valuesOf("example.com/tier")[0])
	var taints []object
	for _, key := range someOf(g, 2, "dedicated", "level") {
		taints = append(taints, object{"key": key, "value": oneOf(g, "3", "7", "web"), "effect": oneOf(g, "NoSchedule", "NoExecute", "PreferNoSchedule", "PreferNoSchedule")})
	}
	g.sometimes(30, template, "taints", taints)
	g.sometimes(10, template, "startupTaints", []object{{"key": "starting", "effect": "NoSchedule"}})
	spec := object{"template": object{"metadata": object{"labels": labels}, "spec": template}}
	if g.percent(3) {
		spec["replicas"] = 2
	} else {
		g.sometimes(50, spec, "weight", oneOf(g, 1, 10, 10, 100))
	}
	if limits := (object{}); limited && spec["replicas"] == nil {
		g.sometimes(70, limits, "cpu", oneOf(g, "0", "4", "16", "100", "1000", "5000"))
		g.sometimes(40, limits, "memory", oneOf(g, "8Gi", "15Gi", "256Gi", "10000Gi"))
		g.sometimes(15, limits, "nvidia.com/gpu", oneOf(g, "0", "1", "40"))
		g.sometimes(10, limits, oneOf(g, "pods", "ephemeral-storage", "nodes"), oneOf(g, "0", "200", "500Gi"))
		spec["limits"] = limits
	}
	pool := convert[karpenter.NodePool](object{"metadata": object{"name": name}, "spec": spec})
	if pool.Validate() != nil {
		return g.pool(name, class, limited)
	}
	return pool
}

func (g generator) toleration() object {
	t := oneOf(g, object{"operator": "Exists"}, object{"key": "dedicated", "operator": "Exists"},
		object{"key": oneOf(g, "dedicated", "level"), "value": oneOf(g, "3", "web")}, object{"key": "level", "operator": oneOf(g, "Gt", "Lt"), "value": oneOf(g, "3", "5", "7")})
	g.sometimes(30, t, "effect", oneOf(g, "NoSchedule", "NoExecute"))
	return t
}

func (g generator) selector() object {
	key := oneOf(g, "team", "team", corev1.LabelArchStable, corev1.LabelOSStable, "karpenter.sh/capacity-type", "topology.ebs.csi.aws.com/zone", oneOf(g, wordKeys...))
	if key == "topology.ebs.csi.aws.com/zone" {
		return object{key: oneOf(g, zones...)}
	}
	return object{key: g.valuesOf(key)[0]}
}

func (g generator) term() object {
	return object{"matchExpressions": several(oneOf(g, 1, 1, 2), func() object { return g.requirement(false) })}
}

func (g generator) ports() []object {
	return []object{{"containerPort": 80, "hostPort": oneOf(g, 80, 443), "protocol": oneOf(g, "TCP", "TCP", "UDP"), "hostIP": oneOf(g, "", "", "10.0.0.1", "10.0.0.2")}}
}

const (
	required  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferred = "preferredDuringSchedulingIgnoredDuringExecution"
)

// daemon has one required term at most. With more, the scheduler's answer depends on the order of its instance types.
func (g generator) daemon(number int) *appsv1.DaemonSet {
	resources := object{oneOf(g, "requests", "requests", "limits"): object{"cpu": oneOf(g, "25m", "200m", "1"), "memory": oneOf(g, "64Mi", "200Mi", "1Gi")}}
	container := object{"name": "daemon", "resources": resources}
	g.sometimes(15, container, "ports", g.ports())
	spec := object{"containers": []object{container}}
	g.sometimes(50, spec, "tolerations", []object{g.toleration()})
	g.sometimes(35, spec, "nodeSelector", g.selector())
	g.sometimes(25, spec, "affinity", object{"nodeAffinity": object{required: object{"nodeSelectorTerms": []object{g.term()}}}})
	return convert[appsv1.DaemonSet](object{"metadata": object{"name": fmt.Sprint("daemon-", number)}, "spec": object{"template": object{"spec": spec}}})
}

func (g generator) container() object {
	requests, limits := object{"cpu": oneOf(g, "0", "100m", "250m", "1", "1", "1930m", "4", "15", "60")}, object{}
	g.sometimes(80, oneOf(g, requests, requests, limits), "memory", oneOf(g, "128Mi", "1Gi", "3500M", "6903Mi", "30Gi", "200Gi"))
	g.sometimes(15, requests, "ephemeral-storage", oneOf(g, "1Gi", "17Gi", "60Gi", "500Gi"))
	g.sometimes(7, limits, oneOf(g, "nvidia.com/gpu", "nvidia.com/gpu", "nvidia.com/gpu", "amd.com/gpu", "aws.amazon.com/neuron",
		"aws.amazon.com/neuroncore", "vpc.amazonaws.com/efa", "hugepages-2Mi"), oneOf(g, "1", "1", "2", "8"))
	return object{"name": "app", "resources": object{"requests": requests, "limits": limits}}
}

func (g generator) pod() *corev1.PodSpec {
	containers := several(oneOf(g, 1, 1, 1, 2), g.container)
	g.sometimes(8, containers[0], "ports", g.ports())
	spec, nodes, apart := object{"containers": containers}, object{}, object{}
	g.sometimes(20, spec, "initContainers", several(oneOf(g, 1, 2, 3), func() object {
		container := g.container()
		g.sometimes(40, container, "restartPolicy", "Always")
		return container
	}))
	g.sometimes(5, spec, "overhead", object{"cpu": "250m", "memory": "120Mi"})
	g.sometimes(4, spec, "resources", object{"requests": object{"cpu": "64"}})
	g.sometimes(45, spec, "tolerations", several(oneOf(g, 1, 2), g.toleration))
	g.sometimes(20, spec, "nodeSelector", g.selector())
	g.sometimes(30, nodes, required, object{"nodeSelectorTerms": several(oneOf(g, 1, 2, 3), g.term)})
	g.sometimes(30, nodes, preferred, several(oneOf(g, 1, 2, 3), func() object { return object{"weight": oneOf(g, 1, 50, 50, 100), "preference": g.term()} }))

	own := object{"matchLabels": appLabels}
	g.sometimes(6, apart, required, []object{{"topologyKey": corev1.LabelHostname, "labelSelector": own}})
	// One round puts just one pod that shuns its zone on a node. It is the end only if the others can give that wish up at no cost.
	shunned := corev1.LabelHostname
	if nodes[required] == nil && g.percent(60) {
		shunned = corev1.LabelTopologyZone
	}
	g.sometimes(6, apart, preferred, []object{{"weight": 10, "podAffinityTerm": object{"topologyKey": shunned, "labelSelector": own}}})
	spec["affinity"] = object{"nodeAffinity": nodes, "podAntiAffinity": apart}
	var spreads []object
	for _, key := range someOf(g, 2, corev1.LabelHostname, corev1.LabelTopologyZone) {
		spread := object{"topologyKey": key, "labelSelector": own, "maxSkew": oneOf(g, 1, 1, 2, 5), "whenUnsatisfiable": oneOf(g, "DoNotSchedule", "ScheduleAnyway")}
		if spread["whenUnsatisfiable"] == "DoNotSchedule" {
			g.sometimes(15, spread, "minDomains", oneOf(g, 2, 4))
		}
		g.sometimes(15, spread, "nodeTaintsPolicy", "Honor")
		spreads = append(spreads, spread)
	}
	g.sometimes(20, spec, "topologySpreadConstraints", spreads)
	return avoidingRecount(convert[corev1.PodSpec](spec))
}

// avoidingRecount keeps clear of a known difference. When a spread stops a pod, which then gives up its respect for
// soft taints, Karpenter counts the spread anew and so breaks it. A pod that tolerates those taints has nothing to give up.
func avoidingRecount(pod *corev1.PodSpec) *corev1.PodSpec {
	stops := func(c corev1.TopologySpreadConstraint) bool {
		return c.MinDomains != nil && int(*c.MinDomains) > len(zones)
	}
	if slices.ContainsFunc(pod.TopologySpreadConstraints, stops) {
		pod.Tolerations = append(pod.Tolerations, corev1.Toleration{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectPreferNoSchedule})
	}
	return pod
}
