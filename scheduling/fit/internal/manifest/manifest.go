// Package manifest reads Kubernetes's own objects as people keep them in files:
// workloads, DaemonSets and autoscalers.
package manifest

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Role is what a kind is to fit.
type Role int

// The roles.
const (
	None Role = iota
	Workload
	Daemon
	Scaler
)

// kind is how one kind is read.
type kind struct {
	role     Role
	versions []string // that are served; the first is the one to write
	read     func(document.Document) Read
}

var kinds = map[string]kind{
	"Pod":                     {Workload, []string{"v1"}, readAs[corev1.Pod]},
	"Deployment":              {Workload, []string{"apps/v1"}, readAs[appsv1.Deployment]},
	"ReplicaSet":              {Workload, []string{"apps/v1"}, readAs[appsv1.ReplicaSet]},
	"StatefulSet":             {Workload, []string{"apps/v1"}, readAs[appsv1.StatefulSet]},
	"Job":                     {Workload, []string{"batch/v1"}, readAs[batchv1.Job]},
	"CronJob":                 {Workload, []string{"batch/v1"}, readAs[batchv1.CronJob]},
	"Rollout":                 {Workload, []string{"argoproj.io/v1alpha1"}, readPart[Rollout]},
	"DaemonSet":               {Daemon, []string{"apps/v1"}, readAs[appsv1.DaemonSet]},
	"HorizontalPodAutoscaler": {Scaler, []string{"autoscaling/v2", "autoscaling/v1"}, readPart[Autoscaler]},
	"ScaledObject":            {Scaler, []string{"keda.sh/v1alpha1"}, readPart[Autoscaler]},
}

// RoleOf returns the role of a kind in any version, served or not. A namesake in another API group has none.
func RoleOf(apiVersion, name string) Role {
	k, known := kinds[name]
	if !known {
		return None
	}
	switch groupOf(apiVersion) {
	case "", "apps", "extensions", groupOf(k.versions[0]):
		return k.role
	}
	return None
}

func groupOf(apiVersion string) string { return schema.FromAPIVersionAndKind(apiVersion, "").Group }

// Read is a document as an object.
type Read struct {
	// Object is a pointer to one of Kubernetes's types, a [*Rollout] or an [*Autoscaler].
	Object any
	// Warnings are for the fields that the type lacks, since the cluster may be newer, and for placeholders.
	Warnings []nodespec.Warning
	// Faults keep the object from being used.
	Faults nodespec.Findings

	doc  document.Document
	plan *plan.Type
}

// Decode reads a document whose kind has a role.
func Decode(doc document.Document) Read {
	k := kinds[doc.Kind]
	if !slices.Contains(k.versions, doc.APIVersion) {
		return Read{Faults: nodespec.Findings{{Path: "apiVersion", Line: doc.Line, Message: fmt.Sprintf(
			"%s: Kubernetes serves no %s in this version, and refuses the object; write %s", suggest.Quote(doc.APIVersion), doc.Kind, k.versions[0])}}}
	}
	doc.Unfilled = doc.Unfilled && k.role != Scaler // its bounds have no default to stand in
	return k.read(WithoutEqualRepeats(doc))
}

func readAs[T any](doc document.Document) Read {
	value := new(T)
	doc, warnings := withoutPlaceholders(doc, plan.For[T]())
	decoded := decode.Into(value, doc, decode.Options{AllowExtra: true})
	if decoded.Faults != nil {
		decoded = decode.Into(new(T), withSecretsMarked(doc), decode.Options{AllowExtra: true})
	}
	read := Read{Object: value, Warnings: warnings, Faults: decoded.Faults, doc: doc, plan: plan.For[T]()}
	for _, extra := range decoded.Extra {
		read.Warnings = append(read.Warnings, nodespec.Warning{Path: extra.Path, Code: code.UnknownField, Message: extra.Message})
	}
	return read
}

// withSecretsMarked returns a copy in which no error shows what a pod is started with, or an annotation.
func withSecretsMarked(doc document.Document) document.Document {
	doc.Root = doc.Root.Clone()
	for n := range doc.Root.All() {
		if slices.Contains([]string{"env", "command", "args", "annotations"}, n.Key) {
			n.Marks |= document.Secret
		}
	}
	return doc
}

// readPart reads a kind of which T has only some fields at the top and in the spec.
func readPart[T any](doc document.Document) Read {
	t := plan.For[T]()
	doc.Root = fieldsOf(t, doc.Root)
	if spec := doc.Root.Member("spec"); spec.Is(document.Object) {
		*spec = *fieldsOf(t.Field("spec").Type, spec)
	}
	return readAs[T](doc)
}

func fieldsOf(t *plan.Type, n *document.Node) *document.Node {
	part := *n
	part.Items = slices.DeleteFunc(slices.Clone(n.Items), func(member document.Node) bool { return t.Field(member.Key) == nil })
	return &part
}

// Locate returns errors about the object as findings at their lines.
func (r *Read) Locate(errs field.ErrorList) nodespec.Findings {
	locator, findings := decode.Locator{Document: r.doc}, nodespec.NewFindings(errs)
	for i := range findings {
		at, _ := fieldpath.Parse(r.plan, findings[i].Path)
		_, findings[i].Line = locator.Find(at)
	}
	return findings
}
