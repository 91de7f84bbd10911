package v1alpha2

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/nodespec/nodespec/internal/scheme"
	"github.com/nodespec/nodespec/scheduling"
)

// APIVersion is the apiVersion of the kinds in this package.
const APIVersion = scheduling.GroupName + "/v1alpha2"

// AddToScheme registers [PodGroup], [Workload] and their lists. It fails, and adds nothing,
// if the scheme has those of k8s.io/api.
func AddToScheme(s *runtime.Scheme) error {
	return scheme.Types{APIVersion: {&PodGroup{}, &PodGroupList{}, &Workload{}, &WorkloadList{}}}.AddTo(s)
}
