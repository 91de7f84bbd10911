package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
		data, err = os.ReadFile(file)
	case s.stdin.taken.Swap(true):
		err = errors.New("standard input can be given only once")
	default:
		data, err = io.ReadAll(s.stdin)
	}
	if err != nil {
		return nil, cannotOpen(file, err)
	}
	return data, nil
}

func cannotOpen(file string, err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return fileError{file, usageError{err}}
}

// inputFile is a file that was named, or found in a directory that was.
type inputFile struct {
	name  string
	found bool
}

// expand puts in place of each directory its YAML and JSON files, at any depth.
func (s *session) expand(names []string) []inputFile {
	var files []inputFile
	for _, name := range names {
		if info, err := os.Stat(name); name == "-" || err != nil || !info.IsDir() {
			files = append(files, inputFile{name: name})
			continue
		}
		// The walk fails only if its function does. A DirFS follows a link at its root.
		_ = fs.WalkDir(os.DirFS(name), ".", func(path string, _ fs.DirEntry, err error) error {
			path = filepath.Join(name, path)
			if err != nil {
				s.fail(cannotOpen(path, err))
			} else if slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))) && isFile(path) {
				files = append(files, inputFile{name: path, found: true})
			}
			return nil
		})
	}
	return files
}

// isFile is false for a directory, and for a pipe, whose reading would hang.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}

// input is a document of a kind that we model.
type input struct {
	nodespec.Document
	file string
	kind kind
}

// blame puts an error at the input's place.
func (in input) blame(err error) error {
	if err == nil {
		return nil
	}
	return fileError{in.file, err}
}

// identity pairs a document with its other version. One without a name goes by its file's.
func (in input) identity() [3]string {
	if in.Name == "" {
		return [3]string{in.kind.id().name, "", filepath.Base(in.file)}
	}
	return [3]string{in.kind.id().name, in.Namespace, in.Name}
}

// load returns the documents that we model in a file or a directory. With a
// fallback, that is the kind of the documents that do not name theirs.
func (s *session) load(name string, fallback kind) ([]input, error) {
	var inputs []input
	for _, file := range s.expand([]string{name}) {
		data, err := s.read(file.name)
		if err != nil {
			return nil, err
		}
		for doc, err := range nodespec.Split(data) {
			in := input{Document: doc, file: file.name}
			if err == nil {
				in.kind, err = s.detect(doc, fallback, file.found)
			}
			if err != nil {
				return nil, in.blame(err)
			}
			if in.kind != nil {
				inputs = append(inputs, in)
			}
		}
	}
	return inputs, nil
}

// loadSome is load for a file that must hold a document.
func (s *session) loadSome(name string) ([]input, error) {
	inputs, err := s.load(name, nil)
	if err == nil && len(inputs) == 0 {
		err = fileError{name, usagef("there is no document of a kind that nodespec models")}
	}
	return inputs, err
}

// loadOne is load for a file that must hold exactly one document.
func (s *session) loadOne(name string) (input, error) {
	inputs, err := s.loadSome(name)
	if err != nil {
		return input{}, err
	}
	if len(inputs) > 1 {
		return input{}, fileError{name, usagef("there are %d documents, and this command takes one; --kind picks by kind", len(inputs))}
	}
	return inputs[0], nil
}

// requireValid fails with the input's errors.
func (in input) requireValid() error {
	report, err := in.kind.check(in.Document, nil)
	if err == nil && !report.Valid() {
		err = report.Errors
	}
	return in.blame(err)
}
