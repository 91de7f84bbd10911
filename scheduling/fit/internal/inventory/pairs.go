package inventory

import (
	"slices"

	"github.com/nodespec/nodespec"
)

// Pairs holds for each cluster of a new set the old one with which its pools and classes were paired.
type Pairs map[*Cluster]*Cluster

// Pair follows the pairs of a diff.
func Pair(old, updated *Inventory, differences []*nodespec.Difference) Pairs {
	pairs := Pairs{}
	for _, d := range differences {
		if c, earlier := updated.homes[d.New], old.homes[d.Old]; c != nil && earlier != nil && d.New.Kind != nil && (pairs[c] == nil || IsPool(d.New)) {
			pairs[c] = earlier
		}
	}
	return pairs
}

// Earlier returns the cluster in which to ask about the old version of a workload of c, or nil if there is none.
func (p Pairs) Earlier(w *Workload, c *Cluster, old *Workload) *Cluster {
	switch {
	case old == nil:
		return nil
	case len(w.Clusters) == 1 && len(old.Clusters) == 1:
		return old.Clusters[0]
	case slices.Contains(old.Clusters, p[c]):
		return p[c]
	}
	return nil
}
