package karpenter_test

import (
	"fmt"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func ExampleNodePoolSpec_ValidateWithin() {
	bound := &karpenter.NodePoolSpec{Limits: map[string]nodespec.Quantity{"cpu": "400"}}
	spec := &karpenter.NodePoolSpec{
		Limits:     map[string]nodespec.Quantity{"cpu": "1k"},
		Disruption: &karpenter.Disruption{Budgets: []karpenter.Budget{{Nodes: "50%"}}},
	}
	for _, loosening := range spec.ValidateWithin(bound) {
		fmt.Println(loosening)
	}
	// Output:
	// limits[cpu]: Forbidden: raises the cap from "400" to "1k"
	// disruption.budgets: Forbidden: drops the budget {"nodes":"10%"}
}
