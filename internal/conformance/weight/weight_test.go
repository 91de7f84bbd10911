package weight_test

import (
	"slices"
	"testing"

	"github.com/nodespec/nodespec/internal/conformance/weight"
)

func TestKarpenterLinksAtMostThirtyModules(t *testing.T) {
	modules, err := weight.Modules("./ours")
	if err != nil || len(modules) > 30 || !slices.Contains(modules, "github.com/nodespec/nodespec") {
		t.Errorf("%d modules: %v, %v", len(modules), modules, err)
	}
}
