package karpenter

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateUpdate returns the faults that the change from old brings, and what
// may not change. As on the API server, a fault that old has too is forgiven
// only while the part that holds it is unchanged: for a list, the whole list.
func (p *NodePool) ValidateUpdate(old *NodePool) field.ErrorList {
	if old == nil {
		return p.Validate()
	}
	p = rules.OrEmpty(p)
	errs := p.Validate()
	if len(errs) > 0 {
		fresh := map[*field.Error]bool{}
		for _, err := range rules.Ratchet(errs, old.Validate()) {
			fresh[err] = true
		}
		now, before := diff.Defaulted(p), diff.Defaulted(old)
		errs = slices.DeleteFunc(errs, func(err *field.Error) bool {
			scope, byServer := serverScope(err)
			return !fresh[err] && (!byServer || rules.Unchanged(now, before, scope))
		})
	}
	errs = append(errs, rules.ObjectMetaUpdate(&p.ObjectMeta, &old.ObjectMeta, rules.ClusterWide)...)
	return append(errs, p.Spec.validateImmutable(&old.Spec, poolPaths)...)
}

// serverScope returns the part that must be unchanged for the API server to
// forgive a fault, and false for a fault that only Karpenter itself finds.
func serverScope(err *field.Error) (string, bool) {
	for _, list := range []*field.Path{poolPaths.taints, poolPaths.startupTaints, poolPaths.requirements, poolPaths.budgets} {
		if fieldpath.Within(err.Field, list.String()) {
			ownCheck := strings.HasSuffix(err.Field, ".schedule") && err.Type != field.ErrorTypeRequired ||
				strings.Contains(err.Field, ".values[") || err.Type == field.ErrorTypeDuplicate && list != poolPaths.budgets
			return list.String(), !ownCheck
		}
	}
	switch parent, _ := fieldpath.Parent(err.Field); err.Type {
	case field.ErrorTypeForbidden:
		return poolPaths.spec.String(), true
	case field.ErrorTypeRequired:
		return parent, true
	}
	return err.Field, true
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
