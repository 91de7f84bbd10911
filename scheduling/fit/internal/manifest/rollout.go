package manifest

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Rollout is what fit reads of Argo's.
type Rollout struct {
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Replicas *int32                 `json:"replicas"`
		Selector *metav1.LabelSelector  `json:"selector"`
		Template corev1.PodTemplateSpec `json:"template"`
		// WorkloadRef names the workload whose template stands in for Template.
		WorkloadRef *struct {
			Target    `json:",inline"`
			ScaleDown string `json:"scaleDown"`
		} `json:"workloadRef"`
	} `json:"spec"`
}

// Target names a workload in the same namespace.
type Target struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Name       string `json:"name"`
}

// Deployment returns one with the same pods.
func (r *Rollout) Deployment() *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: r.ObjectMeta, Spec: appsv1.DeploymentSpec{Replicas: r.Spec.Replicas, Selector: r.Spec.Selector, Template: r.Spec.Template}}
}

// TakesOver reports whether Argo ends the pods of the workload that the rollout refers to.
func (r *Rollout) TakesOver() bool {
	return r.Spec.WorkloadRef.ScaleDown == "onsuccess" || r.Spec.WorkloadRef.ScaleDown == "progressively"
}
