// Package render gives what a cluster will get: it builds kustomizations with
// Kustomize's own library, and runs the command of --render.
package render

import (
	"encoding/json"
	"path"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// Target is a kustomization that is deployed as it is, with all that it includes.
type Target struct {
	tree.File
	// Data is what [Target.Build] gave, and Err why it gave nothing.
	Data []byte
	Err  error

	all     kustomizations
	layers  []*kustomization // in the order in which they are applied, so the target's own is last
	opened  []string         // by the build
	origins []origin
	parsed  map[string][]*node // for Locate
}

// Targets returns the kustomizations among the files that no other includes, and
// the names of those that one does. deployed reports whether a tool is told to
// apply a folder, which makes it a target in any case.
func Targets(files []tree.File, deployed func(tree.File) bool) (targets []*Target, included []tree.File) {
	all, folders := kustomizations{}, map[string]bool{}
	var found []*Target
	for _, file := range files {
		if folder := path.Dir(file.Name); hasKustomizationName(file.Path) && !folders[folder] && all.at(file.Path) != nil {
			folders[folder] = true
			found = append(found, &Target{File: file, all: all})
		}
	}
	isIncluded, reached := map[*kustomization]bool{}, map[*kustomization]bool{}
	for _, k := range all {
		for i := 0; k != nil && i < len(k.includes); i++ {
			isIncluded[k.includes[i]] = true
		}
	}
	take := func(t *Target) {
		t.visit(all[t.Path], map[*kustomization]bool{})
		for _, k := range t.layers {
			reached[k] = true
		}
	}
	for _, t := range found {
		if !isIncluded[all[t.Path]] || deployed(t.File) {
			take(t)
		}
	}
	for _, t := range found {
		if !reached[all[t.Path]] { // it is part of a cycle, which its build will say
			take(t)
		}
		if t.layers != nil {
			targets = append(targets, t)
		} else {
			included = append(included, t.File)
		}
	}
	return targets, included
}

func (t *Target) visit(k *kustomization, seen map[*kustomization]bool) {
	if seen[k] {
		return
	}
	seen[k] = true
	for _, included := range k.includes {
		t.visit(included, seen)
	}
	t.layers = append(t.layers, k)
}

func (t *Target) own() *kustomization { return t.layers[len(t.layers)-1] }

// Parses reports whether the target's own kustomization could be read.
func (t *Target) Parses() bool { return t.own().err == nil }

// IsComponent reports whether the target is meant to be laid over something that we do not see.
func (t *Target) IsComponent() bool { return t.own().spec.Kind == types.ComponentKind }

// Files returns the paths on disk of all that the target lists, its kustomizations
// too. After a build it also has those that only the build has shown.
func (t *Target) Files() []string {
	files := slices.Clone(t.opened)
	for _, k := range t.layers {
		files = append(append(append(files, k.path), k.resources...), k.others...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Omitted words each part that a build leaves out, as it needs the network or a program.
func (t *Target) Omitted() []string {
	var omitted []string
	for _, k := range t.layers {
		omitted = append(omitted, k.omitted...)
	}
	return omitted
}

// Charts returns the folders on disk in which the target's Helm charts would be found.
func (t *Target) Charts() []string {
	var charts []string
	for _, k := range t.layers {
		charts = append(charts, k.charts...)
	}
	return charts
}

// Steering returns, by path on disk, all that may act on the parts that a build leaves
// out. That is every file but the resources, and each kustomization but for its list of those.
func (t *Target) Steering() map[string][]byte {
	steering := map[string][]byte{}
	for _, k := range t.layers {
		for _, file := range k.others {
			steering[file], _ = tree.Read(file) // a missing one is empty
		}
		var spec types.Kustomization
		if steering[k.path] = k.text; spec.Unmarshal(k.text) != nil {
			continue
		}
		spec.FixKustomization()
		spec.Resources = slices.DeleteFunc(spec.Resources, func(entry string) bool {
			return filepath.Ext(entry) != "" && slices.Contains(k.resources, k.resolve(entry))
		})
		if text, err := json.Marshal(spec); err == nil {
			steering[k.path] = text
		}
	}
	return steering
}
