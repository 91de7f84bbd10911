package karpenter

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
)

// The names of the hand-written rules: each error's Origin.
const (
	ruleRestrictedLabel  = "restricted-label"
	ruleGroupVersion     = "group-version"
	ruleTaintValue       = "taint-value"
	ruleTaintTwice       = "taint-twice"
	ruleComparison       = "comparison-value"
	ruleInNeedsValues    = "in-needs-values"
	ruleCapacityType     = "capacity-type"
	ruleMinValues        = "min-values"
	ruleUsableValues     = "usable-values"
	ruleBudgetNodes      = "budget-nodes"
	ruleBudgetOverflow   = "budget-overflow"
	ruleScheduleDuration = "schedule-with-duration"
	ruleScheduleShape    = "schedule-shape"
	ruleStaticLimit      = "static-limit"
	ruleStaticWeight     = "static-weight"
	ruleStaysStatic      = "stays-static"
	ruleGeneratedName    = "generated-name"
	ruleAutoModeLife     = "auto-mode-life"
	ruleReasonTwice      = "unique" // a tag, and the pool's only one of that name

	ruleFamilyOrAlias     = "family-or-alias"
	ruleFamilyOfAlias     = "family-of-alias"
	ruleAlias             = "alias"
	ruleAliasAlone        = "alias-alone"
	ruleTermEmpty         = code.EmptyTerm
	ruleTermMixes         = code.MixedTerm
	ruleTermTag           = "term-tag"
	ruleID                = "id"
	ruleOneIdentity       = "role-or-profile"
	ruleInstanceTag       = "instance-tag"
	ruleOneRootVolume     = "one-root-volume"
	ruleSizeOrSnapshot    = "size-or-snapshot"
	ruleVolumeSize        = "volume-size"
	ruleRateNeedsSnapshot = "rate-needs-snapshot"
	ruleInterfaceTwice    = "interface-twice"
	rulePrimaryInterface  = "primary-interface"
	ruleSomeTimeout       = "some-timeout"

	ruleMaxPods           = "max-pods"
	ruleImageThresholds   = "image-thresholds"
	ruleKubeletKey        = "kubelet-key"
	ruleNegativeReserved  = "negative-reserved"
	ruleThreshold         = "eviction-threshold"
	ruleUnusableThreshold = "unusable-threshold"
	ruleSoftEviction      = "soft-eviction"
	ruleGracePeriod       = "grace-period"
	ruleNegativeGrace     = "negative-grace"
	ruleKubeletField      = "kubelet-field"
	ruleKubeletFamily     = "kubelet-family"

	ruleFIPSImage     = "fips-image"
	ruleSize          = "size"
	ruleQuotaPeriod   = "quota-period"
	ruleSwap          = "swap-needs-kubelet"
	ruleSysctlOrder   = "sysctl-order"
	rulePortPair      = "port-pair"
	rulePortRange     = "port-range"
	ruleBaseZones     = "base-zones"
	ruleZone          = "zone"
	ruleClusterZone   = "cluster-zone"
	ruleOuterZone     = "outer-zone"
	ruleVerifyOverTCP = "verify-over-tcp"

	ruleNewField         = "field-of-later-release"
	ruleNewValue         = "value-of-later-release"
	ruleNewDefault       = "default-of-later-release"
	ruleKubernetesDomain = "kubernetes-domain"
)

var specPath = field.NewPath("spec")

// A place builds its path only when a fault needs it.
type place func() *field.Path

// faults collects errors, each with the name of its rule.
type faults field.ErrorList

func (f *faults) add(rule string, err *field.Error) {
	if !f.full() {
		*f = append(*f, rules.HideStraySecret(err).WithOrigin(rule))
	}
}

func (f faults) full() bool { return rules.Full(field.ErrorList(f)) }

// sortFrom gives a fixed order to the errors that a loop over a map has added.
func (f faults) sortFrom(start int) { rules.SortByPath(field.ErrorList(f[start:])) }
