package karpenter

import (
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
)

// The v1beta1 dialect moves the members of a tree to where v1 has them. Each
// keeps its line. What is of the wrong type stays, for the decoder to refuse.

// The versions that [Upgrade] reads.
const (
	oldPoolVersion  = "karpenter.sh/v1beta1"
	oldClassVersion = awsGroup + "/v1beta1"
)

// Where v1beta1 has what v1 has elsewhere.
const (
	oldKubeletPath     = "spec.template.spec.kubelet"
	oldExpireAfterPath = "spec.disruption.expireAfter"
)

// leftOver is what the tree of a v1 pool has no place for.
type leftOver struct{ kubelet, resources *document.Node }

// reshapeObject does what is the same for both kinds.
func reshapeObject(root *document.Node) {
	for _, key := range []string{"apiVersion", "kind", "status"} {
		take(root, key)
	}
	metadata := enter(root, "metadata")
	// These two describe the object in the old version.
	take(metadata, "managedFields")
	if metadata.Member("annotations") != nil {
		take(enter(metadata, "annotations"), "kubectl.kubernetes.io/last-applied-configuration")
	}
}

func reshapePool(root *document.Node) leftOver {
	spec := enter(root, "spec")
	disruption := enter(spec, "disruption")
	life := take(disruption, "expireAfter")
	if disruption.MemberText("consolidationPolicy") == "WhenUnderutilized" {
		take(disruption, "consolidationPolicy") // the default, in both versions
	}

	node := enter(enter(spec, "template"), "spec")
	if life != nil {
		put(node, *life)
	}
	if node.Member("nodeClassRef") != nil {
		reshapeReference(enter(node, "nodeClassRef"))
	}
	return leftOver{kubelet: reshapeKubelet(take(node, "kubelet")), resources: take(node, "resources")}
}

// reshapeKubelet quotes the reserved amounts. Early releases of v1beta1 had quantities there, which may be numbers.
func reshapeKubelet(kubelet *document.Node) *document.Node {
	for _, key := range []string{"kubeReserved", "systemReserved"} {
		if !kubelet.Member(key).Is(document.Object) {
			continue
		}
		amounts := enter(kubelet, key)
		amounts.Items = slices.Clone(amounts.Items)
		for i, amount := range amounts.Items {
			if amount.Class == document.Number {
				amounts.Items[i].Class = document.String
			}
		}
	}
	return kubelet
}

func reshapeReference(ref *document.Node) {
	version := take(ref, "apiVersion")
	if version == nil {
		return
	}
	if version.Is(document.String) {
		version.Text, _, _ = strings.Cut(version.Text, "/")
		if !strings.Contains(version.Text, ".") || version.Text == ref.MemberText("group") {
			return // v1beta1 never read a bare version
		}
	}
	version.Key = "group"
	put(ref, *version)
}

// enter returns a member that may be changed, which it adds if it is missing.
// The pointer holds until the next change to n.
func enter(n *document.Node, key string) *document.Node {
	n.Items = slices.Clone(n.Items) // aliases share them
	if n.Member(key) == nil {
		put(n, document.Node{Key: key, Line: n.Line, KeyLine: n.Line})
	}
	member := n.Member(key)
	if member == nil {
		return new(document.Node)
	}
	if member.Class == document.Null && !member.Has(document.Tagged) {
		member.Class = document.Object
	}
	return member
}

// take removes a member, and returns it unless it is missing or null.
func take(n *document.Node, key string) *document.Node {
	i := slices.IndexFunc(n.Members(), func(member document.Node) bool { return member.Key == key })
	if i < 0 {
		return nil
	}
	member := n.Items[i]
	n.Items = slices.Concat(n.Items[:i], n.Items[i+1:])
	if member.Class == document.Null && !member.Has(document.Tagged) {
		return nil
	}
	return &member
}

func put(n *document.Node, member document.Node) {
	if n.Is(document.Object) {
		n.Items = append(slices.Clip(n.Items), member)
	}
}
