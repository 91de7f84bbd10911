package migrate

import (
	"math"

	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
)

// defaultShare is the percentage of nodes that go at once where Ocean names none. It is Karpenter's own default.
const defaultShare = 10

func (c *conversion) disruption() *karpenter.Disruption {
	policy := karpenter.ConsolidationPolicyWhenEmptyOrUnderutilized
	if c.input("restrictScaleDown"); ptr.Deref(c.own.RestrictScaleDown, false) {
		policy = karpenter.ConsolidationPolicyWhenEmpty
	}
	return &karpenter.Disruption{
		ConsolidationPolicy: policy,
		ConsolidateAfter:    c.consolidateAfter(),
		Budgets: []karpenter.Budget{
			{Nodes: c.scaleDownBudget(), Reasons: []karpenter.DisruptionReason{karpenter.DisruptionReasonEmpty, karpenter.DisruptionReasonUnderutilized}},
			{Nodes: c.driftBudget(), Reasons: []karpenter.DisruptionReason{karpenter.DisruptionReasonDrifted}},
		},
	}
}

func (c *conversion) consolidateAfter() nodespec.Duration {
	path := c.input("autoscaleDowns[0].isAggressiveScaleDownEnabled")
	if ptr.Deref(rules.First(c.spec.AutoscaleDowns).IsAggressiveScaleDownEnabled, false) {
		c.warn(path, code.Approximate, "it becomes consolidateAfter: 0s, with which a node may go as soon as its pods fit elsewhere")
		return "0s"
	}
	c.warn(c.generalPath(), code.Assumed, "Spot does not say how long an idle node stays, so consolidateAfter is 5m; lower it to save more, or raise it to move pods less")
	return "5m"
}

func (c *conversion) scaleDownBudget() karpenter.BudgetNodes {
	path, share := c.input("autoscaleDowns[0].maxScaleDownPercentage"), rules.First(c.spec.AutoscaleDowns).MaxScaleDownPercentage
	if share == nil {
		return percent(defaultShare)
	}
	budget := percent(int32(math.Ceil(float64(*share))))
	c.warn(path, code.Approximate, "it becomes a budget of %s, which counts the nodes of one pool that are going at one time", budget)
	return budget
}

// driftBudget is 0 unless Ocean rolls, since by default Karpenter replaces every node that is out of date.
func (c *conversion) driftBudget() karpenter.BudgetNodes {
	policy, path := rules.OrEmpty(c.own.UpdatePolicy), c.path.Child("updatePolicy")
	if !ptr.Deref(policy.ShouldRoll, false) {
		// A cluster's roll takes in the nodes of its launch specs.
		c.take(path.Child("shouldRoll"))
		policy, path = rules.OrEmpty(c.cluster.UpdatePolicy), clusterPath().Child("updatePolicy")
	}
	if !ptr.Deref(policy.ShouldRoll, false) {
		c.take(path.Child("shouldRoll"))
		return "0"
	}
	c.take(path.Child("rollConfig", "batchSizePercentage"))
	share := ptr.Deref(rules.OrEmpty(policy.RollConfig).BatchSizePercentage, defaultShare)
	c.warn(c.take(path.Child("shouldRoll")), code.Approximate,
		"it becomes a Drifted budget of %s; Karpenter has its own list of the changes that replace nodes, which nodespec diff shows", percent(share))
	return percent(share)
}

func percent(share int32) karpenter.BudgetNodes { return karpenter.BudgetNodes(itoa(share) + "%") }
