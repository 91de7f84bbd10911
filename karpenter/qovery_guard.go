package karpenter

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

// ValidateWithin returns each way in which the pools allow more than those of
// bound: in their limits, requirements, use of spot and consolidation windows, or
// by being new. A guard calls it, and keeps the errors at the paths that it guards.
func (q *QoveryParameters) ValidateWithin(bound *QoveryParameters) field.ErrorList {
	q, bound = rules.OrEmpty(q), rules.OrEmpty(bound)
	errs := qoveryRequirementsWithin(q.Pools.Requirements, bound.Pools.Requirements, field.NewPath(qoveryPools, "requirements"))
	if isTrue(q.SpotEnabled) && !isTrue(bound.SpotEnabled) {
		errs = append(errs, guard.Loosens(field.NewPath("spot_enabled"), "allows spot instances"))
	}
	before := bound.pools(nil)
	for _, pool := range q.pools(nil) {
		if i := slices.IndexFunc(before, func(was qoveryPool) bool { return was.name == pool.name }); i >= 0 {
			errs = append(errs, pool.validateWithin(&before[i])...)
		} else {
			errs = append(errs, pool.validateNew(isTrue(bound.SpotEnabled))...)
		}
	}
	return errs
}

func (p *qoveryPool) usesSpot() bool { return isTrue(cmp.Or(p.SpotEnabled, p.spot)) }

func (p *qoveryPool) validateWithin(bound *qoveryPool) field.ErrorList {
	var errs field.ErrorList
	for _, err := range guard.Tags(p.Limits.inForce(), bound.Limits.inForce()) {
		errs = append(errs, guard.Loosens(p.path.Child("limits", err.Field), "%s", err.Detail))
	}
	if p.usesSpot() && !bound.usesSpot() {
		errs = append(errs, guard.Loosens(p.path.Child("spot_enabled"), "allows spot instances in the %s pool", p.name))
	}
	if p.name == gpuPool {
		errs = append(errs, qoveryRequirementsWithin(p.requirements, bound.requirements, p.path.Child("requirements"))...)
	}
	if !windowsWithin(p.Consolidation.windows(), bound.Consolidation.windows()) {
		errs = append(errs, guard.Loosens(p.path.Child("consolidation"), "allows consolidation at a time when there was none"))
	}
	return errs
}

// validateNew judges a pool that the bound lacks, and so allows no node in.
func (p *qoveryPool) validateNew(spotAllowed bool) field.ErrorList {
	errs := field.ErrorList{guard.Loosens(p.path.Child("limits"), "adds the %s pool, which had no nodes", p.name)}
	if p.name == gpuPool {
		errs = append(errs, guard.Loosens(p.path.Child("requirements"), "adds the gpu pool, which the other pools' requirements do not bind"))
	}
	if p.usesSpot() && !spotAllowed {
		errs = append(errs, guard.Loosens(p.path.Child("spot_enabled"), "allows spot instances in the %s pool", p.name))
	}
	return errs
}

// inForce returns the limits, or nil while they are switched off.
func (l *QoveryLimits) inForce() *QoveryLimits {
	if !l.enabled() {
		return nil
	}
	return l
}

func qoveryRequirementsWithin(requirements, bound []QoveryRequirement, path *field.Path) field.ErrorList {
	keys := map[string]QoveryRequirementKey{}
	template := func(requirements []QoveryRequirement) *NodeClaimTemplate {
		t := &NodeClaimTemplate{}
		for _, r := range requirements {
			t.Spec.Requirements = append(t.Spec.Requirements, r.karpenter())
			keys[qoveryLabels[r.Key]] = r.Key
		}
		return t
	}
	return template(requirements).validateWithin(template(bound), func(label string) *field.Path { return path.Key("key=" + string(keys[label])) })
}

// windowsWithin reports whether every moment of the windows lies in one of bound.
func windowsWithin(windows, bound []schedule.Window) bool {
	closed := func(windows []schedule.Window) (total time.Duration) {
		for _, gap := range schedule.NewWeekly(windows...).Gaps() {
			total += gap.Length
		}
		return total
	}
	return closed(slices.Concat(windows, bound)) == closed(bound)
}
