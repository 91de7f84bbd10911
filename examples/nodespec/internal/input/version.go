package input

import (
	"crypto/sha256"
	"errors"
	"os"
	"path"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/examples/nodespec/internal/reach"
	"github.com/nodespec/nodespec/examples/nodespec/internal/render"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// version is the files of one side, on their way to a set.
type version struct {
	*Loader
	reader *nodespec.Reader
	names  reach.Names
	files  []tree.File

	targets  []*render.Target
	included []tree.File        // the kustomizations that are no target
	traits   map[string]traits  // by path on disk
	rendered map[string][]byte  // by name: the output of a target or of --render
	inputs   map[string]bool    // by name: what a Pulumi program reads
	sources  map[string]*source // by name
}

// source is a file that has been read.
type source struct {
	tree.File
	set    *nodespec.Set
	digest [sha256.Size]byte
	empty  bool // it has no document; told only of what was named or rendered
}

// renderedName stands, in a folder, for the output of --render.
const renderedName = "(rendered)"

func (l *Loader) open(places []*tree.Place, replaces *nodespec.Set) (*version, error) {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{Kind: l.Kind, Replaces: replaces, AllowUnknown: l.AllowUnknown}, l.Systems()...)
	if err != nil {
		return nil, output.Usage(err)
	}
	v := &version{
		Loader: l, reader: reader, names: reach.NewNames(reader, l.Kinds()),
		inputs: map[string]bool{}, traits: map[string]traits{}, rendered: map[string][]byte{}, sources: map[string]*source{},
	}
	for _, place := range places {
		if l.RenderCommand == "" || !place.IsDir {
			v.files = append(v.files, l.Walk([]*tree.Place{place})...)
			continue
		}
		l.out.Progress("running --render", 0, 0)
		file := tree.File{Name: path.Join(place.Name, renderedName), Place: place}
		if v.rendered[file.Name], err = render.Shell(l.RenderCommand, place.Path); err != nil {
			return nil, output.Blame(place.Name, output.Usagef("--render: %w", err))
		}
		v.files, l.ranRender = append(v.files, file), true
	}
	if l.Renders {
		v.targets, v.included = render.Targets(v.files, reach.Deployed(v.files))
	}
	return v, nil
}

// CheckRender refuses, at the end of a run, a --render that had no effect.
func (l *Loader) CheckRender() error {
	if l.RenderCommand != "" && !l.ranRender {
		return output.Usagef("--render runs in a directory, and none was given")
	}
	return nil
}

func asRead(file tree.File, data []byte) nodespec.File {
	read := nodespec.File{Name: file.Name, Data: data}
	if file.Place.IsDir {
		read.Root = file.Place.Root
	}
	return read
}

// read takes, on all cores, what has been rendered and the files that no target lists.
// A later call takes what has been rendered since.
func (v *version) read() error {
	listed := map[string]bool{}
	for _, t := range v.targets {
		for _, file := range t.Files() {
			listed[file] = true
		}
	}
	files := slices.DeleteFunc(slices.Clone(v.files), func(file tree.File) bool {
		_, isRendered := v.rendered[file.Name]
		return v.sources[file.Name] != nil || !isRendered && (listed[file.Path] || !file.IsData() && !v.inputs[file.Name])
	})
	sources, errs := make([]*source, len(files)), make([]error, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1) - 1); i < len(files); i = int(next.Add(1) - 1) {
				v.out.Progress("reading file", i+1, len(files))
				sources[i], errs[i] = v.readFile(files[i])
			}
		})
	}
	workers.Wait()
	v.out.Progress("working", 0, 0)
	for _, s := range sources {
		v.sources[s.Name] = s
	}
	return errors.Join(errs...)
}

func (v *version) readFile(file tree.File) (*source, error) {
	var err error
	data, isRendered := v.rendered[file.Name]
	switch {
	case isRendered:
	case file.Name == "-":
		data, err = v.Read("-")
	default:
		if data, err = os.ReadFile(file.Path); err != nil {
			err = cannotOpen(file.Name, err)
		}
	}
	read := asRead(file, data)
	if read.Rendered = isRendered; isRendered {
		read.Root = file.Place.Root
	}
	s := &source{File: file, set: v.reader.Read(read)}
	if err == nil {
		err = v.rereadAsDump(s, data)
	}
	if len(s.set.Objects()) > 0 {
		s.digest = sha256.Sum256(data)
	} else if err == nil && !s.set.IsPlan() {
		s.empty = len(s.set.Skipped()) == 0
	}
	return s, err
}

// set joins what has been read, in the order of the files.
func (v *version) set() *nodespec.Set {
	var sets []*nodespec.Set
	for _, file := range v.files {
		if s := v.sources[file.Name]; s != nil {
			sets = append(sets, s.set)
		}
	}
	return v.reader.Join(sets...)
}

// errEmpty is for an old side with no document.
var errEmpty = errors.New("the old side is empty, which is what a failed render leaves; to compare with nothing, give an empty directory")
