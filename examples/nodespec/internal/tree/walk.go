package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// notEntered are the folders in which tools keep what is not the user's.
var notEntered = []string{".git", "node_modules", "vendor", ".terraform", ".terragrunt-cache"}

// mostLinked limits the folders that are read through links, since a few links can stand for billions.
const mostLinked = 10_000

// Walker lists files.
type Walker struct {
	// Skip gets each thing that could hold a document and is passed over.
	Skip func(name, why string)
	// Fail gets each thing that cannot be opened.
	Fail func(name string, err error)

	exclude []string
}

// Exclude leaves out the files and directories that match a pattern.
func (w *Walker) Exclude(pattern string) error {
	pattern = path.Clean(strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(pattern), "**/"), "/**"))
	if _, err := path.Match(pattern, ""); err != nil || strings.Contains(pattern, "**") {
		return errors.New("must be a name or a path, in which * ? and [a-z] match within one name")
	}
	w.exclude = append(w.exclude, pattern)
	return nil
}

// ExcludesAny reports whether a pattern has been given.
func (w *Walker) ExcludesAny() bool { return w.exclude != nil }

// matches reports whether a pattern matches the last names of a path.
func (w *Walker) matches(name string) bool {
	names := strings.Split(path.Clean(name), "/")
	return slices.ContainsFunc(w.exclude, func(pattern string) bool {
		last := names[max(len(names)-1-strings.Count(pattern, "/"), 0):]
		matches, _ := path.Match(pattern, strings.Join(last, "/")) // Exclude has checked the pattern
		return matches
	})
}

// Excludes reports whether a pattern matches a file, or a folder between it and a place.
func (w *Walker) Excludes(name string, from *Place) bool {
	if from.IsDir && name == path.Clean(from.Name) {
		return false
	}
	folder := path.Dir(name)
	return w.matches(name) || folder != path.Dir(folder) && w.Excludes(folder, from)
}

// Walk puts in place of each folder all its files, at any depth.
func (w *Walker) Walk(places []*Place) []File {
	var files []File
	for _, place := range places {
		switch {
		case place.IsDir:
			v := walk{Walker: w, place: place}
			v.folder(place.Name, []string{place.Path}, false)
			files = append(files, v.files...)
		case w.Excludes(place.Name, place):
			w.Skip(place.Name, "it matches --exclude")
		default:
			files = append(files, File{Name: place.Name, Path: place.Path, Place: place})
		}
	}
	return files
}

type walk struct {
	*Walker
	place  *Place
	files  []File
	linked int // folders read through a link
}

// folder lists the last of the folders on disk that lead to name.
func (w *walk) folder(name string, trail []string, viaLink bool) {
	if viaLink {
		if w.linked++; w.linked == mostLinked+1 {
			w.Fail(w.place.Name, fmt.Errorf("its links lead to over %d folders; leave some out with --exclude", mostLinked))
		}
		if w.linked > mostLinked {
			return
		}
	}
	here := trail[len(trail)-1]
	entries, err := os.ReadDir(here)
	if err != nil {
		w.Fail(name, err)
	}
	for _, entry := range entries {
		file := File{Name: path.Join(name, entry.Name()), Path: filepath.Join(here, entry.Name()), Place: w.place}
		switch {
		case w.matches(file.Name) || slices.Contains(notEntered, entry.Name()) || w.place.ignored[file.Path]:
		case entry.IsDir():
			w.folder(file.Name, append(trail, file.Path), viaLink)
		default:
			w.file(file, entry, trail)
		}
	}
}

func (w *walk) file(file File, entry fs.DirEntry, trail []string) {
	isData := file.IsData()
	switch info, err := os.Stat(file.Path); {
	case err != nil && isData:
		w.files = append(w.files, file) // reading it gives the error
	case err != nil && entry.Type()&fs.ModeSymlink != 0:
		w.Skip(file.Name, "the link leads nowhere")
	case err != nil:
		w.Fail(file.Name, err)
	case info.IsDir():
		w.link(file, trail)
	case info.Mode().IsRegular():
		if file.Size = info.Size(); isData && file.Size > Largest {
			w.Skip(file.Name, fmt.Sprintf("it is larger than %d MiB; name it to have it read", Largest>>20))
		}
		w.files = append(w.files, file)
	case isData:
		w.Skip(file.Name, errIrregular.Error())
	}
}

func (w *walk) link(link File, trail []string) {
	switch target := Real(link.Path); {
	case !Within(target, w.place.Top):
		w.Skip(link.Name, "the link leads out of the folder; name it to have it read")
	case slices.ContainsFunc(trail, func(folder string) bool { return Within(folder, target) }):
		w.Skip(link.Name, "the link leads to a folder that holds it")
	default:
		w.folder(link.Name, append(trail, target), true)
	}
}
