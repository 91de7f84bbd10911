package ocean

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/outline"
	"github.com/nodespec/nodespec/internal/rules"
)

// Outline returns the cluster in the shape that all systems share. Its numbers of
// nodes count those of its launch specs too; the rest is about its own nodes. Their
// labels and taints are open, since no input gives them, and so are their zones.
func (c *AWSCluster) Outline() nodespec.Outline {
	c = rules.OrEmpty(c)
	return ec2Outline(c.Name, &c.Capacity, &c.EC2Strategy, &c.EC2InstanceTypes)
}

// Outline is as [AWSCluster.Outline].
func (c *ECSCluster) Outline() nodespec.Outline {
	c = rules.OrEmpty(c)
	return ec2Outline(c.Name, &c.Capacity, &c.EC2Strategy, &c.EC2InstanceTypes)
}

// Outline is as [AWSCluster.Outline].
func (c *GKECluster) Outline() nodespec.Outline {
	c = rules.OrEmpty(c)
	o := clusterOutline(c.ClusterName, &c.Capacity, rules.First(c.Strategies).PreemptiblePercentage)
	chooseTypes(&o, c.Whitelists, c.Filters)
	return denyTypes(o, c.Blacklists)
}

// Outline returns the launch spec in the shape that all systems share, with what it
// inherits from its cluster. With a nil cluster all that is open. MaxNodes is the
// lower of its own limit and the cluster's, which all launch specs share.
func (s *AWSLaunchSpec) Outline(cluster *AWSCluster) nodespec.Outline {
	s = rules.OrEmpty(s)
	o := inherited(cluster, s.Name, rules.First(s.ResourceLimits), rules.First(s.Strategies).SpotPercentage)
	o.Labels, o.Taints = labelsOutline(s.Labels), taintsOutline(s.Taints)
	chooseTypes(&o, s.InstanceTypes, s.InstanceTypesFilters)
	return denyTypes(o, rules.OrEmpty(cluster).Blacklists)
}

// Outline is as [AWSLaunchSpec.Outline]. The labels are the attributes, and ECS has no taints.
func (s *ECSLaunchSpec) Outline(cluster *ECSCluster) nodespec.Outline {
	s = rules.OrEmpty(s)
	o := inherited(cluster, s.Name, new(InstanceLimits), rules.First(s.Strategies).SpotPercentage)
	o.Labels, o.Taints = outline.Labels(nil), outline.Taints(nil)
	for _, attribute := range s.Attributes {
		o.Labels.Value[attribute.Key] = valueOr(attribute.Value, "")
	}
	chooseTypes[EC2Filters](&o, s.InstanceTypes, nil)
	return denyTypes(o, rules.OrEmpty(cluster).Blacklists)
}

// Outline is as [AWSLaunchSpec.Outline]. Labels and taints that it leaves to a GKE node pool are open.
func (s *GKELaunchSpec) Outline(cluster *GKECluster) nodespec.Outline {
	s = rules.OrEmpty(s)
	o := inherited(cluster, cmp.Or(s.Name, s.NodePoolName), rules.OrEmpty(s.ResourceLimits), rules.First(s.Strategies).PreemptiblePercentage)
	if s.NodePoolName == "" || len(s.Labels) > 0 {
		o.Labels = labelsOutline(s.Labels)
	}
	if s.NodePoolName == "" || len(s.Taints) > 0 {
		o.Taints = taintsOutline(s.Taints)
	}
	chooseTypes(&o, s.InstanceTypes, s.Filters)
	return denyTypes(o, rules.OrEmpty(cluster).Blacklists)
}

func ec2Outline(name string, capacity *Capacity, strategy *EC2Strategy, types *EC2InstanceTypes) nodespec.Outline {
	o := clusterOutline(name, capacity, strategy.SpotPercentage)
	chooseTypes(&o, types.Whitelists, types.Filters)
	return denyTypes(o, types.Blacklists)
}

func clusterOutline(name string, capacity *Capacity, spotPercentage *int32) nodespec.Outline {
	return nodespec.Outline{
		Name: name, MinNodes: nodespec.Known(int64(valueOr(capacity.MinSize, 0))), MaxNodes: nodespec.Known(int64(capacity.most())),
		Spot: nodespec.Known(valueOr(spotPercentage, -1) != 0), // not set, it is 100
	}
}

// inherited returns a cluster's outline, with a launch spec's name, limits and share of spot laid over it.
func inherited[T any, C interface {
	*T
	Outline() nodespec.Outline
}](cluster C, name string, limits *InstanceLimits, spotPercentage *int32) nodespec.Outline {
	var o nodespec.Outline
	if cluster != nil {
		o = cluster.Outline()
	}
	o.Name, o.MinNodes = name, nodespec.Known(max(int64(valueOr(limits.MinInstanceCount, 0)), 0))
	if most := int64(valueOr(limits.MaxInstanceCount, -1)); most >= 0 && (!o.MaxNodes.Known || most < o.MaxNodes.Value) {
		o.MaxNodes = nodespec.Known(most)
	}
	if share := valueOr(spotPercentage, -1); share >= 0 {
		o.Spot = nodespec.Known(share > 0)
	}
	return o
}

// chooseTypes replaces the list and the filters together, if either is given.
func chooseTypes[F EC2Filters | SizeFilters](o *nodespec.Outline, listed []string, filters *F) {
	if len(listed) > 0 || filters != nil {
		o.MachineTypes, o.Filters = outline.Listed(listed...), nil
		outline.AddFilters(o, filters)
	}
}

func denyTypes(o nodespec.Outline, denied []string) nodespec.Outline {
	if o.Requirements = outline.Without(denied); o.Requirements != nil {
		o.MachineTypes.Value = slices.DeleteFunc(o.MachineTypes.Value, func(name string) bool {
			_, found := slices.BinarySearch(o.Requirements[0].Values, name)
			return found
		})
	}
	return o
}

func labelsOutline(labels []Label) nodespec.Stated[map[string]string] {
	stated := outline.Labels(nil)
	for _, label := range labels {
		stated.Value[label.Key] = valueOr(label.Value, "")
	}
	return stated
}

func taintsOutline(taints []Taint) nodespec.Stated[[]nodespec.Taint] {
	stated := outline.Taints(nil)
	for _, taint := range taints {
		stated.Value = append(stated.Value, taint.Kubernetes())
	}
	return stated
}
