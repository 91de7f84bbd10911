package karpenter

import "github.com/nodespec/nodespec"

// ConsolidationPolicy says which nodes Karpenter may consolidate.
type ConsolidationPolicy string

// The consolidation policies.
const (
	// ConsolidationPolicyWhenEmpty takes only nodes without workload pods.
	ConsolidationPolicyWhenEmpty ConsolidationPolicy = "WhenEmpty"
	// ConsolidationPolicyWhenEmptyOrUnderutilized also moves pods to save money.
	ConsolidationPolicyWhenEmptyOrUnderutilized ConsolidationPolicy = "WhenEmptyOrUnderutilized"
	// ConsolidationPolicyBalanced moves pods only if the saving outweighs the disruption.
	ConsolidationPolicyBalanced ConsolidationPolicy = "Balanced"
)

// DisruptionReason is why Karpenter takes a node away.
type DisruptionReason string

// The reasons that a budget can name.
const (
	// DisruptionReasonDrifted is a node that no longer matches its pool.
	DisruptionReasonDrifted DisruptionReason = "Drifted"
	// DisruptionReasonEmpty is a node without workload pods.
	DisruptionReasonEmpty DisruptionReason = "Empty"
	// DisruptionReasonUnderutilized is a node whose pods fit on cheaper ones.
	DisruptionReasonUnderutilized DisruptionReason = "Underutilized"
	// DisruptionReasonUnhealthy is a broken node that node repair replaces. It needs release 1.15.
	DisruptionReasonUnhealthy DisruptionReason = "Unhealthy"
)

// DisruptionReasons returns the three reasons that every release has, in the
// order of their names. [DisruptionReasonUnhealthy] is not among them.
func DisruptionReasons() []DisruptionReason {
	return []DisruptionReason{DisruptionReasonDrifted, DisruptionReasonEmpty, DisruptionReasonUnderutilized}
}

// Disruption says when Karpenter may take a pool's nodes away.
type Disruption struct {
	// ConsolidateAfter is how long a node's pods must be unchanged before it is
	// consolidated, in whole h, m and s, or Never. The default is 0s; before
	// release 1.15 it is required.
	ConsolidateAfter nodespec.Duration `json:"consolidateAfter,omitempty" rules:"duration=hms-never" nodespec:"tighten=own"`
	// ConsolidationPolicy is WhenEmptyOrUnderutilized by default.
	ConsolidationPolicy ConsolidationPolicy `json:"consolidationPolicy,omitempty" rules:"oneof=WhenEmpty WhenEmptyOrUnderutilized Balanced" nodespec:"tighten=own" hint:"v1beta1's WhenUnderutilized is now WhenEmptyOrUnderutilized"`
	// Budgets limit how many nodes go at once; at most 50. Left out, it is one
	// budget of 10%. An empty list sets no limit at all.
	Budgets []Budget `json:"budgets,omitzero" rules:"max=50" nodespec:"unordered,presence,reads=budget-overridden:budgets,tighten=own adds"`
}

// Budget limits how many nodes may be disrupted at once, always or at some times.
type Budget struct {
	// Reasons are what the budget binds. Left out, it binds all; empty, none.
	Reasons []DisruptionReason `json:"reasons,omitzero" rules:"max=50,unique,dive,oneof=Underutilized Empty Drifted Unhealthy" nodespec:"unordered,presence"`
	// Nodes is a number of nodes, or a percentage of the pool that rounds up. The
	// default is "10%".
	Nodes BudgetNodes `json:"nodes,omitempty" pattern:"^((100|[0-9]{1,2})%|[0-9]+)$"`
	// Schedule is when the budget becomes active, in UTC. It takes descriptors,
	// and Sunday only as 0. By default the budget is always active.
	Schedule nodespec.Cron `json:"schedule,omitempty" rules:"cron=standard" nodespec:"reads=schedule-with-duration:duration"`
	// Duration is how long it then stays active, in whole h and m. It goes with Schedule.
	Duration nodespec.Duration `json:"duration,omitempty" rules:"duration=hm" nodespec:"reads=schedule-with-duration:schedule"`
}
