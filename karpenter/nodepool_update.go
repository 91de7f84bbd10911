package karpenter

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateUpdate returns the faults that the change from old brings, and what
// may not change. As on the API server, a fault that old has too is forgiven
// only while the part that holds it is unchanged: for a list, the whole list.
// A fault that only Karpenter itself finds is forgiven wherever it moves.
func (p *NodePool) ValidateUpdate(old *NodePool) field.ErrorList {
	if old == nil {
		return p.Validate()
	}
	p = rules.OrEmpty(p)
	errs := p.ratchet(p.Validate(), old)
	if p.Name == "" && p.GenerateName != "" && old.Name != "" {
		errs = append(errs, field.Required(field.NewPath("metadata", "name"), "an update needs the name that was generated"))
	}
	errs = append(errs, rules.ObjectMetaUpdate(&p.ObjectMeta, &old.ObjectMeta, rules.ClusterWide)...)
	return append(errs, p.Spec.validateImmutable(&old.Spec, poolPaths)...)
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
		errs = append(errs, field.Forbidden(at.spec.Child("replicas"), "an update can neither add nor remove replicas; create a new pool instead"))
	}
	return errs
}
