package nodespec

import "github.com/nodespec/nodespec/internal/dialect"

// Spelling is how a vendor's REST API names and nests the fields of a T, and what
// null means there. A model with a REST body gives it by its method RESTSpelling,
// and so can be read as a layer in that spelling. It is opaque: do not call its methods.
type Spelling[T any] = dialect.REST[T]
