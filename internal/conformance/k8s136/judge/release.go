package judge

import (
	"flag"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
	"github.com/nodespec/nodespec/scheduling"
)

var (
	cases = flag.Int("cases", 6000, "how many generated requests to compare")
	seed  = flag.Uint64("seed", 1, "the seed of the generator")
)

// Release is our side of one Kubernetes release.
type Release struct {
	version string
	kinds   map[string]kind
}

// NewRelease takes the PodGroup and Workload types of a version.
func NewRelease[G, W any, GM nodespec.Model[G], WM nodespec.Model[W]](version string) Release {
	return Release{version, map[string]kind{
		schedulingtest.PodGroup:      kindOf[G, GM](),
		schedulingtest.Workload:      kindOf[W, WM](),
		schedulingtest.PriorityClass: kindOf[scheduling.PriorityClass](),
	}}
}

// Test runs every comparison. addToScheme is that of the version's package.
func (r Release) Test(t *testing.T, addToScheme func(*runtime.Scheme) error) {
	t.Run("verdicts", r.testVerdicts)
	t.Run("fields", func(t *testing.T) { testFields(t, addToScheme) })
	t.Run("enums", r.testEnums)
	t.Run("priorities", r.testPriorities)
	t.Run("gates", r.testGates)
}

var kindNames = []string{schedulingtest.PodGroup, schedulingtest.Workload, schedulingtest.PriorityClass}

func (r Release) generator() *schedulingtest.Generator {
	return schedulingtest.NewGenerator(r.version, *seed)
}

// model is the verbs of nodespec.Model that do not name the model's type.
type model interface {
	Default()
	Validate() field.ErrorList
	Lint() []nodespec.Warning
}

// kind is the other verbs, with that type hidden.
type kind struct {
	decode         func(data []byte) (model, error)
	validateUpdate func(value, old model, status bool) field.ErrorList
	diff           func(value, old model) []nodespec.Change
}

func kindOf[T any, M nodespec.Model[T]]() kind {
	return kind{
		decode: func(data []byte) (model, error) {
			value, err := nodespec.Decode[T](data)
			return M(value), err
		},
		validateUpdate: func(value, old model, status bool) field.ErrorList {
			if status {
				return value.(interface{ ValidateStatusUpdate(*T) field.ErrorList }).ValidateStatusUpdate(old.(M))
			}
			return value.(M).ValidateUpdate(old.(M))
		},
		diff: func(value, old model) []nodespec.Change { return value.(M).Diff(old.(M)) },
	}
}
