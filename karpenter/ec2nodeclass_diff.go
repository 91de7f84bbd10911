package karpenter

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// classHashAnnotations are written by Karpenter, not by the user.
var classHashAnnotations = []string{
	"metadata.annotations[karpenter.k8s.aws/ec2nodeclass-hash]",
	"metadata.annotations[karpenter.k8s.aws/ec2nodeclass-hash-version]",
}

// Diff returns what differs in meaning from old. What Karpenter's hash covers
// rolls the nodes of every pool that names the class. Selector terms drift by
// what they select, which only AWS knows: so any change of the image or group
// terms counts as a roll, and so does a subnet or reservation term that goes.
func (c *EC2NodeClass) Diff(old *EC2NodeClass) []nodespec.Change {
	was, now := &rules.OrEmpty(old).Spec, &rules.OrEmpty(c).Spec
	terms := map[string]nodespec.Impact{
		amiTerms:           termsImpact(was.AMISelectorTerms, now.AMISelectorTerms, nodespec.ImpactRoll),
		securityGroupTerms: termsImpact(was.SecurityGroupSelectorTerms, now.SecurityGroupSelectorTerms, nodespec.ImpactRoll),
		subnetTerms:        termsImpact(was.SubnetSelectorTerms, now.SubnetSelectorTerms, nodespec.ImpactNewNodes),
		reservationTerms:   termsImpact(was.CapacityReservationSelectorTerms, now.CapacityReservationSelectorTerms, nodespec.ImpactNewNodes),
	}
	var changes []nodespec.Change
	for _, change := range diff.ObjectChanges(old, c, rules.ClusterWide) {
		if slices.Contains(classHashAnnotations, change.Path) || change.Path == "spec.amiFamily" && was.Family() == now.Family() {
			continue
		}
		if change.Path == "metadata.finalizers" && sameFinalizers(rules.OrEmpty(old), rules.OrEmpty(c)) {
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

// sameFinalizers leaves out Karpenter's own, which it puts on every class that is not being deleted.
func sameFinalizers(old, updated *EC2NodeClass) bool {
	const own = "karpenter.k8s.aws/termination"
	return old.DeletionTimestamp == nil && sets.New(old.Finalizers...).Delete(own).Equal(sets.New(updated.Finalizers...).Delete(own))
}

// Diff is [EC2NodeClass.Diff] for a spec alone.
func (s *EC2NodeClassSpec) Diff(old *EC2NodeClassSpec) []nodespec.Change {
	return belowSpec((&EC2NodeClass{Spec: *rules.OrEmpty(s)}).Diff(&EC2NodeClass{Spec: *rules.OrEmpty(old)}))
}

// belowSpec takes "spec." off the paths of changes.
func belowSpec(changes []nodespec.Change) []nodespec.Change {
	for i := range changes {
		changes[i].Path = changes[i].Path[len("spec."):]
	}
	return changes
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
