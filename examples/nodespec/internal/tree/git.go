package tree

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// Versions returns the places of some names as a commit has them, and as they are now.
// It writes the commit to scratch, whole, since a base may lie anywhere. A name that one
// version lacks is left out of it. What git ignores is left out of the present one.
func Versions(ref string, names []string, scratch string) (old, updated []*Place, err error) {
	start := Real(names[0])
	for info, err := os.Stat(start); (err != nil || !info.IsDir()) && start != filepath.Dir(start); info, err = os.Stat(start) {
		start = filepath.Dir(start)
	}
	top, err := git(start, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, nil, err
	}
	top = Real(top)
	commit, err := git(top, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, nil, errors.New("git knows no such commit; in a shallow clone, fetch it first")
	}
	oldTop := filepath.Join(Real(scratch), "tree")
	if err := export(top, commit, oldTop, filepath.Join(Real(scratch), "index")); err != nil {
		return nil, nil, err
	}
	ignored, err := ignoredIn(top)
	if err != nil {
		return nil, nil, err
	}
	root := filepath.ToSlash(top)
	if !filepath.IsAbs(names[0]) {
		root = (&Place{Root: ".", Top: Real(".")}).Spell(top)
	}
	for _, name := range names {
		below, err := filepath.Rel(top, filepath.Join(Real(filepath.Dir(name)), filepath.Base(name)))
		if err != nil || !filepath.IsLocal(below) {
			below, err = filepath.Rel(top, Real(name))
		}
		if err != nil || !filepath.IsLocal(below) {
			return nil, nil, fmt.Errorf("%s is not in the repository at %s", name, root)
		}
		was, is := placeIn(ref+":", oldTop, below, nil), placeIn(root, top, below, ignored)
		if was == nil && is == nil {
			return nil, nil, fmt.Errorf("%s is neither in that commit nor on disk", name)
		}
		old, updated = append(old, was...), append(updated, is...)
	}
	return old, updated, nil
}

// placeIn returns one place, or none if the tree lacks it.
func placeIn(root, top, below string, ignored map[string]bool) []*Place {
	onDisk := filepath.Join(top, below)
	if _, err := os.Stat(onDisk); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	place := newPlace(path.Join(root, filepath.ToSlash(below)), onDisk)
	place.Root, place.Top, place.ignored = root, top, ignored
	return []*Place{place}
}

// export writes a commit's files, with those of the submodules that are checked out.
// It uses an index of its own, and not git archive, which obeys export-ignore.
func export(repository, commit, to, index string) error {
	env := []string{"GIT_INDEX_FILE=" + index, "GIT_LFS_SKIP_SMUDGE=1"}
	if err := os.MkdirAll(to, 0o700); err != nil {
		return err
	}
	if _, err := git(repository, env, "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "read-tree", "--no-recurse-submodules", commit); err != nil {
		return err
	}
	if _, err := git(repository, env, "-c", "core.sparseCheckout=false", "checkout-index", "--all", "--prefix="+to+string(filepath.Separator)); err != nil {
		return err
	}
	listing, err := git(repository, nil, "ls-tree", "-r", "-d", "-z", commit)
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(listing, "\x00") {
		rest, isSubmodule := strings.CutPrefix(entry, "160000 commit ")
		pinned, name, _ := strings.Cut(rest, "\t")
		if _, err := os.Stat(filepath.Join(repository, name, ".git")); !isSubmodule || err != nil {
			continue
		}
		if err := export(filepath.Join(repository, name), pinned, filepath.Join(to, name), index+"+"); err != nil {
			return fmt.Errorf("the submodule %s: %w", name, err)
		}
	}
	return os.Remove(index)
}

func ignoredIn(top string) (map[string]bool, error) {
	listing, err := git(top, nil, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(listing, "\x00") {
		ignored[filepath.Join(top, name)] = name != ""
	}
	return ignored, err
}

func git(folder string, env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command("git", args...)
	command.Dir, command.Env, command.Stderr = folder, append(os.Environ(), env...), &stderr
	out, err := command.Output()
	if err != nil {
		said, _, _ := strings.Cut(stderr.String(), "\n")
		return "", fmt.Errorf("git: %s", cmp.Or(said, err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
