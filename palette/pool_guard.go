package palette

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateWithin returns each way in which the shared part allows more than bound
// does: in its sizes and its taints.
func (p *MachinePool) ValidateWithin(bound *MachinePool) field.ErrorList {
	p, bound = rules.OrEmpty(p), rules.OrEmpty(bound)
	errs := addUnreported(guard.Tags(p, bound), p.span().within(bound.span()))
	if slices.ContainsFunc(bound.NodeTaints(), isControlPlaneTaint) && !slices.ContainsFunc(p.NodeTaints(), isControlPlaneTaint) {
		errs = append(errs, guard.Loosens(field.NewPath("taints").Key("key="+controlPlaneKey+",effect=NoSchedule"), "lifts the control plane's taint"))
	}
	return addUnreported(errs, p.patchBeats(bound, "minSize", "maxSize", "taints"))
}

// patchBeats reports fields as loosened if the Cluster API patch has changed, since it may set any of them anew.
func (p *MachinePool) patchBeats(bound *MachinePool, fields ...string) field.ErrorList {
	if p.OverrideClusterAPIConfig == bound.OverrideClusterAPIConfig {
		return nil
	}
	var errs field.ErrorList
	for _, name := range fields {
		errs = append(errs, guard.Loosens(field.NewPath(name), "changes overrideClusterAPIConfig, which beats this field"))
	}
	return errs
}

// addUnreported adds the errors at whose paths there is none yet.
func addUnreported(errs, more field.ErrorList) field.ErrorList {
	for _, err := range more {
		if !slices.ContainsFunc(errs, func(known *field.Error) bool { return known.Field == err.Field }) {
			errs = append(errs, err)
		}
	}
	return errs
}

// span is the fewest and the most nodes that a pool can have.
type span struct{ fewest, most int32 }

func (p *MachinePool) span() span { return p.spanFrom(p.nodes()) }

// spanFrom is for a pool that starts with a size. Without a maxSize no autoscaler changes that.
func (p *MachinePool) spanFrom(size int32) span {
	if valueOf(p.MaxSize) == 0 {
		return span{size, size}
	}
	floor := valueOf(p.MinSize)
	return span{min(cmp.Or(size, floor), floor), max(size, *p.MaxSize)}
}

func (s span) within(bound span) field.ErrorList {
	var errs field.ErrorList
	if s.fewest < bound.fewest {
		errs = append(errs, guard.Loosens(field.NewPath("minSize"), "lets the pool have as few as %d nodes, where it had at least %d", s.fewest, bound.fewest))
	}
	if s.most > bound.most && bound.most > 0 {
		errs = append(errs, guard.Loosens(field.NewPath("maxSize"), "lets the pool have %d nodes, where it had at most %d", s.most, bound.most))
	}
	return errs
}
