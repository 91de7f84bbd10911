package ocean_test

import (
	"testing"

	"github.com/nodespec/nodespec/internal/jsonschema"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/ocean"
)

func countInputs(s *jsonschema.Schema) (n int) {
	if s.Items != nil {
		return countInputs(s.Items)
	}
	for _, property := range s.Properties {
		n += 1 + countInputs(property)
	}
	return n
}

// A field added to a shared type must not leak into a resource that lacks it.
// The counts are those of the provider's schema in version 3.137.
func TestModelsHaveAsManyInputsAsTheProvider(t *testing.T) {
	for model, want := range map[*plan.Type]int{
		plan.For[ocean.AWSCluster](): 160, plan.For[ocean.AWSLaunchSpec](): 133,
		plan.For[ocean.ECSCluster](): 107, plan.For[ocean.ECSLaunchSpec](): 52,
		plan.For[ocean.GKECluster](): 75, plan.For[ocean.GKELaunchSpec](): 74,
	} {
		if got := countInputs(jsonschema.Of(model, false)); got != want {
			t.Errorf("%s has %d inputs, want %d", model.Go, got, want)
		}
	}
}
