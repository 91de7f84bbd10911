package scheme_test

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

func TestAKindThatIsTakenIsAnError(t *testing.T) {
	for _, r := range []struct {
		add              func(*runtime.Scheme) error
		apiVersion, kind string
	}{
		{karpenter.AddToScheme, karpenter.EC2NodeClassAPIVersion, "EC2NodeClass"},
		{scheduling.AddToScheme, scheduling.APIVersion, "PriorityClassList"},
		{v1alpha2.AddToScheme, v1alpha2.APIVersion, "Workload"},
		{v1beta1.AddToScheme, v1beta1.APIVersion, "PodGroup"},
	} {
		kind, free, taken := schema.FromAPIVersionAndKind(r.apiVersion, r.kind), runtime.NewScheme(), runtime.NewScheme()
		for range 2 {
			if err := r.add(free); err != nil || !free.Recognizes(kind) {
				t.Errorf("%s in a scheme of its own: %v", kind, err)
			}
		}
		taken.AddKnownTypeWithName(kind, &metav1.Status{})
		if err := r.add(taken); err == nil || !strings.Contains(err.Error(), r.kind) || len(taken.AllKnownTypes()) != 1 {
			t.Errorf("%s: got %v, and %d types", kind, err, len(taken.AllKnownTypes()))
		}
		if r.add(nil) == nil {
			t.Errorf("%s: no error for a nil scheme", kind)
		}
	}
}
