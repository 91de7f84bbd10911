package karpenter

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateUpdate returns the faults that the change from old brings, and what
// may not change. As on the API server, a fault that old has too is forgiven
// only while the part that holds it is unchanged: for a list, the whole list.
// A fault that only Karpenter itself finds is forgiven wherever it moves.
func (p *NodePool) ValidateUpdate(old *NodePool) field.ErrorList {
	return Release{}.ValidateNodePool(p, old)
}

func (p *NodePool) validateUpdate(old *NodePool, r Release) field.ErrorList {
	errs := ratchet(p, old, r.poolFaults, p.leniency)
	errs = append(errs, validateMetadataUpdate(&p.ObjectMeta, &old.ObjectMeta)...)
	return append(errs, p.Spec.validateImmutable(&old.Spec, poolPaths)...)
}

func validateMetadataUpdate(meta, old *metav1.ObjectMeta) field.ErrorList {
	var f faults
	if meta.Name == "" && meta.GenerateName != "" && old.Name != "" {
		f.add(ruleGeneratedName, field.Required(field.NewPath("metadata", "name"), "an update needs the name that was generated"))
	}
	return append(field.ErrorList(f), rules.ObjectMetaUpdate(meta, old, rules.ClusterWide)...)
}

func (s *NodePoolSpec) validateImmutable(old *NodePoolSpec, at *specPaths) field.ErrorList {
	var errs field.ErrorList
	if ref, was := s.Template.Spec.NodeClassRef, old.Template.Spec.NodeClassRef; ref != nil && was != nil {
		if ref.Group != was.Group {
			errs = append(errs, rules.Immutable(at.nodeClassRef.Child("group"), ref.Group, was.Group))
		}
		if ref.Kind != was.Kind {
			errs = append(errs, rules.Immutable(at.nodeClassRef.Child("kind"), ref.Kind, was.Kind))
		}
	}
	if (s.Replicas == nil) != (old.Replicas == nil) {
		err := field.Forbidden(at.spec.Child("replicas"), "an update can neither add nor remove replicas; create a new pool instead")
		errs = append(errs, err.WithOrigin(ruleStaysStatic))
	}
	return errs
}
