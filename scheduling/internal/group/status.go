package group

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
)

// Reported is a PodGroup of any version, as the status subresource sees it.
type Reported struct {
	Meta   metav1.ObjectMeta
	Claims []scheduling.ResourceClaim
	Status scheduling.PodGroupStatus
}

// ValidateStatusUpdate checks a write to the status subresource, which takes
// the spec and most of the metadata from the stored object. A nil was stands for
// is before it had a status.
func ValidateStatusUpdate(is, was *Reported) field.ErrorList {
	if was == nil {
		was = &Reported{Meta: is.Meta, Claims: is.Claims}
	}
	meta := is.Meta
	metav1.ResetObjectMetaForStatus(&meta, &was.Meta)
	errs := builtin.ValidateMetaUpdate(&meta, &was.Meta, rules.Namespaced)

	path := field.NewPath("status")
	errs = append(errs, metavalidation.ValidateConditions(is.Status.Conditions, path.Child("conditions"))...)
	errs = append(errs, validateClaimStatusesUpdate(&is.Status, &was.Status, path)...)
	claimed := sets.New[string]()
	for _, claim := range was.Claims {
		claimed.Insert(claim.Name)
	}
	for i, entry := range is.Status.ResourceClaimStatuses {
		if !claimed.Has(entry.Name) {
			errs = append(errs, field.Invalid(path.Child("resourceClaimStatuses").Index(i).Child("name"), entry.Name,
				"must be the name of an entry in spec.resourceClaims").WithOrigin("among"))
		}
	}
	return errs
}

// validateClaimStatusesUpdate checks a list that changed, but for the entries in
// it that did not.
func validateClaimStatusesUpdate(status, old *scheduling.PodGroupStatus, path *field.Path) field.ErrorList {
	if equality.Semantic.DeepEqual(status.ResourceClaimStatuses, old.ResourceClaimStatuses) {
		return nil
	}
	stored := map[string]*string{}
	for _, entry := range slices.Backward(old.ResourceClaimStatuses) {
		stored[entry.Name] = entry.ResourceClaimName
	}
	changed := status.DeepCopy()
	for i, entry := range changed.ResourceClaimStatuses {
		if equality.Semantic.DeepEqual(entry.ResourceClaimName, stored[entry.Name]) {
			changed.ResourceClaimStatuses[i].ResourceClaimName = nil
		}
	}
	return rules.Tags(changed, path)
}
