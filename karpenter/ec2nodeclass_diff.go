package karpenter

import (
	"reflect"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff returns what differs in meaning from old. What Karpenter's hash covers
// rolls the nodes of every pool that names the class. Selector terms drift by
// what they select, which only AWS knows: so any change of the image or group
// terms counts as a roll, and so does a subnet or reservation term that goes.
func (c *EC2NodeClass) Diff(old *EC2NodeClass) []nodespec.Change {
	c, old = rules.OrEmpty(c), rules.OrEmpty(old)
	was, now := &old.Spec, &c.Spec
	terms := map[string]nodespec.Impact{
		amiTerms:           termsImpact(was.AMISelectorTerms, now.AMISelectorTerms, nodespec.ImpactRoll),
		securityGroupTerms: termsImpact(was.SecurityGroupSelectorTerms, now.SecurityGroupSelectorTerms, nodespec.ImpactRoll),
		subnetTerms:        termsImpact(was.SubnetSelectorTerms, now.SubnetSelectorTerms, nodespec.ImpactNewNodes),
		reservationTerms:   termsImpact(was.CapacityReservationSelectorTerms, now.CapacityReservationSelectorTerms, nodespec.ImpactNewNodes),
	}
	var changes []nodespec.Change
	for _, change := range awsCloud.withoutOwnMarks(diff.ObjectChanges(old, c, rules.ClusterWide), &old.ObjectMeta, &c.ObjectMeta) {
		if change.Path == "spec.amiFamily" && was.Family() == now.Family() {
			continue
		}
		if impact, ok := impactOfTerms(terms, change.Path); ok {
			if change.Impact = impact; impact == nodespec.ImpactNone {
				continue // a term is said twice, or no longer is
			}
		}
		changes = append(changes, change)
	}
	return changes
}

// Diff is [EC2NodeClass.Diff] for a spec alone.
func (s *EC2NodeClassSpec) Diff(old *EC2NodeClassSpec) []nodespec.Change {
	return belowSpec((&EC2NodeClass{Spec: *rules.OrEmpty(s)}).Diff(&EC2NodeClass{Spec: *rules.OrEmpty(old)}))
}

func impactOfTerms(byList map[string]nodespec.Impact, path string) (nodespec.Impact, bool) {
	for list, impact := range byList {
		if fieldpath.Within(path, "spec."+list) {
			return impact, true
		}
	}
	return 0, false
}

// termsImpact compares two lists of terms as sets. ifAdded is the impact when
// terms come and none goes.
func termsImpact[T any](old, updated []T, ifAdded nodespec.Impact) nodespec.Impact {
	was, now := termSet(old), termSet(updated)
	for term := range was {
		if !now[term] {
			return nodespec.ImpactRoll
		}
	}
	if len(now) > len(was) {
		return ifAdded
	}
	return nodespec.ImpactNone
}

func termSet[T any](terms []T) map[string]bool {
	set := make(map[string]bool, len(terms))
	for i := range terms {
		set[diff.Meaning(plan.For[T](), nil, reflect.ValueOf(&terms[i]).Elem())] = true
	}
	return set
}
