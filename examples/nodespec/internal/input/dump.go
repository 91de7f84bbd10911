package input

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// ReadDump adds to a builder the objects of a file, or of standard input for "-", as they stream by.
func (l *Loader) ReadDump(file string, into *snapshot.Builder) error {
	var dump io.Reader = l.stdin
	if file != "-" {
		opened, err := os.Open(filepath.FromSlash(file))
		if err != nil {
			return cannotOpen(file, err)
		}
		defer opened.Close() //nolint:errcheck // it was only read
		if info, err := opened.Stat(); err == nil && info.Size() > snapshot.MaxBytes {
			return cannotOpen(file, fmt.Errorf("it is larger than the limit of %d GiB", snapshot.MaxBytes>>30))
		}
		dump = opened
	} else if l.stdin.taken.Swap(true) {
		return cannotOpen(file, errStdinTaken)
	}
	if err := into.Read(dump); err != nil {
		return output.Blame(file, output.Usage(err))
	}
	return nil
}

// LoadSnapshot returns the running cluster of a dump.
func (l *Loader) LoadSnapshot(file string) (*snapshot.Cluster, error) {
	var objects snapshot.Builder
	if err := l.ReadDump(file, &objects); err != nil {
		return nil, err
	}
	running, err := objects.Build()
	return running, output.Blame(file, WithKubectlLine(err))
}

// WithKubectlLine makes the error of a dump that lacks a kind one of usage, and says how to get a whole dump.
func WithKubectlLine(err error) error {
	if incomplete, ok := errors.AsType[*snapshot.IncompleteError](err); ok {
		return output.Usagef("%w; take the dump with: %s", incomplete, snapshot.Command)
	}
	return err
}
