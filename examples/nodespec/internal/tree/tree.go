// Package tree finds the files that a command line stands for, on disk or in a commit.
package tree

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// Largest is the size in bytes above which a file is read only if it is named.
const Largest = 32 << 20

// Place is a file or a folder that the user gave.
type Place struct {
	// Name is how output spells it, with forward slashes.
	Name string
	// Path is where it is on disk.
	Path string
	// Root is the Name of the tree that it is part of, and Top that tree's Path,
	// without links. For a place that stands alone, they are its own folder's.
	Root, Top string
	IsDir     bool
	// ignored holds the paths below Top that git does not track, and never would.
	ignored map[string]bool
}

// Places takes the names on a command line.
func Places(names ...string) []*Place {
	places := make([]*Place, len(names))
	for i, name := range names {
		places[i] = newPlace(filepath.ToSlash(name), name)
	}
	return places
}

func newPlace(name, onDisk string) *Place {
	if name == "-" {
		return &Place{Name: name, Path: name}
	}
	if info, err := os.Stat(onDisk); err == nil && info.IsDir() {
		top := Real(onDisk)
		return &Place{Name: name, Path: top, Root: name, Top: top, IsDir: true}
	}
	top := Real(filepath.Dir(onDisk))
	return &Place{Name: name, Path: filepath.Join(top, filepath.Base(onDisk)), Root: path.Dir(name), Top: top}
}

// Spell returns the name for any path on disk, as seen from the place.
func (p *Place) Spell(onDisk string) string {
	below, err := filepath.Rel(p.Top, onDisk)
	if err != nil {
		return filepath.ToSlash(onDisk)
	}
	return path.Join(p.Root, filepath.ToSlash(below))
}

// Real returns an absolute path, without links as far as it exists.
func Real(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if folder := filepath.Dir(name); folder != name {
		return filepath.Join(Real(folder), filepath.Base(name))
	}
	return name
}

// Within reports whether a path on disk is a folder, or lies in it.
func Within(name, folder string) bool {
	below, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(below)
}

// File is a file of a place.
type File struct {
	// Name is how output spells it.
	Name string
	// Path is where it is on disk. Only its last name may be a link.
	Path string
	// Size is in bytes, and 0 for a file that was named.
	Size  int64
	Place *Place
}

// Below returns the file's name within its tree, which two versions of it share.
func (f File) Below() string {
	return strings.TrimPrefix(path.Clean(f.Name), strings.TrimSuffix(path.Clean(f.Place.Root), "/")+"/")
}

// dataFile matches the name of a YAML or JSON file, of a template that may give one, or of Terraform's configuration.
var dataFile = regexp.MustCompile(`(?i:\.(ya?ml|json)$)|((?i:\.(ya?ml|json))|^[^.]+)\.(tpl|tmpl|tftpl|gotmpl|j2|jinja|template)$|\.(tf|tofu)$|^Kustomization$`)

// IsData reports whether the file is to be read as documents.
func (f File) IsData() bool {
	return !f.Place.IsDir || f.Size <= Largest && dataFile.MatchString(path.Base(f.Name))
}

// ErrLarge is for a file of over Largest.
var ErrLarge = fmt.Errorf("it is larger than %d MiB", Largest>>20)

var errIrregular = errors.New("it is no regular file") // to read a pipe would hang

// Read returns the content of a file that the user did not name.
func Read(onDisk string) ([]byte, error) {
	switch info, err := os.Stat(onDisk); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errIrregular
	case info.Size() > Largest:
		return nil, ErrLarge
	}
	return os.ReadFile(onDisk)
}
