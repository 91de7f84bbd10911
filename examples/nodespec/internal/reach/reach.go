// Package reach tells which of the things that are not read as documents may feed
// our kinds: a chart, a Terraform module, a Flux object. It errs towards yes.
//
// A file *holds* our kinds if it names them, or if it deploys a path that holds them.
// An *input* is such a file, the rest of its chart or module, and what these read.
package reach

import (
	"crypto/sha256"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// What to do in order to compare each sort of input.
const (
	adviseChart     = `render it: nodespec diff --render "helm template . -f VALUES" on the chart's folder`
	adviseHelmfile  = `render it: nodespec diff --render "helmfile template" on its folder`
	adviseTerraform = "compare its plan: terraform show -json PLAN | nodespec diff -"
	adviseProgram   = "run pulumi preview"
	adviseRender    = "render it: nodespec diff --render COMMAND"
	adviseValues    = `render what takes these values: nodespec diff --render "helm template CHART -f VALUES"`
	adviseFlux      = `render it: nodespec diff --render "flux build kustomization NAME --dry-run ..."`
	adviseArgo      = `render it: nodespec diff --render "argocd app manifests NAME --local ."`
	// AdviseKustomize is for a target with a part that needs the network or a program.
	AdviseKustomize = `build it whole: nodespec diff --render "kustomize build --enable-helm" on its folder`
)

// Read is what has been made of the files of one version.
type Read struct {
	// Files are all that the tree has.
	Files []tree.File
	// Set has the documents, and Sources the file of each of its names.
	Set     *nodespec.Set
	Sources map[string]tree.File
	// Built holds the paths on disk that went into a build or a program.
	Built map[string]bool
	// Opaque is what else is known to be an input.
	Opaque []Opaque
}

// Opaque is an input, by the part of its content that counts.
type Opaque struct {
	// Target is the kustomization that it feeds.
	Target  string
	File    tree.File
	Content []byte
	Advice  string
}

// Change is an input that differs between two versions.
type Change struct {
	// File is the name of its file, in the new version if that has it.
	File string
	// Object is set if the input is one object of the file.
	Object *nodespec.Object
	// Was and Is tell which versions have it.
	Was, Is bool
	// Advice is the command that would compare it.
	Advice string
}

type digest = [sha256.Size]byte

// item is one thing that can be compared with its other version.
type item struct {
	name   string
	object *nodespec.Object
	digest digest
	advice string // "" unless it is an input
}

// Compare returns the inputs that differ, and whether there is any input at all.
// What is an input of either version counts.
func Compare(old, updated Read, names Names) (changes []Change, some bool) {
	before, after := scan(old, names), scan(updated, names)
	compareDefinitions(before, after)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before.items)), maps.Keys(after.items))
	slices.Sort(keys)
	listed := map[string]bool{}
	for _, key := range slices.Compact(keys) {
		was, is := before.items[key], after.items[key]
		change := Change{Was: was != nil, Is: is != nil}
		for _, version := range []*item{was, is} {
			if version != nil {
				change.File, change.Object = version.name, version.object
			}
			if version != nil && version.advice != "" {
				change.Advice, some = version.advice, true
			}
		}
		if change.Advice == "" || change.Was && change.Is && was.digest == is.digest || change.Object == nil && listed[change.File] {
			continue
		}
		if below, isFile := strings.CutPrefix(key, "file "); isFile && sameValues(before.files[below], after.files[below]) {
			continue
		}
		listed[change.File] = listed[change.File] || change.Object == nil
		changes = append(changes, change)
	}
	return changes, some
}

// version is one side. Its paths are those below the tree's root.
type version struct {
	names   Names
	top     string // on disk, with forward slashes
	files   map[string]*file
	sorted  []*file
	folders map[string][]*file // the files right in each; every folder has an entry
	units   map[string]*unit   // by folder
	holds   map[string]bool    // files, and all the folders above them
	direct  map[string]bool    // the folders that have such a file right in them
	objects []*object
	items   map[string]*item
	// environments are the files of values that Helmfiles have for each of theirs.
	environments []string
	// placeholders are the names in ${NAME} of what holds our kinds.
	placeholders map[string]bool
}

func scan(read Read, names Names) *version {
	v := newVersion(read.Files, names)
	v.readFiles(read)
	v.readObjects(read)
	for _, o := range read.Opaque {
		v.hold(o.Target)
		v.items["opaque "+o.Target+" "+o.File.Below()] = &item{name: o.File.Name, digest: sha256.Sum256(normalized(o.Content)), advice: o.Advice}
	}
	for v.spread() {
	}
	v.markInputs()
	v.markEnvironments()
	v.markObjects()
	return v
}

func newVersion(files []tree.File, names Names) *version {
	v := &version{
		names: names, files: map[string]*file{}, folders: map[string][]*file{}, units: map[string]*unit{},
		holds: map[string]bool{}, direct: map[string]bool{}, items: map[string]*item{}, placeholders: map[string]bool{},
	}
	for _, each := range files {
		f := &file{File: each, below: each.Below()}
		if !each.Place.IsDir || each.Path == "" || isDocumentation(f.below) || v.files[f.below] != nil {
			continue
		}
		v.top, v.files[f.below], v.sorted = each.Place.Top, f, append(v.sorted, f)
		v.folders[path.Dir(f.below)] = append(v.folders[path.Dir(f.below)], f)
		for folder := range above(f.below) {
			if _, known := v.folders[folder]; !known {
				v.folders[folder] = nil
			}
		}
	}
	return v
}

// above gives the folders that a path lies in, the nearest first.
func above(name string) func(func(string) bool) {
	return func(yield func(string) bool) {
		for folder := path.Dir(name); folder != name; name, folder = folder, path.Dir(folder) {
			if !yield(folder) {
				return
			}
		}
	}
}

func (v *version) hold(name string) {
	v.holds[name], v.direct[path.Dir(name)] = true, true
	for folder := range above(name) {
		v.holds[folder] = true
	}
}

// spread marks what deploys something that holds our kinds, and reports whether it found any.
func (v *version) spread() (found bool) {
	heat := func(p *part, owner string) {
		if !p.hot && slices.ContainsFunc(p.paths, func(to string) bool { return v.holds[to] && (to != "." || !p.shallow || v.direct[to]) }) {
			p.hot, found = true, true
		}
		if p.hot && !v.holds[owner] {
			v.hold(owner)
			found = true
		}
	}
	for _, f := range v.sorted {
		for _, p := range f.parts {
			heat(p, f.below)
		}
	}
	for _, o := range v.objects {
		heat(&o.part, o.below)
	}
	return found
}
