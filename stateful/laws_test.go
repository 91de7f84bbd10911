package stateful_test

import (
	"testing"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/stateful"
)

func buildAgent(t testing.TB) *stateful.AzureNode {
	return laws.Read[stateful.AzureNode](t, "../examples/nodespec/samples/stateful/build-agent.yaml")
}

func everyInput(t testing.TB) *stateful.AzureNode {
	return laws.Read[stateful.AzureNode](t, "testdata/every-input.yaml")
}

func TestAzureNodeLaws(t *testing.T) {
	laws.ModelExcept(t, []laws.Exception{
		{Law: laws.ChangeShows, Path: "network.networkInterfaces[].publicIpSku", Why: "Spot takes it in any letter case"},
	}, buildAgent(t), everyInput(t))
}

func TestStrategyLaws(t *testing.T) { laws.Part(t, everyInput(t).Strategy) }
