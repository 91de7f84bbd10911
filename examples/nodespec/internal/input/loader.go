// Package input turns the names on a command line into sets of documents.
package input

import (
	"io"

	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
)

// Loader reads files as the flags say.
type Loader struct {
	Kind         string            // --kind
	AllowUnknown bool              // --allow-unknown
	Karpenter    karpenter.Release // --karpenter
	CatalogFile  string            // --catalog

	exclude []string
	catalog *fit.Catalog // that of CatalogFile
	stdin   *standardInput
	out     *output.Printer
}

// New returns a loader that says on out what it passes over.
func New(stdin io.Reader, out *output.Printer) *Loader {
	return &Loader{stdin: &standardInput{Reader: stdin}, out: out}
}
