package karpenter

import (
	"strconv"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/schedule"
)

// leniency says when an update may keep one of the pool's faults.
func (p *NodePool) leniency(f fault) leniency {
	switch {
	case !f.within("spec"):
		return f.usualLeniency()
	case f.within("spec", "replicas"): // the scale subresource forgives nothing
		return whileAllStays
	case f.within("spec", "template", "spec", "requirements") && f.item() >= 0 && p.Spec.Template.Spec.Requirements[f.item()].stopsCEL(f):
		return whileAllStays
	case passesSchema(f):
		return wherever
	}
	switch f.Origin {
	case ruleReasonTwice:
		return anyFaultOfRule
	case ruleTaintTwice:
		return inAnyList
	case ruleRestrictedLabel, ruleKubernetesDomain, ruleStaticWeight, ruleAutoModeLife, ruleNewDefault:
		return whileParentStays
	case ruleStaticLimit:
		return whileGrandparentStays
	}
	return f.usualLeniency()
}

// stopsCEL reports the faults on which one of the CRD's rules fails to evaluate.
func (r *Requirement) stopsCEL(f fault) bool {
	switch {
	case f.name() == "operator":
		return r.Operator == ""
	case f.Origin == ruleComparison && len(r.Values) == 1:
		_, notNumber := strconv.ParseInt(r.Values[0], 10, 64)
		return notNumber != nil
	}
	return (f.Origin == ruleComparison || f.Origin == ruleInNeedsValues) && r.Values == nil
}

// keyShape is the CRD's test of a key, which sets no length for its parts.
var keyShape = pattern(`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?([A-Za-z0-9][-\w.]*)?[A-Za-z0-9]$`)

// passesSchema reports the faults that only Karpenter finds. Some of our rules
// stand for a loose one of the CRD and a strict one of Karpenter at once.
func passesSchema(f fault) bool {
	const longestRequirementKey = 316
	text, _ := f.BadValue.(string)
	switch f.Origin {
	case "labelvalue", "quantity", ruleCapacityType, ruleUsableValues, ruleBudgetOverflow:
		return true
	case "labelkey", ruleTaintValue:
		tooLong := f.within("spec", "template", "spec", "requirements") && len(text) > longestRequirementKey
		return f.place.Last().Kind == fieldpath.KeyStep || !tooLong && keyShape().MatchString(text)
	case "cron":
		return scheduleShape().MatchString(text)
	case "duration":
		return f.name() == "duration" && schedule.DurationDialects["hm"].Matches(text)
	}
	return false
}
