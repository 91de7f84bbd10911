package input

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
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

// ReadSet reads files and directories on all cores. Its error is for the files
// that cannot be opened; the set has the rest. replaces may be nil.
func (l *Loader) ReadSet(names []string, replaces *nodespec.Set) (*nodespec.Set, error) {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{Kind: l.Kind, Replaces: replaces, AllowUnknown: l.AllowUnknown}, l.Systems()...)
	if err != nil {
		return nil, output.Usage(err)
	}
	files := l.Expand(names)
	sets, errs := make([]*nodespec.Set, len(files)), make([]error, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				file := files[i]
				file.Data, errs[i] = l.Read(file.Name)
				sets[i] = reader.Read(file)
			}
		})
	}
	workers.Wait()
	return reader.Join(sets...), errors.Join(errs...)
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
