package nodespec

import (
	"encoding/json"

	"github.com/nodespec/nodespec/internal/jsonschema"
	"github.com/nodespec/nodespec/internal/plan"
)

// Schema returns a JSON Schema (draft 7) for documents of T, for editors. It
// holds the fields, types, enums and ranges, but no rule across fields: it
// accepts more than Validate does.
func Schema[T any]() ([]byte, error) {
	return json.Marshal(jsonschema.Of(plan.For[T](), false))
}

// LayerSchema is [Schema] for the partial documents that [DecodeLayer] reads.
func LayerSchema[T any]() ([]byte, error) {
	return json.Marshal(jsonschema.Of(plan.For[T](), true))
}
