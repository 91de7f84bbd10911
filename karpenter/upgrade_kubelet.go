package karpenter

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// oldKubeletAnnotation is where release 1.0 kept the kubelet settings of a pool of v1beta1, as JSON.
const oldKubeletAnnotation = "compatibility.karpenter.sh/v1beta1-kubelet-conversion"

func annotatedKubeletPath() *field.Path {
	return field.NewPath("metadata", "annotations").Key(oldKubeletAnnotation)
}

// lintOldKubelet warns of settings that a pool seems to have, and its nodes do not get.
func lintOldKubelet(w *warnings, pool *NodePool) {
	if text := strings.TrimSpace(pool.Annotations[oldKubeletAnnotation]); text != "" && text != "{}" && text != "null" {
		w.Add(annotatedKubeletPath(), code.RetiredAnnotation, "Karpenter 1.1 and later do not read these kubelet settings; move them to spec.kubelet of the node class")
	}
}

// readKubelet takes a pool's settings from their tree in v1beta1, or without one from the annotation.
func (u *upgrade) readKubelet(tree *document.Node, pool *NodePool) {
	u.kubeletPath = oldKubeletPath
	if text := pool.Annotations[oldKubeletAnnotation]; tree == nil && text != "" {
		u.kubeletPath = annotatedKubeletPath().String()
		line := u.written.Root.Member("metadata").Member("annotations").Member(oldKubeletAnnotation).Line
		parsed, fault := document.ParseJSON([]byte(text), line)
		if fault != nil {
			u.fail(nodespec.Finding{Path: u.kubeletPath, Line: line, Message: "must hold the kubelet's settings as JSON; mend it or remove it", Rule: "syntax"})
		} else if parsed.Class != document.Null {
			tree = reshapeKubelet(parsed)
		}
	}
	if kubelet := new(KubeletConfiguration); tree != nil && decodeTree(u, kubelet, tree, u.kubeletPath+".") && len(tree.Items) > 0 {
		u.kubelet, u.kubeletTree = kubelet, tree
	}
	if pods := tree.Member("maxPods"); pods.Is(document.String) { // v1 would take it for an expression
		u.fail(nodespec.Finding{Path: u.kubeletPath + ".maxPods", Line: pods.Line, Message: suggest.Quote(pods.Text) + ": must be a whole number, without quotes", Rule: "type"})
	}
}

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
	for _, member := range u.kubeletTree.Members() {
		names = append(names, member.Key)
	}
	u.warn(u.kubeletPath, code.NotCarried, "in v1 the kubelet's settings belong to the node class, and %s %s; copy %s to its spec.kubelet",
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
		delete(pool.NodePool.Annotations, oldKubeletAnnotation)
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
			pool.warn(pool.kubeletPath, code.ChangedMeaning, "the class %s cannot have these settings for this pool alone, so the pool now uses a copy, %s; "+
				"that replaces its nodes", suggest.Quote(class.Name), suggest.Quote(name))
		}
	}
}

// checkKubelet notes, on a pool, the errors that its settings have brought to a valid class.
func (u *upgrade) checkKubelet(class *EC2NodeClass) {
	kubelet := *u.kubeletTree
	kubelet.Key = "kubelet"
	spec := document.Node{Key: "spec", Class: document.Object, Items: []document.Node{kubelet}, Line: kubelet.Line}
	tree := document.Document{Root: &document.Node{Class: document.Object, Items: []document.Node{spec}}, Line: u.From.Line}
	u.refuse(u.release.classFaults(class), plan.For[EC2NodeClass](), tree)
}

// settingsOf returns one spelling for equal settings.
func settingsOf(kubelet *KubeletConfiguration) string {
	data, _ := json.Marshal(kubelet) // it was decoded from a document
	return string(data)
}
