package palette

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/rest"
	"github.com/nodespec/nodespec/internal/suggest"
)

// zoning is the two ways in which a pool on AWS or GCP names its zones.
type zoning struct {
	azs     []string
	subnets map[string]string
}

// subnetsRow places subnetIds, which a request has as a list.
var subnetsRow = rest.Row{Input: "subnetIds", REST: "cloudConfig.subnets", Entries: [2]string{"az", "id"}}

// inForce returns the zones that get nodes. The subnets win.
func (z zoning) inForce() []string {
	if len(z.subnets) > 0 {
		return slices.Sorted(maps.Keys(z.subnets))
	}
	return z.azs
}

func (z zoning) lint(w *warnings, path *field.Path) {
	for i, zone := range z.azs {
		if _, ok := z.subnets[zone]; !ok && len(z.subnets) > 0 {
			w.Add(path.Child("azs").Index(i), code.Contradiction, "%s has no subnet, and a pool with subnets keeps to their zones", suggest.Quote(zone))
		}
	}
}

// within keeps a layer from reaching another zone through the subnets, or through azs beside them.
func (z zoning) within(bound zoning) field.ErrorList {
	allowed := sets.New(bound.inForce()...)
	if allowed.Len() == 0 {
		return nil
	}
	if len(z.inForce()) == 0 {
		return field.ErrorList{guard.Loosens(field.NewPath("azs"), "leaves the zones open")}
	}
	extra := sets.New(z.azs...).Delete(bound.azs...).Insert(z.inForce()...).Difference(allowed)
	if extra.Len() > 0 {
		return field.ErrorList{guard.Loosens(field.NewPath("azs"), "allows the zone %s too", suggest.Quote(sets.List(extra)[0]))}
	}
	return nil
}
