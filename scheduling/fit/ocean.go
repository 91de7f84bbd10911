package fit

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/ocean"
)

// What Ocean does where nothing is said.
const (
	oceanMaxSize        = 1000
	oceanSpotPercentage = 100
)

// OceanPools returns a [Pool] for each launch spec, in their order, with all that
// it inherits from the cluster. A last one is for the cluster's own nodes, unless
// it is nil or has useAsTemplateOnly. It does not validate them.
//
// The weights put the pools in the order that Spot documents. The launch specs
// come first: by the highest maxInstanceCount, then spot percentage, then number
// of subnets, then number of instance types, and one that is not set counts as highest.
//
// Spot does not publish what a node keeps for itself. So pods get the whole
// machine less the DaemonSets, and answers say so.
func OceanPools(cluster *ocean.AWSCluster, specs ...*ocean.AWSLaunchSpec) []Pool {
	hasOwnNodes := cluster != nil && !ptr.Deref(cluster.UseAsTemplateOnly, false)
	var pools []Pool
	for i, weight := range oceanWeights(specs) {
		spec := rules.OrEmpty(specs[i])
		pools = append(pools, newOceanPool(cmp.Or(spec.Name, "launch-spec"), cluster, spec))
		pools[i].Weight = weight
	}
	if hasOwnNodes {
		pools = append(pools, newOceanPool(cmp.Or(cluster.Name, cluster.ControllerID, "default"), cluster, new(ocean.AWSLaunchSpec)))
	}
	nameApart(pools)
	for i := range pools {
		pools[i].warnOfOcean(cluster, pools)
	}
	return pools
}

// nameApart numbers the pools whose name is taken, since Spot lets launch specs share one.
func nameApart(pools []Pool) {
	taken, last := sets.New[string](), map[string]int{}
	for i := range pools {
		wanted := pools[i].Name
		for taken.Has(pools[i].Name) {
			last[wanted]++
			pools[i].Name = wanted + "-" + strconv.Itoa(last[wanted]+1)
		}
		taken.Insert(pools[i].Name)
	}
}

// oceanWeights gives each launch spec a weight of its own, from 1. Among equals the earlier wins.
func oceanWeights(specs []*ocean.AWSLaunchSpec) []int32 {
	orHighest := func(n *int32) int {
		if n == nil || *n < 0 {
			return math.MaxInt
		}
		return int(*n)
	}
	freedom := make([][]int, len(specs))
	order := make([]int, len(specs))
	for i, spec := range specs {
		spec = rules.OrEmpty(spec)
		order[i], freedom[i] = i, []int{
			orHighest(rules.First(spec.ResourceLimits).MaxInstanceCount), orHighest(rules.First(spec.Strategies).SpotPercentage),
			cmp.Or(len(spec.SubnetIDs), math.MaxInt), cmp.Or(len(spec.InstanceTypes), math.MaxInt),
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(freedom[b], freedom[a]) })
	weights := make([]int32, len(specs))
	for rank, i := range order {
		weights[i] = int32(len(specs) - rank)
	}
	return weights
}

func newOceanPool(name string, cluster *ocean.AWSCluster, own *ocean.AWSLaunchSpec) Pool {
	// These lists do not bear on where a pod goes, and each launch spec would copy them.
	lean := *rules.OrEmpty(cluster)
	lean.Tags, lean.StartupTaints, lean.SubnetIDs, lean.SecurityGroups, lean.LoadBalancers = nil, nil, nil, nil, nil
	spec, _ := lean.Effective(own)
	p := Pool{Name: name, Labels: map[string]string{}, Limits: oceanLimits(cluster, spec)}
	for _, label := range own.Labels {
		if label.Key != "" {
			p.Labels[label.Key] = ptr.Deref(label.Value, "")
		}
	}
	for _, taint := range own.Taints {
		if taint.Key != "" && taint.Effect != "" { // else it is not known yet
			p.Taints = append(p.Taints, taint.Kubernetes())
		}
	}
	cluster = rules.OrEmpty(cluster)
	p.Static = !ptr.Deref(rules.OrEmpty(cluster.Autoscaler).AutoscaleIsEnabled, true)
	p.machines = newOceanMachines(cluster, own, spec)
	return p
}

func oceanLimits(cluster *ocean.AWSCluster, spec *ocean.AWSLaunchSpec) map[string]nodespec.Quantity {
	count := func(n int32) nodespec.Quantity { return nodespec.Quantity(strconv.Itoa(int(n))) }
	own := rules.First(spec.ResourceLimits).MaxInstanceCount
	if cluster == nil {
		return map[string]nodespec.Quantity{"nodes": count(ptr.Deref(own, oceanMaxSize))}
	}
	limits := map[string]nodespec.Quantity{"nodes": count(min(ptr.Deref(own, math.MaxInt32), ptr.Deref(cluster.MaxSize, oceanMaxSize)))}
	total := rules.OrEmpty(rules.OrEmpty(cluster.Autoscaler).ResourceLimits)
	if cpus := ptr.Deref(total.MaxVCPU, 0); cpus > 0 {
		limits["cpu"] = count(cpus)
	}
	if memory := ptr.Deref(total.MaxMemoryGiB, 0); memory > 0 {
		limits["memory"] = count(memory) + "Gi"
	}
	return limits
}

// warnOfOcean says what an answer about the pool, which is one of all, leaves out.
func (p *Pool) warnOfOcean(cluster *ocean.AWSCluster, all []Pool) {
	p.warn(code.NotModelled, "Spot does not publish what a node keeps for itself or how many pods it holds, so only DaemonSets are taken off the machine")
	switch {
	case cluster == nil:
		p.warn(code.NotModelled, "its Ocean cluster was not given, so that cluster's instance types and limits do not count")
	case len(all) > 1 && (cluster.MaxSize != nil || len(p.Limits) > 1):
		p.warn(code.NotModelled, "maxSize and autoscaler.resourceLimits bound the whole cluster, but here each pool may reach them alone")
	}
	choice := p.machines.(*oceanMachines).choice
	if both := sets.List(choice.listed.Intersection(choice.denied)); len(both) > 0 {
		p.warn(code.NotModelled, "instanceTypes: the cluster's blacklist is taken to rule out %s, though Spot's docs disagree on which list wins", suggest.Quote(strings.Join(both, ", ")))
	}
	if f := choice.filters; f != nil && (len(f.Categories)+len(f.DiskTypes) > 0 || ptr.Deref(f.MinNetworkPerformance, 0) > 0 || ptr.Deref(f.MaxNetworkPerformance, 0) > 0) {
		p.warn(code.NotModelled, "Spot does not define the filters categories, diskTypes and network performance, so the types may differ")
	}
}
