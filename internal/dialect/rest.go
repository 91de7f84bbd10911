package dialect

import "github.com/nodespec/nodespec/internal/document"

// REST is how a vendor's API spells a T. Package rest makes one from a table.
type REST[T any] interface {
	// Translate turns a body into the plain tree of a layer.
	Translate(body *document.Node) *Translation
	// Enveloped reports whether the API puts a T in the envelope of Spot's responses.
	Enveloped(*T) bool
}

// Translation is a REST body as the engines read it.
type Translation struct {
	// Root is the plain tree, with the body's lines. A null in it removes.
	Root *document.Node
	// Faults and Warnings have the body's paths.
	Faults, Warnings []document.Fault
	// Spell returns the body's path for a plain one, also if the body lacks that place.
	Spell func(path string) string
}

// RESTOf returns the REST spelling of T, or nil. A struct that only embeds a model has none.
func RESTOf[T any]() REST[T] {
	if model, ok := any(new(T)).(interface{ RESTSpelling() REST[T] }); ok {
		return model.RESTSpelling()
	}
	return nil
}
