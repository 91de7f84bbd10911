package fit

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec"
)

// ToTaint returns a copy of the taint in Kubernetes's own type.
func ToTaint(t nodespec.Taint) corev1.Taint {
	return corev1.Taint{Key: t.Key, Value: t.Value, Effect: corev1.TaintEffect(t.Effect), TimeAdded: t.TimeAdded.DeepCopy()}
}

// FromTaint is the reverse of [ToTaint].
func FromTaint(t corev1.Taint) nodespec.Taint {
	return nodespec.Taint{Key: t.Key, Value: t.Value, Effect: nodespec.TaintEffect(t.Effect), TimeAdded: t.TimeAdded.DeepCopy()}
}

// ToToleration returns a copy of the toleration in Kubernetes's own type.
func ToToleration(t nodespec.Toleration) corev1.Toleration {
	return corev1.Toleration{
		Key: t.Key, Operator: corev1.TolerationOperator(t.Operator), Value: t.Value,
		Effect: corev1.TaintEffect(t.Effect), TolerationSeconds: t.DeepCopy().TolerationSeconds,
	}
}

// FromToleration is the reverse of [ToToleration].
func FromToleration(t corev1.Toleration) nodespec.Toleration {
	return nodespec.Toleration{
		Key: t.Key, Operator: nodespec.TolerationOperator(t.Operator), Value: t.Value,
		Effect: nodespec.TaintEffect(t.Effect), TolerationSeconds: t.DeepCopy().TolerationSeconds,
	}
}

// ToRequirement returns a copy of the requirement in Kubernetes's own type. For
// one of Karpenter's, call its Kubernetes method first.
func ToRequirement(r nodespec.Requirement) corev1.NodeSelectorRequirement {
	return corev1.NodeSelectorRequirement{Key: r.Key, Operator: corev1.NodeSelectorOperator(r.Operator), Values: slices.Clone(r.Values)}
}

// FromRequirement is the reverse of [ToRequirement].
func FromRequirement(r corev1.NodeSelectorRequirement) nodespec.Requirement {
	return nodespec.Requirement{Key: r.Key, Operator: nodespec.Operator(r.Operator), Values: slices.Clone(r.Values)}
}
