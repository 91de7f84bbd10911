package nodespec

import (
	"cmp"
	"encoding/json"
	"iter"
	"path"
)

// comparePatches returns what a changed, added or removed patch does to its base.
// One of the two may be nil, or a whole document.
func (s *Set) comparePatches(old, updated *Object) (Difference, error) {
	if old != nil && updated != nil && sameContent(old, updated) {
		return NewDifference(old, updated), nil
	}
	base := s.baseOfPatch(cmp.Or(updated, old))
	if base == nil {
		d := NewDifference(old, updated, worstChange(old != nil, updated != nil))
		d.Warnings = notCompared("the patch's base is not among these files; compare the output of kustomize build")
		return d, nil
	}
	before, err := base.patched(old)
	if err != nil {
		return Difference{}, err
	}
	after, err := base.patched(updated)
	if err != nil {
		return Difference{}, err
	}
	changes, err := compare(before, after)
	if err != nil {
		return Difference{}, err
	}
	d, err := NewDifference(before, after, changes...).withUnknownFields()
	ofPatches := NewDifference(old, updated, d.Changes...)
	ofPatches.Warnings = d.Warnings
	return ofPatches, err
}

// baseOfPatch returns the object of the patch's kind and name whose folder is nearest, or nil.
func (s *Set) baseOfPatch(patch *Object) *Object {
	if patch.Name == "" || patch.deletes() {
		return nil
	}
	for at := range patch.placesAround() {
		if base := s.firstBelow()[at]; base != nil {
			return base
		}
	}
	return nil
}

// namedBelow is a kind and a name, somewhere below a folder. "" is the whole set.
type namedBelow struct{ kind, version, namespace, name, folder string }

// placesAround yields the object's name in its folder, and in each above it.
func (o *Object) placesAround() iter.Seq[namedBelow] {
	return func(yield func(namedBelow) bool) {
		at := namedBelow{o.Kind.Name, o.Kind.APIVersion, o.Namespace, o.Name, path.Dir(o.source.relative())}
		for ; at.folder != path.Dir(at.folder); at.folder = path.Dir(at.folder) {
			if !yield(at) {
				return
			}
		}
		at.folder = ""
		yield(at)
	}
}

// firstBelow indexes the whole documents, so that many overlays cost linear time.
func firstBelow(objects []*Object) map[namedBelow]*Object {
	first := map[namedBelow]*Object{}
	for _, o := range filter(objects, func(o *Object) bool { return o.Kind != nil && !o.Patch }) {
		for at := range o.placesAround() {
			first[at] = cmp.Or(first[at], o)
		}
	}
	return first
}

// deletes reports whether a patch has a directive, which deletes or replaces
// what it does not name.
func (o *Object) deletes() bool {
	return len(contentOf(o.source.documents()[o.position])) != len(contentOf(o.Document()))
}

// patched returns the object with a patch laid over it, which may be nil.
// Kustomize knows no keys for the lists of a custom resource, and replaces each
// whole. So a layer of nulls clears them first.
func (o *Object) patched(patch *Object) (*Object, error) {
	if patch == nil {
		return o, nil
	}
	var tree map[string]any
	_ = json.Unmarshal(contentOf(patch.Document()), &tree) // the merge reports what is no object
	nulls, _ := json.Marshal(nullsForLists(tree))
	merged, err := o.Kind.Verbs.merge([]*Object{o, patch.withText(nulls), patch}, nil, MergeOptions{})
	if err != nil {
		return nil, err
	}
	result := patch.withText(merged.Document)
	result.checked.extra = o.checked.extra || patch.checked.extra
	return result, nil
}

// withText returns an object of the same kind and file, with another document.
func (o *Object) withText(data []byte) *Object {
	source := newSource(File{Name: o.File, Data: data})
	source.allowUnknown = o.source.allowUnknown
	return &Object{File: o.File, Line: o.Line, Kind: o.Kind, source: source}
}

// nullsForLists returns the members that lead to a list, with null for the list.
func nullsForLists(object map[string]any) map[string]any {
	nulls := map[string]any{}
	for key, value := range object {
		switch value := value.(type) {
		case []any:
			nulls[key] = nil
		case map[string]any:
			if below := nullsForLists(value); len(below) > 0 {
				nulls[key] = below
			}
		}
	}
	return nulls
}
