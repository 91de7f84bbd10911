package migrate

import (
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
)

const (
	awsGroup = "karpenter.k8s.aws"

	labelArch         = "kubernetes.io/arch"
	labelCapacityType = "karpenter.sh/capacity-type"
	labelInstanceType = "node.kubernetes.io/instance-type"
	labelCPU          = awsGroup + "/instance-cpu"
	labelFamily       = awsGroup + "/instance-family"
	labelGPUs         = awsGroup + "/instance-gpu-count"
	labelHypervisor   = awsGroup + "/instance-hypervisor"
	labelMemory       = awsGroup + "/instance-memory"
	labelSize         = awsGroup + "/instance-size"
)

func in(key string, values ...string) karpenter.Requirement {
	return karpenter.Requirement{Key: key, Operator: nodespec.OperatorIn, Values: values}
}

// requirements is a list to which what says nothing is not added.
type requirements []karpenter.Requirement

func (rs *requirements) add(key string, operator nodespec.Operator, values ...string) {
	values = slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" }) // not known yet
	if len(values) > 0 {
		*rs = append(*rs, karpenter.Requirement{Key: key, Operator: operator, Values: values})
	}
}

// bound adds inclusive bounds, of which a negative one is not set. Gte and Lte are newer than some releases.
func (rs *requirements) bound(key string, least, most int64) {
	if least > 0 {
		rs.add(key, nodespec.OperatorGt, itoa(least-1))
	}
	if most >= 0 {
		rs.add(key, nodespec.OperatorLt, itoa(most+1))
	}
}

// typeRequirements say which instance types the pool may start.
func (c *conversion) typeRequirements() requirements {
	var rs requirements
	switch {
	case len(c.spec.InstanceTypes) > 0:
		c.input("instanceTypes")
		rs.add(labelInstanceType, nodespec.OperatorIn, c.spec.InstanceTypes...)
	case c.own.InstanceTypesFilters != nil:
		rs = c.filterRequirements(c.own.InstanceTypesFilters, c.take(c.path.Child("instanceTypesFilters")))
	case c.cluster.Filters != nil:
		rs = c.filterRequirements(c.cluster.Filters, c.clusterInput("filters"))
	}
	c.clusterInput("blacklists")
	rs.add(labelInstanceType, nodespec.OperatorNotIn, c.cluster.Blacklists...)
	denied := sets.New(c.cluster.Blacklists...)
	for i, name := range c.own.InstanceTypes {
		if denied.Has(name) {
			c.warn(c.path.Child("instanceTypes").Index(i), code.Assumed,
				"the cluster's blacklist rules it out, though Spot's docs disagree on which list wins; to allow it, take it out of the pool's NotIn")
		}
	}
	return rs
}

// filterRequirements uses Karpenter's labels as far as they go, and writes out the rest.
func (c *conversion) filterRequirements(f *ocean.EC2Filters, path *field.Path) requirements {
	var rs requirements
	labelled := &ocean.EC2Filters{Hypervisors: f.Hypervisors, MinGPU: f.MinGPU, MaxGPU: f.MaxGPU, ExcludeMetal: f.ExcludeMetal, SizeFilters: f.SizeFilters}
	labelled.IncludeFamilies, labelled.ExcludeFamilies = nil, nil

	arches := sets.New[string]()
	for _, arch := range f.Architectures {
		if arch == ocean.ArchitectureARM64 {
			arches.Insert("arm64")
			labelled.Architectures = append(labelled.Architectures, arch)
		} else if arch != "" {
			arches.Insert("amd64") // the types that can run i386 are among these
			labelled.Architectures = append(labelled.Architectures, ocean.ArchitectureX8664)
		}
	}
	rs.add(labelArch, nodespec.OperatorIn, sets.List(arches)...)
	if !hasWildcard(f.IncludeFamilies) {
		labelled.IncludeFamilies = f.IncludeFamilies
		rs.add(labelFamily, nodespec.OperatorIn, lowerCase(f.IncludeFamilies)...)
	}
	if !hasWildcard(f.ExcludeFamilies) {
		labelled.ExcludeFamilies = f.ExcludeFamilies
		rs.add(labelFamily, nodespec.OperatorNotIn, lowerCase(f.ExcludeFamilies)...)
	}
	rs.add(labelHypervisor, nodespec.OperatorIn, lowerCase(f.Hypervisors)...)
	rs.bound(labelCPU, orUnset(f.MinVCPU), orUnset(f.MaxVCPU))
	rs.bound(labelMemory, mebibytes(f.MinMemoryGiB, math.Ceil), mebibytes(f.MaxMemoryGiB, math.Floor))
	if least, most := orUnset(f.MinGPU), orUnset(f.MaxGPU); least > 0 {
		rs.bound(labelGPUs, least, most)
	} else if most >= 0 {
		// A type without a GPU lacks the label, so a bound would rule it out.
		rs.add(labelGPUs, nodespec.OperatorNotIn, c.gpuCountsAbove(most)...)
	}
	if ptr.Deref(f.ExcludeMetal, false) {
		rs.add(labelSize, nodespec.OperatorNotIn, c.metalSizes()...)
	}
	return c.writeOut(rs, labelled, f, path)
}

func hasWildcard(families []string) bool {
	return slices.ContainsFunc(families, func(family string) bool { return strings.Contains(family, "*") })
}

func lowerCase[S ~string](words []S) []string {
	lower := make([]string, len(words))
	for i, word := range words {
		lower[i] = strings.ToLower(string(word))
	}
	return lower
}

func orUnset(n *int32) int64 { return int64(ptr.Deref(n, -1)) }

func mebibytes(gib *nodespec.Fraction, round func(float64) float64) int64 {
	if gib == nil || *gib < 0 {
		return -1
	}
	return int64(min(round(float64(*gib)*1024), math.MaxInt32))
}
