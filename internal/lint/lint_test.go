package lint

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/result"
)

func TestAListStopsOnePastTheMost(t *testing.T) {
	var list List
	for i := range 2 * Most {
		list.Add(field.NewPath("zones").Index(i), "odd", "item %d", i)
	}
	if want := (result.Warning{Path: "zones[10000]", Code: "odd", Message: "item 10000"}); !list.Full() || list[len(list)-1] != want {
		t.Errorf("the last of %d warnings is %v", len(list), list[len(list)-1])
	}
}
