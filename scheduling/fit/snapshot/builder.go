package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// Builder gathers objects in any order. The zero Builder is ready, and serves one goroutine.
type Builder struct {
	pools          byName[*karpenter.NodePool]
	classes        byName[karpenter.NodeClass]
	nodeClaims     byName[*karpenter.NodeClaim]
	nodes          byName[*corev1.Node]
	pods           byName[boundPod]
	daemonSets     byName[*appsv1.DaemonSet]
	budgets        byName[*policyv1.PodDisruptionBudget]
	volumeClaims   byName[*corev1.PersistentVolumeClaim]
	volumes        byName[*corev1.PersistentVolume]
	storageClasses byName[*storagev1.StorageClass]
	namespaces     map[string]map[string]string

	// What equal pods share.
	specs  map[string]*corev1.PodSpec
	labels map[string]map[string]string
}

// Of returns the snapshot of the objects, as a [Builder] does. Give it all the kinds that [Builder.Add]
// takes: a snapshot cannot tell PodDisruptionBudgets that were left out from a cluster that has none.
func Of(objects ...runtime.Object) (*Cluster, error) {
	var b Builder
	for _, object := range objects {
		if err := b.Add(object); err != nil {
			return nil, err
		}
	}
	return b.Build()
}

// Add keeps a copy of what is needed of a NodePool, node class, NodeClaim, Node, Pod, DaemonSet,
// PodDisruptionBudget, PersistentVolumeClaim, PersistentVolume, StorageClass or Namespace.
// It replaces an earlier object of that kind and name, but a volume's claim stays bound.
// It fails on any other object, and on a pod that is past fit's bounds.
func (b *Builder) Add(object runtime.Object) error {
	if value := reflect.ValueOf(object); value.Kind() != reflect.Pointer || value.IsNil() {
		return errors.New("an object of the cluster is nil")
	}
	switch o := object.(type) {
	case *karpenter.NodePool:
		b.pools.put("", o.Name, whole(o))
	case karpenter.NodeClass:
		b.classes.put(o.Reference().Kind, o.GetName(), whole(o))
	case *karpenter.NodeClaim:
		return b.addNodeClaim(o)
	case *corev1.Node:
		b.nodes.put("", o.Name, slimNode(o))
	case *corev1.Pod:
		return b.addPod(o)
	case *appsv1.DaemonSet:
		if errs := pods.ValidateBounds(&o.Spec.Template.Spec, func() *field.Path { return field.NewPath("spec", "template", "spec") }); len(errs) > 0 {
			return faultIn("DaemonSet", o, errs)
		}
		b.daemonSets.put(namespaceOf(o), o.Name, pods.SlimDaemonSet(o))
	case *policyv1.PodDisruptionBudget:
		budget := &policyv1.PodDisruptionBudget{ObjectMeta: namesOf(o), Spec: *o.Spec.DeepCopy()}
		budget.Status.DisruptionsAllowed = o.Status.DisruptionsAllowed
		b.budgets.put(budget.Namespace, o.Name, budget)
	case *corev1.PersistentVolumeClaim:
		b.addVolumeClaim(o)
	case *corev1.PersistentVolume:
		b.volumes.put("", o.Name, slimVolume(o))
	case *storagev1.StorageClass:
		b.storageClasses.put("", o.Name, slimStorageClass(o))
	case *corev1.Namespace:
		setIn(&b.namespaces, o.Name, maps.Clone(o.Labels))
	default:
		return fmt.Errorf("a %T is no part of a snapshot", object)
	}
	return nil
}

// Build returns the snapshot of what was added so far. The error is an [*IncompleteError].
func (b *Builder) Build() (*Cluster, error) {
	c := &Cluster{
		Pools: b.pools.sorted(), Classes: b.classes.sorted(), DaemonSets: b.daemonSets.sorted(), Budgets: b.budgets.sorted(),
		VolumeClaims: b.volumeClaims.sorted(), Volumes: b.volumes.sorted(), StorageClasses: b.storageClasses.sorted(),
		Namespaces: maps.Clone(b.namespaces), Nodes: joinNodes(b.nodes.sorted(), b.nodeClaims.sorted()),
	}
	nodes := make(map[string]*Node, len(c.Nodes))
	for _, n := range c.Nodes {
		if n.HasNode {
			nodes[n.Name] = n
		}
	}
	for _, p := range b.pods.sorted() {
		switch n := nodes[p.node]; {
		case n != nil:
			n.Pods = append(n.Pods, p.Pod)
		case p.node == "" && !p.Terminating && !p.belongsToNode():
			c.Pending = append(c.Pending, p.Pod)
		case p.node != "" && len(nodes) == 0:
			return nil, &IncompleteError{"nodes", "Pod " + p.Namespace + "/" + p.Name}
		}
	}
	if err := b.missing(c); err != nil {
		return nil, err
	}
	return c, nil
}

// IncompleteError says that an object refers to a kind of which none was given. [Command] lists all kinds.
type IncompleteError struct {
	// Resource is the missing kind as kubectl names it, such as nodeclaims.
	Resource string
	// Referrer is the kind and the name of an object that needs it.
	Referrer string
}

func (e *IncompleteError) Error() string {
	return fmt.Sprintf("there are no %s among the cluster's objects, though %q refers to one", e.Resource, e.Referrer)
}

// missing finds a kind that was left out. Volumes' claims alone, with no node, may be those of some files.
func (b *Builder) missing(c *Cluster) error {
	for _, n := range c.Nodes {
		switch {
		case n.Pool != "" && len(b.nodeClaims) == 0:
			return &IncompleteError{"nodeclaims", "Node " + n.Name}
		case n.Claim != nil && n.Claim.Status.NodeName != "" && !n.Deleting && len(b.nodes) == 0:
			return &IncompleteError{"nodes", "NodeClaim " + n.Claim.Name}
		case n.Claim != nil && !n.Deleting && len(b.pools) == 0:
			return &IncompleteError{"nodepools", "NodeClaim " + n.Claim.Name}
		case n.Claim != nil && !n.Deleting && len(b.classes) == 0 && rules.OrEmpty(n.Claim.Spec.NodeClassRef).Kind == "EC2NodeClass":
			return &IncompleteError{"ec2nodeclasses", "NodeClaim " + n.Claim.Name}
		}
		if err := b.missingStorage(n.Pods); err != nil {
			return err
		}
	}
	if len(b.volumeClaims) == 0 && len(b.volumes) == 0 && len(b.storageClasses) > 0 {
		return nil // storage was listed, so a pod may well wait for the first claim
	}
	return b.missingStorage(c.Pending)
}

func (b *Builder) missingStorage(pods []*Pod) error {
	for _, p := range pods {
		for _, name := range p.Claims {
			switch claim := b.volumeClaims[types.NamespacedName{Namespace: p.Namespace, Name: name}]; {
			case len(b.volumeClaims) == 0:
				return &IncompleteError{"persistentvolumeclaims", "Pod " + p.Namespace + "/" + p.Name}
			case claim != nil && claim.Spec.VolumeName != "" && len(b.volumes) == 0:
				return &IncompleteError{"persistentvolumes", "PersistentVolumeClaim " + p.Namespace + "/" + name}
			}
		}
	}
	return nil
}

// byName holds the objects of one kind.
type byName[T any] map[types.NamespacedName]T

func (m *byName[T]) put(namespace, name string, object T) {
	setIn(m, types.NamespacedName{Namespace: namespace, Name: name}, object)
}

func (m byName[T]) sorted() []T {
	var objects []T
	for _, key := range slices.SortedFunc(maps.Keys(m), func(a, b types.NamespacedName) int {
		return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
	}) {
		objects = append(objects, m[key])
	}
	return objects
}

func setIn[M ~map[K]V, K comparable, V any](m *M, key K, value V) {
	if *m == nil {
		*m = M{}
	}
	(*m)[key] = value
}

// whole returns a copy that lacks only the server's bookkeeping.
func whole[T interface {
	runtime.Object
	metav1.Object
}](object T) T {
	copied := object.DeepCopyObject().(T)
	copied.SetManagedFields(nil)
	delete(copied.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	return copied
}

func namespaceOf(o metav1.Object) string { return cmp.Or(o.GetNamespace(), metav1.NamespaceDefault) }

func namesOf(o metav1.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespaceOf(o), Name: o.GetName()}
}

func faultIn(kind string, o metav1.Object, errs field.ErrorList) error {
	return fmt.Errorf("%s %q: %w", kind, strings.TrimPrefix(o.GetNamespace()+"/"+o.GetName(), "/"), nodespec.NewFindings(errs))
}
