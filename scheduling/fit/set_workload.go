package fit

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// readWorkload is a workload of a set, or why it cannot be read.
type readWorkload struct {
	Workload
	object   *nodespec.Object
	warnings []nodespec.Warning
	err      error
}

// workloadReader returns what reads the document, or nil if it is no workload.
func workloadReader(o *nodespec.Object) func(*nodespec.Object) *readWorkload {
	switch o.APIVersion + " " + o.KubernetesKind {
	case "v1 Pod":
		return readAs[corev1.Pod]
	case "apps/v1 Deployment":
		return readAs[appsv1.Deployment]
	case "apps/v1 ReplicaSet":
		return readAs[appsv1.ReplicaSet]
	case "apps/v1 StatefulSet":
		return readAs[appsv1.StatefulSet]
	case "batch/v1 Job":
		return readAs[batchv1.Job]
	case "batch/v1 CronJob":
		return readAs[batchv1.CronJob]
	}
	return nil
}

func readAs[T any, P interface {
	*T
	runtime.Object
}](o *nodespec.Object) *readWorkload {
	w := &readWorkload{object: o}
	_, w.warnings, w.err = decodeObject(o, func(object *T) field.ErrorList {
		w.Workload, _ = WorkloadOf(P(object)) // T is one of its types
		return w.validate()
	})
	return w
}

// decodeObject reads one of Kubernetes's own objects. A field that it lacks is only a
// warning, since the cluster may be newer. The error is a FileError, with lines.
func decodeObject[T any](o *nodespec.Object, validate func(*T) field.ErrorList) (*T, []nodespec.Warning, error) {
	value, doc := new(T), document.Document{Root: document.Of(o.Document()).Root, Line: o.Line}
	decoded := decode.Into(value, doc, decode.Options{AllowExtra: true})
	var errs nodespec.Findings
	for _, fault := range decoded.Faults {
		errs = append(errs, nodespec.Finding{Path: fault.Path, Message: fault.Message, Line: fault.Line})
	}
	if errs == nil {
		locator := decode.Locator{Document: doc}
		errs = nodespec.NewFindings(validate(value))
		for i := range errs {
			at, _ := fieldpath.Parse(plan.For[T](), errs[i].Path)
			_, errs[i].Line = locator.Find(at)
		}
	}
	if errs != nil {
		return nil, nil, &nodespec.FileError{File: o.File, Err: errs}
	}
	var warnings []nodespec.Warning
	for _, fault := range decoded.Extra {
		warnings = append(warnings, nodespec.Warning{Path: fault.Path, Code: document.RuleUnknownField, Message: fault.Message})
	}
	return value, warnings, nil
}
