package guard_test

import (
	"os"
	"strings"
	"testing"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
	"github.com/nodespec/nodespec/stateful"
)

func TestManualListsEveryFieldWithADirection(t *testing.T) {
	page, err := os.ReadFile("../../docs/guard-overrides.md")
	if err != nil {
		t.Fatal(err)
	}
	type models struct {
		Pool       karpenter.NodePool
		Class      karpenter.EC2NodeClass
		AKSClass   karpenter.AKSNodeClass
		Qovery     karpenter.QoveryParameters
		AWSCluster ocean.AWSCluster
		ECSCluster ocean.ECSCluster
		GKECluster ocean.GKECluster
		AWSSpec    ocean.AWSLaunchSpec
		ECSSpec    ocean.ECSLaunchSpec
		GKESpec    ocean.GKELaunchSpec
		Node       stateful.AzureNode
		Palette    palette.OpenStackMachinePool
		EKS        palette.EKSMachinePool
		MAAS       palette.MAASMachinePool
	}
	plan.For[models]().Walk(func(parent *plan.Type) {
		for _, f := range parent.Fields {
			name := "`" + f.Name + "`"
			if f.Tighten.Implied {
				name += "†"
			}
			if (f.Tighten.Way != "" || f.Tighten.Implied) && !strings.Contains(string(page), name) {
				t.Errorf("the page lacks %s of %s", name, parent.Go.Name())
			}
		}
	})
}
