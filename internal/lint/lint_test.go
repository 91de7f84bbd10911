package lint

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

func TestAListStopsOnePastTheMost(t *testing.T) {
	var list List[warning]
	for i := range 2 * Most {
		list.Add(field.NewPath("zones").Index(i), "odd", "item %d", i)
	}
	if want := (warning{"zones[10000]", "odd", "item 10000"}); !list.Full() || list[len(list)-1] != want {
		t.Errorf("the last of %d warnings is %v", len(list), list[len(list)-1])
	}
}
