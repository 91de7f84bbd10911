package qovery

import (
	"fmt"
	"math/rand/v2"

	client "github.com/qovery/qovery-client-go"
)

// generator makes valid values in the client's own types, zero values among them.
type generator struct{ *rand.Rand }

func (g generator) flip() bool { return g.IntN(2) == 0 }

func oneOf[V any](g generator, values ...V) V { return values[g.IntN(len(values))] }

func maybe[V any](g generator, value V) *V { return oneOf(g, nil, &value, &value) }

func (g generator) parameters() client.ClusterFeatureKarpenterParameters {
	return client.ClusterFeatureKarpenterParameters{
		SpotEnabled: g.flip(), DiskSizeInGib: g.Int32N(500), DefaultServiceArchitecture: oneOf(g, client.AllowedCpuArchitectureEnumEnumValues...),
		QoveryNodePools: client.KarpenterNodePool{
			Requirements:    g.requirements(),
			DefaultOverride: maybe(g, client.KarpenterDefaultNodePoolOverride{Limits: g.limits()}),
			StableOverride:  maybe(g, client.KarpenterStableNodePoolOverride{Limits: g.limits(), Consolidation: g.consolidation()}),
			GpuOverride: maybe(g, client.KarpenterGpuNodePoolOverride{
				Limits: g.limits(), Consolidation: g.consolidation(), Requirements: oneOf(g, nil, g.requirements()),
				DiskSizeInGib: maybe(g, g.Int32N(500)), SpotEnabled: maybe(g, g.flip()),
			}),
		},
	}
}

func (g generator) requirements() []client.KarpenterNodePoolRequirement {
	requirements := []client.KarpenterNodePoolRequirement{}
	for _, key := range client.AllowedKarpenterNodePoolRequirementKeyEnumValues {
		if g.flip() {
			requirements = append(requirements, client.KarpenterNodePoolRequirement{
				Key: key, Operator: oneOf(g, client.AllowedKarpenterNodePoolRequirementOperatorEnumValues...),
				Values: []string{"m7g", "5", "ARM64"}[g.IntN(3):],
			})
		}
	}
	return requirements
}

func (g generator) limits() *client.KarpenterNodePoolLimits {
	return maybe(g, client.KarpenterNodePoolLimits{Enabled: g.flip(), MaxCpuInVcpu: g.Int32N(9), MaxMemoryInGibibytes: g.Int32N(99), MaxGpu: g.Int32N(2)})
}

func (g generator) consolidation() *client.KarpenterNodePoolConsolidation {
	return maybe(g, oneOf(g, client.KarpenterNodePoolConsolidation{}, client.KarpenterNodePoolConsolidation{
		Enabled: g.flip(), Days: client.AllowedWeekdayEnumEnumValues[g.IntN(8):],
		StartTime: fmt.Sprintf("PT%02d:%02d", g.IntN(24), g.IntN(60)), Duration: fmt.Sprintf("PT%dH%02dM", g.IntN(24), g.IntN(60)),
	}))
}
