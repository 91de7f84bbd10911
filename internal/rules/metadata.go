package rules

import (
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/names"
)

// Scope says whether a kind lives in a namespace.
type Scope bool

// The scopes.
const (
	Namespaced  Scope = true
	ClusterWide Scope = false
)

var (
	metadataPath    = field.NewPath("metadata")
	labelsPath      = metadataPath.Child("labels")
	annotationsPath = metadataPath.Child("annotations")
	finalizersPath  = metadataPath.Child("finalizers")
)

// ObjectMeta checks the metadata of a manifest whose name is a DNS subdomain,
// as the API server does after it has filled in its own part. So the namespace
// may be missing, and what the server writes is not checked.
func ObjectMeta(meta *metav1.ObjectMeta, scope Scope) field.ErrorList {
	var errs field.ErrorList
	add := func(name, value string, cause error) {
		if cause != nil {
			errs = append(errs, field.Invalid(metadataPath.Child(name), value, cause.Error()).WithOrigin("dnssubdomain"))
		}
	}
	switch {
	case meta.Name != "":
		add("name", meta.Name, names.DNSSubdomain(meta.Name))
	case meta.GenerateName == "":
		errs = append(errs, field.Required(metadataPath.Child("name"), "give a name or a generateName").WithOrigin("name-or-prefix"))
	}
	if meta.GenerateName != "" {
		add("generateName", meta.GenerateName, checkGenerateName(meta))
	}
	// For a cluster-wide kind the server drops the namespace.
	if scope == Namespaced && meta.Namespace != "" {
		add("namespace", meta.Namespace, names.DNSLabel(meta.Namespace))
	}
	errs = append(errs, Labels(meta.Labels, labelsPath)...)
	errs = append(errs, Annotations(meta.Annotations, annotationsPath)...)
	errs = append(errs, owners(meta.OwnerReferences)...)
	return append(errs, finalizers(meta.Finalizers)...)
}

// owners and finalizers are written out because apimachinery's own checks do
// not say which item is at fault.
func owners(references []metav1.OwnerReference) field.ErrorList {
	var errs field.ErrorList
	controlled := false
	for i, owner := range references {
		path := metadataPath.Child("ownerReferences").Index(i)
		gvk := schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind)
		if gvk.Version == "" {
			errs = append(errs, field.Invalid(path.Child("apiVersion"), owner.APIVersion, "must be a version or group/version, as in apps/v1").WithOrigin("owner-version"))
		}
		for j, value := range []string{owner.Kind, owner.Name, string(owner.UID)} {
			if value == "" {
				errs = append(errs, field.Required(path.Child([]string{"kind", "name", "uid"}[j]), "").WithOrigin("required"))
			}
		}
		if _, banned := apivalidation.BannedOwners[gvk]; banned {
			errs = append(errs, field.Invalid(path.Child("kind"), owner.Kind, "cannot own an object").WithOrigin("banned-owner"))
		}
		if owner.Controller != nil && *owner.Controller {
			if controlled {
				errs = append(errs, field.Invalid(path.Child("controller"), true, "only one owner can be the controller").WithOrigin("one-controller"))
			}
			controlled = true
		}
	}
	return errs
}

func finalizers(all []string) field.ErrorList {
	var errs field.ErrorList
	for i, name := range all {
		if err := names.LabelKey(name); err != nil {
			errs = append(errs, field.Invalid(finalizersPath.Index(i), name, err.Error()).WithOrigin("labelkey"))
		}
	}
	if slices.Contains(all, metav1.FinalizerOrphanDependents) && slices.Contains(all, metav1.FinalizerDeleteDependents) {
		errs = append(errs, field.Forbidden(finalizersPath, "may hold only one of orphan and foregroundDeletion").WithOrigin("one-propagation"))
	}
	return errs
}

func checkGenerateName(meta *metav1.ObjectMeta) error {
	const longestPrefix = 58 // the server cuts it there, and adds five characters
	prefix := meta.GenerateName
	if meta.Name == "" {
		if err := names.DNSSubdomain(prefix[:min(len(prefix), longestPrefix)] + "xxxxx"); err != nil {
			return err
		}
	}
	if len(apivalidation.NameIsDNSSubdomain(prefix, true)) > 0 {
		return names.DNSSubdomain(prefix)
	}
	return nil
}

// ObjectMetaUpdate checks what an update may not change in the metadata. A
// namespace or a UID that one side leaves out is the server's to fill in.
func ObjectMetaUpdate(meta, old *metav1.ObjectMeta, scope Scope) field.ErrorList {
	var errs field.ErrorList
	keep := func(name, value, was string) {
		if value != "" && was != "" && value != was {
			errs = append(errs, Immutable(metadataPath.Child(name), value, was))
		}
	}
	keep("name", meta.Name, old.Name)
	keep("uid", string(meta.UID), string(old.UID))
	if scope == Namespaced {
		keep("namespace", meta.Namespace, old.Namespace)
	}
	if old.DeletionTimestamp != nil {
		errs = append(errs, apivalidation.ValidateNoNewFinalizers(meta.Finalizers, old.Finalizers, finalizersPath).WithOrigin("being-deleted")...)
	}
	return errs
}

// Labels checks the keys and values of Kubernetes labels.
func Labels(labels map[string]string, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	for key, value := range labels {
		if err := names.LabelKey(key); err != nil {
			errs = append(errs, field.Invalid(path.Key(key), key, "a key "+err.Error()).WithOrigin("labelkey"))
		}
		if err := names.LabelValue(value); err != nil {
			errs = append(errs, HideStraySecret(field.Invalid(path.Key(key), value, err.Error())).WithOrigin("labelvalue"))
		}
	}
	SortByPath(errs)
	return errs
}

// Annotations checks the keys and the total size of Kubernetes annotations.
func Annotations(annotations map[string]string, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	size := 0
	for key, value := range annotations {
		if err := names.LabelKey(strings.ToLower(key)); err != nil {
			errs = append(errs, field.Invalid(path.Key(key), key, "a key "+err.Error()).WithOrigin("labelkey"))
		}
		size += len(key) + len(value)
	}
	SortByPath(errs)
	if size > apivalidation.TotalAnnotationSizeLimitB {
		errs = append(errs, field.TooLong(path, "", apivalidation.TotalAnnotationSizeLimitB).WithOrigin("annotations-size"))
	}
	return errs
}
