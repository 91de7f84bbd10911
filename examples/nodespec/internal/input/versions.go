package input

import (
	"crypto/sha256"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/examples/nodespec/internal/reach"
	"github.com/nodespec/nodespec/examples/nodespec/internal/render"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// Versions is the two sides of a change.
type Versions struct {
	Old, New *nodespec.Set
	// Unread holds what has changed and may feed our kinds, and is in neither set.
	Unread []reach.Change
	// HasUnread is set if there is any such thing, changed or not.
	HasUnread bool
}

// ReadVersions reads an old and a new file or directory.
func (l *Loader) ReadVersions(old, updated string) (Versions, error) {
	return l.readVersions(tree.Places(old), tree.Places(updated))
}

// ReadSince reads files and directories as a commit has them, and as they are now.
// Call done after the last output, which may look into the old files.
func (l *Loader) ReadSince(ref string, names []string) (_ Versions, done func(), err error) {
	scratch, err := os.MkdirTemp("", "nodespec-")
	if err != nil {
		return Versions{}, func() {}, output.Usage(err)
	}
	done = func() { _ = os.RemoveAll(scratch) } // at worst it stays among the temporary files
	l.out.Progress("checking out the base", 0, 0)
	old, updated, err := tree.Versions(ref, names, scratch)
	if err != nil {
		return Versions{}, done, output.Usagef("--base %q: %w", ref, err)
	}
	versions, err := l.readVersions(old, updated)
	return versions, done, err
}

func (l *Loader) readVersions(oldPlaces, newPlaces []*tree.Place) (Versions, error) {
	old, err := l.open(oldPlaces, nil)
	if err != nil {
		return Versions{}, err
	}
	old.build(func(t *render.Target) bool { return old.traitsOf(t)&hasOurs != 0 })
	if err := errors.Join(old.read(), old.refuseEmpty()); err != nil {
		return Versions{}, err
	}
	updated, err := l.open(newPlaces, old.set())
	if err != nil {
		return Versions{}, err
	}
	c := newChange(old, updated)
	c.build(func(v *version, t *render.Target) bool {
		return v.traitsOf(t)&hasOurs != 0 || v.traitsOf(t)&hasDeployers != 0 && c.touches(t)
	})
	c.markRemovedOverlays()
	if err := errors.Join(old.read(), updated.read()); err != nil {
		return Versions{}, err
	}
	if !maps.Equal(old.digestsOfOurs(), updated.digestsOfOurs()) { // then some workloads may no longer fit
		c.build(func(v *version, t *render.Target) bool { return v.traitsOf(t)&hasWorkloads != 0 })
	}
	old.addInputs()
	updated.addInputs()
	if err := errors.Join(old.read(), updated.read()); err != nil {
		return Versions{}, err
	}
	c.dropBroken()
	if err := updated.report(c.touches); err != nil {
		l.out.Fail(err)
	}
	versions := Versions{Old: old.set(), New: updated.set()}
	versions.Unread, versions.HasUnread = reach.Compare(c.asRead(old, versions.Old), c.asRead(updated, versions.New), updated.names)
	return versions, nil
}

// addInputs has the next read take the files that a Pulumi program reads, whatever their names.
func (v *version) addInputs() {
	places, patterns := map[*tree.Place]bool{}, v.set().Inputs()
	for _, file := range v.files {
		places[file.Place] = true
	}
	for place := range places {
		around := *place // the program may be a file that was named
		around.IsDir = true
		for _, pattern := range patterns {
			below, _ := filepath.Rel(place.Root, pattern) // if there is none, nothing matches
			found, _ := filepath.Glob(filepath.Join(place.Top, below))
			for _, onDisk := range found {
				file := tree.File{Name: place.Spell(onDisk), Path: onDisk, Place: &around}
				if _, err := tree.Read(onDisk); err == nil && !v.inputs[file.Name] && !v.Excludes(file.Name, place) {
					if v.inputs[file.Name] = true; !slices.ContainsFunc(v.files, func(f tree.File) bool { return f.Name == file.Name }) {
						v.files = append(v.files, file)
					}
				}
			}
		}
	}
}

func (v *version) refuseEmpty() error {
	for _, file := range v.files {
		if s := v.sources[file.Name]; s != nil && s.empty && (path.Base(file.Name) == renderedName || !file.Place.IsDir && v.built[file.Name] == nil) {
			return output.Blame(file.Name, output.Usage(errEmpty))
		}
	}
	return nil
}

type digest = [sha256.Size]byte

func (v *version) digestsOfOurs() map[string]digest {
	digests := map[string]digest{}
	for _, s := range v.sources {
		if slices.ContainsFunc(s.set.Objects(), func(o *nodespec.Object) bool { return o.Kind != nil }) {
			digests[s.Below()] = s.digest
		}
	}
	return digests
}

// change is two versions, with their targets paired by their place in the tree.
type change struct {
	old, updated *version
	other        map[*render.Target]*render.Target
}

func newChange(old, updated *version) change {
	c, was := change{old, updated, map[*render.Target]*render.Target{}}, map[string]*render.Target{}
	for _, t := range old.targets {
		was[path.Dir(t.Below())] = t
	}
	for _, t := range updated.targets {
		if earlier := was[path.Dir(t.Below())]; earlier != nil {
			c.other[t], c.other[earlier] = earlier, t
		}
	}
	return c
}

// build builds both versions of each target that is wanted in either.
func (c change) build(wanted func(*version, *render.Target) bool) {
	for _, sides := range [][2]*version{{c.old, c.updated}, {c.updated, c.old}} {
		sides[0].build(func(t *render.Target) bool {
			return wanted(sides[0], t) || c.other[t] != nil && wanted(sides[1], c.other[t])
		})
	}
}

// touches reports whether any file of a target differs from its other version.
func (c change) touches(t *render.Target) bool {
	return c.other[t] == nil || !maps.Equal(digestsOf(t), digestsOf(c.other[t]))
}

func digestsOf(t *render.Target) map[string]digest {
	digests := map[string]digest{}
	for _, file := range t.Files() {
		data, _ := tree.Read(file) // a missing one is empty
		digests[fileOf(t, file).Below()] = sha256.Sum256(data)
	}
	return digests
}

// fileOf returns a file that a target lists, which may lie outside the tree.
func fileOf(t *render.Target, onDisk string) tree.File {
	return tree.File{Name: t.Place.Spell(onDisk), Path: onDisk, Place: t.Place}
}

// markRemovedOverlays gives the new version an empty build for each overlay that is gone.
// Else its base, which nothing includes any more, would stand in for what it held. Where
// a target is new, the overlay may have been renamed, and documents pair as they always do.
func (c change) markRemovedOverlays() {
	folders := func(files []tree.File) map[string]bool {
		has := map[string]bool{}
		for _, file := range files {
			has[path.Dir(file.Below())] = true
		}
		return has
	}
	wasIncluded, isIncluded := folders(c.old.included), folders(c.updated.included)
	taken := map[string]bool{} // by a new target
	for _, t := range c.updated.targets {
		if c.other[t] == nil && !wasIncluded[path.Dir(t.Below())] {
			for _, file := range t.Files() {
				taken[fileOf(t, file).Below()] = true
			}
		}
	}
	for _, t := range c.old.targets {
		if c.other[t] != nil || isIncluded[path.Dir(t.Below())] || len(c.updated.files) == 0 {
			continue
		}
		if slices.ContainsFunc(t.Files(), func(file string) bool {
			below := fileOf(t, file).Below()
			return !tree.Within(file, filepath.Dir(t.Path)) && !taken[below] && c.old.traitsOfFile(file)&hasOurs != 0 && c.updated.has(below)
		}) {
			place := c.updated.files[0].Place
			gone := tree.File{Name: path.Join(place.Root, t.Below()), Place: place}
			c.updated.files, c.updated.rendered[gone.Name] = append(c.updated.files, gone), nil
		}
	}
}

func (v *version) has(below string) bool {
	_, err := os.Stat(filepath.Join(v.files[0].Place.Top, below))
	return err == nil
}

// dropBroken takes out the old version of each target that no longer builds. Its pools are not deleted by that.
func (c change) dropBroken() {
	for _, t := range c.updated.targets {
		if t.Err != nil && c.other[t] != nil {
			delete(c.old.sources, c.other[t].Name)
		}
	}
}

func (c change) asRead(v *version, set *nodespec.Set) reach.Read {
	read := reach.Read{Files: v.files, Set: set, Sources: map[string]tree.File{}, Built: map[string]bool{}}
	for name, s := range v.sources {
		read.Sources[name], read.Built[s.Path] = s.File, v.inputs[name]
	}
	for _, t := range v.targets {
		other, contents := c.other[t], map[string][]byte(nil)
		otherVersion := map[*version]*version{c.old: c.updated, c.updated: c.old}[v]
		matters := func(v *version, t *render.Target) bool { return t != nil && v.traitsOf(t)&(hasOurs|hasHints) != 0 }
		advice := reach.AdviseKustomize
		switch {
		case t.IsComponent() && slices.ContainsFunc(otherVersion.included, func(f tree.File) bool { return f.Below() == t.Below() }):
			// The builds that include it show what that does.
		case (t.Err != nil || other != nil && other.Err != nil) && (matters(v, t) || matters(otherVersion, other)):
			contents, advice = map[string][]byte{}, "a version of "+t.Below()+" does not build here; "+advice
			for _, file := range t.Files() {
				contents[file], _ = tree.Read(file) // a missing one is empty
			}
		case v.missesOurs(t) || other != nil && otherVersion.missesOurs(other):
			contents = t.Steering()
		}
		for _, file := range slices.Sorted(maps.Keys(contents)) {
			if each := fileOf(t, file); !v.Excludes(each.Name, t.Place) {
				read.Opaque = append(read.Opaque, reach.Opaque{Target: t.Below(), File: each, Content: contents[file], Advice: advice})
			}
		}
		for _, file := range t.Files() {
			read.Built[file] = read.Built[file] || isTried(t)
		}
	}
	return read
}
