// Package dump reads the objects of a running cluster as kubectl prints them. It
// decodes only what bears on where pods run, so that a field of a newer release is
// no obstacle, and no error can show a pod's environment or annotations.
package dump

import (
	"fmt"
	"io"
	"iter"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
)

// reader decodes one version of a kind.
type reader struct {
	version string
	decode  func(document.Document) (runtime.Object, []document.Fault)
}

var readers = map[schema.GroupKind]reader{
	{Kind: "Node"}:                                       {"v1", decodeAs[corev1.Node]},
	{Kind: "Pod"}:                                        {"v1", decodeAs[corev1.Pod]},
	{Kind: "Namespace"}:                                  {"v1", decodeAs[corev1.Namespace]},
	{Kind: "PersistentVolume"}:                           {"v1", decodeAs[corev1.PersistentVolume]},
	{Kind: "PersistentVolumeClaim"}:                      {"v1", decodeAs[corev1.PersistentVolumeClaim]},
	{Group: "apps", Kind: "DaemonSet"}:                   {"v1", decodeAs[appsv1.DaemonSet]},
	{Group: "policy", Kind: "PodDisruptionBudget"}:       {"v1", decodeAs[policyv1.PodDisruptionBudget]},
	{Group: "storage.k8s.io", Kind: "StorageClass"}:      {"v1", decodeAs[storagev1.StorageClass]},
	{Group: "karpenter.sh", Kind: "NodePool"}:            {"v1", decodeAs[karpenter.NodePool]},
	{Group: "karpenter.sh", Kind: "NodeClaim"}:           {"v1", decodeAs[karpenter.NodeClaim]},
	{Group: "karpenter.k8s.aws", Kind: "EC2NodeClass"}:   {"v1", decodeAs[karpenter.EC2NodeClass]},
	{Group: "karpenter.azure.com", Kind: "AKSNodeClass"}: {"v1beta1", decodeAs[karpenter.AKSNodeClass]},
}

func decodeAs[T any, P interface {
	*T
	runtime.Object
}](doc document.Document) (runtime.Object, []document.Fault) {
	value := new(T)
	doc.Root = new(slim(plan.For[T](), *doc.Root))
	return P(value), decode.Into(value, doc, decode.Options{}).Faults
}

// Reads reports whether a dump's objects of a kind are read, in whatever version.
func Reads(apiVersion, kind string) bool {
	return readers[schema.FromAPIVersionAndKind(apiVersion, kind).GroupKind()].decode != nil
}

// IsNode reports whether a kind stands for a running machine, which only a dump holds.
func IsNode(apiVersion, kind string) bool {
	return (kind == "Node" || kind == "NodeClaim") && Reads(apiVersion, kind)
}

// IsStorage reports whether a kind tells where volumes or namespaces are. Files may bring those too.
func IsStorage(apiVersion, kind string) bool {
	return slices.Contains([]string{"PersistentVolumeClaim", "PersistentVolume", "StorageClass", "Namespace"}, kind) && Reads(apiVersion, kind)
}

// IsLivePod reports whether a document is a Pod that a cluster has given a status.
func IsLivePod(doc document.Document) bool {
	return doc.APIVersion == "v1" && doc.Kind == "Pod" && doc.Root.Member("status").MemberText("phase") != ""
}

// Decode returns a document's object, which shares no memory with it, or nil for a
// kind that has no say. The error is a [nodespec.Findings].
func Decode(doc document.Document) (runtime.Object, error) {
	kind := schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind)
	switch r := readers[kind.GroupKind()]; {
	case doc.Kind == "" || doc.APIVersion == "":
		return nil, nodespec.Findings{{Line: doc.Line, Message: "this is no Kubernetes object, since it lacks a kind or an apiVersion; a dump is what kubectl get prints with -o json or -o yaml"}}
	case r.decode == nil:
		return nil, nil
	case kind.Version != r.version:
		return nil, nodespec.Findings{{Line: doc.Line, Path: "apiVersion", Message: fmt.Sprintf("%s: a %s is read only in the version %s", suggest.Quote(doc.APIVersion), doc.Kind, r.version)}}
	case doc.Root.Member("metadata").MemberText("name") == "" && !IsStorage(doc.APIVersion, doc.Kind): // a file's may get its name later
		return nil, nodespec.Findings{{Line: doc.Line, Path: "metadata.name", Message: "required: every " + doc.Kind + " of a cluster has one"}}
	default:
		object, faults := r.decode(doc)
		if faults != nil {
			return nil, nodespec.Findings(faults)
		}
		return object, nil
	}
}

// Objects gives a dump's objects one by one, each with its line. It ends at the first error, which is a [nodespec.Findings].
func Objects(r io.Reader) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		found := false
		for doc, fault := range document.Stream(r) {
			if fault != nil {
				yield(Object{}, nodespec.Findings{*fault})
				return
			}
			object, err := Decode(doc)
			if object == nil && err == nil {
				continue
			}
			if found = true; !yield(Object{object, doc.Line}, err) || err != nil {
				return
			}
		}
		if !found {
			yield(Object{}, nodespec.Findings{{Line: 1, Message: "it holds no node, pool or pod; a kubectl that fails leaves such a file"}})
		}
	}
}

// Object is an object of a dump.
type Object struct {
	runtime.Object
	Line int
}
