package fit

import (
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines/oceannodes"
)

// checkOcean holds the Ocean documents of a set to the catalogue, which it asks for only if there are any.
func checkOcean(set *nodespec.Set, catalog func() *Catalog, found map[*nodespec.Object]nodespec.Findings) {
	check := func(o *nodespec.Object, run func(*oceannodes.Check)) {
		c := oceannodes.Check{Catalog: catalog().indexed()}
		if len(c.Types) == 0 {
			found[o] = noCatalog()
			return
		}
		run(&c)
		for _, w := range c.Warnings {
			found[o] = append(found[o], nodespec.Finding{Path: w.Path, Code: w.Code, Message: w.Message})
		}
	}
	for _, family := range ocean.AWSClusterFamilies(set) {
		cluster := rules.OrEmpty(nodespec.ValueOf[ocean.AWSCluster](family.Cluster))
		var choices []oceannodes.Choice // the cluster's headroom may stand on the nodes of any of them
		allKnown := knowsTypes(family.Cluster)
		for _, o := range family.LaunchSpecs {
			spec := nodespec.ValueOf[ocean.AWSLaunchSpec](o)
			choices, allKnown = append(choices, oceannodes.AWSChoice(cluster, spec)), allKnown && knowsTypes(o)
			check(o, func(c *oceannodes.Check) { c.LaunchSpec(cluster, spec, knowsTypes(o) && knowsTypes(family.Cluster)) })
		}
		if family.Cluster == nil {
			continue
		}
		if !ptr.Deref(cluster.UseAsTemplateOnly, false) {
			choices = append(choices, oceannodes.AWSChoice(cluster, new(ocean.AWSLaunchSpec)))
		}
		check(family.Cluster, func(c *oceannodes.Check) {
			c.ClusterTypes(&cluster.EC2InstanceTypes)
			if unit := rules.OrEmpty(cluster.Autoscaler).AutoscaleHeadroom; unit != nil && allKnown {
				c.ClusterHeadroom(*unit, choices)
			}
		})
	}
	// ECS runs on EC2's types too.
	for o, cluster := range nodespec.Values[ocean.ECSCluster](set) {
		check(o, func(c *oceannodes.Check) { c.ClusterTypes(&cluster.EC2InstanceTypes) })
	}
	for o, spec := range nodespec.Values[ocean.ECSLaunchSpec](set) {
		check(o, func(c *oceannodes.Check) { c.ECSLaunchSpec(spec, knowsTypes(o)) })
	}
}

// knowsTypes is false if a part of the choice of types is not known yet.
func knowsTypes(o *nodespec.Object) bool {
	return o == nil || o.Knows("instanceTypes") && o.Knows("instanceTypesFilters") && o.Knows("whitelists") && o.Knows("filters")
}
