package reach

import (
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// interpolation is a piece of a path that some tool fills in.
	interpolation = regexp.MustCompile(`\$\{[^}"]*\}|\{\{[^}\n]*\}\}|\$values\b`)
	ownFolder     = regexp.MustCompile(`\$\{(path\.(module|root|cwd)|get_terragrunt_dir\(\))\}|file://`)
	pathLike      = regexp.MustCompile(`[\w.*@+-]*[./][\w.*@+/-]*|"[\w-]+"`)
	globs         = strings.NewReplacer(`\*\*/`, "(.*/)?", `\*\*`, ".*", `\*`, "[^/]*")
)

// withGlobs puts a star for each interpolation.
func withGlobs(text []byte) string {
	text = ownFolder.ReplaceAllFunc(text, func(match []byte) []byte {
		if match[0] == '$' {
			return []byte(".")
		}
		return nil
	})
	return string(interpolation.ReplaceAll(text, []byte("*")))
}

// mentioned returns the files and folders whose path stands in a file's text, but for the folders that it lies in.
func (v *version) mentioned(from string, text []byte) []string {
	var paths []string
	words := pathLike.FindAllString(withGlobs(text), -1)
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		if word = strings.Trim(word, `"`); strings.Trim(word, "*./") == "" {
			continue
		}
		paths = append(paths, v.matching(path.Join(path.Dir(from), word))...)
		if rest, rooted := strings.CutPrefix(word, "*/"); rooted { // the star may stand for the root, or the file's folder
			paths = slices.Concat(paths, v.fromRoot(rest), v.matching(path.Join(path.Dir(from), rest)))
		}
	}
	return slices.DeleteFunc(paths, func(to string) bool { return to == "." || to == from || strings.HasPrefix(from, to+"/") })
}

// fromRoot takes a path from the root of the repository, which may lie above the tree's.
func (v *version) fromRoot(name string) []string {
	name = strings.TrimPrefix(path.Clean("/"+name), "/")
	paths, top := v.matching(path.Clean(name)), filepath.ToSlash(v.top)+"/"
	for i, r := range name + "/" {
		if r == '/' && strings.HasSuffix(top, "/"+name[:i]+"/") {
			paths = append(paths, v.matching(path.Join(".", name[i:]))...)
		}
	}
	return paths
}

// matching returns the files and folders that a path or a pattern stands for.
func (v *version) matching(pattern string) []string {
	if !strings.Contains(pattern, "*") {
		if _, isFolder := v.folders[pattern]; isFolder || v.files[pattern] != nil {
			return []string{pattern}
		}
		return nil
	}
	if strings.Trim(pattern, "*/") == "" { // all of it is filled in, so it says nothing
		return nil
	}
	matcher := regexp.MustCompile("^" + globs.Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "*"))) + "$")
	var paths []string
	for _, names := range []func(func(string) bool){maps.Keys(v.files), maps.Keys(v.folders)} {
		for name := range names {
			if name != "." && isHidden(name) == isHidden(pattern) && matcher.MatchString(name) {
				paths = append(paths, name)
			}
		}
	}
	return paths
}
