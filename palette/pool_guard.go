package palette

import (
	"cmp"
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
	report := func(name, deed string, nodes, before int32) {
		if !slices.ContainsFunc(errs, func(err *field.Error) bool { return err.Field == name }) {
			errs = append(errs, guard.Loosens(field.NewPath(name), deed, nodes, before))
		}
	}
	fewest, most := p.span()
	fewestBefore, mostBefore := bound.span()
	if fewest < fewestBefore {
		report("minSize", "lets the pool have as few as %d nodes, where it had at least %d", fewest, fewestBefore)
	}
	if most > mostBefore && mostBefore > 0 {
		report("maxSize", "lets the pool have %d nodes, where it had at most %d", most, mostBefore)
	}
	if slices.ContainsFunc(bound.NodeTaints(), isControlPlaneTaint) && !slices.ContainsFunc(p.NodeTaints(), isControlPlaneTaint) {
		errs = append(errs, guard.Loosens(field.NewPath("taints").Key("key="+controlPlaneKey+",effect=NoSchedule"), "lifts the control plane's taint"))
	}
	return errs
}

// span returns the fewest and the most nodes that the pool can have. It starts
// with its size, and without a maxSize no autoscaler changes that.
func (p *MachinePool) span() (fewest, most int32) {
	size, floor := valueOf(p.Size), valueOf(p.MinSize)
	if valueOf(p.MaxSize) == 0 {
		return size, size
	}
	return min(cmp.Or(size, floor), floor), max(size, *p.MaxSize)
}
