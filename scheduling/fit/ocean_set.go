package fit

import (
	"cmp"
	"path"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/ocean"
)

// oceanPools returns the pool of each valid launch spec on AWS, and of each cluster that has nodes of its own.
func oceanPools(set *nodespec.Set) map[*nodespec.Object]*Pool {
	pools := map[*nodespec.Object]*Pool{}
	for _, family := range byFolder(ocean.AWSClusterFamilies(set)) {
		cluster := nodespec.ValueOf[ocean.AWSCluster](family.Cluster).DeepCopy()
		if cluster != nil && cluster.ControllerID == "" {
			cluster.Name = cmp.Or(cluster.Name, family.Cluster.Name, family.Cluster.Address)
		}
		var specs []*ocean.AWSLaunchSpec
		for _, o := range family.LaunchSpecs {
			spec := *nodespec.ValueOf[ocean.AWSLaunchSpec](o)
			spec.Name = cmp.Or(spec.Name, o.Name, o.Address)
			specs = append(specs, &spec)
		}
		sources := append(slices.Clone(family.LaunchSpecs), family.Cluster)
		for i, pool := range OceanPools(cluster, specs...) {
			pool.warnOfUnknown(sources[i], "labels", "taints", "instanceTypes", "instanceTypesFilters", "resourceLimits", "strategies")
			pool.warnOfUnknown(family.Cluster, "whitelists", "blacklists", "filters", "maxSize", "autoscaler", "useAsTemplateOnly")
			pools[sources[i]] = &pool
		}
	}
	return pools
}

// byFolder splits the launch specs that have no cluster, since two folders may well be two clusters.
func byFolder(families []ocean.ClusterFamily) (split []ocean.ClusterFamily) {
	positions := map[string]int{}
	for _, family := range families {
		if family.Cluster != nil {
			split = append(split, family)
			continue
		}
		for _, o := range family.LaunchSpecs {
			i, seen := positions[path.Dir(o.File)]
			if !seen {
				i, split = len(split), append(split, ocean.ClusterFamily{})
				positions[path.Dir(o.File)] = i
			}
			split[i].LaunchSpecs = append(split[i].LaunchSpecs, o)
		}
	}
	return split
}

func (p *Pool) warnOfUnknown(o *nodespec.Object, inputs ...string) {
	for _, input := range inputs {
		if o != nil && !o.Knows(input) {
			p.warn(code.NotKnown, "%s is not wholly known until Pulumi or Terraform runs, and is taken as not set", input)
		}
	}
}
