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
	if !equality.Semantic.DeepEqual(is.Status.ResourceClaimStatuses, was.Status.ResourceClaimStatuses) {
		// An entry may keep a bad name, but a list that changes has to be sound.
		stored := slices.DeleteFunc(rules.Tags(&was.Status, path), func(err *field.Error) bool { return err.Type != field.ErrorTypeInvalid })
		errs = append(errs, rules.Ratchet(rules.Tags(&is.Status, path), stored)...)
	}
	claimed := sets.New[string]()
	for _, claim := range was.Claims {
		claimed.Insert(claim.Name)
	}
	for i, entry := range is.Status.ResourceClaimStatuses {
		if !claimed.Has(entry.Name) {
			errs = append(errs, field.Invalid(path.Child("resourceClaimStatuses").Index(i).Child("name"), entry.Name,
				"must be the name of an entry in spec.resourceClaims"))
		}
	}
	return errs
}
