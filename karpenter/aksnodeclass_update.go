package karpenter

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

// ValidateUpdate returns the faults that the change from old brings. Any part of
// the spec may change. Old faults are forgiven as in [NodePool.ValidateUpdate],
// but a DNS override counts alone, by its zone, and not with its whole list.
func (c *AKSNodeClass) ValidateUpdate(old *AKSNodeClass) field.ErrorList {
	if c = rules.OrEmpty(c); old == nil {
		return c.Validate()
	}
	errs := ratchet(c, old, (*AKSNodeClass).Validate, c.Spec.leniency)
	return append(errs, validateMetadataUpdate(&c.ObjectMeta, &old.ObjectMeta)...)
}

// leniency says when an update may keep one of the class's faults.
func (s *AKSNodeClassSpec) leniency(f fault) leniency {
	text, _ := f.BadValue.(string)
	switch f.Origin {
	case rulePortPair:
		if _, _, ok := leadingPorts(text); !ok { // the CEL rules fail to evaluate
			return whileAllStays
		}
	case "required":
		if f.within("spec", "localDNS") && f.item() >= 0 && s.LocalDNS.stopsCEL(f) {
			return whileAllStays
		}
	case "unique":
		return anyFaultOfRule
	case "duration":
		if schedule.DurationDialects["hms"].Matches(text) { // it is too long, which only Karpenter finds
			return wherever
		}
	case ruleFIPSImage, ruleInstanceTag, ruleImageThresholds, ruleSysctlOrder, rulePortRange, ruleClusterZone, ruleVerifyOverTCP:
		return whileParentStays
	case ruleSwap, ruleOuterZone:
		return whileGrandparentStays
	}
	return f.usualLeniency()
}

// stopsCEL reports whether one of the CRD's rules reads the field that an override lacks.
func (d *LocalDNS) stopsCEL(f fault) bool {
	inVNet, items := f.within("spec", "localDNS", vnetOverrides), d.KubeDNSOverrides
	if inVNet {
		items = d.VNetDNSOverrides
	}
	switch o := &items[f.item()]; f.name() {
	case "zone":
		return inVNet || o.ForwardDestination != DNSDestinationClusterCoreDNS
	case "forwardDestination":
		return inVNet || o.inCluster()
	case "serveStale", "protocol":
		return (o.ServeStale == "" || o.ServeStale == verifyStale) && (o.Protocol == "" || o.Protocol == forceTCP)
	}
	return false
}

// sortKeyedLists implements hasKeyedLists.
func (c *AKSNodeClass) sortKeyedLists() {
	for _, list := range rules.OrEmpty(c.Spec.LocalDNS).lists() {
		slices.SortStableFunc(list.items, func(a, b LocalDNSOverride) int { return strings.Compare(a.Zone, b.Zone) })
	}
}
