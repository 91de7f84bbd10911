package fit

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines/oceannodes"
)

// OceanPools returns a [Pool] for each launch spec, in their order, with all that
// it inherits from the cluster. A last one is for the cluster's own nodes, unless
// it is nil or has useAsTemplateOnly. It does not validate them.
//
// The weights put the pools in the order that Spot documents. The launch specs
// come first: by the highest maxInstanceCount, then spot percentage, then number
// of subnets, then number of instance types, and one that is not set counts as highest.
//
// A pool's lists of instance types are its Requirements; [Pool.InstanceTypes] applies
// its filters too. The pools share the cluster's maxSize and resourceLimits.
//
// Spot does not publish what a node keeps for itself. So pods get the whole
// machine less the DaemonSets, and answers say so.
func OceanPools(cluster *ocean.AWSCluster, specs ...*ocean.AWSLaunchSpec) []Pool {
	var names []string
	for _, spec := range specs {
		names = append(names, cmp.Or(rules.OrEmpty(spec).Name, "launch-spec"))
	}
	weights := oceannodes.Weights(specs)
	if cluster != nil && !ptr.Deref(cluster.UseAsTemplateOnly, false) {
		names, specs, weights = append(names, cmp.Or(cluster.Name, cluster.ControllerID, "default")), append(slices.Clip(specs), nil), append(weights, 0)
	}
	nameApart(names)
	shared, isOff := oceannodes.NewCluster(cluster), !ptr.Deref(rules.OrEmpty(rules.OrEmpty(cluster).Autoscaler).AutoscaleIsEnabled, true)
	var pools []Pool
	for i, spec := range specs {
		pools = append(pools, Pool{Name: names[i], Weight: weights[i], Static: isOff})
		pools[i].readLaunchSpec(rules.OrEmpty(spec), shared)
	}
	return pools
}

// nameApart numbers the names that are taken, since Spot lets launch specs share one.
func nameApart(names []string) {
	taken, last := sets.New[string](), map[string]int{}
	for i, wanted := range names {
		for taken.Has(names[i]) {
			last[wanted]++
			names[i] = wanted + "-" + strconv.Itoa(last[wanted]+1)
		}
		taken.Insert(names[i])
	}
}

func (p *Pool) readLaunchSpec(spec *ocean.AWSLaunchSpec, cluster oceannodes.Cluster) {
	nodes := cluster.NodesOf(spec)
	p.system, p.Limits, p.Labels = nodes.System, nodes.Limits, map[string]string{}
	for _, label := range spec.Labels {
		if label.Key != "" {
			p.Labels[label.Key] = ptr.Deref(label.Value, "")
		}
	}
	for _, taint := range spec.Taints {
		if taint.Key != "" && taint.Effect != "" { // else it is not known yet
			p.Taints = append(p.Taints, taint.Kubernetes())
		}
	}
	require := func(operator nodespec.Operator, types []string) {
		if len(types) > 0 {
			p.Requirements = append(p.Requirements, karpenter.Requirement{Key: corev1.LabelInstanceTypeStable, Operator: operator, Values: types})
		}
	}
	listed, denied := nodes.Choice.Lists()
	require(nodespec.OperatorIn, listed)
	require(nodespec.OperatorNotIn, denied)
	for _, doubt := range nodes.Doubts {
		p.warn(code.NotModelled, "%s", doubt)
	}
}

// OceanTypes returns the sorted names of the types that a launch spec may start
// under its cluster. Its own instanceTypes or filters replace the cluster's
// whitelists and filters, and the cluster's blacklists always hold. With a nil
// launch spec the answer is for the cluster's own nodes. The cluster may be nil too.
//
// Spot does not define all of its filters. A category goes by the letters that
// start a family's name, the disk type EBS means no local disk, and network
// performance is the peak.
func (c *Catalog) OceanTypes(cluster *ocean.AWSCluster, spec *ocean.AWSLaunchSpec) []string {
	var names []string
	for _, t := range oceannodes.AWSChoice(rules.OrEmpty(cluster), rules.OrEmpty(spec)).Among(c.indexed()) {
		names = append(names, t.Name)
	}
	return names
}
