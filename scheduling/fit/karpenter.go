package fit

import (
	"fmt"
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
)

// The API groups of the node classes that launch EC2's machines.
const (
	awsGroup      = "karpenter.k8s.aws"
	autoModeGroup = "eks.amazonaws.com"
)

const nodePoolKey = "karpenter.sh/nodepool"

const assumedClass = "AL2023 with a 20Gi disk and the kubelet's defaults is assumed"

// KarpenterPool returns a NodePool as a [Pool]. The class is the one that the
// pool names. If it is nil, AL2023 with its defaults is assumed, and answers say
// so. For an invalid pool or class, the error names it and wraps a [nodespec.Findings].
func KarpenterPool(pool *karpenter.NodePool, class *karpenter.EC2NodeClass) (Pool, error) {
	pool = rules.OrEmpty(pool)
	if errs := pool.Validate(); len(errs) > 0 {
		return Pool{}, fmt.Errorf("NodePool %q: %w", pool.Name, nodespec.NewFindings(errs))
	}
	if class != nil {
		if errs := class.Validate(); len(errs) > 0 {
			return Pool{}, fmt.Errorf("EC2NodeClass %q: %w", class.Name, nodespec.NewFindings(errs))
		}
		if ref := pool.Spec.Template.Spec.NodeClassRef; ref.Group != awsGroup || class.Name != "" && ref.Name != class.Name {
			return Pool{}, fmt.Errorf("NodePool %q: %w", pool.Name, nodespec.Findings{{
				Path: "spec.template.spec.nodeClassRef", Message: fmt.Sprintf("names the %s %q, not the EC2NodeClass %q", ref.Kind, ref.Name, class.Name),
			}})
		}
	}
	return karpenterPool(pool.DeepCopy(), class), nil
}

// karpenterPool shares memory with the pool, and takes an invalid one too.
func karpenterPool(pool *karpenter.NodePool, class *karpenter.EC2NodeClass) Pool {
	template := &pool.Spec.Template
	p := Pool{
		Name:         pool.Name,
		Weight:       *rules.OrEmpty(pool.Spec.Weight),
		Labels:       template.Metadata.Labels,
		Requirements: template.Spec.Requirements,
		Taints:       template.Spec.Taints,
		Limits:       pool.Spec.Limits,
		Static:       pool.Spec.Replicas != nil,
	}
	const passedOver = "Karpenter launches no node from it, but this answer does"
	if pool.DeletionTimestamp != nil {
		p.warn(code.NotModelled, "metadata.deletionTimestamp: while it is being deleted %s", passedOver)
	} else if ready := meta.FindStatusCondition(pool.Status.Conditions, "Ready"); ready != nil && ready.Status != metav1.ConditionTrue {
		p.warn(code.NotModelled, "status.conditions: until it is Ready %s; the reason given is %s", passedOver, suggest.Quote(ready.Reason))
	}
	ref := rules.OrEmpty(template.Spec.NodeClassRef)
	own := map[string]string{
		nodePoolKey: pool.Name, ref.Group + "/" + strings.ToLower(ref.Kind): ref.Name,
		"karpenter.sh/registered": "true", "karpenter.sh/initialized": "true",
	}
	switch {
	case ref.Group == awsGroup && class != nil:
		p.machines = karpenterMachines{newEC2Machines(&class.Spec, &p), own}
	case ref.Group == awsGroup:
		p.warn(code.NodeClassAssumed, "its EC2NodeClass %q was not given, so %s", ref.Name, assumedClass)
		p.machines = karpenterMachines{newEC2Machines(&karpenter.EC2NodeClassSpec{AMIFamily: karpenter.AMIFamilyAL2023}, &p), own}
	case ref.Group == autoModeGroup:
		p.warn(code.NotModelled, "spec.template.spec.nodeClassRef: the types that EKS Auto Mode offers, and what it keeps of a node, "+
			"are not known; all of EC2's are assumed, with Bottlerocket, 110 pods at most and an 80Gi disk")
		p.machines = karpenterMachines{newAutoModeMachines(), own}
	default:
		p.warn(code.NotModelled, "spec.template.spec.nodeClassRef: the machines of a %s are not known, so only taints and labels are judged; "+
			"the pods may need more nodes, or fit on none", ref.Kind)
		p.machines = karpenterMachines{unknownMachines{ref.Group}, own}
		p.Limits = maps.Clone(p.Limits)
		maps.DeleteFunc(p.Limits, func(name string, _ nodespec.Quantity) bool { return name != "nodes" })
	}
	return p
}

// karpenterMachines adds to a cloud's machines the labels that Karpenter gives every node of a pool.
type karpenterMachines struct {
	machines
	own map[string]string
}
