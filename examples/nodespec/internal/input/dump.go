package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// largeDump is the size in bytes above which a dump among the files is streamed, and not held as a set.
const largeDump = 4 << 20

// dumps is what has been streamed of a running cluster.
type dumps struct {
	sync.Mutex
	objects *snapshot.Builder // nil until a dump is read
	given   os.FileInfo       // that of --cluster, which may lie among the files too
	sought  bool              // among the files
	taken   []string          // the names of the files that are no part of the set
}

// LoadSnapshot returns the running cluster of a dump.
func (l *Loader) LoadSnapshot(file string) (*snapshot.Cluster, error) {
	if err := l.readDump(file); err != nil {
		return nil, err
	}
	running, err := l.dumps.objects.Build()
	return running, output.Blame(file, WithKubectlLine(err))
}

// LoadWithDump is [Loader.Load] beside a dump, which is "" if none was given. The objects are those of that dump,
// and of any among the files that a set cannot hold. They are nil if there is neither.
func (l *Loader) LoadWithDump(names []string, dump string) (*nodespec.Set, *snapshot.Builder, error) {
	if dump != "" {
		if err := l.readDump(dump); err != nil {
			return nil, nil, err
		}
	}
	l.dumps.sought = true
	// The walk passes over a large file, which may then be read as the dump after all.
	skip, skipped := l.Skip, [][2]string(nil)
	l.Skip = func(name, why string) { skipped = append(skipped, [2]string{name, why}) }
	set, err := l.Load(names, nil)
	l.Skip = skip
	for _, each := range skipped {
		if !slices.Contains(l.dumps.taken, each[0]) {
			skip(each[0], each[1])
		}
	}
	return set, l.dumps.objects, err
}

// WithKubectlLine makes the error of a dump that lacks a kind one of usage, and says how to get a whole dump.
func WithKubectlLine(err error) error {
	if incomplete, ok := errors.AsType[*snapshot.IncompleteError](err); ok {
		return output.Usagef("%w; take the dump with: %s", incomplete, snapshot.Command)
	}
	return err
}

// readDump streams a file, or standard input for "-".
func (l *Loader) readDump(file string) error {
	if file == "-" {
		if l.stdin.taken.Swap(true) {
			return cannotOpen(file, errStdinTaken)
		}
		return l.dumps.add(file, l.stdin)
	}
	opened, err := os.Open(filepath.FromSlash(file))
	if err != nil {
		return cannotOpen(file, err)
	}
	defer opened.Close() //nolint:errcheck // it was only read
	if l.dumps.given, err = opened.Stat(); err != nil {
		return cannotOpen(file, err)
	}
	return l.streamDump(file, opened, l.dumps.given.Size())
}

func (l *Loader) streamDump(name string, r io.Reader, size int64) error {
	if size > snapshot.MaxBytes {
		return cannotOpen(name, fmt.Errorf("it is larger than the limit of %d GiB", snapshot.MaxBytes>>30))
	}
	l.out.Progress("reading the dump", 0, 0)
	defer l.out.Progress("working", 0, 0)
	return l.dumps.add(name, r)
}

func (d *dumps) add(name string, r io.Reader) error {
	d.Lock()
	defer d.Unlock()
	if d.objects == nil {
		d.objects = new(snapshot.Builder)
	}
	if err := d.objects.Read(r); err != nil {
		return output.Blame(name, output.Usage(err))
	}
	return nil
}

// takeDumps takes out of the files the dump that has been read, and streams the large ones.
func (v *version) takeDumps() error {
	if !v.dumps.sought && v.dumps.given == nil {
		return nil
	}
	var errs []error
	v.files = slices.DeleteFunc(v.files, func(file tree.File) bool {
		taken, err := v.takeDump(file)
		if errs = append(errs, err); taken {
			v.dumps.taken = append(v.dumps.taken, file.Name)
		}
		return taken
	})
	return errors.Join(errs...)
}

func (v *version) takeDump(file tree.File) (taken bool, err error) {
	info, err := os.Stat(file.Path)
	file.Size = 0 // only its name has a say
	switch {
	case err != nil || !info.Mode().IsRegular():
		return false, nil // it is read, or reported, with the others
	case os.SameFile(info, v.dumps.given):
		return true, nil
	case !v.dumps.sought || info.Size() <= largeDump || !file.IsData():
		return false, nil
	}
	opened, err := os.Open(file.Path)
	if err != nil {
		return true, cannotOpen(file.Name, err)
	}
	defer opened.Close() //nolint:errcheck // it was only read
	if !snapshot.IsDump(opened) {
		return false, nil
	}
	return true, v.streamFound(file.Name, io.NewSectionReader(opened, 0, info.Size()))
}

// rereadAsDump gives a dump that a set cannot hold to the reader of dumps, which takes it or says what is wrong.
func (v *version) rereadAsDump(s *source, data []byte) error {
	if !v.dumps.sought {
		return nil
	}
	isLost := func(each nodespec.Skipped) bool { return each.Cause != nodespec.SkipOtherKind }
	if s.set.Err() == nil && !slices.ContainsFunc(s.set.Skipped(), isLost) || !snapshot.IsDump(bytes.NewReader(data)) {
		return nil
	}
	s.set = nil
	return v.streamFound(s.Name, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
}

func (v *version) streamFound(name string, dump *io.SectionReader) error {
	err := v.streamDump(name, dump, dump.Size())
	if err == nil {
		v.dumps.Lock() // files are read on all cores
		defer v.dumps.Unlock()
		v.note(name, "read as the cluster's dump, so no workload in it counts but its pending pods")
	}
	return err
}
