package scheduling

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	// GroupName is the API group of all kinds here and in the subpackages.
	GroupName = "scheduling.k8s.io"
	// APIVersion is the apiVersion of a [PriorityClass].
	APIVersion = GroupName + "/v1"
)

// AddToScheme registers [PriorityClass] and its list. A scheme holds one type
// for each kind, so it must not also have those of k8s.io/api/scheduling/v1.
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: GroupName, Version: "v1"}
	scheme.AddKnownTypes(version, &PriorityClass{}, &PriorityClassList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}
