package fitjudge

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

const (
	zoneKey, hostKey = corev1.LabelTopologyZone, corev1.LabelHostname
	capacityKey      = "karpenter.sh/capacity-type"
)

var (
	// A scene has some of these. The questions about one workload judge the labels and sizes of all types.
	sceneTypes = strings.Fields("m5.large m5.xlarge m5.2xlarge m5.4xlarge c5.large c5.2xlarge c5.9xlarge r5.large r5.2xlarge m6g.large m6g.2xlarge t3.medium")
	apps       = []string{"api", "db", "cache", "queue", "etl", "web"}
)

// generateScene returns the scene with a number.
func generateScene(seed uint64, number int) *scene {
	g := generator{Rand: rand.New(rand.NewPCG(seed, uint64(number)))}
	s, picked := new(scene), someOf(g, 8, slices.Clone(sceneTypes)...)
	s.machines = allMachines().only(slices.DeleteFunc(slices.Clone(allMachines().theirs), func(t ec2types.InstanceTypeInfo) bool {
		return t.InstanceType != "m5.2xlarge" && !slices.Contains(picked, string(t.InstanceType))
	}))
	status := object{}
	g.sometimes(15, status, "subnets", subnetsIn(someOf(g, 2, slices.Clone(zones)...)))
	s.Classes = []*karpenter.EC2NodeClass{convert[karpenter.EC2NodeClass](object{"metadata": object{"name": "base"}, "status": status, "spec": object{
		"role": "nodes", "amiSelectorTerms": []object{{"alias": "al2023@latest"}},
		"subnetSelectorTerms": []object{{"id": "subnet-1"}}, "securityGroupSelectorTerms": []object{{"id": "sg-1"}},
	}})}
	for i, name := range someOf(g, 3, "alpha", "beta", "gamma") {
		s.Pools = append(s.Pools, g.scenePool(name, i == 0))
	}
	for i := range oneOf(g, 0, 1, 1, 2) {
		s.Daemons = append(s.Daemons, g.sceneDaemon(i))
	}
	for _, name := range []string{"default", "shop"} {
		s.Namespaces = append(s.Namespaces, convert[corev1.Namespace](object{"metadata": object{"name": name, "labels": object{corev1.LabelMetadataName: name, "owner": name}}}))
	}
	s.StorageClasses = []*storagev1.StorageClass{g.storageClass()}
	for i := range oneOf(g, 1, 2, 3, 5, 8) {
		g.runningNode(s, fmt.Sprint("n", g.IntN(10), "-", i))
	}
	for i := range oneOf(g, 0, 0, 0, 1, 2) {
		app := oneOf(g, apps...)
		s.addPod(fmt.Sprint("waiting-", i), namespaceOf(app), g.template(app), "")
	}
	for _, app := range someOf(g, 5, slices.Clone(apps)...) {
		s.Workloads = append(s.Workloads, g.workload(s, app))
	}
	s.avoidHiddenZones()
	return s
}

// avoidHiddenZones keeps clear of a known difference. For the pods that another's anti-affinity binds, Karpenter knows
// only the zones of the pools which that one tolerates. So it overlooks running nodes that Kubernetes's scheduler would use.
func (s *scene) avoidHiddenZones() {
	shunsZone := func(spec *corev1.PodSpec) bool {
		return spec.Affinity != nil && spec.Affinity.PodAntiAffinity != nil &&
			slices.ContainsFunc(spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution, func(t corev1.PodAffinityTerm) bool { return t.TopologyKey == zoneKey })
	}
	if slices.ContainsFunc(s.Running, func(p *corev1.Pod) bool { return shunsZone(&p.Spec) }) ||
		slices.ContainsFunc(s.Workloads, func(w *appsv1.StatefulSet) bool { return shunsZone(&w.Spec.Template.Spec) }) {
		s.Pools[0].Spec.Template.Spec.Taints, s.Classes[0].Status.Subnets = nil, nil
	}
}

func namespaceOf(app string) string {
	if app == "web" {
		return "shop"
	}
	return "default"
}

func (g generator) someZones() []string { return someOf(g, 2, slices.Clone(zones)...) }

func expression(key, operator string, values ...string) object {
	return object{"key": key, "operator": operator, "values": values}
}

// scenePool lets the first pool have every zone and capacity type, for avoidHiddenZones.
func (g generator) scenePool(name string, isFirst bool) *karpenter.NodePool {
	requirements := []object{}
	for _, r := range []object{expression(zoneKey, "In", g.someZones()...), expression(capacityKey, "In", oneOf(g, "spot", "on-demand"))} {
		if !isFirst && g.percent(35) {
			requirements = append(requirements, r)
		}
	}
	if g.percent(25) {
		requirements = append(requirements, oneOf(g, expression(corev1.LabelArchStable, "In", "amd64"), expression(aws+"cpu", "Lt", "9"), object{"key": aws + "family", "operator": "Exists", "minValues": 1 + g.IntN(2)}))
	}
	template, labels := object{"requirements": requirements, "nodeClassRef": object{"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": "base"}}, object{}
	g.sometimes(40, labels, "team", oneOf(g, "web", "data"))
	g.sometimes(20, template, "taints", []object{{"key": "dedicated", "effect": "NoSchedule"}})
	spec := object{"template": object{"metadata": object{"labels": labels}, "spec": template}}
	g.sometimes(40, spec, "weight", oneOf(g, 1, 10))
	g.sometimes(25, spec, "limits", oneOf(g, object{"cpu": oneOf(g, "8", "16", "40", "400")}, object{"memory": oneOf(g, "64Gi", "1Ti")}))
	return convert[karpenter.NodePool](object{"metadata": object{"name": name}, "spec": spec})
}

func (g generator) sceneDaemon(number int) *appsv1.DaemonSet {
	container := object{"name": "daemon", "resources": object{"requests": object{"cpu": oneOf(g, "100m", "400m"), "memory": "200Mi"}}}
	spec := object{"containers": []object{container}}
	g.sometimes(10, container, "ports", g.ports())
	g.sometimes(60, spec, "tolerations", []object{{"operator": "Exists"}})
	g.sometimes(25, spec, "nodeSelector", oneOf(g, object{"team": "web"}, object{corev1.LabelArchStable: "amd64"}))
	return convert[appsv1.DaemonSet](object{"metadata": object{"name": fmt.Sprint("daemon-", number), "namespace": "default"}, "spec": object{"template": object{"spec": spec}}})
}

const ebsZoneKey = "topology.ebs.csi.aws.com/zone"

func (g generator) storageClass() *storagev1.StorageClass {
	class := object{"metadata": object{"name": "disks"}, "provisioner": "ebs.csi.aws.com", "volumeBindingMode": "WaitForFirstConsumer"}
	g.sometimes(60, class, "allowedTopologies", several(oneOf(g, 1, 2), func() object {
		return object{"matchLabelExpressions": []object{{"key": oneOf(g, zoneKey, ebsZoneKey), "values": g.someZones()}}}
	}))
	return convert[storagev1.StorageClass](class)
}

func (g generator) boundClaim(s *scene, namespace, name, zone string) {
	s.VolumeClaims = append(s.VolumeClaims, convert[corev1.PersistentVolumeClaim](object{
		"metadata": object{"namespace": namespace, "name": name, "annotations": object{"pv.kubernetes.io/bind-completed": "yes"}}, "spec": object{"volumeName": name},
	}))
	s.Volumes = append(s.Volumes, convert[corev1.PersistentVolume](object{"metadata": object{"name": name}, "spec": object{
		"nodeAffinity": object{"required": object{"nodeSelectorTerms": []object{{"matchExpressions": []object{expression(oneOf(g, zoneKey, ebsZoneKey), "In", zone)}}}}},
	}}))
}

// runningNode adds a node with some pods. It may be another's than Karpenter's, be starting, or be on its way out.
func (g generator) runningNode(s *scene, name string) {
	cpus := oneOf(g, 2, 4, 8, 16)
	size := object{"cpu": fmt.Sprint(cpus), "memory": fmt.Sprint(cpus*oneOf(g, 2, 4), "Gi"), "pods": oneOf(g, "6", "30", "30")}
	g.sometimes(10, size, "example.com/widget", "2")
	labels := object{zoneKey: oneOf(g, zones...), capacityKey: oneOf(g, "spot", "on-demand"), corev1.LabelInstanceTypeStable: "m5.2xlarge"}
	g.sometimes(15, labels, corev1.LabelArchStable, "arm64")
	g.sometimes(30, labels, "team", oneOf(g, "web", "data"))
	g.sometimes(80, labels, "karpenter.sh/nodepool", oneOf(g, s.Pools...).Name)
	var taints []nodespec.Taint
	if g.percent(15) {
		taints = []nodespec.Taint{{Key: "dedicated", Effect: nodespec.TaintEffectNoSchedule}}
	}
	s.addNode(name, labels, size, taints)
	if node, isKarpenters := s.Nodes[len(s.Nodes)-1], labels["karpenter.sh/nodepool"] != nil; isKarpenters && g.percent(10) {
		delete(node.Labels, "karpenter.sh/initialized")
		node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule})
		if len(s.Nodes)%2 == 0 { // it has not even registered
			s.Nodes = s.Nodes[:len(s.Nodes)-1]
			maps.DeleteFunc(s.NodeClaims[len(s.NodeClaims)-1].Labels, func(key, _ string) bool {
				return key == hostKey || key == "karpenter.sh/registered" || key == "karpenter.sh/initialized"
			})
		}
		return // it has no pods yet
	} else if isKarpenters && g.percent(8) {
		s.NodeClaims[len(s.NodeClaims)-1].DeletionTimestamp = new(metav1.NewTime(firstDay))
	}
	for _, set := range s.Daemons {
		if g.percent(60) {
			pod := s.addPod(set.Name+"-"+name, set.Namespace, set.Spec.Template, name)
			pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "DaemonSet", Name: set.Name}}
		}
	}
	for i := range g.IntN(4) {
		app := oneOf(g, apps...)
		pod := s.addPod(fmt.Sprint("old-", name, "-", i), namespaceOf(app), g.template(app), name)
		pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "StatefulSet", Name: oneOf(g, app, "another", "another")}}
		if g.percent(8) {
			pod.Status.Phase = corev1.PodSucceeded
		} else if g.percent(8) {
			pod.DeletionTimestamp = new(metav1.NewTime(firstDay))
		}
	}
}

func (g generator) workload(s *scene, app string) *appsv1.StatefulSet {
	template, namespace := g.template(app), namespaceOf(app)
	spec := object{"replicas": oneOf(g, 1, 1, 2, 3, 4, 6), "template": template}
	switch {
	case g.percent(15):
		spec["volumeClaimTemplates"] = []object{{"metadata": object{"name": "data"}, "spec": object{"storageClassName": "disks"}}}
		for ordinal := range g.IntN(3) {
			g.boundClaim(s, namespace, fmt.Sprint("data-", app, "-", ordinal), oneOf(g, zones...))
		}
	case g.percent(10):
		var volumes []object
		for _, name := range someOf(g, 2, app+"-files", app+"-logs") {
			g.boundClaim(s, namespace, name, oneOf(g, zones[:2]...))
			volumes = append(volumes, object{"name": name, "persistentVolumeClaim": object{"claimName": name}})
		}
		template["spec"].(object)["volumes"] = volumes
	}
	return convert[appsv1.StatefulSet](object{"metadata": object{"name": app, "namespace": namespace}, "spec": spec})
}

func tierOf(app string) string { return []string{"front", "back"}[slices.Index(apps, app)%2] }

func (g generator) neighbours(app string) object {
	return oneOf(g, object{"matchLabels": object{"app": app}}, object{"matchLabels": object{"app": app}}, object{"matchLabels": object{"app": oneOf(g, apps...)}},
		object{"matchLabels": object{"tier": tierOf(app)}}, object{"matchExpressions": []object{expression("app", oneOf(g, "In", "In", "NotIn"), someOf(g, 3, slices.Clone(apps)...)...)}})
}

func (g generator) template(app string) object {
	requests := object{"cpu": oneOf(g, "100m", "250m", "500m", "500m", "1", "1500m", "3", "7"), "memory": oneOf(g, "128Mi", "1Gi", "1Gi", "3Gi", "10Gi")}
	g.sometimes(2, requests, "example.com/widget", "1")
	container, nodes := object{"name": "app", "resources": object{"requests": requests}}, object{}
	g.sometimes(8, container, "ports", g.ports())
	affinity := object{"nodeAffinity": nodes}
	spec := object{"containers": []object{container}, "affinity": affinity}
	g.sometimes(40, spec, "tolerations", []object{{"key": "dedicated", "operator": "Exists"}})
	g.sometimes(20, spec, "nodeSelector", oneOf(g, object{"team": "web"}, object{corev1.LabelArchStable: oneOf(g, "amd64", "arm64")},
		object{zoneKey: oneOf(g, zones...)}, object{capacityKey: "spot"}))
	term := func() object {
		return object{"matchExpressions": []object{expression(zoneKey, "In", g.someZones()...)}}
	}
	g.sometimes(8, nodes, required, object{"nodeSelectorTerms": []object{term()}})
	g.sometimes(10, nodes, preferred, []object{{"weight": 1, "preference": term()}})
	for _, kind := range []struct {
		name    string
		percent int
	}{{"podAntiAffinity", 22}, {"podAffinity", 12}} {
		podTerm := object{"topologyKey": oneOf(g, hostKey, hostKey, zoneKey), "labelSelector": g.neighbours(app)}
		g.sometimes(10, podTerm, "namespaces", []string{"default", "shop"})
		g.sometimes(10, podTerm, "namespaceSelector", oneOf(g, object{}, object{"matchLabels": object{"owner": "shop"}}))
		g.sometimes(kind.percent, affinity, kind.name, oneOf(g, object{required: []object{podTerm}}, object{preferred: []object{{"weight": 1, "podAffinityTerm": podTerm}}}))
	}
	var spreads []object
	for _, key := range someOf(g, 2, hostKey, zoneKey, oneOf(g, zoneKey, capacityKey)) {
		spread := object{"topologyKey": key, "labelSelector": g.neighbours(app), "maxSkew": oneOf(g, 1, 1, 2), "whenUnsatisfiable": oneOf(g, "DoNotSchedule", "ScheduleAnyway")}
		g.sometimes(10, spread, "matchLabelKeys", []string{"app"})
		g.sometimes(15, spread, "nodeTaintsPolicy", "Honor")
		g.sometimes(10, spread, "nodeAffinityPolicy", "Ignore")
		if !slices.ContainsFunc(spreads, func(o object) bool { return o["topologyKey"] == key }) {
			spreads = append(spreads, spread)
		}
	}
	g.sometimes(25, spec, "topologySpreadConstraints", spreads)
	return object{"metadata": object{"labels": object{"app": app, "tier": tierOf(app)}}, "spec": spec}
}
