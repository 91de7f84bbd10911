package stateful

import (
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/outline"
	"github.com/nodespec/nodespec/internal/rules"
)

// Outline returns the node as a group of one, in the shape that all systems share.
// Its labels and taints are open, since Spot does not make it a Kubernetes node. Its
// sizes are in lower case, and open if attributes choose those on spot.
func (n *AzureNode) Outline() nodespec.Outline {
	n = rules.OrEmpty(n)
	sizes, onSpot := rules.OrEmpty(n.VMSizes), rules.OrEmpty(n.Strategy).PreferredLifeCycle != LifeCycleOnDemand
	o := nodespec.Outline{
		Name: n.Name, MinNodes: nodespec.Known[int64](1), MaxNodes: nodespec.Known[int64](1),
		Zones: outline.Exactly(n.Zones...), Spot: nodespec.Known(onSpot),
	}
	switch {
	case !onSpot:
		o.MachineTypes = outline.Listed(inLowerCase(sizes.ODSizes)...)
	case sizes.SpotSizeAttributes == nil:
		o.MachineTypes = outline.Listed(inLowerCase(slices.Concat(sizes.ODSizes, sizes.SpotSizes))...)
	default: // each of these holds for spot or for on demand alone, so they go by their own names
		outline.AddFilters(&o, sizes)
	}
	return o
}

func inLowerCase(sizes []string) []string {
	lower := make([]string, len(sizes))
	for i, size := range sizes {
		lower[i] = strings.ToLower(size)
	}
	return lower
}
