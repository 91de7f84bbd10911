package manifest

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

// Autoscaler is what fit reads of a HorizontalPodAutoscaler, or of KEDA's ScaledObject.
type Autoscaler struct {
	Kind string `json:"kind"`
	Spec struct {
		ScaleTargetRef struct {
			Target                 `json:",inline"`
			EnvSourceContainerName string `json:"envSourceContainerName"`
		} `json:"scaleTargetRef"`
		MinReplicas     *int32 `json:"minReplicas"`
		MaxReplicas     *int32 `json:"maxReplicas"`
		MinReplicaCount *int32 `json:"minReplicaCount"`
		MaxReplicaCount *int32 `json:"maxReplicaCount"`
	} `json:"spec"`
}

func (a *Autoscaler) isKEDA() bool { return a.Kind == "ScaledObject" }

// Target returns the workload that it scales.
func (a *Autoscaler) Target() Target {
	target := a.Spec.ScaleTargetRef.Target
	target.Kind = cmp.Or(target.Kind, "Deployment")
	return target
}

// MostField is the name of the field that holds its maximum.
func (a *Autoscaler) MostField() string {
	if a.isKEDA() {
		return "maxReplicaCount"
	}
	return "maxReplicas"
}

func (a *Autoscaler) bounds() (least, most int64) {
	if a.isKEDA() {
		return int64(ptr.Deref(a.Spec.MinReplicaCount, 0)), int64(ptr.Deref(a.Spec.MaxReplicaCount, 100))
	}
	return int64(ptr.Deref(a.Spec.MinReplicas, 1)), int64(ptr.Deref(a.Spec.MaxReplicas, 0))
}

// Validate refuses bounds that leave no number of pods.
func (a *Autoscaler) Validate() field.ErrorList {
	if least, most := a.bounds(); most < max(least, 1) {
		return field.ErrorList{field.Invalid(field.NewPath("spec", a.MostField()), most, fmt.Sprintf("must be at least %d", max(least, 1))).WithOrigin("min")}
	}
	return nil
}

// Scale returns how many pods a workload of so many replicas has under the autoscaler, and how many at most.
func (a *Autoscaler) Scale(replicas int64) (pods, atMost int64) {
	least, most := a.bounds()
	if replicas == 0 && least > 0 && !a.isKEDA() {
		return 0, 0 // that is how an autoscaler is paused
	}
	return min(max(replicas, least), most), most
}
