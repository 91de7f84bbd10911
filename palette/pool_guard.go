package palette

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateWithin returns each way in which the pool allows more than bound does:
// in its sizes, taints and zones. A guard calls it, and keeps the errors at the
// paths that it guards.
func (p *OpenStackMachinePool) ValidateWithin(bound *OpenStackMachinePool) field.ErrorList {
	return guard.Tags(p, bound)
}

// ValidateWithin is [OpenStackMachinePool.ValidateWithin] for the part that all clouds share.
func (p *MachinePool) ValidateWithin(bound *MachinePool) field.ErrorList {
	p, bound = rules.OrEmpty(p), rules.OrEmpty(bound)
	errs := guard.Tags(p, bound)
	// Without a maxSize there is no autoscaler, and the size is both the most and the fewest.
	most, fixed := max(valueOf(p.Size), valueOf(p.MaxSize)), valueOf(bound.Size)
	if valueOf(bound.MaxSize) == 0 && fixed > 0 && most > fixed {
		errs = append(errs, guard.Loosens(field.NewPath("maxSize"), "allows %d nodes in a pool that had a fixed size of %d", most, fixed))
	}
	if fewest := valueOf(bound.MinSize); valueOf(p.MaxSize) == 0 && valueOf(p.Size) < min(fewest, bound.fewest()) {
		errs = append(errs, guard.Loosens(field.NewPath("minSize"), "leaves a fixed size of %d, below the floor of %d", valueOf(p.Size), fewest))
	}
	if slices.ContainsFunc(bound.NodeTaints(), isControlPlaneTaint) && !slices.ContainsFunc(p.NodeTaints(), isControlPlaneTaint) {
		errs = append(errs, guard.Loosens(field.NewPath("taints").Key("key="+controlPlaneKey+",effect=NoSchedule"), "lifts the control plane's taint"))
	}
	return errs
}

// fewest returns the number of nodes that the pool keeps once it has settled.
func (p *MachinePool) fewest() int32 {
	if valueOf(p.MaxSize) == 0 {
		return valueOf(p.Size)
	}
	return valueOf(p.MinSize)
}
