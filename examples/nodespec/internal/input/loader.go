// Package input turns the names on a command line into sets of documents.
package input

import (
	"io"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/examples/nodespec/internal/render"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
)

// Loader reads files as the flags say.
type Loader struct {
	Kind         string            // --kind
	AllowUnknown bool              // --allow-unknown
	Karpenter    karpenter.Release // --karpenter
	CatalogFile  string            // --catalog
	// Renders is set for a command that judges what the cluster will get, and so builds kustomizations.
	Renders bool
	// NoWorkloads is set for such a command if it has no use for workloads.
	NoWorkloads bool
	// NeedsWorkloads is set for one whose answer is wrong if a workload is left out.
	NeedsWorkloads bool
	// RenderCommand is --render.
	RenderCommand string

	tree.Walker
	built     map[string]*render.Target // by name
	ranRender bool
	unbuilt   []nodespec.Skipped
	catalog   *fit.Catalog // that of CatalogFile
	dumps     dumps
	stdin     *standardInput
	out       *output.Printer
}

// New returns a loader that says on out what it passes over.
func New(stdin io.Reader, out *output.Printer) *Loader {
	l := &Loader{stdin: &standardInput{Reader: stdin}, out: out, built: map[string]*render.Target{}}
	l.Skip = func(name, why string) { l.note(name, "skipped: "+why) }
	l.Fail = func(name string, err error) { out.Fail(cannotOpen(name, err)) }
	out.Locate = func(file string, line int) (string, int) {
		if target := l.built[file]; target != nil {
			return target.Locate(line)
		}
		return file, line
	}
	return l
}

func (l *Loader) note(file, message string) {
	output.Findings(l.out.Stderr, file, nodespec.Findings{{Message: message}})
}
