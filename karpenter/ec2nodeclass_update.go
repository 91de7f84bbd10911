package karpenter

import (
	"encoding/json"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// ValidateUpdate returns the faults that the change from old brings. Any part of
// the spec may change. Old faults are forgiven as in [NodePool.ValidateUpdate].
func (c *EC2NodeClass) ValidateUpdate(old *EC2NodeClass) field.ErrorList {
	return Release{}.ValidateEC2NodeClass(c, old)
}

func (c *EC2NodeClass) validateUpdate(old *EC2NodeClass, r Release) field.ErrorList {
	// The server compares objects by their schema. A free-form one has none, so the spec around it always counts as changed.
	specChanges := sync.OnceValue(func() bool { return r.minor() >= kubeletLeftSchema && c.Spec.Kubelet.holdsObject() })
	errs := ratchet(c, old, r.classFaults, func(f fault) leniency {
		l := c.Spec.leniency(f, r)
		if l == whileParentStays && len(f.place) == 2 && specChanges() { // a rule on the spec as a whole
			return whileAllStays
		}
		return l
	})
	return append(errs, validateMetadataUpdate(&c.ObjectMeta, &old.ObjectMeta)...)
}

// holdsObject reports whether some setting is an object that is not empty.
func (k *KubeletConfiguration) holdsObject() bool {
	if k == nil {
		return false
	}
	for _, value := range k.Other {
		var members map[string]json.RawMessage
		if json.Unmarshal(value, &members) == nil && len(members) > 0 {
			return true
		}
	}
	return len(k.KubeReserved)+len(k.SystemReserved)+len(k.EvictionHard)+len(k.EvictionSoft)+len(k.EvictionSoftGracePeriod) > 0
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
