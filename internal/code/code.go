// Package code is the table of warning codes. A code never changes once it is released.
package code

// The codes. Table says what each is about.
const (
	AgainstReference     = "against-reference"
	Approximate          = "approximate"
	ARNForName           = "arn-for-name"
	Assumed              = "assumed"
	BudgetNeverLifts     = "budget-never-lifts"
	BudgetOverridden     = "budget-overridden"
	BudgetTooLarge       = "budget-too-large"
	ChangedMeaning       = "changed-meaning"
	ConflictingTasks     = "conflicting-tasks"
	Contradiction        = "contradiction"
	DependsOnType        = "depends-on-type"
	DiskNotCounted       = "disk-not-counted"
	DiskRefused          = "disk-refused"
	DiskTooSmall         = "disk-too-small"
	DroppedByProvider    = "dropped-by-provider"
	DuplicateKey         = "duplicate-key"
	DuplicateName        = "duplicate-name"
	EmptyHeadroom        = "empty-headroom"
	EmptyTerm            = "empty-term"
	EmptyWindow          = "empty-window"
	ExpiresAtOnce        = "expires-at-once"
	ExtraItem            = "extra-item"
	FeatureGate          = "feature-gate"
	ForeignLabel         = "foreign-label"
	HeadroomIgnored      = "headroom-ignored"
	HeadroomTooLarge     = "headroom-too-large"
	InvalidAnnotation    = "invalid-annotation"
	InvalidIfEnabled     = "invalid-if-enabled"
	KubeletExpression    = "kubelet-expression"
	LargeControlPlane    = "large-control-plane"
	LimitTooLow          = "limit-too-low"
	LoneTask             = "lone-task"
	MalformedID          = "malformed-id"
	MalformedType        = "malformed-type"
	MaxReplicas          = "max-replicas"
	MissingInput         = "missing-input"
	MissingReference     = "missing-reference"
	MixedTerm            = "mixed-term"
	NameTooLong          = "name-too-long"
	NegativeLimit        = "negative-limit"
	NeverResumes         = "never-resumes"
	NewBehaviour         = "new-behaviour"
	NoDataDisk           = "no-data-disk"
	NoDevicePlugin       = "no-device-plugin"
	NoEffect             = "no-effect"
	NoFirstNode          = "no-first-node"
	NoInstanceType       = "no-instance-type"
	NoLongerFits         = "no-longer-fits"
	NoPools              = "no-pools"
	NodeClassAssumed     = "node-class-assumed"
	NotBase64            = "not-base64"
	NotCarried           = "not-carried"
	NotCompared          = "not-compared"
	NotForecast          = "not-forecast"
	NotInStatus          = "not-in-status"
	NotKnown             = "not-known"
	NotModelled          = "not-modelled"
	NotYAML              = "not-yaml"
	OutsideLimits        = "outside-limits"
	PDBAllowsNone        = "pdb-allows-none"
	Placeholder          = "placeholder"
	PodIgnored           = "pod-ignored"
	PriorityWithoutClass = "priority-without-class"
	RepeatsOnUpdate      = "repeats-on-update"
	RetiredAnnotation    = "retired-annotation"
	RollHeld             = "roll-held"
	RollUnderWay         = "roll-under-way"
	ScheduleNeverFires   = "schedule-never-fires"
	ServerOwned          = "server-owned"
	StaleValue           = "stale-value"
	StartupTaint         = "startup-taint"
	SuspectUnit          = "suspect-unit"
	SystemPriorityClass  = "system-priority-class"
	TooFewAddresses      = "too-few-addresses"
	TooManyRequirements  = "too-many-requirements"
	TwoPDBs              = "two-pdbs"
	TypeNotAllowed       = "type-not-allowed"
	UnknownField         = "unknown-field"
	UnknownInstanceType  = "unknown-instance-type"
	UnknownKubeletField  = "unknown-kubelet-field"
	UnknownLabel         = "unknown-label"
	UnknownResource      = "unknown-resource"
	UnknownRollParam     = "unknown-roll-param"
	UnknownValue         = "unknown-value"
	UnlimitedDisruption  = "unlimited-disruption"
	UpdateRefused        = "update-refused"
	UserDataFormat       = "user-data-format"
	WrongOS              = "wrong-os"
	WrongPlatform        = "wrong-platform"
	ZonesAssumed         = "zones-assumed"
)

// Entry is a code, and one sentence that says what its warnings are about.
type Entry struct{ Code, Summary string }

// Summary returns what a code is about, or "" if there is no such code.
func Summary(code string) string {
	for _, entry := range Table() {
		if entry.Code == code {
			return entry.Summary
		}
	}
	return ""
}

// Table returns all codes, sorted.
func Table() []Entry {
	return []Entry{
		{AgainstReference, "A value breaks a rule that only the vendor's documentation states."},
		{Approximate, "A conversion has carried a value to a setting that means nearly the same."},
		{ARNForName, "An ARN stands where Karpenter takes the name of a role or an instance profile."},
		{Assumed, "A conversion needs a value that its input does not have, and has assumed one."},
		{BudgetNeverLifts, "Scheduled budgets of 0 nodes leave no time for disruption."},
		{BudgetOverridden, "A budget has no effect, since another always allows fewer nodes."},
		{BudgetTooLarge, "A budget's number of nodes does not fit in 32 bits."},
		{ChangedMeaning, "A conversion gives a setting that does not act quite as the old one did."},
		{ConflictingTasks, "Two scheduled tasks can fire together and ask for different things."},
		{Contradiction, "Two settings cannot both be met."},
		{DependsOnType, "A pool's limits allow the nodes of an answer only if EC2 picks the listed types."},
		{DiskNotCounted, "Karpenter counts another disk for pods than the one that seems to be meant for them."},
		{DiskRefused, "EC2 refuses a setting of a disk, mostly for the type of its volume."},
		{DiskTooSmall, "A disk is too small for a node."},
		{DroppedByProvider, "The Terraform or Pulumi provider does not send this value."},
		{DuplicateKey, "A list gives one key twice."},
		{DuplicateName, "Two documents of one kind in one folder have the same name."},
		{EmptyHeadroom, "A headroom reserves nothing."},
		{EmptyTerm, "A selector term has only empty values, so it selects everything or nothing."},
		{EmptyWindow, "A time window has no length."},
		{ExpiresAtOnce, "Nodes expire as soon as they start."},
		{ExtraItem, "A list that stands for one object has a second item."},
		{FeatureGate, "A field needs a feature gate that is off by default."},
		{ForeignLabel, "A label key belongs to another cloud than the pool's node class."},
		{HeadroomIgnored, "Manual headroom is ignored while automatic headroom is on."},
		{HeadroomTooLarge, "A unit of headroom is larger than every allowed machine."},
		{InvalidAnnotation, "An annotation of the template cannot go onto a node."},
		{InvalidIfEnabled, "A setting that is switched off would be refused if it were on."},
		{KubeletExpression, "A kubelet setting is a CEL expression, which needs a feature gate and is not checked."},
		{LargeControlPlane, "A control plane has more than 5 nodes."},
		{LimitTooLow, "A limit leaves too little room for nodes."},
		{LoneTask, "Scheduled tasks set a headroom, and none sets it back."},
		{MalformedID, "An ID or an alias passes the API server, but is not one."},
		{MalformedType, "An item of a list of instance types is not one name."},
		{MaxReplicas, "Pods would stay pending with the autoscalers at their maximum."},
		{MissingInput, "An input is missing that is needed in practice."},
		{MissingReference, "A document refers to an object that is not among the files, though others of its kind are."},
		{MixedTerm, "A selector term has fields that do not work together, and passes only by a loose rule."},
		{NameTooLong, "The pool's name is too long for a node's label."},
		{NegativeLimit, "A limit is below zero."},
		{NeverResumes, "A task pauses the node, and none resumes it."},
		{NewBehaviour, "The result of a conversion does something that its input did not."},
		{NoDataDisk, "A Bottlerocket class lists disks, but not the one that holds pods and images."},
		{NoDevicePlugin, "The GPU plugin cannot run on a pool's nodes, so they never offer a GPU."},
		{NoEffect, "A setting is accepted, and nothing acts on it."},
		{NoFirstNode, "Nothing starts the cluster's first node."},
		{NoInstanceType, "No instance type meets all that a pool asks for."},
		{NoLongerFits, "A workload got its nodes before a change, and now has a pending pod."},
		{NoPools, "A workload is pending because there is no pool at all."},
		{NodeClassAssumed, "The node class is not known, so one was assumed."},
		{NotBase64, "Plain text stands where base64 is expected."},
		{NotCarried, "A conversion has no place for a value."},
		{NotCompared, "A file that may shape nodes has changed, and could not be compared."},
		{NotForecast, "A forecast rests on an estimate, or leaves out what it cannot know."},
		{NotInStatus, "A pool names a zone or an architecture for which its class's status has no subnet or image."},
		{NotKnown, "A value is not known until Pulumi or Terraform runs."},
		{NotModelled, "The answer leaves out a setting that nodespec does not model."},
		{NotYAML, "A text that must hold YAML does not."},
		{OutsideLimits, "A size lies outside its minimum and maximum."},
		{PDBAllowsNone, "A PodDisruptionBudget can never allow a workload's eviction."},
		{Placeholder, "A value has a ${NAME} that is filled in later, and is not checked."},
		{PodIgnored, "A pod requires a label for which Karpenter passes over it."},
		{PriorityWithoutClass, "A PodGroup has a priority and no PriorityClass."},
		{RepeatsOnUpdate, "The provider carries out this action again after every update."},
		{RetiredAnnotation, "Karpenter v1 ignores an annotation."},
		{RollHeld, "A budget or a workload's pods will hold up the roll that a change begins."},
		{RollUnderWay, "A change meets nodes that drift already, and may undo that."},
		{ScheduleNeverFires, "A schedule names a date that never comes."},
		{ServerOwned, "A value belongs to the server, and is left out."},
		{StaleValue, "A value describes something that a later layer has exchanged for another."},
		{StartupTaint, "A taint that a driver removes stands among those that stay."},
		{SuspectUnit, "A number looks as if it were meant in another unit."},
		{SystemPriorityClass, "A PodGroup names a system PriorityClass, whose value it may not have."},
		{TooFewAddresses, "A node may take more pods than it has addresses for."},
		{TooManyRequirements, "A pool has so many labels and requirements that a node's claim may not hold them."},
		{TwoPDBs, "Two PodDisruptionBudgets select one pod."},
		{TypeNotAllowed, "The cluster rules out an instance type of its launch spec."},
		{UnknownField, "A field that nodespec does not know is allowed, and is not checked."},
		{UnknownInstanceType, "The table of instance types has no type or family of this name."},
		{UnknownKubeletField, "The kubelet has no setting of this name."},
		{UnknownLabel, "A label key is not one that the provider knows."},
		{UnknownResource, "A limit names a resource that nodes do not have."},
		{UnknownRollParam, "A name in conditionedRollParams is no input."},
		{UnknownValue, "No node has this value of a well-known label."},
		{UnlimitedDisruption, "At some time no budget limits disruption."},
		{UpdateRefused, "The API server would refuse the change that a forecast is about."},
		{UserDataFormat, "The user data is not in the format that the image's family reads."},
		{WrongOS, "A setting does not fit the operating system."},
		{WrongPlatform, "A pool rules out the operating system or the architecture that its node class runs on."},
		{ZonesAssumed, "Pods are placed by zone, and the zones were not given."},
	}
}
