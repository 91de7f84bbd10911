package scheduling

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/nodespec/nodespec/internal/scheme"
)

const (
	// GroupName is the API group of all kinds here and in the subpackages.
	GroupName = "scheduling.k8s.io"
	// APIVersion is the apiVersion of a [PriorityClass].
	APIVersion = GroupName + "/v1"
)

// AddToScheme registers [PriorityClass] and its list. It fails, and adds nothing, if the
// scheme has those of k8s.io/api.
func AddToScheme(s *runtime.Scheme) error {
	return scheme.Types{APIVersion: {&PriorityClass{}, &PriorityClassList{}}}.AddTo(s)
}
