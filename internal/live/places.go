package live

import (
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// places is a tree of the changed members. It is nil where nothing changed, and
// empty where all below did.
type places map[string]places

func placesOf(t *plan.Type, paths []string) places {
	root := places{"": nil} // never empty
	root.add(t, paths)
	return root
}

// add reports whether any of the paths is new.
func (p places) add(t *plan.Type, paths []string) (grew bool) {
	for _, text := range paths {
		steps, _ := fieldpath.Parse(t, text)
		at := p
		for _, step := range steps.Written() {
			if step.Kind != fieldpath.FieldStep && step.Kind != fieldpath.KeyStep {
				break // a patch can only replace a list whole
			}
			if at[step.Name] == nil {
				at[step.Name], grew = places{}, true
			}
			at = at[step.Name]
		}
	}
	return grew
}

func (p places) at(key string) places {
	if len(p) == 0 {
		return p
	}
	return p[key]
}
