package karpenter

import (
	"maps"
	"reflect"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff returns what differs in meaning from old. Karpenter's hash covers the whole
// spec but its tags, and a new hash rolls the nodes of every pool that names the
// class. The hash tells false and {} from nothing, and 1Gi from 1024Mi.
func (c *AKSNodeClass) Diff(old *AKSNodeClass) []nodespec.Change {
	c, old = rules.OrEmpty(c), rules.OrEmpty(old)
	changes := azureCloud.withoutOwnMarks(diff.ObjectChanges(old, c, rules.ClusterWide), &old.ObjectMeta, &c.ObjectMeta)
	return withHashedSysctls(changes, rules.OrEmpty(old.Spec.Kubelet).AllowedUnsafeSysctls, rules.OrEmpty(c.Spec.Kubelet).AllowedUnsafeSysctls)
}

// Diff is [AKSNodeClass.Diff] for a spec alone.
func (s *AKSNodeClassSpec) Diff(old *AKSNodeClassSpec) []nodespec.Change {
	return belowSpec((&AKSNodeClass{Spec: *rules.OrEmpty(s)}).Diff(&AKSNodeClass{Spec: *rules.OrEmpty(old)}))
}

// withHashedSysctls follows the hash of a list, in which two equal items cancel
// out. So to repeat a name rolls the nodes, and to add one twice does not.
func withHashedSysctls(changes []nodespec.Change, was, now []string) []nodespec.Change {
	const path = "spec.kubelet.allowedUnsafeSysctls"
	if was == nil || now == nil {
		return changes
	}
	at := slices.IndexFunc(changes, func(c nodespec.Change) bool { return c.Path == path })
	switch sameHash := maps.Equal(unpaired(was), unpaired(now)); {
	case sameHash && at >= 0:
		changes[at].Impact = nodespec.ImpactNewNodes
	case !sameHash && at < 0:
		return append(changes, nodespec.Change{
			Path: path, Old: diff.Render(false, reflect.ValueOf(was)), New: diff.Render(false, reflect.ValueOf(now)), Impact: nodespec.ImpactRoll,
		})
	}
	return changes
}

// unpaired returns the items that occur an odd number of times.
func unpaired(items []string) map[string]bool {
	odd := map[string]bool{}
	for _, item := range items {
		if odd[item] = !odd[item]; !odd[item] {
			delete(odd, item)
		}
	}
	return odd
}
