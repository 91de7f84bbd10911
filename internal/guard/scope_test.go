package guard_test

import (
	"slices"
	"testing"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/karpenter"
)

func TestAnIndexAgreesWithASearch(t *testing.T) {
	var places []fieldpath.Path
	for _, text := range []string{
		"limits", "limits[cpu]", "limits[memory]", "replicas", "template.spec.taints", "template.spec.taints[key=a]",
		"template.spec.taints[key=a,effect=NoSchedule]", "template.spec.taints[key=b,effect=NoExecute]", "template.spec.taints[effect=NoSchedule]",
		"template.spec.requirements[key=kubernetes.io/arch]", "template.spec.requirements[key=beta.kubernetes.io/arch]",
	} {
		place, err := fieldpath.Parse(plan.For[karpenter.NodePoolSpec](), text)
		if err != nil {
			t.Fatal(err)
		}
		places = append(places, place)
	}
	for _, a := range places {
		for _, b := range places {
			var index guard.Index
			index.Add(a, b)
			for _, path := range slices.Concat(places, []fieldpath.Path{a[:1], nil}) {
				if want := guard.Overlap(a, path) || guard.Overlap(b, path); index.Covers(path) != want {
					t.Errorf("%s, %s: want %v for %s", a, b, want, path)
				}
			}
		}
	}
}
