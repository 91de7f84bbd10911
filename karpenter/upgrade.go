package karpenter

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// +kubebuilder:object:generate=false

// Upgraded is one object of v1 that [Upgrade] gives. It is a pool or a node class.
type Upgraded struct {
	// NodePool is nil for a node class.
	NodePool *NodePool
	// NodeClass is nil for a pool.
	NodeClass *EC2NodeClass
	// From is the document that it was made of.
	From *nodespec.Object
	// Warnings say what could not be carried over, or now means something else.
	// Their paths and lines are those of From.
	Warnings nodespec.Findings
}

// Upgrade returns the NodePools and EC2NodeClasses of a set in v1, in the set's
// order. Those of v1beta1 are rewritten so that they mean what they meant, and
// those of v1 are passed on. Other documents are left out.
//
// A pool's kubelet settings move to its node class, also those that release 1.0
// kept in an annotation of a v1 pool. If the pools of one class
// differ in them, the class is copied, and the copies follow it.
//
// Every object that it returns is valid. If a document cannot be read, or has no
// valid form in v1, it returns only an error: a [*nodespec.FileError] for each
// such document, joined.
func Upgrade(set *nodespec.Set) ([]Upgraded, error) { return Release{}.Upgrade(set) }

// Upgrade is [Upgrade] with the results held to this release.
func (r Release) Upgrade(set *nodespec.Set) ([]Upgraded, error) {
	var all []*upgrade
	var errs []error
	for _, o := range set.Objects() {
		if u := r.readUpgrade(set, o); u != nil {
			all = append(all, u)
		} else if o.Kind == nil {
			errs = append(errs, o.Err()) // it may be a pool that does not parse
		}
	}
	moveKubelets(set, all)
	var upgraded []Upgraded
	for _, u := range all {
		if u.faults != nil {
			errs = append(errs, &nodespec.FileError{File: u.From.File, Err: u.faults})
		}
		upgraded = append(append(upgraded, u.Upgraded), u.copies...)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return upgraded, nil
}

// NeedsUpgrade reports whether [Upgrade] has anything to rewrite in a set.
func NeedsUpgrade(set *nodespec.Set) bool {
	return slices.ContainsFunc(set.Objects(), func(o *nodespec.Object) bool {
		isPool := strings.EqualFold(o.KubernetesKind, "NodePool")
		if isPool && o.APIVersion == APIVersion {
			pool, err := nodespec.Decode[NodePool](o.Document())
			return err == nil && pool.Annotations[oldKubeletAnnotation] != ""
		}
		return isPool && o.APIVersion == oldPoolVersion || strings.EqualFold(o.KubernetesKind, "EC2NodeClass") && o.APIVersion == oldClassVersion
	})
}

// upgradeAdvice ends the error for a document of v1beta1.
const upgradeAdvice = "convert the pools and their node classes together to " + APIVersion

// upgrade is one document on its way to v1.
type upgrade struct {
	Upgraded

	release        Release
	written, plain document.Document
	faults         nodespec.Findings

	kubelet     *KubeletConfiguration // that a pool brings for its class
	kubeletTree *document.Node        // as it is written
	kubeletPath string                // where it is written
	copies      []Upgraded            // of a node class
}

// readUpgrade returns nil for a document that is neither a pool nor its class.
func (r Release) readUpgrade(set *nodespec.Set, o *nodespec.Object) *upgrade {
	isPool := strings.EqualFold(o.KubernetesKind, "NodePool") && (o.APIVersion == APIVersion || o.APIVersion == oldPoolVersion)
	isClass := strings.EqualFold(o.KubernetesKind, "EC2NodeClass") && (o.APIVersion == EC2NodeClassAPIVersion || o.APIVersion == oldClassVersion)
	old := o.APIVersion == oldPoolVersion || o.APIVersion == oldClassVersion
	if !isPool && !isClass {
		return nil
	}
	u := &upgrade{Upgraded: Upgraded{From: o}, release: r}
	if !old && errors.As(o.Err(), &u.faults) { // as the set's release sees it
		return u
	}
	root := document.Of(o.Document()).Root
	for _, unknown := range o.Document().References() {
		u.note(nodespec.Finding{Path: unknown.Path, Line: unknown.Line, Message: unknown.Message + ", and an upgrade needs every value"})
	}
	if u.faults != nil {
		return u
	}
	u.written, u.plain = document.Document{Root: root, Line: o.Line}, document.Document{Root: new(*root), Line: o.Line}
	if old {
		reshapeObject(u.plain.Root)
	}
	switch {
	case o.KubernetesKind != "NodePool" && o.KubernetesKind != "EC2NodeClass":
		u.faults = nodespec.Findings{{Path: "kind", Line: o.Line, Message: suggest.Quote(o.KubernetesKind) + ": must be NodePool or EC2NodeClass, in just those letters"}}
	case isPool:
		u.readPool(set, old)
	default:
		u.readClass(old)
	}
	return u
}

// decodeTree reports whether a tree decodes. at is the tree's path in the document, with its dot.
func decodeTree[T any](u *upgrade, value *T, tree *document.Node, at string) bool {
	faults := decode.Into(value, document.Document{Root: tree}, decode.Options{}).Faults
	for _, fault := range faults {
		u.fail(nodespec.Finding{Path: strings.TrimSuffix(at+fault.Path, "."), Message: fault.Message, Line: fault.Line})
	}
	return faults == nil
}

// refuse notes the errors of a value of type t that was decoded from tree.
func (u *upgrade) refuse(errs field.ErrorList, t *plan.Type, tree document.Document) {
	locator := decode.Locator{Document: tree}
	for _, finding := range nodespec.NewFindings(errs) {
		path, _ := fieldpath.Parse(t, finding.Path)
		_, finding.Line = locator.Find(path)
		u.fail(finding)
	}
}

// fail notes an error, at the path that the document has for it.
func (u *upgrade) fail(finding nodespec.Finding) {
	if u.From.APIVersion == oldPoolVersion {
		if finding.Path == "spec.template.spec.expireAfter" && u.written.Root.Member("spec").Member("disruption").Member("expireAfter") != nil {
			finding.Path = oldExpireAfterPath
		}
	}
	if rest, ok := strings.CutPrefix(finding.Path, "spec.kubelet"); ok && u.kubelet != nil {
		finding.Path = u.kubeletPath + rest
	}
	u.note(finding)
}

// note files a finding. Of a plan it hides the sensitive values, and an error names the resource.
func (u *upgrade) note(finding nodespec.Finding) {
	report := u.From.Report(nodespec.Findings{finding})
	u.faults, u.Warnings = append(u.faults, u.From.Locate(report.Errors)...), append(u.Warnings, report.Warnings...)
}

// warn takes a path of plain names in the document as it is written.
func (u *upgrade) warn(path, code, format string, args ...any) {
	line, n := u.From.Line, u.written.Root
	fields, _, _ := strings.Cut(path, "[")
	for name := range strings.SplitSeq(fields, ".") {
		if n = n.Member(name); n != nil {
			line = n.KeyLine
		}
	}
	u.note(nodespec.Finding{Path: path, Code: code, Message: fmt.Sprintf(format, args...), Line: line})
}
