package snapshot

import (
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

const doNotDisruptKey = "karpenter.sh/do-not-disrupt"

// boundPod is a pod and the name of its node, which may be added later.
type boundPod struct {
	*Pod
	node string
}

func (b *Builder) addPod(o *corev1.Pod) error {
	p := &Pod{Namespace: namespaceOf(o), Name: o.Name, UID: o.UID, Created: o.CreationTimestamp.Time, Terminating: o.DeletionTimestamp != nil}
	if o.Status.Phase == corev1.PodSucceeded || o.Status.Phase == corev1.PodFailed {
		delete(b.pods, types.NamespacedName{Namespace: p.Namespace, Name: p.Name})
		return nil
	}
	if errs := pods.ValidateBounds(&o.Spec, func() *field.Path { return field.NewPath("spec") }); len(errs) > 0 {
		return faultIn("Pod", o, errs)
	}
	for i, owner := range o.OwnerReferences {
		if i == 0 || ptr.Deref(owner.Controller, false) {
			p.OwnerKind, p.OwnerName = owner.Kind, owner.Name
		}
	}
	p.Spec, p.Labels = b.sharedSpec(&o.Spec, p.belongsToNode()), b.sharedLabels(o.Labels)
	p.Claims = pods.ClaimNames(o.Name, &o.Spec)
	if text, given := o.Annotations[doNotDisruptKey]; given {
		period, _ := time.ParseDuration(text)
		p.DoNotDisrupt, p.DoNotDisruptFor = text == "true" || period > 0, max(period, 0)
	}
	p.readStatus(&o.Status)
	b.pods.put(p.Namespace, p.Name, boundPod{p, o.Spec.NodeName})
	return nil
}

func (p *Pod) readStatus(status *corev1.PodStatus) {
	if status.StartTime != nil {
		p.Started = status.StartTime.Time
	}
	for _, c := range status.Conditions {
		p.NotReady = p.NotReady || c.Type == corev1.PodReady && c.Status == corev1.ConditionFalse
		p.Unschedulable = p.Unschedulable || c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonUnschedulable && status.NominatedNodeName == ""
	}
}

// sharedSpec drops the node affinity of a pod that stays with its node. It names that node, so no two would be equal.
func (b *Builder) sharedSpec(spec *corev1.PodSpec, stays bool) *corev1.PodSpec {
	slim := pods.Slim(spec)
	if stays && slim.Affinity != nil {
		slim.Affinity = &corev1.Affinity{PodAntiAffinity: slim.Affinity.PodAntiAffinity}
	}
	key := pods.Key(slim)
	if b.specs[key] == nil {
		setIn(&b.specs, key, slim.DeepCopy())
	}
	return b.specs[key]
}

func (b *Builder) sharedLabels(labels map[string]string) map[string]string {
	key := string(pods.AppendLabelsKey(nil, labels))
	if _, known := b.labels[key]; !known {
		setIn(&b.labels, key, maps.Clone(labels))
	}
	return b.labels[key]
}
