package input

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

// largestFound is the size in bytes above which a file is read only if it is named.
const largestFound = 32 << 20

// dataFile matches the name of a YAML or JSON file, of a template that may give one, or of Terraform's configuration.
var dataFile = regexp.MustCompile(`(?i:\.(ya?ml|json)$)|((?i:\.(ya?ml|json))|^[^.]+)\.(tpl|tmpl|tftpl|gotmpl|j2|jinja|template)$|\.(tf|tofu)$|^Kustomization$`)

// Exclude leaves out the files and directories that match a pattern.
func (l *Loader) Exclude(pattern string) error {
	pattern = path.Clean(strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(pattern), "**/"), "/**"))
	if _, err := path.Match(pattern, ""); err != nil || strings.Contains(pattern, "**") {
		return errors.New("must be a name or a path, in which * ? and [a-z] match within one name")
	}
	l.exclude = append(l.exclude, pattern)
	return nil
}

// excluded reports whether a pattern matches the last names of a path.
func (l *Loader) excluded(file string) bool {
	names := strings.Split(path.Clean(file), "/")
	return slices.ContainsFunc(l.exclude, func(pattern string) bool {
		last := names[max(len(names)-1-strings.Count(pattern, "/"), 0):]
		matches, _ := path.Match(pattern, strings.Join(last, "/")) // the pattern was checked with its flag
		return matches
	})
}

// excludedOrInside is excluded for a file that was named, whose folders no walk has passed.
func (l *Loader) excludedOrInside(file string) bool {
	folder := path.Dir(file)
	return l.excluded(file) || folder != path.Dir(folder) && l.excludedOrInside(folder)
}

// Expand puts in place of each directory its YAML and JSON files, at any depth.
// The files have no data yet.
func (l *Loader) Expand(names []string) []nodespec.File {
	var files []nodespec.File
	for _, name := range names {
		root := filepath.ToSlash(name)
		if info, err := os.Stat(name); name == "-" || err != nil || !info.IsDir() {
			if l.excludedOrInside(root) {
				output.Findings(l.out.Stderr, root, nodespec.Findings{{Message: "skipped: it matches --exclude"}})
			} else {
				files = append(files, nodespec.File{Name: root})
			}
			continue
		}
		// The walk fails only if its function does. A DirFS follows a link at its root.
		_ = fs.WalkDir(os.DirFS(name), ".", func(below string, entry fs.DirEntry, err error) error {
			file := path.Join(root, below)
			switch {
			case err != nil:
				l.out.Fail(cannotOpen(file, err))
			case below == ".":
			case l.excluded(file) || slices.Contains([]string{".git", "node_modules", "vendor"}, entry.Name()):
				if entry.IsDir() {
					return fs.SkipDir
				}
			case !entry.IsDir() && l.worthReading(file, entry):
				files = append(files, nodespec.File{Name: file, Root: root})
			}
			return nil
		})
	}
	return files
}

// worthReading says so where it passes over something that could hold a document.
func (l *Loader) worthReading(file string, entry fs.DirEntry) bool {
	isData := dataFile.MatchString(entry.Name())
	if !isData && entry.Type()&fs.ModeSymlink == 0 {
		return false
	}
	var why string
	switch info, err := os.Stat(filepath.FromSlash(file)); {
	case err != nil && isData:
		return true // reading it gives the error
	case err != nil:
		why = "the link leads nowhere"
	case info.IsDir():
		why = "a link to a directory is not followed; name it to have it read"
	case !isData:
		return false
	case !info.Mode().IsRegular():
		why = "it is no regular file" // to read a pipe would hang
	case info.Size() > largestFound:
		why = fmt.Sprintf("it is larger than %d MiB; name it to have it read", largestFound>>20)
	default:
		return true
	}
	output.Findings(l.out.Stderr, file, nodespec.Findings{{Message: "skipped: " + why}})
	return false
}
