package main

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
)

// standardInput can be read once.
type standardInput struct {
	io.Reader
	taken atomic.Bool
}

func (s *session) read(file string) ([]byte, error) {
	var data []byte
	var err error
	switch {
	case file != "-":
		data, err = os.ReadFile(filepath.FromSlash(file))
	case s.stdin.taken.Swap(true):
		err = errors.New("standard input can be given only once")
	default:
		data, err = readPipe(s.stdin)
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
	return blame(file, usageError{err})
}

// readSet reads files and directories on all cores. Its error is for the files
// that cannot be opened; the set has the rest. replaces may be nil.
func (s *session) readSet(names []string, replaces *nodespec.Set) (*nodespec.Set, error) {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{Kind: s.kindName, Replaces: replaces, AllowUnknown: s.allowUnknown}, s.systems()...)
	if err != nil {
		return nil, usageError{err}
	}
	files := s.expand(names)
	sets, errs := make([]*nodespec.Set, len(files)), make([]error, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				file := files[i]
				file.Data, errs[i] = s.read(file.Name)
				sets[i] = reader.Read(file)
			}
		})
	}
	workers.Wait()
	return reader.Join(sets...), errors.Join(errs...)
}

// load is readSet for a command that needs every file, and every document's kind.
func (s *session) load(names []string, replaces *nodespec.Set) (*nodespec.Set, error) {
	set, err := s.readSet(names, replaces)
	if err != nil {
		return nil, err
	}
	return set, ofSet(set.Err())
}

func (s *session) needSome(set *nodespec.Set, name string) error {
	err := ofSet(set.Err())
	if err == nil && !slices.ContainsFunc(set.Objects(), func(o *nodespec.Object) bool { return o.Kind != nil }) {
		s.printSkipped("skipped", set.Skipped())
		err = blame(name, usagef("there is no document of a kind that nodespec models"))
	}
	return err
}

// loadPrimary is load for a file or a directory that must hold a modelled document.
// A pool's node class in a version that is not modelled does not stop it.
func (s *session) loadPrimary(name string) (*nodespec.Set, error) {
	set, err := s.readSet([]string{name}, nil)
	if err != nil {
		return nil, err
	}
	kinds, found := s.kinds(), false
	for _, o := range set.Objects() {
		switch {
		case slices.ContainsFunc(kinds, func(k nodespec.Kind) bool { return k.Secondary && k.KubernetesKind == o.KubernetesKind }):
		case o.Kind != nil:
			found = true
		case o.Err() != nil:
			return set, s.needSome(set, name)
		}
	}
	if found {
		return set, nil
	}
	return set, s.needSome(set, name)
}

// loadOne returns the one document that a file is about.
func (s *session) loadOne(name string) (*nodespec.Object, error) {
	set, err := s.loadPrimary(name)
	if err != nil {
		return nil, err
	}
	o, err := set.Main()
	return o, blame(name, ofSet(err))
}
