package guard_test

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/stateful"
)

const (
	someTypes   = "<null|[]|[m6i.large]|[m6a.large]|[m6i.large, m6a.large]|[m6i.large, c5.large, g5.xlarge]>"
	sizeFilters = "{<min|max><Vcpu|MemoryGib>: <-1|2|8|64|null>}|{<in|ex>cludeFamilies: <null|[]|[c*]|[C5]|[m6*, c5]|[m*, c*]>}"
	ec2Filters  = "<null|{}|" + sizeFilters + "|{excludeMetal: <true|false>}|{<min|max>Gpu: <-1|1|4>}|{hypervisors: [<|xen|nitro>]}|" +
		"{categories: [<|General_purpose|Compute_optimized, General_purpose>]}>"
	someSubnets = "subnetIds: <null|[]|[subnet-0a1b2c3d]|[subnet-0a1b2c3d, subnet-4e5f6a7b]|[subnet-9]>"
)

func oceanTypes(cluster *ocean.AWSCluster, spec *ocean.AWSLaunchSpec) admitted {
	return sets.New(catalog().OceanTypes(cluster, spec)...)
}

// asEC2 lets the catalogue of EC2 stand in for Google's, whose filters are a part of its own.
func asEC2(filters *ocean.SizeFilters) *ocean.EC2Filters {
	if filters == nil {
		return nil
	}
	return &ocean.EC2Filters{SizeFilters: *filters}
}

// between lists the sizes that a pool may have, so that it judges floors too.
func between(fewest, most int32) admitted {
	return upTo(most).Insert("0 nodes").Difference(below(fewest))
}

func below(fewest int32) admitted {
	if fewest <= 0 {
		return nil
	}
	return upTo(fewest - 1).Insert("0 nodes")
}

func capacityLaw[T any](capacity func(*T) ocean.Capacity) law[T] {
	return law[T]{
		paths: []string{"minSize maxSize"}, edits: []string{"<minSize|maxSize|maxSize|desiredCapacity>: <null|0|1|5|60|1050>"},
		admits: func(_ *rapid.T, cluster *T) admitted {
			c := capacity(cluster)
			fewest, most := ptr.Deref(c.MinSize, 0), ptr.Deref(c.MaxSize, 1000)
			start := ptr.Deref(c.DesiredCapacity, fewest)
			return between(min(fewest, start), max(most, start))
		},
	}
}

func TestLawOfOceanClusters(t *testing.T) {
	paths := []string{"whitelists", "blacklists", "filters"}
	edits := []string{"<white|black>lists: " + someTypes, "filters: " + ec2Filters, "filters: " + ec2Filters}
	t.Run("AWS", func(t *testing.T) {
		const sample = "ocean/aws-cluster.yaml"
		hold(t, sample, law[ocean.AWSCluster]{paths, edits, func(_ *rapid.T, c *ocean.AWSCluster) admitted { return oceanTypes(c, nil) }})
		hold(t, sample, capacityLaw(func(c *ocean.AWSCluster) ocean.Capacity { return c.Capacity }))
		hold(t, sample, law[ocean.AWSCluster]{[]string{"subnetIds"}, []string{someSubnets}, func(_ *rapid.T, c *ocean.AWSCluster) admitted {
			return sets.New(c.SubnetIDs...)
		}})
	})
	t.Run("ECS", func(t *testing.T) {
		const sample = "ocean/ecs-cluster.yaml"
		hold(t, sample, law[ocean.ECSCluster]{paths, edits, func(_ *rapid.T, c *ocean.ECSCluster) admitted {
			return oceanTypes(&ocean.AWSCluster{EC2InstanceTypes: c.EC2InstanceTypes}, nil)
		}})
		hold(t, sample, capacityLaw(func(c *ocean.ECSCluster) ocean.Capacity { return c.Capacity }))
	})
	t.Run("GKE", func(t *testing.T) {
		const sample = "ocean/gke-cluster.yaml"
		hold(t, sample, law[ocean.GKECluster]{paths, []string{edits[0], "filters: <null|" + sizeFilters + ">"}, func(_ *rapid.T, c *ocean.GKECluster) admitted {
			return oceanTypes(&ocean.AWSCluster{EC2InstanceTypes: ocean.EC2InstanceTypes{Whitelists: c.Whitelists, Blacklists: c.Blacklists, Filters: asEC2(c.Filters)}}, nil)
		}})
		hold(t, sample, capacityLaw(func(c *ocean.GKECluster) ocean.Capacity { return c.Capacity }))
	})
}

func oceanTolerations(taints []ocean.Taint) admitted {
	return tolerations(func() (converted []nodespec.Taint) {
		for _, taint := range taints {
			converted = append(converted, taint.Kubernetes())
		}
		return converted
	})
}

// TestLawOfLaunchSpecs judges each under a cluster, from which it inherits what it leaves out.
func TestLawOfLaunchSpecs(t *testing.T) {
	cluster := laws.Read[ocean.AWSCluster](t, samples+"ocean/aws-cluster.yaml")
	const counts = "{<min|max|max>InstanceCount: <null|-1|0|3|10|40>}"
	t.Run("AWS", func(t *testing.T) {
		const sample = "ocean/aws-launchspec.yaml"
		hold(t, sample, law[ocean.AWSLaunchSpec]{
			[]string{"instanceTypes", "instanceTypesFilters"}, []string{"instanceTypes: " + someTypes, "instanceTypesFilters: " + ec2Filters},
			func(_ *rapid.T, s *ocean.AWSLaunchSpec) admitted { return oceanTypes(cluster, s) },
		})
		hold(t, sample, law[ocean.AWSLaunchSpec]{
			[]string{"resourceLimits", "resourceLimits.maxInstanceCount"}, []string{"resourceLimits: <null|[]|[" + counts + "]|[" + counts + "]|[" + counts + ", " + counts + "]>"},
			func(t *rapid.T, s *ocean.AWSLaunchSpec) admitted {
				pools := slices.DeleteFunc(fit.OceanPools(cluster, s), func(pool fit.Pool) bool { return pool.Name != s.Name })
				return sizes(t, clusterOf(t, pools...))
			},
		})
		hold(t, sample, law[ocean.AWSLaunchSpec]{[]string{"subnetIds"}, []string{someSubnets}, func(_ *rapid.T, s *ocean.AWSLaunchSpec) admitted {
			effective, _ := cluster.Effective(s)
			return sets.New(effective.SubnetIDs...)
		}})
		hold(t, sample, law[ocean.AWSLaunchSpec]{[]string{"taints"}, taintEdits, func(_ *rapid.T, s *ocean.AWSLaunchSpec) admitted { return oceanTolerations(s.Taints) }})
	})
	t.Run("ECS", func(t *testing.T) {
		ecs := &ocean.ECSCluster{EC2InstanceTypes: cluster.EC2InstanceTypes, EC2Template: cluster.EC2Template}
		hold(t, "ocean/ecs-launchspec.yaml", law[ocean.ECSLaunchSpec]{
			[]string{"instanceTypes subnetIds"}, []string{"instanceTypes: " + someTypes, someSubnets},
			func(_ *rapid.T, s *ocean.ECSLaunchSpec) admitted {
				effective, _ := ecs.Effective(s)
				return sets.New(effective.InstanceTypes...).Insert(effective.SubnetIDs...)
			},
		})
	})
	t.Run("GKE", func(t *testing.T) {
		const sample = "ocean/gke-launchspec.yaml"
		gke := &ocean.GKECluster{Whitelists: cluster.Whitelists}
		hold(t, sample, law[ocean.GKELaunchSpec]{
			[]string{"instanceTypes", "filters"}, []string{"instanceTypes: " + someTypes, "filters: <null|{}|" + sizeFilters + ">"},
			func(_ *rapid.T, s *ocean.GKELaunchSpec) admitted {
				effective, _ := gke.Effective(s)
				return oceanTypes(nil, &ocean.AWSLaunchSpec{InstanceTypes: effective.InstanceTypes, InstanceTypesFilters: asEC2(effective.Filters)})
			},
		})
		hold(t, sample, law[ocean.GKELaunchSpec]{[]string{"resourceLimits"}, []string{"resourceLimits: <null|" + counts + "|" + counts + ">"}, func(_ *rapid.T, s *ocean.GKELaunchSpec) admitted {
			limits := ptr.Deref(s.ResourceLimits, ocean.InstanceLimits{})
			if most := ptr.Deref(limits.MaxInstanceCount, -1); most >= 0 {
				return between(ptr.Deref(limits.MinInstanceCount, 0), most)
			}
			return between(ptr.Deref(limits.MinInstanceCount, 0), 100)
		}})
		hold(t, sample, law[ocean.GKELaunchSpec]{[]string{"taints"}, taintEdits, func(_ *rapid.T, s *ocean.GKELaunchSpec) admitted { return oceanTolerations(s.Taints) }})
	})
}

// anyOf returns the zones that are named, or all if none is.
func anyOf(named []string, all ...string) admitted {
	if len(named) == 0 {
		return sets.New(all...)
	}
	return sets.New(named...)
}

func TestLawOfStatefulNodes(t *testing.T) {
	const sample = "stateful/build-agent.yaml"
	cpus := map[string]int32{"standard_d2s_v5": 2, "standard_d8s_v5": 8, "standard_d8as_v5": 8, "standard_d64s_v5": 64}
	const someSizes = "<null|[]|[Standard_D8s_v5]|[standard_d2s_v5]|[standard_d8s_v5, standard_d8as_v5]|[standard_d64s_v5]>"
	hold(t, sample, law[stateful.AzureNode]{
		paths: []string{"vmSizes", "vmSizes.spotSizes", "vmSizes.spotSizeAttributes"},
		edits: within("vmSizes: {%s}", "<spotSizes|excludedVmSizes>: "+someSizes, "spotSizeAttributes: <null|{}|{<min|max>Cpu: <-1|4|8|64>}>"),
		admits: func(_ *rapid.T, n *stateful.AzureNode) admitted {
			all := admitted{}
			for size, cpu := range cpus {
				named := func(other string) bool { return strings.EqualFold(size, other) }
				a := n.VMSizes.SpotSizeAttributes
				fits := a != nil && cpu >= ptr.Deref(a.MinCPU, -1) && (ptr.Deref(a.MaxCPU, -1) == -1 || cpu <= *a.MaxCPU)
				if slices.ContainsFunc(n.VMSizes.SpotSizes, named) || fits && !slices.ContainsFunc(n.VMSizes.ExcludedVMSizes, named) {
					all.Insert(size)
				}
			}
			return all
		},
	})
	hold(t, sample, law[stateful.AzureNode]{[]string{"zones"}, []string{"zones: <null|[]|['1']|['1', '2']|['3']>"}, func(_ *rapid.T, n *stateful.AzureNode) admitted {
		return anyOf(n.Zones, "1", "2", "3")
	}})
}

func TestLawOfPalette(t *testing.T) {
	type pool = palette.OpenStackMachinePool
	const sample = "palette/workers.yaml"
	edits := []string{"size: <1|3|5|20>", "<minSize|maxSize>: <null|0|1|4|12|30>"}
	span := func(p *pool) (fewest, most int32) {
		size := ptr.Deref(p.Size, 0)
		if ptr.Deref(p.MaxSize, 0) == 0 {
			return size, size
		}
		return min(size, ptr.Deref(p.MinSize, 0)), max(size, *p.MaxSize)
	}
	hold(t, sample, law[pool]{[]string{"maxSize"}, edits, func(_ *rapid.T, p *pool) admitted {
		_, most := span(p)
		return upTo(most)
	}})
	hold(t, sample, law[pool]{[]string{"minSize"}, edits, func(_ *rapid.T, p *pool) admitted {
		fewest, _ := span(p)
		return between(fewest, 40)
	}})
	hold(t, sample, law[pool]{[]string{"azs"}, []string{"azs: <null|[]|[az-1]|[az-1, az-2]|[az-3]>"}, func(_ *rapid.T, p *pool) admitted {
		return anyOf(p.AZs, "az-1", "az-2", "az-3")
	}})
	hold(t, "palette/control-plane.json", law[pool]{
		[]string{"taints"}, append([]string{"<isControlPlane|useControlPlaneAsWorker>: <true|false|null>"}, taintEdits...),
		func(_ *rapid.T, p *pool) admitted { return tolerations(p.NodeTaints) },
	})
}

func TestLawOfPaletteClouds(t *testing.T) {
	type aws = palette.AWSMachinePool
	const onAWS = "palette-clouds/palette-aws-pool.yaml"
	zoneEdits := []string{"azs: <null|[a]|[a, b]|[c]>", "subnetIds: <null|{a: x}|{c: x}|{eu-west-1a: null}>"}
	hold(t, onAWS, law[aws]{[]string{"azs"}, zoneEdits, func(_ *rapid.T, p *aws) admitted {
		if len(p.SubnetIDs) > 0 {
			return sets.KeySet(p.SubnetIDs)
		}
		return anyOf(p.AZs, "a", "b", "c", "eu-west-1a", "eu-west-1b")
	}})
	hold(t, onAWS, law[aws]{[]string{"capacityType"}, []string{"capacityType: <null|spot|on-demand|host-resource-group>"}, func(_ *rapid.T, p *aws) admitted {
		return map[palette.CapacityType]admitted{"spot": sets.New("interruptions"), "host-resource-group": sets.New("dedicated hosts")}[p.CapacityType]
	}})
	prices := map[string]int32{"": 99, "0": 99, "0.1": 10, "0.25": 25, "0.5": 50}
	hold(t, onAWS, law[aws]{[]string{"spotMarketOptions.maxPrice"}, []string{"spotMarketOptions: <null|{maxPrice: <'0'|'0.1'|'0.5'>}>"}, func(_ *rapid.T, p *aws) admitted {
		return upTo(prices[ptr.Deref(p.SpotMarketOptions, palette.SpotMarketOptions{}).MaxPrice])
	}})

	type maas = palette.MAASMachinePool
	hold(t, "palette-clouds/palette-maas-pool.yaml", law[maas]{[]string{"instanceType"}, []string{"instanceType: {minCPU: <null|0|8|32>}"}, func(_ *rapid.T, p *maas) admitted {
		return between(ptr.Deref(p.InstanceType.MinCPU, 0), 40)
	}})

	type edge = palette.EdgeNativeMachinePool
	hostEdits := []string{"isControlPlane: false, hosts: [{hostUid: <a|b|c><|, $patch: delete>}]", "size: <null|2|3>"}
	hold(t, "palette-clouds/palette-edge-native-pool.yaml", law[edge]{[]string{"maxSize"}, hostEdits, func(_ *rapid.T, p *edge) admitted {
		return upTo(max(int32(len(p.Hosts)), ptr.Deref(p.Size, 0)))
	}})
}
