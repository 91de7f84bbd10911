package karpenter

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// moveKubelets gives each pool a node class with the kubelet settings that the pool had.
func moveKubelets(set *nodespec.Set, all []*upgrade) {
	pools := map[*nodespec.Object][]*upgrade{} // by their class
	taken := names.Taken{}                     // by classes
	shared := map[**nodespec.Object]bool{}     // the answers of Find with several classes, by where they start
	for _, u := range all {
		if u.NodeClass != nil {
			taken.Add(u.NodeClass.Name)
		}
		if u.NodePool != nil && u.faults == nil {
			taken.Add(u.NodePool.Spec.Template.Spec.NodeClassRef.Name)
			classes := u.findClass(set)
			if len(classes) > 1 && shared[&classes[0]] {
				continue // such a pool brings no settings, and one of them tells that
			} else if len(classes) > 1 {
				shared[&classes[0]] = true
			}
			for _, class := range classes {
				pools[class] = append(pools[class], u)
			}
		}
	}
	for _, u := range all {
		if u.NodeClass != nil && u.faults == nil {
			u.serve(pools[u.From], taken)
		}
	}
}

// findClass returns the documents that a pool's class may be. If the pool's kubelet
// settings have no one place to go, it reports them and gives them up.
func (u *upgrade) findClass(set *nodespec.Set) []*nodespec.Object {
	ref := u.NodePool.Spec.Template.Spec.NodeClassRef
	found := set.Find(u.From, nodespec.Reference{Group: ref.Group, Kind: ref.Kind, Name: ref.Name})
	var why string
	switch {
	case u.kubelet == nil:
		return found
	case ref.Group != awsGroup || ref.Kind != "EC2NodeClass":
		why = "is no EC2NodeClass"
	case len(found) == 0:
		why = "is not among these documents"
	case len(found) > 1:
		why = "is among these documents " + strconv.Itoa(len(found)) + " times"
	default:
		return found
	}
	var names []string
	for _, member := range u.oldNode().Member("kubelet").Members() {
		names = append(names, member.Key)
	}
	u.warn(oldKubeletPath, code.NotCarried, "in v1 the kubelet's settings belong to the node class, and %s %s; copy %s to its spec.kubelet",
		suggest.Quote(ref.Name), why, strings.Join(names, ", "))
	u.kubelet = nil
	return found
}

// serve puts the kubelet settings of its pools into a class, or into copies of it.
func (u *upgrade) serve(pools []*upgrade, taken names.Taken) {
	class := u.NodeClass
	if len(pools) > 0 && class.Spec.Kubelet == nil && !slices.ContainsFunc(pools, func(pool *upgrade) bool { return pool.kubelet == nil }) {
		class.Spec.Kubelet = pools[0].kubelet
		pools[0].checkKubelet(class)
	}
	names := map[string]string{settingsOf(class.Spec.Kubelet): class.Name}
	for _, pool := range pools {
		if pool.kubelet == nil {
			continue
		}
		settings := settingsOf(pool.kubelet)
		if names[settings] == "" {
			copied := class.DeepCopy()
			copied.ObjectMeta = metav1.ObjectMeta{Name: taken.Claim(class.Name + "-" + pool.NodePool.Name), Labels: copied.Labels, Annotations: copied.Annotations}
			copied.Spec.Kubelet, copied.Status = pool.kubelet, EC2NodeClassStatus{}
			pool.checkKubelet(copied)
			names[settings], u.copies = copied.Name, append(u.copies, Upgraded{NodeClass: copied, From: u.From})
		}
		if name := names[settings]; name != class.Name {
			pool.NodePool.Spec.Template.Spec.NodeClassRef.Name = name
			pool.warn(oldKubeletPath, code.ChangedMeaning, "the class %s cannot have these settings for this pool alone, so the pool now uses a copy, %s; "+
				"that replaces its nodes", suggest.Quote(class.Name), suggest.Quote(name))
		}
	}
}

// checkKubelet notes, on a pool, the errors that its settings have brought to a valid class.
func (u *upgrade) checkKubelet(class *EC2NodeClass) {
	// The pool's template.spec has its kubelet where a class's spec has.
	tree := document.Document{Root: &document.Node{Class: document.Object, Items: []document.Node{*u.oldNode()}}, Line: u.From.Line}
	u.refuse(u.release.classFaults(class), plan.For[EC2NodeClass](), tree)
}

// oldNode returns a pool's spec.template.spec as it is written.
func (u *upgrade) oldNode() *document.Node {
	return u.written.Root.Member("spec").Member("template").Member("spec")
}

// settingsOf returns one spelling for equal settings.
func settingsOf(kubelet *KubeletConfiguration) string {
	data, _ := json.Marshal(kubelet) // it was decoded from a document
	return string(data)
}
