package fitjudge

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// scene is a running cluster, and workloads to place together. Of its question it has only the pools, classes and DaemonSets.
type scene struct {
	question
	Nodes          []*corev1.Node
	NodeClaims     []*karpenter.NodeClaim
	Running        []*corev1.Pod // and those that wait
	VolumeClaims   []*corev1.PersistentVolumeClaim
	Volumes        []*corev1.PersistentVolume
	StorageClasses []*storagev1.StorageClass
	Namespaces     []*corev1.Namespace
	Workloads      []*appsv1.StatefulSet
}

var firstDay = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// addNode gives a node with a pool's label a claim too.
func (s *scene) addNode(name string, labels, size object, taints []nodespec.Taint) {
	labels = maps.Clone(labels)
	labels[corev1.LabelHostname], labels[corev1.LabelOSStable] = name, "linux"
	if labels[corev1.LabelArchStable] == nil {
		labels[corev1.LabelArchStable] = "amd64"
	}
	meta, status := object{"name": name, "labels": labels}, object{"capacity": size, "allocatable": size}
	if labels["karpenter.sh/nodepool"] != nil {
		labels["karpenter.sh/registered"], labels["karpenter.sh/initialized"] = "true", "true"
		claim := convert[karpenter.NodeClaim](object{"metadata": meta, "spec": object{"taints": taints}, "status": status})
		claim.Status.ProviderID, s.NodeClaims = name, append(s.NodeClaims, claim)
	}
	s.Nodes = append(s.Nodes, convert[corev1.Node](object{"metadata": meta, "spec": object{"providerID": name, "taints": taints}, "status": status}))
}

// addPod adds one that waits if the node is "".
func (s *scene) addPod(name, namespace string, template any, node string) *corev1.Pod {
	pod := madeFrom(convert[corev1.PodTemplateSpec](template), namespace, name, len(s.Running))
	if pod.Spec.NodeName = node; node != "" {
		pod.Status = corev1.PodStatus{Phase: corev1.PodRunning}
	}
	s.Running = append(s.Running, pod)
	return pod
}

// madeFrom returns a pod that the scheduler has found no node for. The higher its number, the younger it is.
func madeFrom(template *corev1.PodTemplateSpec, namespace, name string, number int) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: name, UID: types.UID(namespace + "/" + name), Labels: template.Labels,
			CreationTimestamp: metav1.NewTime(firstDay.Add(time.Duration(number) * time.Second)),
		},
		Spec: *template.Spec.DeepCopy(),
		Status: corev1.PodStatus{
			Phase: corev1.PodPending, Conditions: []corev1.PodCondition{{Type: corev1.PodScheduled, Reason: corev1.PodReasonUnschedulable}},
		},
	}
}

func appendObjects[T runtime.Object](all []runtime.Object, objects []T) []runtime.Object {
	for _, o := range objects {
		all = append(all, o)
	}
	return all
}

func (s *scene) cluster() *fit.Cluster {
	all := appendObjects(appendObjects(appendObjects(nil, s.Pools), s.Classes), s.Daemons)
	all = appendObjects(appendObjects(appendObjects(all, s.Nodes), s.NodeClaims), s.Running)
	all = appendObjects(appendObjects(appendObjects(appendObjects(all, s.VolumeClaims), s.Volumes), s.StorageClasses), s.Namespaces)
	return must(fit.NewCluster(fit.Config{Catalog: s.machines.ours, Zones: zones, Running: must(snapshot.Of(all...))}))
}

func (s *scene) workloads() (all []fit.Workload) {
	for _, set := range s.Workloads {
		all = append(all, must(fit.WorkloadOf(set)))
	}
	return all
}

func (s *scene) clone() *scene {
	c := convert[scene](s)
	c.machines = s.machines
	return c
}

// placement is what the two sides must agree on.
type placement struct {
	Pending, OnRunning map[string]int64 // by the name of a workload, or of a pod that waits
	NewNodes           map[string]int64 // by pool
	// Shares counts new nodes by workload, pool, the workload's pods and the exact set of types.
	Shares map[string]int64
}

func newPlacement() placement {
	return placement{map[string]int64{}, map[string]int64{}, map[string]int64{}, map[string]int64{}}
}

func (p placement) share(name, pool string, pods int64, types []string, count int64) {
	p.Shares[fmt.Sprint(name, " ", pool, " ", pods, " ", slices.Sorted(slices.Values(types)))] += count
}

func sum(counts map[string]int64) (all int64) {
	for _, count := range counts {
		all += count
	}
	return all
}

// ourPlacement also reports whether fit warns that more pods may stay pending.
func ourPlacement(s *scene) (p placement, inDoubt bool) {
	p, found := newPlacement(), must(s.cluster().FitTogether(s.workloads()...))
	for _, a := range slices.Concat(found.Answers, found.Waiting) {
		inDoubt = inDoubt || slices.ContainsFunc(a.Warnings, func(w nodespec.Warning) bool { return strings.Contains(w.Message, "may stay pending") })
		p.Pending[a.Name], p.OnRunning[a.Name] = a.Pending, a.OnRunning
		for _, n := range a.Nodes {
			p.share(a.Name, n.Pool, n.Pods, n.InstanceTypes, n.Count)
		}
	}
	for _, use := range found.Pools {
		if use.NewNodes > 0 {
			p.NewNodes[use.Pool] = use.NewNodes
		}
	}
	return p, inDoubt
}
