package ocean

import (
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/internal/terraform"
)

// Diff returns what differs in meaning from old. Whether a change rolls depends
// on the new update policy.
func (c *AWSCluster) Diff(old *AWSCluster) []nodespec.Change {
	policy, inputs := rules.OrEmpty(rules.OrEmpty(c).UpdatePolicy), terraform.AWSCluster.RollInputs
	if len(policy.ConditionedRollParams) > 0 {
		inputs = policy.ConditionedRollParams
	}
	return withRolls(withScaleDown(diff.Changes(old, c)), policy, inputs)
}

// Diff returns what differs in meaning from old. Whether a change rolls depends
// on the new update policy.
func (c *ECSCluster) Diff(old *ECSCluster) []nodespec.Change {
	return withRolls(withScaleDown(diff.Changes(old, c)), rules.OrEmpty(c).UpdatePolicy, terraform.ECSCluster.RollInputs)
}

// Diff returns what differs in meaning from old. Whether a change rolls depends
// on the new update policy.
func (c *GKECluster) Diff(old *GKECluster) []nodespec.Change {
	return withRolls(withScaleDown(diff.Changes(old, c)), rules.OrEmpty(c).UpdatePolicy, terraform.GKECluster.RollInputs)
}

// Diff returns what differs in meaning from old. With shouldRoll in the new
// update policy, every change that reaches Spot rolls. With userData too, every
// change does, because the provider sends the user data again in each update.
func (s *AWSLaunchSpec) Diff(old *AWSLaunchSpec) []nodespec.Change {
	s = rules.OrEmpty(s)
	policy := unconditioned(s.UpdatePolicy)
	changes := withRolls(diff.Changes(old, s), policy, nil)
	if isTrue(policy.ShouldRoll) && s.UserData != "" {
		for i := range changes {
			changes[i].Impact = max(changes[i].Impact, nodespec.ImpactRoll)
		}
	}
	return changes
}

// Diff returns what differs in meaning from old. Nothing rolls an ECS launch spec.
func (s *ECSLaunchSpec) Diff(old *ECSLaunchSpec) []nodespec.Change {
	return diff.Changes(old, s)
}

// Diff returns what differs in meaning from old. With shouldRoll in the new
// update policy, every change that reaches Spot rolls.
func (s *GKELaunchSpec) Diff(old *GKELaunchSpec) []nodespec.Change {
	return withRolls(diff.Changes(old, s), unconditioned(rules.OrEmpty(s).UpdatePolicy), nil)
}

func unconditioned(policy *UpdatePolicy) *UpdatePolicy {
	return &UpdatePolicy{ShouldRoll: rules.OrEmpty(policy).ShouldRoll}
}

// withScaleDown raises the impact of a lower desiredCapacity. The provider sends it as the target, so running nodes end.
func withScaleDown(changes []nodespec.Change) []nodespec.Change {
	for i, change := range changes {
		was, wasErr := strconv.Atoi(string(change.Old))
		is, err := strconv.Atoi(string(change.New))
		if change.Path == "desiredCapacity" && wasErr == nil && err == nil && is < was {
			changes[i].Impact = nodespec.ImpactRoll
		}
	}
	return changes
}

// withRolls raises the impact of the changes after which the provider rolls.
func withRolls(changes []nodespec.Change, policy *UpdatePolicy, conditions []string) []nodespec.Change {
	policy = rules.OrEmpty(policy)
	rolls := map[string]bool{"tags": !isTrue(policy.AutoApplyTags)}
	for _, name := range conditions {
		rolls[name] = true
	}
	for i := range changes {
		change := &changes[i]
		input := fieldpath.First(change.Path)
		switch {
		case input == "updatePolicy" || change.Impact == nodespec.ImpactNone:
			// The provider keeps these to itself, and sends no update for them.
		case isTrue(policy.ShouldRoll) && (!isTrue(policy.ConditionedRoll) || rolls[terraform.AWSCluster.Name(input)] || rolls[diff.Unknown]):
			change.Impact = max(change.Impact, nodespec.ImpactRoll)
		case input == "tags" && isTrue(policy.AutoApplyTags):
			change.Impact = nodespec.ImpactInPlace
		}
	}
	return changes
}

func lintRollParams(w *warnings, policy *UpdatePolicy, path *field.Path) {
	if policy == nil || len(policy.ConditionedRollParams) == 0 {
		return
	}
	known := plan.For[AWSCluster]().FieldNames()
	for i, input := range known {
		known[i] = terraform.AWSCluster.Name(input)
	}
	for i, name := range policy.ConditionedRollParams {
		if !slices.Contains(known, name) {
			w.Add(path.Index(i), code.UnknownRollParam,
				"%s is no input in Terraform's spelling, so it never starts a roll%s", suggest.Quote(name), suggest.DidYouMean(name, known))
		}
	}
}
