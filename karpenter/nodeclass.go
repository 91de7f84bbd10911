package karpenter

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
)

// +kubebuilder:object:generate=false

// NodeClass is a cloud's node class: an [*EC2NodeClass] or an [*AKSNodeClass].
// Only this package implements it.
type NodeClass interface {
	metav1.Object
	runtime.Object

	// Default and Validate are those of [nodespec.Model].
	Default()
	Validate() field.ErrorList
	// Reference returns what a pool writes to name the class.
	Reference() NodeClassReference
	// DiffClass is the class's Diff. A class of another cloud counts as an empty one.
	DiffClass(old NodeClass) []nodespec.Change
	// WithStatusOf returns a deep copy that has the status of live, as an update keeps it,
	// but without the images of terms that change. A class of another cloud has none to give.
	WithStatusOf(live NodeClass) NodeClass

	// platform returns the labels that the class settles for all its nodes.
	platform() []settledLabel
	// driftTests find the nodes of live that drift once this class takes its place.
	driftTests(live NodeClass) []driftTest
}

// NodeClassOf returns the value of an object that is a valid node class of any cloud, or nil.
func NodeClassOf(o *nodespec.Object) NodeClass {
	if class := nodespec.ValueOf[EC2NodeClass](o); class != nil {
		return class
	}
	if class := nodespec.ValueOf[AKSNodeClass](o); class != nil {
		return class
	}
	return nil
}

// A settledLabel is one that a class gives all its nodes, or keeps from all.
type settledLabel struct {
	key, value string   // "" if no node has the label
	cause      string   // ends the sentence "the class …"
	reads      []string // the paths in the class that settle it
}

// withoutOwnMarks drops the changes of what Karpenter writes into a class's
// metadata: its hash, and the finalizer of every class that is not being deleted.
func (c *cloud) withoutOwnMarks(changes []nodespec.Change, old, updated *metav1.ObjectMeta) []nodespec.Change {
	hash, finalizer := "metadata.annotations["+c.domain+"/"+strings.ToLower(c.class)+"-hash", c.domain+"/termination"
	return slices.DeleteFunc(changes, func(change nodespec.Change) bool {
		if change.Path == "metadata.finalizers" {
			return old.DeletionTimestamp == nil && sets.New(old.Finalizers...).Delete(finalizer).Equal(sets.New(updated.Finalizers...).Delete(finalizer))
		}
		return change.Path == hash+"]" || change.Path == hash+"-version]"
	})
}

// belowSpec takes "spec." off the paths of changes.
func belowSpec(changes []nodespec.Change) []nodespec.Change {
	for i := range changes {
		changes[i].Path = changes[i].Path[len("spec."):]
	}
	return changes
}
