package fit

import (
	"cmp"
	"fmt"
	"maps"
	"math"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// Workload is a number of equal pods. [WorkloadOf] makes one from a Kubernetes object.
type Workload struct {
	// Kind and Name go into the answer. The kind also decides the paths of
	// errors and warnings: by default they are those of a Pod.
	Kind, Name string
	// Namespace is that of the pods, by default "default".
	Namespace string
	// Pods is how many run at once, from 0 to 2147483647.
	Pods int64
	// Labels are those of each pod.
	Labels map[string]string
	// Spec is that of each pod. Required.
	Spec *corev1.PodSpec
	// Group is the GroupSpec of the PodGroup that the pods name, in either version.
	// By default they are placed one by one.
	Group *scheduling.GroupSpec
	// GroupPeers is how many pods of other workloads are in that group, by default
	// none. Those that are not asked about too are taken as placed.
	GroupPeers int64
	// Selector finds the pods that the workload has in a running cluster, where their
	// owners do not tell. By default only the owners do.
	Selector *metav1.LabelSelector
	// ClaimTemplates are a StatefulSet's. Each pod gets a claim of its own from each.
	ClaimTemplates []corev1.PersistentVolumeClaim
	// FirstOrdinal is the number in the name of a StatefulSet's first pod, by default 0.
	FirstOrdinal int64
}

// WorkloadOf returns the pods of a *Pod, *Deployment, *ReplicaSet, *StatefulSet,
// *Job or *CronJob, and fails on any other object. Of a Job they are those that
// run at once. The workload shares memory with the object.
func WorkloadOf(object runtime.Object) (Workload, error) {
	switch o := object.(type) {
	case *corev1.Pod:
		if o != nil {
			return Workload{Kind: "Pod", Name: nameOf(o), Namespace: o.Namespace, Pods: 1, Labels: o.Labels, Spec: &o.Spec}, nil
		}
	case *appsv1.Deployment:
		if o != nil {
			return replicated("Deployment", o, o.Spec.Replicas, o.Spec.Selector, &o.Spec.Template), nil
		}
	case *appsv1.ReplicaSet:
		if o != nil {
			return replicated("ReplicaSet", o, o.Spec.Replicas, o.Spec.Selector, &o.Spec.Template), nil
		}
	case *appsv1.StatefulSet:
		if o != nil {
			return statefulWorkload(o), nil
		}
	case *batchv1.Job:
		if o != nil {
			return jobWorkload("Job", o, &o.Spec), nil
		}
	case *batchv1.CronJob:
		if o != nil {
			return jobWorkload("CronJob", o, &o.Spec.JobTemplate.Spec), nil
		}
	}
	return Workload{}, fmt.Errorf("%T is nil or no workload: give a Pod, Deployment, ReplicaSet, StatefulSet, Job or CronJob", object)
}

func nameOf(object metav1.Object) string {
	if object.GetName() == "" {
		return object.GetGenerateName()
	}
	return object.GetName()
}

func replicated(kind string, object metav1.Object, replicas *int32, selector *metav1.LabelSelector, template *corev1.PodTemplateSpec) Workload {
	w := Workload{Kind: kind, Name: nameOf(object), Namespace: object.GetNamespace(), Pods: 1, Labels: template.Labels, Spec: &template.Spec, Selector: selector}
	if replicas != nil {
		w.Pods = int64(*replicas)
	}
	return w
}

func statefulWorkload(set *appsv1.StatefulSet) Workload {
	w := replicated("StatefulSet", set, set.Spec.Replicas, set.Spec.Selector, &set.Spec.Template)
	w.ClaimTemplates, w.FirstOrdinal = set.Spec.VolumeClaimTemplates, int64(rules.OrEmpty(set.Spec.Ordinals).Start)
	return w
}

// jobWorkload gives the pods the labels that the API server adds, by which they often select each other.
func jobWorkload(kind string, object metav1.Object, job *batchv1.JobSpec) Workload {
	w := replicated(kind, object, job.Parallelism, job.Selector, &job.Template)
	if job.Completions != nil {
		w.Pods = min(w.Pods, int64(*job.Completions))
	}
	if kind == "Job" {
		w.Labels = map[string]string{"job-name": w.Name, batchv1.JobNameLabel: w.Name}
		maps.Copy(w.Labels, job.Template.Labels)
	}
	return w
}

// controllerPath returns where the number of pods and their template stand in the workload's object, or nil for a Pod.
func (w *Workload) controllerPath() *field.Path {
	switch w.Kind {
	case "Deployment", "ReplicaSet", "StatefulSet", "Job", "Rollout":
		return field.NewPath("spec")
	case "CronJob":
		return field.NewPath("spec", "jobTemplate", "spec")
	}
	return nil
}

func (w *Workload) namespace() string { return cmp.Or(w.Namespace, metav1.NamespaceDefault) }

func (w *Workload) specPath() *field.Path {
	if controller := w.controllerPath(); controller != nil {
		return controller.Child("template", "spec")
	}
	return field.NewPath("spec")
}

func (w *Workload) validate() field.ErrorList {
	var errs field.ErrorList
	if w.Pods < 0 || w.Pods > math.MaxInt32 {
		path, what := w.controllerPath().Child("replicas"), "the number of pods"
		if w.Kind == "Job" || w.Kind == "CronJob" {
			path, what = w.controllerPath().Child("parallelism"), "the lesser of parallelism and completions"
		}
		errs = append(errs, field.Invalid(path, w.Pods, what+" must be from 0 to 2147483647").WithOrigin("range"))
	}
	if w.GroupPeers < 0 {
		errs = append(errs, field.Invalid(field.NewPath("groupPeers"), w.GroupPeers, "must be at least 0").WithOrigin("min"))
	}
	if w.Spec == nil {
		return append(errs, field.Required(w.specPath(), "it says what a pod needs").WithOrigin("required"))
	}
	return append(errs, pods.Validate(w.Spec, w.specPath)...)
}
