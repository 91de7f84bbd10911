package karpenter

import (
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/outline"
	"github.com/nodespec/nodespec/internal/quantity"
	"github.com/nodespec/nodespec/internal/rules"
)

// Outline returns the pool in the shape that all systems share. Its node class may narrow it further.
//
// MaxNodes is open without replicas or a limit on nodes, whatever other limits the
// pool has. Spot is open if the pool says nothing of the capacity type, and so takes
// whichever its cloud offers.
func (p *NodePool) Outline() nodespec.Outline {
	p = rules.OrEmpty(p)
	template := &p.Spec.Template
	o := nodespec.Outline{Name: p.Name, Labels: outline.Labels(template.Metadata.Labels), Taints: outline.Taints(template.Spec.Taints)}
	o.MinNodes, o.MaxNodes = p.Spec.nodeBounds()
	for _, r := range template.Spec.Requirements {
		o.Requirements = append(o.Requirements, r.Kubernetes())
	}
	conditions := slices.Clone(template.Spec.Requirements)
	for key, value := range template.Metadata.Labels {
		conditions = append(conditions, Requirement{Key: key, Operator: nodespec.OperatorIn, Values: []string{value}})
	}
	allowed := allowedBy(conditions)
	o.MachineTypes, o.Zones = listedIn(allowed.of(labelInstanceType)), listedIn(allowed.of(labelZone))
	for _, key := range [...]string{labelCapacityType, aksDomain + "/priority", aksDomain + "/scalesetpriority"} {
		if set, said := allowed[key]; said {
			o.Spot = nodespec.Known(set.Has(capacitySpot) && (o.Spot.Value || !o.Spot.Known))
		}
	}
	return o
}

func (s *NodePoolSpec) nodeBounds() (fewest, most nodespec.Stated[int64]) {
	if limit, err := quantity.Parse(string(s.Limits["nodes"])); err == nil {
		whole := limit.Value() // it rounds up
		if limit.CmpInt64(whole) < 0 {
			whole--
		}
		most = nodespec.Known(max(whole, 0))
	}
	switch {
	case s.Replicas == nil:
		return nodespec.Known[int64](0), most
	case !most.Known || *s.Replicas < most.Value:
		most = nodespec.Known(*s.Replicas)
	}
	return most, most
}

func listedIn(set labelset.Set) nodespec.Stated[[]string] {
	if set.Open() {
		return nodespec.Stated[[]string]{}
	}
	return outline.Exactly(set.Listed()...)
}

// Outlines returns the [NodePool.Outline] of each pool that [QoveryParameters.NodePools]
// gives. Unlike that, it does not validate the parameters.
func (q *QoveryParameters) Outlines() []nodespec.Outline {
	var outlines []nodespec.Outline
	for _, pool := range rules.OrEmpty(q).pools(nil) {
		outlines = append(outlines, pool.nodePool().Outline())
	}
	return outlines
}
