package karpenter

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateWithin returns each way in which the spec allows more than bound does:
// in its limits, replicas, requirements, taints and disruption. A guard calls it, and
// keeps the errors at the paths that it guards. See [nodespec.Layer.Admit].
func (s *NodePoolSpec) ValidateWithin(bound *NodePoolSpec) field.ErrorList {
	s, bound = rules.OrEmpty(s), rules.OrEmpty(bound)
	at := pathsUnder(nil)
	errs := slices.Concat(
		guard.Tags(s, bound),
		s.Template.validateWithin(&bound.Template, func(key string) *field.Path { return at.requirements.Key("key=" + key) }),
		budgetsWithin(s.budgets(), bound.budgets(), at.budgets),
		s.pacedWithin(bound, at))
	if s.Replicas != nil && bound.Replicas == nil {
		for _, name := range slices.Sorted(maps.Keys(bound.Limits)) {
			if name != "nodes" {
				errs = append(errs, guard.Loosens(at.limits.Key(name), "sets replicas, which makes a pool that no limit but nodes binds"))
			}
		}
	}
	return errs
}

// byEagerness lists the policies from the one that consolidates least.
var byEagerness = []ConsolidationPolicy{ConsolidationPolicyWhenEmpty, ConsolidationPolicyBalanced, ConsolidationPolicyWhenEmptyOrUnderutilized}

// pacedWithin asks that nodes are consolidated no sooner than under bound, and expire no sooner.
func (s *NodePoolSpec) pacedWithin(bound *NodePoolSpec, at *specPaths) (errs field.ErrorList) {
	now, was, path := s.Disruption.paced(), bound.Disruption.paced(), at.spec.Child("disruption")
	if isShorter(now.ConsolidateAfter, was.ConsolidateAfter) {
		errs = append(errs, guard.Loosens(path.Child("consolidateAfter"), "shortens the wait from %s to %s", was.ConsolidateAfter, now.ConsolidateAfter))
	}
	if slices.Index(byEagerness, now.ConsolidationPolicy) > slices.Index(byEagerness, was.ConsolidationPolicy) && slices.Contains(byEagerness, was.ConsolidationPolicy) {
		errs = append(errs, guard.Loosens(path.Child("consolidationPolicy"), "consolidates more, by %s in place of %s", now.ConsolidationPolicy, was.ConsolidationPolicy))
	}
	if life, before := s.Template.Spec.expireAfter(), bound.Template.Spec.expireAfter(); isShorter(life, before) {
		errs = append(errs, guard.Loosens(at.budgets, "shortens expireAfter from %s to %s, and no budget holds back a node that expires", before, life))
	}
	return errs
}

// paced returns the wait and the policy in force.
func (d *Disruption) paced() Disruption {
	d = rules.OrEmpty(d)
	return Disruption{
		ConsolidateAfter:    cmp.Or(d.ConsolidateAfter, "0s"),
		ConsolidationPolicy: cmp.Or(d.ConsolidationPolicy, ConsolidationPolicyWhenEmptyOrUnderutilized),
	}
}

// isShorter is false if one does not parse, which validation reports.
func isShorter(length, other nodespec.Duration) bool {
	mine, err := length.Parse()
	theirs, otherErr := other.Parse()
	return err == nil && otherErr == nil && mine < theirs
}

// budgetsWithin asks that each budget of bound is there, or others as strict.
func budgetsWithin(budgets, bound []Budget, path *field.Path) field.ErrorList {
	present := map[string]bool{}
	var candidates []parsedBudget
	for i := range budgets {
		present[budgets[i].text()] = true
		if b, ok := budgets[i].parse(); ok && i < maxBudgets {
			candidates = append(candidates, b)
		}
	}
	for i := range bound {
		if present[bound[i].text()] {
			continue
		}
		b, ok := bound[i].parse()
		if !ok || slices.ContainsFunc(allReasons, func(reason DisruptionReason) bool { return !b.keptBy(candidates, reason) }) {
			return field.ErrorList{guard.Loosens(path, "drops the budget %s", bound[i].text())}
		}
	}
	return nil
}

func (b *Budget) text() string {
	data, _ := json.Marshal(b) // it holds only strings
	return string(data)
}

// keptBy reports whether another budget allows no more for a reason, whenever b
// is active and whatever the pool's size.
func (b *parsedBudget) keptBy(others []parsedBudget, reason DisruptionReason) bool {
	return !b.binds(reason) || slices.ContainsFunc(others, func(other parsedBudget) bool {
		asSmall := other.size.count == 0 || other.size.percent == b.size.percent && other.size.count <= b.size.count
		asLong := other.standing || !b.standing && other.Schedule.Canonical() == b.Schedule.Canonical() && other.length >= b.length
		return other.binds(reason) && asSmall && asLong
	})
}
