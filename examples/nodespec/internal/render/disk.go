package render

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// mostReads limits one build, since a few bases that each include the next twice stand for billions.
const mostReads = 20_000

// disk is the files as one build sees them. Kustomize runs git for a remote base
// that a kustomization lists, so it never gets a kustomization with one.
type disk struct {
	filesys.FileSystem
	target    *Target
	keepPatch func(text []byte) bool // nil keeps all
	reads     int
	refused   error // the first file that could not be given
}

func (d *disk) ReadFile(path string) ([]byte, error) {
	if d.IsDir(path) { // Kustomize tries each entry as a file first
		return nil, fs.ErrInvalid
	}
	path = filepath.Join(tree.Real(filepath.Dir(path)), filepath.Base(path))
	if hasKustomizationName(path) && !d.Exists(path) { // it tries each of these names
		return nil, fs.ErrNotExist
	}
	data, err := d.read(path)
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	if err != nil && d.refused == nil {
		d.refused = fmt.Errorf("%s: %w", d.target.Place.Spell(path), err)
	}
	return data, err
}

func (d *disk) read(path string) ([]byte, error) {
	if d.reads++; d.reads > mostReads {
		return nil, fmt.Errorf("the build reads files over %d times", mostReads)
	}
	if hasKustomizationName(path) {
		if k := d.target.all.at(path); k != nil && k.err == nil {
			return d.serve(k)
		}
	}
	if !d.allows(tree.Real(path)) {
		return nil, errors.New("it lies outside the folder that was given; give one that holds it")
	}
	d.target.opened = append(d.target.opened, path, tree.Real(path))
	data, err := tree.Read(path)
	if err != nil {
		return nil, err
	}
	if hasKustomizationName(path) && new(types.Kustomization).Unmarshal(data) == nil {
		return nil, errors.New("it changed while it was read")
	}
	return data, withinLimits(data)
}

func (d *disk) allows(path string) bool {
	return tree.Within(path, d.target.Place.Top) ||
		slices.ContainsFunc(d.target.layers, func(k *kustomization) bool { return tree.Within(path, filepath.Dir(k.path)) })
}

// withinLimits refuses a small text whose aliases stand for a huge one, which Kustomize would write out.
func withinLimits(data []byte) error {
	if !bytes.Contains(data, []byte("&")) || !bytes.Contains(data, []byte("*")) {
		return nil
	}
	for _, err := range nodespec.Split(data) {
		if faults, ok := errors.AsType[nodespec.Findings](err); ok && faults[0].Rule == "limit" {
			return errors.New(faults[0].Message)
		}
	}
	return nil
}

func (d *disk) serve(k *kustomization) ([]byte, error) {
	spec := k.spec
	spec.BuildMetadata = append(slices.Clone(spec.BuildMetadata), types.OriginAnnotations)
	if d.keepPatch != nil {
		drops := func(entry string) bool {
			text := []byte(entry)
			if !isInline(entry) {
				text, _ = tree.Read(k.resolve(entry)) // a missing one is dropped
			}
			return !d.keepPatch(text)
		}
		spec.Patches = slices.DeleteFunc(slices.Clone(spec.Patches), func(p types.Patch) bool { return p.Target == nil && drops(p.Path+p.Patch) })
		spec.PatchesStrategicMerge = slices.DeleteFunc(slices.Clone(spec.PatchesStrategicMerge), func(p types.PatchStrategicMerge) bool { return drops(string(p)) }) //nolint:staticcheck // people still write it
	}
	for _, patch := range slices.Concat(spec.Patches, spec.PatchesJson6902) { //nolint:staticcheck // people still write it
		if err := withinLimits([]byte(patch.Patch)); err != nil {
			return nil, err
		}
	}
	for _, patch := range spec.PatchesStrategicMerge { //nolint:staticcheck // people still write it
		if err := withinLimits([]byte(patch)); err != nil {
			return nil, err
		}
	}
	return json.Marshal(spec)
}
