package conformance

import (
	"fmt"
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
	defer func() {
		if problem := fmt.Sprint(recover()); !strings.Contains(problem, "Double registration of different types") {
			t.Errorf("got %s", problem)
		}
	}()
	t.Error("no panic, and the error", karpenter.AddToScheme(clientscheme.Scheme))
}
