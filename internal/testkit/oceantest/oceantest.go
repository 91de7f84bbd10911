// Package oceantest generates Ocean clusters on AWS with their launch specs, for
// the laws of the migration and for the comparison with Karpenter's validators.
package oceantest

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/ocean/migrate"
)

// Input is all that a migration takes. It is valid.
type Input struct {
	Cluster *ocean.AWSCluster // nil for launch specs alone
	Specs   []*ocean.AWSLaunchSpec
	Options migrate.Options
}

// Inputs varies the samples. Most inputs then get real IDs,
// instance types and filters, since made-up ones seldom convert.
func Inputs(t testing.TB) *rapid.Generator[Input] {
	anyCluster, anySpec := laws.Valid(Clusters(t)...), laws.Valid(LaunchSpecs(t)...)
	return rapid.Custom(func(t *rapid.T) Input {
		g := generator{t}
		in := Input{Cluster: anyCluster.Draw(t, "cluster")}
		in.Options.AMIFamily = pick(g, "", "", karpenter.AMIFamilyAL2, karpenter.AMIFamilyAL2023, karpenter.AMIFamilyBottlerocket, karpenter.AMIFamilyWindows2022)
		realistic := g.below(8) > 0
		if realistic {
			g.makeClusterReal(in.Cluster)
		}
		for range g.below(4) {
			spec := anySpec.Draw(t, "spec")
			if realistic {
				g.makeSpecReal(spec)
			}
			in.Specs = append(in.Specs, spec)
		}
		if in.Specs != nil && g.below(8) == 0 {
			in.Cluster = nil
		}
		for _, spec := range in.Specs {
			if in.Cluster != nil && in.Cluster.ValidateWith(spec) != nil {
				spec.Strategies, spec.AutoscaleDowns, spec.InstanceTypesFilters = nil, nil, nil // what only one side may set
			}
		}
		return in
	})
}

type generator struct{ *rapid.T }

func (g generator) below(n int) int {
	// rapid favours small numbers; the product spreads them out.
	return int(rapid.Uint32().Draw(g.T, "choice") * 2654435761 >> 8 % uint32(n))
}

func pick[V any](g generator, values ...V) V { return values[g.below(len(values))] }

// seldom returns nothing five times in six, and otherwise one or two of the values.
func seldom[V any](g generator, values ...V) []V {
	if g.below(6) > 0 {
		return nil
	}
	return []V{pick(g, values...), pick(g, values...)}[:1+g.below(2)]
}

func number[N any](g generator, values ...N) *N {
	if some := seldom(g, values...); some != nil {
		return &some[0]
	}
	return nil
}

func (g generator) types() (names []string) {
	for range 1 + g.below(4) {
		names = append(names, pick(g, "m5.large", "m6i.xlarge", "c7g.large", "a1.large", "t4g.nano", "t3.micro", "g5.xlarge", "i4i.metal", "m99.large"))
	}
	return names
}

func (g generator) makeClusterReal(c *ocean.AWSCluster) {
	c.ImageID, c.SubnetIDs, c.SecurityGroups = "ami-1", []string{"subnet-1", "subnet-2"}, []string{pick(g, "sg-1", "nodes")}
	c.EC2InstanceTypes = ocean.EC2InstanceTypes{}
	switch g.below(6) {
	case 0:
		c.Whitelists = g.types()
	case 1:
		c.Blacklists = g.types()
	case 2, 3:
		c.Filters = g.filters()
		c.Filters.Architectures = seldom(g, ocean.ArchitectureARM64, ocean.ArchitectureX8664, ocean.ArchitectureI386)
	}
}

func (g generator) makeSpecReal(s *ocean.AWSLaunchSpec) {
	s.ImageID, s.Images, s.SubnetIDs, s.SecurityGroups = "", nil, seldom(g, "subnet-3", "subnet-4"), seldom(g, "sg-2", "web")
	for _, id := range seldom(g, "ami-2", "ami-3") {
		s.Images = append(s.Images, ocean.Image{ImageID: id})
	}
	s.InstanceTypes, s.InstanceTypesFilters = nil, nil
	switch g.below(3) {
	case 0:
		s.InstanceTypes = g.types()
	case 1:
		s.InstanceTypesFilters = g.filters()
	}
}

func (g generator) filters() *ocean.EC2Filters {
	return &ocean.EC2Filters{
		SizeFilters: ocean.SizeFilters{
			IncludeFamilies: seldom(g, "c*", "M6*", "m5", "G5", "i*", "*g"),
			ExcludeFamilies: seldom(g, "t*", "c5*", "m5", "T2", "*d"),
			MinVCPU:         number[int32](g, -1, 0, 1, 2, 4),
			MaxVCPU:         number[int32](g, -1, 4, 8, 96),
			MinMemoryGiB:    number[nodespec.Fraction](g, -1, 0, 0.5, 3.75, 7.9999, 8),
			MaxMemoryGiB:    number[nodespec.Fraction](g, -1, 8, 15.25, 15.9999, 1e300),
		},
		Categories:            seldom(g, ocean.CategoryComputeOptimized, ocean.CategoryGeneralPurpose, ocean.CategoryAcceleratedComputing),
		DiskTypes:             seldom(g, ocean.EC2DiskTypeEBS, ocean.EC2DiskTypeNVMe, ocean.EC2DiskTypeSSD),
		Hypervisors:           seldom(g, ocean.HypervisorNitro, ocean.HypervisorXen),
		RootDeviceTypes:       seldom(g, ocean.RootDeviceTypeEBS, ocean.RootDeviceTypeEBS, ocean.RootDeviceTypeInstanceStore),
		VirtualizationTypes:   seldom(g, ocean.VirtualizationTypeHVM, ocean.VirtualizationTypeHVM, ocean.VirtualizationTypeParavirtual),
		ExcludeMetal:          number(g, true, true, false),
		IsENASupported:        pick(g, "", "", "", "", "", "", "true", "true", "false"),
		MinENIs:               number[int32](g, -1, 0, 4, 8),
		MinGPU:                number[int32](g, -1, 0, 0, 1),
		MaxGPU:                number[int32](g, -1, 1, 4, 100),
		MinNetworkPerformance: number[int32](g, -1, 0, 10, 25),
		MaxNetworkPerformance: number[int32](g, -1, 25, 100),
	}
}
