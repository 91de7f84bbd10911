// Package oceannodes is what Spot's Ocean makes of instance types.
package oceannodes

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
)

// What Ocean does where nothing is said.
const (
	defaultMaxSize        = 1000
	defaultSpotPercentage = 100
)

// Cluster is an Ocean cluster, whose launch specs share its limits.
type Cluster struct {
	given  *ocean.AWSCluster // may be nil
	limits *machines.Limits
}

// NewCluster takes nil for a cluster that is not known.
func NewCluster(cluster *ocean.AWSCluster) Cluster {
	if cluster == nil {
		return Cluster{}
	}
	limits := &machines.Limits{Names: map[int]string{
		amount.Nodes: "the cluster's maxSize", amount.CPU: "the cluster's maxVcpu", amount.Memory: "the cluster's maxMemoryGib",
	}}
	total := rules.OrEmpty(rules.OrEmpty(cluster.Autoscaler).ResourceLimits)
	if cpus := ptr.Deref(total.MaxVCPU, 0); cpus > 0 {
		limits.Most[amount.CPU], limits.Limited = int64(cpus)*amount.Whole, append(limits.Limited, amount.CPU)
	}
	if memory := ptr.Deref(total.MaxMemoryGiB, 0); memory > 0 {
		limits.Most[amount.Memory], limits.Limited = amount.Times(amount.Gibibyte, int64(memory)), append(limits.Limited, amount.Memory)
	}
	limits.Most[amount.Nodes], limits.Limited = int64(ptr.Deref(cluster.MaxSize, defaultMaxSize))*amount.Whole, append(limits.Limited, amount.Nodes)
	return Cluster{cluster, limits}
}

// Nodes are those of one launch spec.
type Nodes struct {
	System *machines.System
	Choice Choice
	// Limits are the launch spec's, and the whole of the cluster's.
	Limits map[string]nodespec.Quantity
	// Doubts say what an answer about them leaves out.
	Doubts []string
}

// NodesOf takes an empty launch spec for the cluster's own nodes.
func (c Cluster) NodesOf(own *ocean.AWSLaunchSpec) Nodes {
	// These lists do not bear on where a pod goes, and each launch spec would copy them.
	lean := *rules.OrEmpty(c.given)
	lean.Tags, lean.StartupTaints, lean.SubnetIDs, lean.SecurityGroups, lean.LoadBalancers = nil, nil, nil, nil, nil
	effective, _ := lean.Effective(own)
	m, s := newMachines(&lean, own, effective), machines.Plain()
	s.Machines, s.Shared, s.Mark, s.LimitNames = m, c.limits, lifecycleKey, map[int]string{}
	s.Static = "launches no node for a pod, since its cluster's autoscaler is off; set autoscaler.autoscaleIsEnabled to true"
	s.LabelDomains = []string{"aws.spot.io/", "spotinst.io/"}

	shared := rules.OrEmpty(c.limits)
	n := Nodes{System: &s, Choice: m.choice, Limits: map[string]nodespec.Quantity{"nodes": nodespec.Quantity(strconv.Itoa(defaultMaxSize))}, Doubts: c.doubts(m.choice)}
	for _, res := range shared.Limited {
		n.Limits[string(amount.Names[res])], s.LimitNames[res] = nodespec.Quantity(amount.Quantity(res, shared.Most[res])), shared.Names[res]
	}
	if most := rules.First(effective.ResourceLimits).MaxInstanceCount; most != nil && (c.given == nil || int64(*most)*amount.Whole <= shared.Most[amount.Nodes]) {
		n.Limits["nodes"], s.LimitNames[amount.Nodes] = nodespec.Quantity(strconv.Itoa(int(*most))), "maxInstanceCount"
	} else if c.given == nil {
		s.LimitNames[amount.Nodes] = "the cluster's maxSize"
	}
	return n
}

func (c Cluster) doubts(choice Choice) []string {
	doubts := []string{"Spot does not publish what a node keeps for itself or how many pods it holds, so only DaemonSets are taken off the machine"}
	if c.given == nil {
		doubts = append(doubts, "its Ocean cluster was not given, so that cluster's instance types and limits do not count")
	}
	if both := sets.List(choice.listed.Intersection(choice.denied)); len(both) > 0 {
		doubts = append(doubts, fmt.Sprintf("instanceTypes: the cluster's blacklist is taken to rule out %s, though Spot's docs disagree on which list wins", suggest.Quote(strings.Join(both, ", "))))
	}
	if f := choice.filters; f != nil && (len(f.Categories)+len(f.DiskTypes) > 0 || ptr.Deref(f.MinNetworkPerformance, 0) > 0 || ptr.Deref(f.MaxNetworkPerformance, 0) > 0) {
		doubts = append(doubts, "Spot does not define the filters categories, diskTypes and network performance, so the types may differ")
	}
	return doubts
}

// Weights gives each launch spec a weight of its own, from 1. Among equals the earlier wins.
func Weights(specs []*ocean.AWSLaunchSpec) []int32 {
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
