package palette

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rest"
	"github.com/nodespec/nodespec/internal/rules"
)

func (c *cloud[T, P]) marshalREST(p *T) ([]byte, []nodespec.Warning, error) {
	sent := c.withoutTaintTimes(p)
	if c.shared(sent).Name == "" {
		missing := field.Required(field.NewPath("name"), "Palette's request body needs one").WithOrigin("required")
		return nil, nil, rules.Error(field.ErrorList{missing})
	}
	return c.body().Marshal(c.completed(sent))
}

// bodyOf returns the table of a pool's request body, {cloudConfig, poolConfig}.
// The rows start from the top of the body. A field of the cloud's that has none
// goes into cloudConfig, unless the server writes it.
//
// The table is made at first use, since it comes from the types' plans.
func bodyOf[T any](rows ...rest.Row) func() *rest.Table[T] {
	return sync.OnceValue(func() *rest.Table[T] {
		all := slices.Concat(rest.Rows{{REST: "cloudConfig"}, {REST: "poolConfig"}}, rows)
		flat := rest.Row{REST: rest.Here, Alias: true} // a response is flat
		for _, f := range plan.For[T]().Fields {
			flat.Rows = append(flat.Rows, rest.Row{Input: f.Name})
			switch {
			case slices.ContainsFunc(rows, func(row rest.Row) bool { return row.Input == f.Name }):
			case plan.For[MachinePool]().Field(f.Name) != nil:
				all = append(all, rest.Row{Input: f.Name, REST: "poolConfig." + f.Name, Otherwise: requiredInBody[f.Name]})
			case f.Server:
				all = append(all, nowhere(f.Name))
			default:
				all = append(all, rest.Row{Input: f.Name, REST: "cloudConfig." + f.Name})
			}
		}
		return rest.NewTable[T]("", append(all, flat))
	})
}

var requiredInBody = map[string]any{"size": 0, "labels": []string{}}

func nowhere(input string) rest.Row { return rest.Row{Input: input, REST: rest.Nowhere} }
