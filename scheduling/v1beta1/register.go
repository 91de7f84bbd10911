package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nodespec/nodespec/scheduling"
)

// APIVersion is the apiVersion of the kinds in this package.
const APIVersion = scheduling.GroupName + "/v1beta1"

// AddToScheme registers [PodGroup], [Workload] and their lists. A scheme holds
// one type for each kind, so it must not also have those of k8s.io/api.
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: scheduling.GroupName, Version: "v1beta1"}
	scheme.AddKnownTypes(version, &PodGroup{}, &PodGroupList{}, &Workload{}, &WorkloadList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}
