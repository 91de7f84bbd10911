package nodespec

import (
	"fmt"

	"github.com/nodespec/nodespec/internal/suggest"
)

// WarningCode is one kind of warning.
type WarningCode struct {
	// Code is the word in [Warning.Code] and [Finding.Code]. It never changes.
	Code string `json:"code"`
	// Summary says in one sentence what such a warning is about.
	Summary string `json:"summary"`
}

// ParseWarningCode returns the entry for a code. Its error offers the nearest one.
func ParseWarningCode(code string) (WarningCode, error) {
	var known []string
	for _, c := range WarningCodes() {
		if c.Code == code {
			return c, nil
		}
		known = append(known, c.Code)
	}
	return WarningCode{}, fmt.Errorf("no warning has the code %s%s", suggest.Quote(code), suggest.DidYouMean(code, known))
}

// WarningCodes returns the codes of all warnings of this module, sorted.
func WarningCodes() []WarningCode {
	return []WarningCode{
		{"against-reference", "A value breaks a rule that only the vendor's documentation states."},
		{"approximate", "A conversion has carried a value to a setting that means nearly the same."},
		{"arn-for-name", "An ARN stands where Karpenter takes the name of a role or an instance profile."},
		{"assumed", "A conversion needs a value that its input does not have, and has assumed one."},
		{"budget-never-lifts", "Scheduled budgets of 0 nodes leave no time for disruption."},
		{"budget-overridden", "A budget has no effect, since another always allows fewer nodes."},
		{"budget-too-large", "A budget's number of nodes does not fit in 32 bits."},
		{"changed-meaning", "A conversion gives a setting that does not act quite as the old one did."},
		{"conflicting-tasks", "Two scheduled tasks can fire together and ask for different things."},
		{"contradiction", "Two settings cannot both be met."},
		{"depends-on-type", "A pool's limits allow the nodes of an answer only if EC2 picks the listed types."},
		{"disk-refused", "EC2 refuses a setting of a disk, mostly for the type of its volume."},
		{"disk-too-small", "A disk is too small for a node."},
		{"dropped-by-provider", "The Terraform or Pulumi provider does not send this value."},
		{"duplicate-key", "A list gives one key twice."},
		{"duplicate-name", "Two documents of one kind in one folder have the same name."},
		{"empty-headroom", "A headroom reserves nothing."},
		{"empty-term", "A selector term has only empty values, so it selects everything or nothing."},
		{"empty-window", "A time window has no length."},
		{"expires-at-once", "Nodes expire as soon as they start."},
		{"extra-item", "A list that stands for one object has a second item."},
		{"feature-gate", "A field needs a feature gate that is off by default."},
		{"foreign-label", "A label key belongs to another cloud than the pool's node class."},
		{"headroom-ignored", "Manual headroom is ignored while automatic headroom is on."},
		{"headroom-too-large", "A unit of headroom is larger than every allowed machine."},
		{"invalid-annotation", "An annotation of the template cannot go onto a node."},
		{"invalid-if-enabled", "A setting that is switched off would be refused if it were on."},
		{"kubelet-expression", "A kubelet setting is a CEL expression, which needs a feature gate and is not checked."},
		{"large-control-plane", "A control plane has more than 5 nodes."},
		{"limit-too-low", "A limit leaves too little room for nodes."},
		{"lone-task", "Scheduled tasks set a headroom, and none sets it back."},
		{"malformed-id", "An ID or an alias passes the API server, but is not one."},
		{"malformed-type", "An item of a list of instance types is not one name."},
		{"missing-input", "An input is missing that is needed in practice."},
		{"missing-reference", "A document refers to an object that is not among the files, though others of its kind are."},
		{"mixed-term", "A selector term has fields that do not work together, and passes only by a loose rule."},
		{"name-too-long", "The pool's name is too long for a node's label."},
		{"negative-limit", "A limit is below zero."},
		{"never-resumes", "A task pauses the node, and none resumes it."},
		{"new-behaviour", "The result of a conversion does something that its input did not."},
		{"no-data-disk", "A Bottlerocket class lists disks, but not the one that holds pods and images."},
		{"no-effect", "A setting is accepted, and nothing acts on it."},
		{"no-first-node", "Nothing starts the cluster's first node."},
		{"no-instance-type", "No instance type meets all that a pool asks for."},
		{"no-longer-fits", "A workload got its nodes before a change, and now has a pending pod."},
		{"no-pools", "A workload is pending because there is no pool at all."},
		{"node-class-assumed", "The node class is not known, so one was assumed."},
		{"not-base64", "Plain text stands where base64 is expected."},
		{"not-carried", "A conversion has no place for a value."},
		{"not-compared", "A file that may shape nodes has changed, and could not be compared."},
		{"not-known", "A value is not known until Pulumi or Terraform runs."},
		{"not-modelled", "The answer leaves out a setting that nodespec does not model."},
		{"not-yaml", "A text that must hold YAML does not."},
		{"outside-limits", "A size lies outside its minimum and maximum."},
		{"pod-ignored", "A pod requires a label for which Karpenter passes over it."},
		{"priority-without-class", "A PodGroup has a priority and no PriorityClass."},
		{"repeats-on-update", "The provider carries out this action again after every update."},
		{"schedule-never-fires", "A schedule names a date that never comes."},
		{"server-owned", "A value belongs to the server, and is left out."},
		{"stale-value", "A value describes something that a later layer has exchanged for another."},
		{"suspect-unit", "A number looks as if it were meant in another unit."},
		{"system-priority-class", "A PodGroup names a system PriorityClass, whose value it may not have."},
		{"too-many-requirements", "A pool has so many labels and requirements that a node's claim may not hold them."},
		{"type-not-allowed", "The cluster rules out an instance type of its launch spec."},
		{"unknown-field", "A field that nodespec does not know is allowed, and is not checked."},
		{"unknown-instance-type", "The table of instance types has no type or family of this name."},
		{"unknown-kubelet-field", "The kubelet has no setting of this name."},
		{"unknown-label", "A label key is not one that the provider knows."},
		{"unknown-resource", "A limit names a resource that nodes do not have."},
		{"unknown-roll-param", "A name in conditionedRollParams is no input."},
		{"unknown-value", "No node has this value of a well-known label."},
		{"unlimited-disruption", "At some time no budget limits disruption."},
		{"user-data-format", "The user data is not in the format that the image's family reads."},
		{"wrong-os", "A setting does not fit the operating system."},
		{"wrong-platform", "A pool rules out the operating system or the architecture that its node class runs on."},
		{"zones-assumed", "Pods are placed by zone, and the zones were not given."},
	}
}
