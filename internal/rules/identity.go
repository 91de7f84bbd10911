package rules

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Identity is what a fault or a warning is, apart from its wording.
type Identity struct {
	Rule  string // the Origin, or the warning's code
	Place fieldpath.Path
	// Reads are the places whose values, with all that is in them, the rule read.
	// A tag's rule reads none: it goes by the scalar or the length at its Place.
	Reads []fieldpath.Path
}

// Identify returns the identity of a finding in a value of type t. Where its
// path goes on past what the type has, Place is the last step that exists.
func Identify(t *plan.Type, rule, path string) Identity {
	id := Identity{Rule: rule}
	id.Place, _ = fieldpath.Parse(t, path)
	if isTag(rule) {
		return id
	}
	id.Reads = []fieldpath.Path{id.Place}
	for i, step := range id.Place {
		for _, read := range OrEmpty(step.Field).Reads {
			if read.Rule == "" || read.Rule == rule {
				id.Reads = append(id.Reads, resolve(id.Place[:i+1], read.Path)...)
			}
		}
	}
	return id
}

// resolve finds a path in the nearest object that has it, from the last field of from upwards.
func resolve(from fieldpath.Path, text string) []fieldpath.Path {
	for i, step := range slices.Backward(from) {
		if step.Field == nil {
			continue
		}
		if below, err := fieldpath.Parse(step.Field.Owner, text); err == nil {
			return []fieldpath.Path{slices.Concat(from[:i], below)}
		}
	}
	return nil
}

// Ratchet returns those of a value's errors that an update from old is not
// forgiven. A fault is forgiven if old breaks the same rule with the same values,
// at the same place or at another position of its list. stored validates old.
func Ratchet[T any](errs field.ErrorList, value, old *T, stored func() field.ErrorList) field.ErrorList {
	if len(errs) == 0 {
		return nil
	}
	now, before := newReader(value), newReader(old)
	if now.meaning(nil) == before.meaning(nil) {
		return nil
	}
	had := map[string]int{}
	for _, err := range stored() {
		had[before.fingerprint(err)]++
	}
	var fresh field.ErrorList
	for i, err := range errs {
		// The last of a full list stays, for the faults that nobody looked for.
		if id := now.fingerprint(err); had[id] > 0 && !Full(errs[:i+1]) {
			had[id]--
		} else {
			fresh = append(fresh, err)
		}
	}
	return fresh
}

// reader finds what the faults of one value read.
type reader struct {
	t        *plan.Type
	value    reflect.Value
	finder   fieldpath.Finder
	meanings map[string]string // by path, since many faults may read one long list
}

func newReader[T any](value *T) *reader {
	return &reader{t: plan.For[T](), value: reflect.ValueOf(diff.Defaulted(value)), meanings: map[string]string{}}
}

// fingerprint returns text that is equal for two faults that are the same.
func (r *reader) fingerprint(err *field.Error) string {
	id := Identify(r.t, err.Origin, err.Field)
	place := slices.DeleteFunc(slices.Clone(id.Place), func(s fieldpath.Step) bool { return s.Kind == fieldpath.IndexStep })
	parts := []string{id.Rule, string(err.Type), place.String()}
	switch {
	case err.Type == field.ErrorTypeDuplicate: // which of the equal items it stands at is chance
		parts = append(parts, fmt.Sprint(err.BadValue))
	case id.Rule == "labelkey" && len(id.Place) > 0 && id.Place.Last().Kind == fieldpath.KeyStep: // the path holds all that it read
	case id.Reads == nil:
		parts = append(parts, r.meaning(id.Place))
	default:
		for _, path := range id.Reads {
			parts = append(parts, r.meaning(path))
		}
	}
	return strings.Join(parts, "\x00")
}

// meaning returns a digest of what the value at a path means.
func (r *reader) meaning(path fieldpath.Path) string {
	name, holder := path.String(), (*plan.Field)(nil)
	if len(path) > 0 {
		holder = path.Last().Field
	}
	if _, known := r.meanings[name]; !known {
		digest := sha256.New()
		for _, v := range r.finder.Select(path, r.value) {
			fmt.Fprint(digest, diff.Meaning(plan.Of(v.Type()), holder, v))
		}
		r.meanings[name] = string(digest.Sum(nil))
	}
	return r.meanings[name]
}

// Immutable returns the error for a string that an update changed and may not.
func Immutable(path *field.Path, value, was string) *field.Error {
	return field.Invalid(path, value, "cannot change from "+suggest.Quote(was)+"; create a new object instead").WithOrigin("immutable")
}
