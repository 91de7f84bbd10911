package forecast

import (
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

// Pool is what becomes of one pool's nodes.
type Pool struct {
	// Name is the pool's.
	Name string `json:"pool"`
	// Allowed is how many more nodes the new budgets let go for drift at the time
	// that was asked. While no budget binds it is near [karpenter.Unlimited].
	Allowed int `json:"allowed"`
	// Nodes are all its nodes, by name.
	Nodes []Node `json:"nodes"`
	// Roll is nil if no node has a cause.
	Roll *Roll `json:"roll,omitempty"`
	// Warnings say what the answer assumes or cannot know. One that holds for
	// several pools has the same text in each.
	Warnings []nodespec.Warning `json:"warnings"`

	// NodePool is the pool as it will be, or was if it is deleted. It may be shared, so do not change it.
	NodePool *karpenter.NodePool `json:"-"`
	// Deleted says that the pool goes, and its nodes with it. A change may make it anew.
	Deleted bool `json:"-"`
	// Counted is the number of nodes of which its budgets take their percentages.
	Counted int `json:"-"`
}

// Held reports whether a node is blocked or stuck, or the roll leaves one.
func (p Pool) Held() bool {
	for _, n := range p.Nodes {
		if n.State == StateBlocked || n.State == StateStuck || n.Left != nil {
			return true
		}
	}
	return false
}

// Node is what becomes of one node.
type Node struct {
	// Name is the Node's, or the claim's if there is none yet.
	Name string `json:"node"`
	// State holds if this node is the first to go.
	State State `json:"state"`
	// Cause is why it should go, or "". It may be [CauseDeleted].
	Cause karpenter.DriftCause `json:"cause,omitempty"`
	// Forced says that the claim's terminationGracePeriod overrides what its pods ask for.
	Forced bool `json:"forced"`
	// Unsure says that its pods need a new node of a cloud whose machines are not known, so that it may be stuck instead.
	Unsure bool `json:"unsure,omitempty"`
	// Deleting says that it is being deleted already. It then has no cause, and Reasons are what holds its drain.
	Deleting bool `json:"deleting,omitempty"`
	// Expires is when it goes in any case, whatever the budgets say. It is zero for never.
	Expires time.Time `json:"expires,omitzero"`
	// Reasons are what holds it, or what is overridden if it is forced. For a
	// node that stays, they are what will hold its drain when it expires.
	Reasons []Reason `json:"reasons"`

	// Detail says the cause in a few words for people.
	Detail string `json:"-"`
	// UnderWay says that it has a cause without the change too.
	UnderWay bool `json:"-"`
	// Left is why the roll never gets to it, or nil.
	Left *Reason `json:"-"`
}

// CauseDeleted is the cause of a node whose pool is deleted. No budget holds it back.
const CauseDeleted karpenter.DriftCause = "deleted"

// State is what Karpenter does with a node.
type State string

// The states.
const (
	// StateStays is for a node without a cause. That includes one that is [Node.Deleting].
	StateStays State = "stays"
	// StateReplaced is for one that Karpenter takes once a budget allows.
	StateReplaced State = "replaced"
	// StateBlocked is for one that a pod, a PodDisruptionBudget, an annotation or a budget holds.
	StateBlocked State = "blocked"
	// StateStuck is for one whose pods would get no node, or whose replacement would pass the limits.
	StateStuck State = "stuck"
)

// Reason is one thing that holds a node.
type Reason struct {
	// Code is its kind.
	Code ReasonCode `json:"code"`
	// Message names it, and gives the way out. It is for people, and may be reworded in a later release.
	Message string `json:"message"`
	// Subject is equal for the reasons of one code that one remedy lifts. It names
	// a PodDisruptionBudget or a pod's owner, or is "".
	Subject string `json:"-"`
}

// ReasonCode is a kind of [Reason].
type ReasonCode string

// The codes.
const (
	// ReasonNotReady is for a claim whose Node is missing or not initialized.
	ReasonNotReady ReasonCode = "not-ready"
	// ReasonDoNotDisrupt is for that annotation, on the Node or on a pod.
	ReasonDoNotDisrupt ReasonCode = "do-not-disrupt"
	// ReasonPDB is for a PodDisruptionBudget that allows no eviction.
	ReasonPDB ReasonCode = "pdb"
	// ReasonTwoPDBs is for a pod under more than one, which Kubernetes never evicts.
	ReasonTwoPDBs ReasonCode = "two-pdbs"
	// ReasonBudget is for a pool's budgets that never let the node go.
	ReasonBudget ReasonCode = "budget"
	// ReasonNoRoom is for a pod that would get neither a running node nor a new one.
	ReasonNoRoom ReasonCode = "no-room"
	// ReasonLimits is for a static pool whose limit leaves no room for a replacement.
	ReasonLimits ReasonCode = "limits"
)

// Roll is the replacement of a pool's nodes, played to its end.
type Roll struct {
	// Start is when the first node goes, and zero if none does.
	Start time.Time `json:"start,omitzero"`
	// End is when the last that goes has drained.
	End time.Time `json:"end,omitzero"`
	// Waves is the number of moments at which nodes begin to go.
	Waves int `json:"waves"`
	// Pods is how many pods move. One that moves twice counts once.
	Pods int `json:"pods"`
	// Left is how many nodes with a cause it never gets to.
	Left int `json:"left"`
	// Reasons has one item for each code that leaves a node. [Node.Left] has each node's own.
	Reasons []Reason `json:"reasons"`

	// Steps has the time and the number of nodes of each wave, in order. They overlap where a forced node drains slowly.
	Steps []nodespec.Span[int] `json:"-"`
}
