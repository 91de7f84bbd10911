package fit

import (
	"fmt"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines/karpenternodes"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// KarpenterPool returns a NodePool as a [Pool]. The class is the one that the
// pool names. If it is nil, AL2023 with its defaults is assumed, and answers say
// so. The zones and images in a class's status are followed. For an invalid pool or class, the error names it and wraps a [nodespec.Findings].
func KarpenterPool(pool *karpenter.NodePool, class *karpenter.EC2NodeClass) (Pool, error) {
	pool = rules.OrEmpty(pool)
	if errs := pool.Validate(); len(errs) > 0 {
		return Pool{}, fmt.Errorf("NodePool %q: %w", pool.Name, nodespec.NewFindings(errs))
	}
	if class != nil {
		if errs := class.Validate(); len(errs) > 0 {
			return Pool{}, fmt.Errorf("EC2NodeClass %q: %w", class.Name, nodespec.NewFindings(errs))
		}
		if ref := pool.Spec.Template.Spec.NodeClassRef; ref.Group != karpenternodes.AWSGroup || class.Name != "" && ref.Name != class.Name {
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
	p.system, p.Warnings = karpenternodes.System(pool, class)
	return p
}

// poolsOf returns the pools of a snapshot, each with its class.
func poolsOf(running *snapshot.Cluster) []Pool {
	classes := map[string]*karpenter.EC2NodeClass{}
	for _, class := range running.Classes {
		if onEC2, ok := class.(*karpenter.EC2NodeClass); ok && onEC2 != nil {
			classes[onEC2.Name] = onEC2
		}
	}
	pools := make([]Pool, len(running.Pools))
	for i, pool := range running.Pools {
		pool = rules.OrEmpty(pool)
		pools[i] = karpenterPool(pool, classes[rules.OrEmpty(pool.Spec.Template.Spec.NodeClassRef).Name])
	}
	return pools
}
