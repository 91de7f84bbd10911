package fit

import (
	"slices"

	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines/oceannodes"
)

// checkOcean holds the Ocean documents of a set to the catalogue, which it asks for only if there are any.
func checkOcean(pass *nodespec.Pass, catalog func() *Catalog) {
	// A headroom is held to the types of the sources.
	check := func(o *nodespec.Object, sources []*nodespec.Object, run func(*oceannodes.Check)) {
		c := oceannodes.Check{Catalog: catalog().indexed()}
		if len(c.Types) == 0 {
			reportNoCatalog(pass, o)
			return
		}
		run(&c)
		for _, w := range c.Warnings {
			var read []nodespec.Place
			for i := 0; w.Code == code.HeadroomTooLarge && i < len(sources); i++ {
				read = append(read, sources[i].At(choiceOfTypes...)...)
			}
			pass.Report(o, w.Finding(), read...)
		}
	}
	for _, family := range ocean.AWSClusterFamilies(pass.Set) {
		cluster := rules.OrEmpty(nodespec.ValueOf[ocean.AWSCluster](family.Cluster))
		var choices []oceannodes.Choice // the cluster's headroom may stand on the nodes of any of them
		allKnown := knowsTypes(family.Cluster)
		for _, o := range family.LaunchSpecs {
			spec := nodespec.ValueOf[ocean.AWSLaunchSpec](o)
			choices, allKnown = append(choices, oceannodes.AWSChoice(cluster, spec)), allKnown && knowsTypes(o)
			check(o, []*nodespec.Object{o, family.Cluster}, func(c *oceannodes.Check) { c.LaunchSpec(cluster, spec, knowsTypes(o) && knowsTypes(family.Cluster)) })
		}
		if family.Cluster == nil {
			continue
		}
		if !ptr.Deref(cluster.UseAsTemplateOnly, false) {
			choices = append(choices, oceannodes.AWSChoice(cluster, new(ocean.AWSLaunchSpec)))
		}
		check(family.Cluster, append(slices.Clip(family.LaunchSpecs), family.Cluster), func(c *oceannodes.Check) {
			c.ClusterTypes(&cluster.EC2InstanceTypes)
			if unit := rules.OrEmpty(cluster.Autoscaler).AutoscaleHeadroom; unit != nil && allKnown {
				c.ClusterHeadroom(*unit, choices)
			}
		})
	}
	// ECS runs on EC2's types too.
	for o, cluster := range nodespec.Values[ocean.ECSCluster](pass.Set) {
		check(o, nil, func(c *oceannodes.Check) { c.ClusterTypes(&cluster.EC2InstanceTypes) })
	}
	for o, spec := range nodespec.Values[ocean.ECSLaunchSpec](pass.Set) {
		check(o, []*nodespec.Object{o}, func(c *oceannodes.Check) { c.ECSLaunchSpec(spec, knowsTypes(o)) })
	}
}

// choiceOfTypes has the fields that decide which types a cluster or a launch spec may start.
var choiceOfTypes = []string{"instanceTypes", "instanceTypesFilters", "whitelists", "filters"}

// knowsTypes is false if a part of that choice is not known yet.
func knowsTypes(o *nodespec.Object) bool {
	return !slices.ContainsFunc(choiceOfTypes, func(path string) bool { return !o.Knows(path) })
}
