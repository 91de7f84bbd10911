package input

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/examples/nodespec/internal/render"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// standardInput can be read once.
type standardInput struct {
	io.Reader
	taken atomic.Bool
}

var errStdinTaken = errors.New("standard input can be given only once")

// Read returns the content of a file, or of standard input for "-".
func (l *Loader) Read(file string) ([]byte, error) {
	var data []byte
	var err error
	switch {
	case file != "-":
		data, err = os.ReadFile(filepath.FromSlash(file))
	case l.stdin.taken.Swap(true):
		err = errStdinTaken
	default:
		data, err = readPipe(l.stdin)
	}
	if err != nil {
		return nil, cannotOpen(file, err)
	}
	return data, nil
}

// readPipe takes twice the room of what it reads. io.ReadAll takes more, which a large plan cannot afford.
func readPipe(pipe io.Reader) ([]byte, error) {
	var pieces [][]byte
	for {
		piece := bytes.NewBuffer(make([]byte, 0, 1<<20))
		size, err := piece.ReadFrom(io.LimitReader(pipe, int64(piece.Cap()-bytes.MinRead)))
		if size == 0 || err != nil {
			return bytes.Join(pieces, nil), err
		}
		pieces = append(pieces, piece.Bytes())
	}
}

func cannotOpen(file string, err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return output.Blame(file, output.Usage(err))
}

// Expand puts in place of each directory its YAML and JSON files, at any depth.
// The files have no data yet.
func (l *Loader) Expand(names []string) []nodespec.File {
	var files []nodespec.File
	for _, file := range l.Walk(tree.Places(names...)) {
		if file.IsData() {
			files = append(files, asRead(file, nil))
		}
	}
	return files
}

// ReadSet reads files and directories, and renders them if the command does. Its error
// is for what cannot be opened or built; the set has the rest. replaces may be nil.
func (l *Loader) ReadSet(names []string, replaces *nodespec.Set) (*nodespec.Set, error) {
	v, err := l.open(tree.Places(names...), replaces)
	if err != nil {
		return nil, err
	}
	if err := v.takeDumps(); err != nil {
		return nil, err
	}
	needs := hasOurs | hasWorkloads
	if l.NoWorkloads {
		needs = hasOurs
	}
	v.build(func(t *render.Target) bool { return v.traitsOf(t)&needs != 0 })
	err = v.read()
	return v.set(), errors.Join(err, v.report(func(*render.Target) bool { return true }))
}

// Skipped returns what a set has skipped, and the kustomizations that were not built.
func (l *Loader) Skipped(set *nodespec.Set) []nodespec.Skipped {
	return append(set.Skipped(), l.unbuilt...)
}

// Load is ReadSet for a command that needs every file, and every document's kind.
func (l *Loader) Load(names []string, replaces *nodespec.Set) (*nodespec.Set, error) {
	set, err := l.ReadSet(names, replaces)
	if err != nil {
		return nil, err
	}
	return set, output.OfSet(set.Err())
}

// NeedSome returns an error if a document of the set has no kind, or if none is ours.
func (l *Loader) NeedSome(set *nodespec.Set, name string) error {
	err := output.OfSet(set.Err())
	if err == nil && !slices.ContainsFunc(set.Objects(), func(o *nodespec.Object) bool { return o.Kind != nil }) {
		l.out.Skipped("skipped", set.Skipped())
		err = output.Blame(name, output.Usagef("there is no document of a kind that nodespec models"))
	}
	return err
}

// LoadPrimary is Load for a file or a directory that must hold a modelled document.
// A pool's node class in a version that is not modelled does not stop it.
func (l *Loader) LoadPrimary(names ...string) (*nodespec.Set, error) {
	set, err := l.ReadSet(names, nil)
	if err != nil {
		return nil, err
	}
	kinds, found := l.Kinds(), false
	for _, o := range set.Objects() {
		switch {
		case slices.ContainsFunc(kinds, func(k nodespec.Kind) bool { return k.Secondary && k.KubernetesKind == o.KubernetesKind }):
		case o.Kind != nil:
			found = true
		case o.Err() != nil:
			return set, l.NeedSome(set, names[0])
		}
	}
	if found {
		return set, nil
	}
	return set, l.NeedSome(set, names[0])
}
