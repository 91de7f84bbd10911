// Package builtin holds the rules that the API server has for its own kinds,
// beyond those that it has for custom resources too.
package builtin

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/rules"
)

// SystemPrefix starts the names of the priority classes that are built in.
const SystemPrefix = "system-"

var (
	metadataPath       = field.NewPath("metadata")
	standardFinalizers = []string{"kubernetes", metav1.FinalizerOrphanDependents, metav1.FinalizerDeleteDependents}
)

// ValidateMeta checks the metadata of a new object.
func ValidateMeta(meta *metav1.ObjectMeta, scope rules.Scope) field.ErrorList {
	errs := rules.ObjectMeta(meta, scope)
	for i, name := range meta.Finalizers {
		// A name of the wrong form has been reported above.
		if !strings.Contains(name, "/") && !slices.Contains(standardFinalizers, name) && names.LabelKey(name) == nil {
			errs = append(errs, field.Invalid(metadataPath.Child("finalizers").Index(i), name,
				"must have a domain, as in example.com/"+name+", or be one of "+strings.Join(standardFinalizers, ", ")).WithOrigin("finalizer-domain"))
		}
	}
	// Only for a PriorityClass does the server overwrite the generation.
	if scope == rules.Namespaced && meta.Generation < 0 {
		errs = append(errs, field.Invalid(metadataPath.Child("generation"), meta.Generation, "must be at least 0").WithOrigin("min"))
	}
	return errs
}

// ValidateMetaUpdate checks the metadata of an update, and leaves out the
// faults that old has too.
func ValidateMetaUpdate(meta, old *metav1.ObjectMeta, scope rules.Scope) field.ErrorList {
	errs := rules.Ratchet(validateStoredMeta(*meta, scope),
		&metav1.PartialObjectMetadata{ObjectMeta: *meta}, &metav1.PartialObjectMetadata{ObjectMeta: *old},
		func() field.ErrorList { return validateStoredMeta(*old, scope) })
	errs = append(errs, rules.ObjectMetaUpdate(meta, old, scope)...)
	if !meta.DeletionTimestamp.IsZero() && old.DeletionTimestamp.IsZero() {
		errs = append(errs, field.Forbidden(metadataPath.Child("deletionTimestamp"), "only a delete request sets it").WithOrigin("delete-only"))
	}
	if meta.DeletionGracePeriodSeconds != nil {
		errs = append(errs, Immutable(meta.DeletionGracePeriodSeconds, old.DeletionGracePeriodSeconds, metadataPath.Child("deletionGracePeriodSeconds"))...)
	}
	return errs
}

// validateStoredMeta is ValidateMeta for an object that exists. The server then
// ignores the generation, and asks of generateName only that it fits in a URL.
func validateStoredMeta(meta metav1.ObjectMeta, scope rules.Scope) field.ErrorList {
	var errs field.ErrorList
	if strings.ContainsAny(meta.GenerateName, "/%") {
		errs = PathSegment(meta.GenerateName, metadataPath.Child("generateName"))
	}
	if meta.GenerateName != "" {
		meta.Name, meta.GenerateName = cmp.Or(meta.Name, "generated"), ""
	}
	meta.Generation = 0
	return append(errs, ValidateMeta(&meta, scope)...)
}

// ValidateTypeUpdate checks that apiVersion and kind, both defaulted, stay.
func ValidateTypeUpdate(is, was metav1.TypeMeta) field.ErrorList {
	return append(Immutable(is.APIVersion, was.APIVersion, field.NewPath("apiVersion")), Immutable(is.Kind, was.Kind, field.NewPath("kind"))...)
}
