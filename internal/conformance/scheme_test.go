package conformance

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	clientscheme "k8s.io/client-go/kubernetes/scheme"
	_ "sigs.k8s.io/karpenter/pkg/apis/v1" // it adds its types to client-go's scheme

	"github.com/nodespec/nodespec/karpenter"
)

// The manual warns of this.
func TestOurTypesAndKarpentersCannotShareAScheme(t *testing.T) {
	if err := karpenter.AddToScheme(runtime.NewScheme()); err != nil {
		t.Fatal(err)
	}
	if err := karpenter.AddToScheme(clientscheme.Scheme); err == nil || !strings.Contains(err.Error(), "sigs.k8s.io/karpenter") && !strings.Contains(err.Error(), "karpenter-provider-aws") {
		t.Errorf("got %v", err)
	}
}
