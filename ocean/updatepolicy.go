package ocean

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

// UpdatePolicy says which updates make the provider roll, that is, replace the
// running nodes. A launch spec has only ShouldRoll and RollConfig.
type UpdatePolicy struct {
	// ShouldRoll rolls after every update, even of maxSize, unless ConditionedRoll narrows it. Required.
	ShouldRoll *bool `json:"shouldRoll,omitempty" rules:"required"`
	// ConditionedRoll rolls only for a fixed list of inputs that shape a node. The default is false.
	ConditionedRoll *bool `json:"conditionedRoll,omitempty" nodespec:"default=false,reads=shouldRoll"`
	// ConditionedRollParams replaces that list, in Terraform's spelling, such as image_id. AWS only.
	ConditionedRollParams []string `json:"conditionedRollParams,omitzero" nodespec:"unordered,reads=no-effect:conditionedRoll"`
	// AutoApplyTags puts changed tags on the running nodes, so that a conditioned
	// roll is not needed for them. The default is false. Not on GKE.
	AutoApplyTags *bool `json:"autoApplyTags,omitempty" nodespec:"default=false"`
	// RollConfig says how to roll.
	RollConfig *RollConfig `json:"rollConfig,omitempty" nodespec:"needs=batchSizePercentage"`
}

// ValidateAt checks the policy as a cluster on AWS takes it. The errors stand below path.
func (p *UpdatePolicy) ValidateAt(path *field.Path) field.ErrorList { return validate(p, path) }

// LintAt returns what is accepted, but surely not meant. The warnings stand below path.
func (p *UpdatePolicy) LintAt(path *field.Path) []nodespec.Warning { return lintAll(p, path) }

func (p *UpdatePolicy) lint(w *warnings, path *field.Path) {
	if isTrue(p.ShouldRoll) && p.RollConfig == nil {
		w.Add(path.Child("rollConfig"), code.MissingInput, "shouldRoll needs it, or the provider fails when it comes to roll; give rollConfig.batchSizePercentage")
	}
	if isTrue(p.ConditionedRoll) && !isTrue(p.ShouldRoll) {
		w.Add(path.Child("conditionedRoll"), code.NoEffect, "nothing rolls unless shouldRoll is true")
	}
	if len(p.ConditionedRollParams) > 0 && !isTrue(p.ConditionedRoll) {
		w.Add(path.Child("conditionedRollParams"), code.NoEffect, "the list counts only when conditionedRoll is true")
	}
}

// Batches says how many nodes a roll replaces at a time.
type Batches struct {
	// BatchSizePercentage is the share of nodes in a batch, 0 to 100. Required in
	// an update policy. In a task, -1 means not set.
	BatchSizePercentage *int32 `json:"batchSizePercentage,omitempty" rules:"min=0,max=100" nodespec:"unset=-1"`
	// BatchMinHealthyPercentage is the share of a batch that must come up healthy,
	// 1 to 100. 0 or less means not set. The default is 50. Clusters only.
	BatchMinHealthyPercentage *int32 `json:"batchMinHealthyPercentage,omitempty" rules:"min=1,max=100" nodespec:"unset=nonpositive,default=50"`
	// RespectPDB keeps to pod disruption budgets. The default is false. Not on
	// ECS, nor on a GKE launch spec.
	RespectPDB *bool `json:"respectPdb,omitempty" nodespec:"default=false"`
}

// RollConfig says how to roll after an update.
type RollConfig struct {
	Batches `json:",inline"`

	// LaunchSpecIDs are the only launch specs to roll. Clusters on AWS and GKE only.
	LaunchSpecIDs []string `json:"launchSpecIds,omitzero" nodespec:"unordered"`
}
