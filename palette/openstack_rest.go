package palette

import (
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rest"
)

// MarshalREST returns the body that creates or updates the pool through Palette's
// API: {cloudConfig, poolConfig}. It leaves out what the server writes, and warns
// of Image, for which a body has no place.
//
// A body needs a name, a size and labels. So a pool without a name is an error,
// and the other two are written even if they are empty. It validates no further.
func (p *OpenStackMachinePool) MarshalREST() ([]byte, []nodespec.Warning, error) {
	sent := p.withoutTaintTimes()
	if sent.Name == "" {
		missing := field.Required(field.NewPath("name"), "Palette's request body needs one").WithOrigin("required")
		return nil, nil, field.ErrorList{missing}.ToAggregate()
	}
	sent.Flavor = ""
	return openStackREST().Marshal(sent)
}

// UnmarshalREST replaces the pool with the one in a request body, or with a pool
// as the API returns it. The warnings name the fields that a pool does not have.
// A value of the wrong type is an error, and leaves the pool as it was.
func (p *OpenStackMachinePool) UnmarshalREST(data []byte) ([]nodespec.Warning, error) {
	return openStackREST().Unmarshal(data, p)
}

// openStackREST is made at first use, since its rows come from the types' plans.
var openStackREST = sync.OnceValue(func() *rest.Table[OpenStackMachinePool] {
	return rest.NewTable[OpenStackMachinePool]("", rest.Rows{
		{REST: "cloudConfig", Rows: rest.Rows{{Input: "flavorConfig"}, {Input: "diskGiB"}, {Input: "azs"}, {Input: "subnet"}}},
		{REST: "poolConfig", Rows: rowsOf[MachinePool]()},
		{Input: "image", REST: rest.Nowhere},
		{Input: "flavor", REST: rest.Nowhere},
		{REST: rest.Here, Alias: true, Rows: rowsOf[OpenStackMachinePool]()}, // a response is flat
	})
})

// rowsOf places each field of T under its own name.
func rowsOf[T any]() (rows rest.Rows) {
	for _, name := range plan.For[T]().FieldNames() {
		rows = append(rows, rest.Row{Input: name, Otherwise: requiredInBody[name]})
	}
	return rows
}

var requiredInBody = map[string]any{"size": 0, "labels": []string{}}
