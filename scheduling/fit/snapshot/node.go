package snapshot

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

const (
	poolKey        = "karpenter.sh/nodepool"
	registeredKey  = "karpenter.sh/registered"
	initializedKey = "karpenter.sh/initialized"
)

func (b *Builder) addNodeClaim(o *karpenter.NodeClaim) error {
	var errs field.ErrorList
	check := func(list string, amounts map[string]nodespec.Quantity) {
		for _, name := range slices.Sorted(maps.Keys(amounts)) {
			if _, err := amounts[name].Parse(); err != nil {
				errs = append(errs, field.Invalid(field.NewPath("status", list).Key(name), amounts[name], err.Error()).WithOrigin("quantity"))
			}
		}
	}
	check("capacity", o.Status.Capacity)
	check("allocatable", o.Status.Allocatable)
	if errs != nil {
		return faultIn("NodeClaim", o, errs)
	}
	b.nodeClaims.put("", o.Name, whole(o))
	return nil
}

func slimNode(o *corev1.Node) *corev1.Node {
	slim := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: o.Name, Labels: o.Labels, DeletionTimestamp: o.DeletionTimestamp},
		Spec:       corev1.NodeSpec{ProviderID: o.Spec.ProviderID, Taints: o.Spec.Taints},
		Status:     corev1.NodeStatus{Capacity: o.Status.Capacity, Allocatable: o.Status.Allocatable},
	}
	if o.Annotations[doNotDisruptKey] == "true" {
		slim.Annotations = map[string]string{doNotDisruptKey: "true"}
	}
	for _, c := range o.Status.Conditions {
		if c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue {
			slim.Status.Conditions = []corev1.NodeCondition{{Type: c.Type, Status: c.Status}}
		}
	}
	return slim.DeepCopy()
}

// joinNodes pairs Nodes with their claims.
func joinNodes(nodes []*corev1.Node, claims []*karpenter.NodeClaim) []*Node {
	unclaimed := map[string]*corev1.Node{}
	for _, o := range nodes {
		if o.Spec.ProviderID != "" {
			unclaimed[o.Spec.ProviderID] = o
		}
	}
	var joined []*Node
	claimed := map[*corev1.Node]bool{}
	for _, claim := range claims {
		o := unclaimed[claim.Status.ProviderID]
		delete(unclaimed, claim.Status.ProviderID)
		joined, claimed[o] = append(joined, claimedNode(claim, o)), true
	}
	for _, o := range nodes {
		if !claimed[o] {
			joined = append(joined, plainNode(o))
		}
	}
	slices.SortStableFunc(joined, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
	return joined
}

// plainNode takes a slim Node, which has a condition only if it is ready.
func plainNode(o *corev1.Node) *Node {
	return &Node{
		Name: o.Name, HasNode: true, Pool: o.Labels[poolKey], Labels: o.Labels, Taints: o.Spec.Taints,
		Capacity: o.Status.Capacity, Allocatable: o.Status.Allocatable, Initialized: true,
		Ready: len(o.Status.Conditions) > 0, Deleting: o.DeletionTimestamp != nil, DoNotDisrupt: o.Annotations[doNotDisruptKey] == "true",
	}
}

// claimedNode takes a nil Node for a claim that has none.
func claimedNode(claim *karpenter.NodeClaim, o *corev1.Node) *Node {
	n := &Node{Name: claim.Name}
	if o != nil {
		n = plainNode(o)
	}
	n.Claim, n.Initialized = claim, n.Labels[initializedKey] == "true"
	n.Deleting = claim.DeletionTimestamp != nil || meta.IsStatusConditionTrue(claim.Status.Conditions, "InstanceTerminating")
	if n.Labels[registeredKey] != "true" {
		n.Labels, n.Taints, n.DoNotDisrupt = claim.Labels, nil, claim.Annotations[doNotDisruptKey] == "true"
		for _, taint := range claim.Spec.Taints {
			n.Taints = append(n.Taints, corev1.Taint{Key: taint.Key, Value: taint.Value, Effect: corev1.TaintEffect(taint.Effect)})
		}
	}
	n.Pool = cmp.Or(n.Labels[poolKey], claim.Labels[poolKey])
	if !n.Initialized {
		n.Capacity, n.Allocatable = completed(n.Capacity, claim.Status.Capacity), completed(n.Allocatable, claim.Status.Allocatable)
		n.Taints = slices.DeleteFunc(slices.Clone(n.Taints), func(taint corev1.Taint) bool { return passes(taint, claim.Spec.StartupTaints) })
	}
	return n
}

// completed adds what a claim expects of the resources that its node does not report yet.
func completed(reported corev1.ResourceList, expected map[string]nodespec.Quantity) corev1.ResourceList {
	all := corev1.ResourceList{}
	for name, text := range expected {
		all[corev1.ResourceName(name)], _ = text.Parse() // addNodeClaim has checked it
	}
	for name, given := range reported {
		if !given.IsZero() {
			all[name] = given
		}
	}
	return all
}

// passes reports whether a taint of a node that is starting will go away.
func passes(taint corev1.Taint, startup []nodespec.Taint) bool {
	switch taint.Key {
	case corev1.TaintNodeNotReady, "node.cloudprovider.kubernetes.io/uninitialized", "karpenter.sh/unregistered":
		return true
	case corev1.TaintNodeUnreachable:
		return taint.Effect == corev1.TaintEffectNoSchedule
	}
	return strings.HasPrefix(taint.Key, "readiness.k8s.io/") ||
		slices.ContainsFunc(startup, func(t nodespec.Taint) bool { return t.Key == taint.Key && string(t.Effect) == string(taint.Effect) })
}
