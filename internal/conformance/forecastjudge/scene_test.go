package forecastjudge

import (
	"fmt"
	"maps"
	"strings"
	"time"

	awsv1 "github.com/aws/karpenter-provider-aws/pkg/apis/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/karpenter/forecast"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

var (
	now  = time.Date(2027, time.January, 6, 10, 0, 0, 0, time.UTC)
	born = metav1.NewTime(now.Add(-48 * time.Hour))
)

// scene is a cluster and a change. The new class has the status that Karpenter would give it, which forecast must not read.
type scene struct {
	Pools, NewPools []*karpenter.NodePool
	Class, NewClass *karpenter.EC2NodeClass
	Claims          []*karpv1.NodeClaim
	Nodes           []*corev1.Node
	Pods            []*corev1.Pod
	Daemons         []*appsv1.DaemonSet
	PDBs            []*policyv1.PodDisruptionBudget
	VolumeClaims    []*corev1.PersistentVolumeClaim
	Volumes         []*corev1.PersistentVolume
}

// objects returns the cluster as an informer with our types has it.
func (s *scene) objects() []runtime.Object {
	objects := []runtime.Object{s.Class}
	for _, claim := range s.Claims {
		objects = append(objects, convert[karpenter.NodeClaim](claim))
	}
	return append(appendAll(objects, s.Pools), s.builtIn()...)
}

// builtIn returns the objects of Kubernetes' own kinds.
func (s *scene) builtIn() []runtime.Object {
	objects := appendAll(appendAll(appendAll(nil, s.Nodes), s.Pods), s.Daemons)
	return appendAll(appendAll(appendAll(objects, s.PDBs), s.VolumeClaims), s.Volumes)
}

func appendAll[T runtime.Object](objects []runtime.Object, more []T) []runtime.Object {
	for _, object := range more {
		objects = append(objects, object)
	}
	return objects
}

func (s *scene) ourAnswer(objects []runtime.Object) []forecast.Pool {
	change := forecast.Change{Pools: s.NewPools, Classes: []karpenter.NodeClass{s.NewClass}}
	return must(forecast.Of(forecast.Question{Running: must(snapshot.Of(objects...)), Catalog: catalog(), Change: change, At: now}))
}

func newClass(zoneCount int) *karpenter.EC2NodeClass {
	class := &karpenter.EC2NodeClass{
		ObjectMeta: metav1.ObjectMeta{Name: "default"},
		Spec: karpenter.EC2NodeClassSpec{
			Role: "nodes", AMISelectorTerms: []karpenter.AMISelectorTerm{{Alias: "al2023@v20260101"}},
			SubnetSelectorTerms:        []karpenter.SubnetSelectorTerm{{Tags: map[string]string{"net": "a"}}},
			SecurityGroupSelectorTerms: []karpenter.SecurityGroupSelectorTerm{{ID: "sg-1"}},
		},
		Status: karpenter.EC2NodeClassStatus{AMIs: images("1"), SecurityGroups: []karpenter.SecurityGroup{{ID: "sg-1"}}},
	}
	for i, zone := range zones[:zoneCount] {
		class.Status.Subnets = append(class.Status.Subnets, karpenter.Subnet{ID: fmt.Sprint("subnet-", i), Zone: zone, ZoneID: fmt.Sprint("euw1-az", i+1)})
	}
	return stampClass(class)
}

func images(release string) []karpenter.AMI {
	var all []karpenter.AMI
	for _, arch := range []string{"amd64", "arm64"} {
		all = append(all, karpenter.AMI{ID: "ami-" + arch + release, Requirements: []nodespec.Requirement{{Key: corev1.LabelArchStable, Operator: "In", Values: []string{arch}}}})
	}
	return all
}

func newPool(name string) *karpenter.NodePool {
	pool := &karpenter.NodePool{ObjectMeta: metav1.ObjectMeta{Name: name}}
	pool.Spec.Template.Spec.NodeClassRef = &karpenter.NodeClassReference{Group: "karpenter.k8s.aws", Kind: "EC2NodeClass", Name: "default"}
	pool.Spec.Template.Spec.Requirements = []karpenter.Requirement{}
	pool.Spec.Disruption = &karpenter.Disruption{ConsolidateAfter: nodespec.Never}
	return pool
}

// stampPool does what the API server and Karpenter's hash controller do.
func stampPool(pool *karpenter.NodePool) *karpenter.NodePool {
	pool.Default()
	pool.Annotations = map[string]string{
		karpv1.NodePoolHashAnnotationKey: convert[karpv1.NodePool](pool).Hash(), karpv1.NodePoolHashVersionAnnotationKey: karpv1.NodePoolHashVersion,
	}
	return pool
}

func stampClass(class *karpenter.EC2NodeClass) *karpenter.EC2NodeClass {
	class.Default()
	class.Annotations = map[string]string{
		awsv1.AnnotationEC2NodeClassHash: convert[awsv1.EC2NodeClass](class).Hash(nil), awsv1.AnnotationEC2NodeClassHashVersion: awsv1.EC2NodeClassHashVersion,
	}
	return class
}

// launch adds an initialized node and its claim.
func (s *scene) launch(name string, pool *karpenter.NodePool, class *karpenter.EC2NodeClass, it *cloudprovider.InstanceType, zone, capacityType string) (*karpv1.NodeClaim, *corev1.Node) {
	labels := map[string]string{karpv1.NodePoolLabelKey: pool.Name, awsv1.LabelNodeClass: class.Name}
	for key, requirement := range it.Requirements {
		if requirement.Len() == 1 {
			labels[key] = requirement.Values()[0]
		}
	}
	maps.Copy(labels, pool.Spec.Template.Metadata.Labels)
	labels[corev1.LabelTopologyZone], labels[karpv1.CapacityTypeLabelKey] = zone, capacityType
	template := convert[karpv1.NodePool](pool).Spec.Template
	claim := template.ToNodeClaim()
	claim.ObjectMeta = metav1.ObjectMeta{Name: name, UID: types.UID(name), CreationTimestamp: born, Labels: labels, Annotations: maps.Clone(pool.Annotations)}
	maps.Copy(claim.Annotations, class.Annotations)
	claim.Status = karpv1.NodeClaimStatus{ProviderID: "aws:///" + zone + "/i-" + name, NodeName: name, Capacity: it.Capacity, Allocatable: it.Allocatable()}
	for _, image := range class.Status.AMIs {
		if strings.Contains(image.ID, labels[corev1.LabelArchStable]) {
			claim.Status.ImageID = image.ID
		}
	}
	for _, condition := range []string{karpv1.ConditionTypeLaunched, karpv1.ConditionTypeRegistered, karpv1.ConditionTypeInitialized} {
		claim.StatusConditions().SetTrue(condition)
	}
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: maps.Clone(labels)},
		Spec:       corev1.NodeSpec{ProviderID: claim.Status.ProviderID, Taints: template.Spec.Taints},
		Status: corev1.NodeStatus{
			Capacity: it.Capacity, Allocatable: it.Allocatable(), Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		},
	}
	node.Labels[corev1.LabelHostname], node.Labels[karpv1.NodeRegisteredLabelKey], node.Labels[karpv1.NodeInitializedLabelKey] = name, "true", "true"
	s.Claims, s.Nodes = append(s.Claims, claim), append(s.Nodes, node)
	return claim, node
}

// run adds a running pod of a ReplicaSet.
func (s *scene) run(app, node string, milliCPUs int64) *corev1.Pod {
	name := fmt.Sprintf("%s-%04d", app, len(s.Pods))
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "shop", Name: name, UID: types.UID(name), CreationTimestamp: born, Labels: map[string]string{"app": app},
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: app, UID: types.UID(app), Controller: new(true)}},
		},
		Spec:   specOf(milliCPUs),
		Status: corev1.PodStatus{Phase: corev1.PodRunning, StartTime: &born},
	}
	pod.Spec.NodeName = node
	s.Pods = append(s.Pods, pod)
	return pod
}

// mount gives a pod a volume of its own in a zone.
func (s *scene) mount(pod *corev1.Pod, zone string) {
	claim, volume := new(corev1.PersistentVolumeClaim), new(corev1.PersistentVolume)
	claim.ObjectMeta = metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, Annotations: map[string]string{"pv.kubernetes.io/bind-completed": "yes"}}
	claim.Spec.VolumeName, claim.Status.Phase, volume.Name = pod.Name, corev1.ClaimBound, pod.Name
	inZone := corev1.NodeSelectorRequirement{Key: corev1.LabelTopologyZone, Operator: corev1.NodeSelectorOpIn, Values: []string{zone}}
	volume.Spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{inZone}}},
	}}
	pod.Spec.Volumes = []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: pod.Name}}}}
	s.VolumeClaims, s.Volumes = append(s.VolumeClaims, claim), append(s.Volumes, volume)
}

func specOf(milliCPUs int64) corev1.PodSpec {
	return corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{
		corev1.ResourceCPU: *resource.NewMilliQuantity(milliCPUs, resource.DecimalSI), corev1.ResourceMemory: resource.MustParse("256Mi"),
	}}}}}
}

func makePending(pod *corev1.Pod) {
	pod.Spec.NodeName = ""
	pod.Status = corev1.PodStatus{Phase: corev1.PodPending, Conditions: []corev1.PodCondition{
		{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable},
	}}
}

func (s *scene) guard(app string, spec policyv1.PodDisruptionBudgetSpec, allowed int32) {
	spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"app": app}}
	s.PDBs = append(s.PDBs, &policyv1.PodDisruptionBudget{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: fmt.Sprint(app, len(s.PDBs))},
		Spec:       spec, Status: policyv1.PodDisruptionBudgetStatus{DisruptionsAllowed: allowed},
	})
}
