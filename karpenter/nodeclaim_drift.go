package karpenter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// DriftCause says why a node no longer matches its pool or its class.
type DriftCause string

// The causes, in the order in which Karpenter looks for them.
const (
	// DriftPool is a pool's template other than the one that the node was made from.
	DriftPool DriftCause = "pool"
	// DriftRequirements is a label of the node that the pool's requirements rule out.
	DriftRequirements DriftCause = "requirements"
	// DriftType is an instance type that is no longer on offer in the node's zone.
	DriftType DriftCause = "type"
	// DriftClass is a class's spec other than the one that the node was made from.
	DriftClass DriftCause = "class"
	// DriftImage is an image that the class no longer selects for the node.
	DriftImage DriftCause = "image"
	// DriftNetwork is a subnet or a security group that the class may no longer select.
	DriftNetwork DriftCause = "network"
	// DriftReservation is a capacity reservation or a placement group that the class may no longer select.
	DriftReservation DriftCause = "reservation"
)

var driftOrder = []DriftCause{DriftPool, DriftRequirements, DriftType, DriftClass, DriftImage, DriftNetwork, DriftReservation}

// driftReasons are those of the condition Drifted. Any other is the cloud's own, and counts as DriftClass.
var driftReasons = map[string]DriftCause{
	"NodePoolDrifted": DriftPool, "RequirementsDrifted": DriftRequirements, "InstanceTypeNotFound": DriftType,
	"AMIDrift": DriftImage, "ImageDrift": DriftImage, "K8sVersionDrift": DriftImage,
	"SubnetDrift": DriftNetwork, "SecurityGroupDrift": DriftNetwork,
	"CapacityReservationDrift": DriftReservation, "PlacementGroupDrift": DriftReservation,
}

// +kubebuilder:object:generate=false

// Drift tells whether and why Karpenter wants to replace a node.
type Drift struct {
	// Cause is the first that holds, or "" if the node does not drift.
	Cause DriftCause
	// Detail is a few words for people, such as "a new image".
	Detail string
}

// +kubebuilder:object:generate=false

// DriftCheck finds the nodes that drift when a pool and its class change. It is
// safe for many goroutines.
type DriftCheck struct {
	tests   []driftTest
	wasKept driftTest // by the requirements of the live pool
}

// A driftTest looks for one cause. It returns a Drift's Detail, or "".
type driftTest struct {
	cause DriftCause
	find  func(*NodeClaim) string
}

// NewDriftCheck takes a pool and the class that it names, each as the cluster has
// it and as it will be. With no change, give each twice. If either class is nil,
// only the pool and the claims' conditions are judged.
func NewDriftCheck(livePool, pool *NodePool, liveClass, class NodeClass) *DriftCheck {
	livePool, pool = rules.OrEmpty(livePool), rules.OrEmpty(pool)
	hashed := slices.DeleteFunc(pool.Diff(livePool), func(c nodespec.Change) bool {
		return !fieldpath.Within(c.Path, "spec.template") || fieldpath.Within(c.Path, requirementsPath)
	})
	d := &DriftCheck{
		tests:   []driftTest{hashTest(DriftPool, "karpenter.sh/nodepool-hash", livePool, hashed), requirementsTest(pool)},
		wasKept: requirementsTest(livePool),
	}
	if liveClass != nil && class != nil {
		d.tests = append(d.tests, class.driftTests(liveClass)...)
	}
	return d
}

// Of returns the drift of one of the pool's claims. One that is not launched, or
// is being deleted, has none. A condition Drifted stands, unless it is about
// requirements that the change lifts.
func (d *DriftCheck) Of(claim *NodeClaim) Drift {
	if d == nil || claim == nil || claim.DeletionTimestamp != nil || !meta.IsStatusConditionTrue(claim.Status.Conditions, "Launched") {
		return Drift{}
	}
	marked := d.marked(claim)
	for _, test := range d.tests {
		if marked.Cause != "" && slices.Index(driftOrder, marked.Cause) < slices.Index(driftOrder, test.cause) {
			break
		}
		if detail := test.find(claim); detail != "" {
			return Drift{test.cause, detail}
		}
	}
	return marked
}

// marked returns the drift that Karpenter has found already.
func (d *DriftCheck) marked(claim *NodeClaim) Drift {
	condition := meta.FindStatusCondition(claim.Status.Conditions, "Drifted")
	if condition == nil || condition.Status != metav1.ConditionTrue {
		return Drift{}
	}
	cause := cmp.Or(driftReasons[condition.Reason], DriftClass)
	if cause == DriftRequirements && d.wasKept.find(claim) != "" {
		return Drift{} // the test of the new requirements decides
	}
	return Drift{cause, "Karpenter reports " + suggest.Quote(condition.Reason)}
}

// hashTest goes by the changes, and else by the hashes that Karpenter has stored.
// We cannot work out a new hash: that of a class takes in the cluster's CA bundle.
func hashTest(cause DriftCause, annotation string, live metav1.Object, changes []nodespec.Change) driftTest {
	changed := changedPaths(changes)
	versionKey := annotation + "-version"
	hash, version := live.GetAnnotations()[annotation], live.GetAnnotations()[versionKey]
	stamped := hash != "" && version != ""
	return driftTest{cause, func(claim *NodeClaim) string {
		own := claim.Annotations[annotation]
		switch {
		case stamped && (own == "" || claim.Annotations[versionKey] != version):
			return "" // Karpenter never compares such a claim
		case changed != "":
			return "a change of the " + string(cause) + "'s " + changed
		case stamped && own != hash:
			return "an earlier change of the " + string(cause)
		}
		return ""
	}}
}

// changedPaths names the changes that replace nodes, or returns "".
func changedPaths(changes []nodespec.Change) string {
	changes = slices.DeleteFunc(changes, func(c nodespec.Change) bool { return c.Impact < nodespec.ImpactRoll })
	switch len(changes) {
	case 0:
		return ""
	case 1:
		return changes[0].Path
	}
	return fmt.Sprintf("%s and %d more", changes[0].Path, len(changes)-1)
}

func requirementsTest(pool *NodePool) driftTest {
	kept := keptBy(pool.Spec.Template.Spec.Requirements)
	return driftTest{DriftRequirements, func(claim *NodeClaim) string {
		if key := kept.firstUnmet(claim.Labels); key != "" {
			return "the requirement on " + key
		}
		return ""
	}}
}

// firstUnmet returns the first key, by name, that a node with these labels fails, or "".
func (a allowedLabels) firstUnmet(labels map[string]string) string {
	first := ""
	for key, allowed := range a {
		value, has := labels[key]
		if met := has && allowed.Has(value) || !has && allowed.Absent; !met && (first == "" || key < first) {
			first = key
		}
	}
	return first
}

// driftTests has only the hash. What Azure drifts for besides is outside the spec, and shows in the claims' conditions.
func (c *AKSNodeClass) driftTests(live NodeClass) []driftTest {
	was, _ := live.(*AKSNodeClass)
	return []driftTest{classHashTest(rules.OrEmpty(was), c.Diff(was))}
}

func classHashTest(live NodeClass, changes []nodespec.Change) driftTest {
	ref := live.Reference()
	changes = slices.DeleteFunc(changes, func(c nodespec.Change) bool { return !fieldpath.Within(c.Path, "spec") })
	return hashTest(DriftClass, ref.Group+"/"+strings.ToLower(ref.Kind)+"-hash", live, changes)
}
