package karpenter

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The releases that the tables below cover.
const (
	oldestMinor = 8
	newestMinor = 15
)

// A difference is one thing that a release changed in a spec of type S. The
// types and their rules follow the newest release; the rows lead back from it.
type difference[S any] struct {
	since int // the minor number of the release
	rule  string
	// takes finds what this release is the first to take, and so all before it
	// refuse by the rule. Each error's detail names the thing, and the sentence
	// is finished for it. If takes is nil, this release brought the rule itself,
	// and those before it lack it.
	takes func(spec *S, found func(*field.Error))
}

var poolDifferences = []difference[NodePoolSpec]{
	{9, ruleNewValue, inclusiveOperators},
	{9, ruleKubernetesDomain, kubernetesDomainKeys},
	{13, ruleReasonTwice, nil},
	{14, ruleNewValue, balancedPolicy},
	{15, ruleNewValue, unhealthyReason},
	{15, ruleNewDefault, omittedConsolidateAfter},
}

var classDifferences = []difference[EC2NodeClassSpec]{
	{9, ruleNewValue, newFamily(AMIFamilyWindows2025)},
	{11, ruleNewField, newField("networkInterfaces", func(s *EC2NodeClassSpec) bool { return s.NetworkInterfaces != nil })},
	{11, ruleNewField, newField("placementGroupSelector", func(s *EC2NodeClassSpec) bool { return s.PlacementGroupSelector != nil })},
	{13, ruleNewField, newField("connectionTracking", func(s *EC2NodeClassSpec) bool { return s.ConnectionTracking != nil })},
	{13, ruleNewField, newField("cpuOptions", func(s *EC2NodeClassSpec) bool { return s.CPUOptions != nil })},
	{15, ruleNewField, newField("enclaveOptions", func(s *EC2NodeClassSpec) bool { return s.EnclaveOptions != nil })},
	{15, ruleNewField, otherKubeletFields},
	{15, ruleNewValue, freeKubeletValues},
	{15, ruleKubeletFamily, nil},
	{15, ruleNegativeGrace, nil},
	{15, ruleUnusableThreshold, nil},
}

// kubeletLeftSchema is the release in which the controller took the checks of
// the kubelet's settings over from the API server.
const kubeletLeftSchema = 15

func inclusiveOperators(s *NodePoolSpec, found func(*field.Error)) {
	for i, r := range s.Template.Spec.Requirements {
		if r.Operator == OperatorGte || r.Operator == OperatorLte {
			found(field.Invalid(poolPaths.requirements.Index(i).Child("operator"), string(r.Operator), "this operator, unlike Gt and Lt,"))
		}
	}
}

func kubernetesDomainKeys(s *NodePoolSpec, found func(*field.Error)) {
	const what = "a key of your own under kubernetes.io or k8s.io"
	for key := range s.Template.Metadata.Labels {
		if inKubernetesDomain(key) {
			found(field.Invalid(poolPaths.labels.Key(key), key, what))
		}
	}
	for i, r := range s.Template.Spec.Requirements {
		if inKubernetesDomain(r.Key) {
			found(field.Invalid(poolPaths.requirements.Index(i).Child("key"), r.Key, what))
		}
	}
}

// inKubernetesDomain reports the keys that only release 1.8 restricts.
func inKubernetesDomain(key string) bool {
	domain, _, _ := strings.Cut(key, "/")
	endsIn := func(suffix string) bool { return strings.HasSuffix(domain, suffix) }
	known := []string{labelArch, labelOS, labelZone, labelRegion, labelHostname}
	free := []string{"node.kubernetes.io", "node-restriction.kubernetes.io", "kops.k8s.io"}
	return (endsIn("kubernetes.io") || endsIn("k8s.io")) && !slices.ContainsFunc(free, endsIn) && !slices.Contains(known, currentKey(key))
}

func balancedPolicy(s *NodePoolSpec, found func(*field.Error)) {
	if d := s.Disruption; d != nil && d.ConsolidationPolicy == ConsolidationPolicyBalanced {
		found(field.Invalid(specPath.Child("disruption", "consolidationPolicy"), string(d.ConsolidationPolicy), "this policy"))
	}
}

func unhealthyReason(s *NodePoolSpec, found func(*field.Error)) {
	for i, budget := range s.budgets() {
		if at := slices.Index(budget.Reasons, DisruptionReasonUnhealthy); at >= 0 {
			found(field.Invalid(poolPaths.budgets.Index(i).Child("reasons").Index(at), string(DisruptionReasonUnhealthy), "this reason"))
		}
	}
}

func omittedConsolidateAfter(s *NodePoolSpec, found func(*field.Error)) {
	if s.Disruption != nil && s.Disruption.ConsolidateAfter == "" {
		found(field.Required(specPath.Child("disruption", "consolidateAfter"), "write a duration such as 0s; to leave it out"))
	}
}

func newFamily(family AMIFamily) func(*EC2NodeClassSpec, func(*field.Error)) {
	return func(s *EC2NodeClassSpec, found func(*field.Error)) {
		if s.AMIFamily == family {
			found(field.Invalid(specPath.Child("amiFamily"), string(family), "this family"))
		}
		for i, term := range s.AMISelectorTerms {
			if term.family() == family {
				found(field.Invalid(specPath.Child(amiTerms).Index(i).Child("alias"), term.Alias, "this family"))
			}
		}
	}
}

func newField(name string, isSet func(*EC2NodeClassSpec) bool) func(*EC2NodeClassSpec, func(*field.Error)) {
	return func(s *EC2NodeClassSpec, found func(*field.Error)) {
		if isSet(s) {
			found(field.Forbidden(specPath.Child(name), "this field"))
		}
	}
}

func otherKubeletFields(s *EC2NodeClassSpec, found func(*field.Error)) {
	if s.Kubelet == nil {
		return
	}
	for _, name := range s.Kubelet.otherNames() {
		what := "this field"
		if hint := s.Kubelet.didYouMean(name, kubeletShapes()); hint != "" {
			what = "unknown field" + hint + " A field beyond Karpenter's own"
		}
		found(field.Forbidden(otherFieldPath(specPath, name), what))
	}
}

// The patterns that the CRD held the kubelet's amounts to, while it checked them.
const (
	decimalPattern  = `(\d+(\.\d*)?|\.\d+)`
	quantityPattern = `[+-]?` + decimalPattern + `([KMGTPE]i|[numkMGTPE]|[eE][+-]?` + decimalPattern + `)?`
)

var (
	quantityShape  = pattern(`^` + quantityPattern + `$`)
	thresholdShape = pattern(`^((\d\d?(\.\d\d?)?|100(\.00?)?)%|` + quantityPattern + `)?$`)
)

func freeKubeletValues(s *EC2NodeClassSpec, found func(*field.Error)) {
	k := s.Kubelet
	if k == nil {
		return
	}
	if k.MaxPods != nil && k.MaxPods.Type == intstr.String {
		found(field.Invalid(specPath.Child("kubelet", "maxPods"), k.MaxPods.StrVal, "must be a whole number without quotes; an expression"))
	}
	for _, reserved := range k.reserved() {
		for resource, amount := range reserved.entries {
			if !quantityShape().MatchString(amount) {
				found(field.Invalid(reserved.at(specPath, resource), amount, "must be a quantity, as in 200m or 1Gi; an expression"))
			}
		}
	}
	for _, thresholds := range k.thresholds() {
		for signal, threshold := range thresholds.entries {
			if isThreshold(threshold) && !thresholdShape().MatchString(threshold) {
				found(field.Invalid(thresholds.at(specPath, signal), threshold, "must be a plain percentage with at most two decimals; this spelling"))
			}
		}
	}
}
