// Package match sorts documents into clusters, finds what their references mean, and
// pairs the old with the new. It knows only their names and their files.
package match

import (
	"iter"
	"path"
)

// Name is what a document is called, or what a reference asks for.
type Name struct{ Group, Kind, Namespace, Name string }

// File is a file of documents.
type File struct {
	// Name is its clean path, and Root the folder in which it was found, or "".
	Name, Root string
	// Whole is set if the file is a cluster by itself, as a plan is.
	Whole bool
	// Rendered is set if it is all that a tool built of some source.
	Rendered bool
}

// Key is a document.
type Key struct {
	Name
	File File
	// Ours is set for the kinds whose names tell clusters apart.
	Ours bool
}

// identity is the name, for which a document without one takes its file's.
func (k Key) identity() Name {
	if k.Name.Name == "" {
		k.Name.Name = "/" + path.Base(k.File.Name)
	}
	return k.Name
}

// folder is "" at the top. A whole file stands for a folder.
func (f File) folder() string {
	if f.Whole {
		return f.Name
	}
	return parent(f.Name)
}

func parent(name string) string {
	if folder := path.Dir(name); folder != "." && folder != "/" {
		return folder
	}
	return ""
}

// upwards gives a folder and those above it. The last is "".
func upwards(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := folder; yield(at) && at != ""; {
			at = parent(at)
		}
	}
}

// layout holds the folders that have several clusters: some name stands in two folders at or below each.
type layout map[string]bool

func (l layout) add(keys []Key) {
	for _, namesakes := range repeated(keys) {
		first := map[string]string{} // by each folder, one below it that has the name
		for _, k := range namesakes {
			if k.File.Whole {
				continue
			}
			for folder := range upwards(k.File.folder()) {
				if other, seen := first[folder]; !seen {
					first[folder] = k.File.folder()
				} else if other != k.File.folder() {
					l[folder] = true
				}
			}
		}
	}
}

// repeated returns the documents of each of our names that stands in more than one folder.
func repeated(keys []Key) map[Name][]Key {
	folders, namesakes := make(map[Name]string, len(keys)), map[Name][]Key{}
	for _, k := range keys {
		if folder, seen := folders[k.identity()]; k.Ours && !seen {
			folders[k.identity()] = k.File.folder()
		} else if k.Ours && folder != k.File.folder() {
			namesakes[k.identity()] = []Key{}
		}
	}
	for _, k := range keys {
		if some := namesakes[k.identity()]; some != nil && k.Ours {
			namesakes[k.identity()] = append(some, k)
		}
	}
	return namesakes
}

// home returns a file's cluster: the largest folder around it in which no name
// repeats. The files that lie right in a folder of several clusters are one more.
func (l layout) home(file File) string {
	home := file.folder()
	if file.Whole {
		return home
	}
	for folder := range upwards(home) {
		if l[folder] {
			break
		}
		home = folder
	}
	return home
}
