package fleet

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
)

var layersPath = field.NewPath("spec", "layers")

// Resolve returns what the layers add up to, and which of them set each value.
func (f *Fleet) Resolve() (*Settings, nodespec.Origins, error) {
	var layers []nodespec.Layer[Settings]
	if f != nil {
		for _, l := range f.Spec.Layers {
			layers = append(layers, nodespec.Layer[Settings]{Name: l.Name, Set: l.Set, Unset: l.Unset, Locked: l.Locked, TightenOnly: l.TightenOnly})
		}
	}
	return nodespec.Resolve(layers...)
}

// Default does nothing: a default in a layer would replace the value below it.
func (f *Fleet) Default() {}

// Validate returns the faults of the resolved layers.
func (f *Fleet) Validate() field.ErrorList { return f.ValidateUpdate(nil) }

// ValidateUpdate returns the new faults of the resolved layers, each at the
// layer that caused it.
func (f *Fleet) ValidateUpdate(old *Fleet) field.ErrorList {
	if f == nil || old != nil && reflect.DeepEqual(f.Spec, old.Spec) {
		return nil // even a fleet that does not resolve can lose its finalizer
	}
	found, origins, err := f.review(old)
	var errs field.ErrorList
	if faults, ok := errors.AsType[utilerrors.Aggregate](err); ok {
		for _, fault := range faults.Errors() { // each names its layers
			errs = append(errs, field.Forbidden(layersPath, fault.Error()))
		}
	}
	for _, fault := range found.faults {
		path, cause := layersPath, "no layer sets it"
		name := origins.Of(fault.Path)
		if i := slices.IndexFunc(f.Spec.Layers, func(l Layer) bool { return l.Name == name }); i >= 0 {
			path, cause = path.Index(i), fmt.Sprintf("from layer %q", name)
		}
		errs = append(errs, field.Invalid(path, field.OmitValueType{}, fmt.Sprintf("%s (%s)", fault, cause)))
	}
	return errs
}

// Lint returns the warnings of the resolved layers.
func (f *Fleet) Lint() []nodespec.Warning {
	found, origins, _ := f.review(nil)
	for i, w := range found.warnings {
		if name := origins.Of(w.Path); name != "" {
			found.warnings[i].Message += fmt.Sprintf("; from layer %q", name)
		}
	}
	return found.warnings
}

// Diff compares the resolved layers. So moving a value between layers is no change.
func (f *Fleet) Diff(old *Fleet) []nodespec.Change {
	found, _, _ := f.review(old)
	return found.changes
}

// findings is what the verbs say of the parts, at paths into Settings.
type findings struct {
	faults   nodespec.Findings
	warnings []nodespec.Warning
	changes  []nodespec.Change
}

func (f *Fleet) review(old *Fleet) (findings, nodespec.Origins, error) {
	var found findings
	now, origins, err := f.Resolve()
	if err != nil {
		return found, origins, err
	}
	before, _, err := old.Resolve()
	if err != nil {
		before = &Settings{} // nothing was in force
	}
	reviewPart(&found, "nodePool", now.NodePool, before.NodePool)
	reviewPart(&found, "nodeClass", now.NodeClass, before.NodeClass)
	reviewPart(&found, "launchSpec", now.LaunchSpec, before.LaunchSpec)
	reviewPart(&found, "machinePool", now.MachinePool, before.MachinePool)
	return found, origins, nil
}

func reviewPart[T any, M nodespec.Model[T]](found *findings, name string, part, old M) {
	if part == nil {
		if old != nil {
			found.changes = append(found.changes, nodespec.Change{Path: name, Old: []byte("{}"), Impact: nodespec.ImpactRecreate})
		}
		return
	}
	for _, fault := range nodespec.NewFindings(part.ValidateUpdate(old)) {
		fault.Path = name + "." + fault.Path
		found.faults = append(found.faults, fault)
	}
	for _, w := range part.Lint() {
		w.Path = name + "." + w.Path
		found.warnings = append(found.warnings, w)
	}
	for _, change := range part.Diff(old) {
		if change.Path = name + "." + change.Path; old == nil {
			change.Impact = nodespec.ImpactNewNodes
		}
		found.changes = append(found.changes, change)
	}
}
