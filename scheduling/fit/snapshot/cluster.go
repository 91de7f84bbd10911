// Package snapshot holds what fit and forecast need to know of a running cluster.
// Make one with [Of] from the objects of an informer, or with a [Builder] from
// a stream of them. It keeps of each object only what an answer reads.
package snapshot

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/nodespec/nodespec/karpenter"
)

// Command prints a dump of a cluster on AWS. On AKS, write aksnodeclasses. For pods that select namespaces by label, add namespaces.
const Command = "kubectl get nodepools,ec2nodeclasses,nodeclaims,nodes,pods,daemonsets,pdb,pvc,pv,storageclasses -A -o json"

// Cluster is a running cluster at one moment. Like an informer's cache, it must not be
// changed, and any number of goroutines may read it. To ask about other pools or
// classes, copy the struct and give the copy other lists.
type Cluster struct {
	// Pools are whole, with their status, and sorted by name.
	Pools []*karpenter.NodePool
	// Classes are whole, with their status, and sorted by name.
	Classes []karpenter.NodeClass
	// DaemonSets have only their names, and what bears on the room that they take.
	DaemonSets []*appsv1.DaemonSet
	// Nodes are sorted by name.
	Nodes []*Node
	// Pending are the pods that wait for a node, by namespace and name. None is a DaemonSet's.
	Pending []*Pod
	// Budgets have only their names, their spec and status.disruptionsAllowed.
	Budgets []*policyv1.PodDisruptionBudget

	// VolumeClaims have only their names, their volume, their storage class and their phase.
	VolumeClaims []*corev1.PersistentVolumeClaim
	// Volumes have only their names, their node affinity, and whether they are local.
	Volumes []*corev1.PersistentVolume
	// StorageClasses have only their names, their topologies, their binding mode, and the mark of the default.
	StorageClasses []*storagev1.StorageClass
	// Namespaces holds the labels of each namespace that was given.
	Namespaces map[string]map[string]string
}

// Node is a Node, a NodeClaim, or the two that share a provider ID. Until a node
// has registered, its labels, taints and amounts are those of the claim.
type Node struct {
	// Name is the Node's, or the claim's if there is no Node.
	Name string
	// Claim is nil for a node that is not Karpenter's.
	Claim *karpenter.NodeClaim
	// HasNode is false for a claim that has no Node yet.
	HasNode bool
	// Pool is the name of its NodePool, or "".
	Pool string
	// Labels are the node's own, which may differ from its pool's.
	Labels map[string]string
	// Taints lack those that go away once the node is initialized.
	Taints []corev1.Taint
	// Capacity counts against the pool's limits.
	Capacity corev1.ResourceList
	// Allocatable is what pods may request in all.
	Allocatable corev1.ResourceList
	// Initialized is false while Karpenter waits for the node. It is true of all nodes that are not Karpenter's.
	Initialized bool
	// Ready is the Node's condition.
	Ready bool
	// Deleting says that the node is on its way out. It takes no pod.
	Deleting bool
	// DoNotDisrupt says that the node has karpenter.sh/do-not-disrupt: "true".
	DoNotDisrupt bool
	// Pods are those that have not finished, by namespace and name.
	Pods []*Pod
}

// Pod is a pod that has not finished. It has nothing of its environment or annotations.
type Pod struct {
	// Namespace is "default" for a pod that names none.
	Namespace string
	// Name is the pod's.
	Name string
	// UID is the pod's.
	UID types.UID
	// Labels are shared among the pods that have the same.
	Labels map[string]string
	// Spec has only what bears on the pod's place, and is shared likewise. It has no volumes and no node's name.
	Spec *corev1.PodSpec
	// Claims are the names of its PersistentVolumeClaims.
	Claims []string
	// OwnerKind and OwnerName are those of its controller, or else of its first owner. They may be "".
	OwnerKind, OwnerName string
	// Created is when the pod was made. Started is when its node took it up, or zero.
	Created, Started time.Time
	// DoNotDisrupt says that karpenter.sh/do-not-disrupt is "true" or a duration above zero.
	DoNotDisrupt bool
	// DoNotDisruptFor is that duration, from Started. It is 0 for "true".
	DoNotDisruptFor time.Duration
	// NotReady says that the condition Ready is False.
	NotReady bool
	// Terminating says that the pod is being deleted.
	Terminating bool
	// Unschedulable says that the scheduler found no node, and is not making room on one.
	Unschedulable bool
}

// Reschedulable reports whether the pod needs a place elsewhere when its node goes.
func (p *Pod) Reschedulable() bool {
	return (!p.Terminating || p.OwnerKind == "StatefulSet") && !p.belongsToNode()
}

func (p *Pod) belongsToNode() bool { return p.OwnerKind == "DaemonSet" || p.OwnerKind == "Node" }
