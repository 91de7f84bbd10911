package karpenter

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// ValidateUpdate returns the faults that the change from old brings. Any part of
// the spec may change. Old faults are forgiven as in [NodePool.ValidateUpdate].
func (c *EC2NodeClass) ValidateUpdate(old *EC2NodeClass) field.ErrorList {
	return Release{}.ValidateEC2NodeClass(c, old)
}

func (c *EC2NodeClass) validateUpdate(old *EC2NodeClass, r Release) field.ErrorList {
	errs := ratchet(c, old, r.classFaults, func(f fault) leniency { return c.Spec.leniency(f, r) })
	return append(errs, validateMetadataUpdate(&c.ObjectMeta, &old.ObjectMeta)...)
}

// leniency says when an update may keep one of the class's faults.
func (s *EC2NodeClassSpec) leniency(f fault, r Release) leniency {
	switch {
	case f.Origin == ruleNewField || s.stopsCEL(f, r):
		return whileAllStays
	case f.Origin == ruleGracePeriod || f.within("spec", "kubelet") && r.minor() >= kubeletLeftSchema:
		return wherever
	}
	switch f.Origin {
	case ruleFamilyOrAlias, ruleFamilyOfAlias, ruleOneIdentity, ruleInstanceTag, ruleKubeletKey, ruleNegativeReserved, ruleImageThresholds:
		return whileParentStays
	case ruleSoftEviction:
		return whileGrandparentStays
	}
	return f.usualLeniency()
}

// stopsCEL reports the faults on which one of the CRD's rules fails to evaluate.
func (s *EC2NodeClassSpec) stopsCEL(f fault, r Release) bool {
	switch f.Origin {
	case "required":
		return f.within("spec", amiTerms) || f.within("spec", "networkInterfaces")
	case ruleAlias:
		term := &s.AMISelectorTerms[f.item()]
		return term.family().isWindows() && !strings.Contains(term.Alias, "@")
	case ruleSoftEviction:
		return r.minor() < kubeletLeftSchema && (s.Kubelet.EvictionSoft == nil || s.Kubelet.EvictionSoftGracePeriod == nil)
	}
	return false
}
