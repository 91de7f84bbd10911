package karpenter

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/quantity"
	"github.com/nodespec/nodespec/internal/suggest"
)

var (
	evictionSignals = []string{
		"memory.available", "nodefs.available", "nodefs.inodesFree", "imagefs.available", "imagefs.inodesFree", "pid.available",
	}
	reservedResources = []string{"cpu", "memory", "ephemeral-storage", "pid"}
)

// A kubeletMap is one of the kubelet's maps, with its name.
type kubeletMap struct {
	name    string
	entries map[string]string
}

func (m kubeletMap) at(spec *field.Path, key string) *field.Path {
	return spec.Child("kubelet", m.name).Key(key)
}

func (k *KubeletConfiguration) reserved() [2]kubeletMap {
	return [...]kubeletMap{{"kubeReserved", k.KubeReserved}, {"systemReserved", k.SystemReserved}}
}

func (k *KubeletConfiguration) thresholds() [2]kubeletMap {
	return [...]kubeletMap{{"evictionHard", k.EvictionHard}, {"evictionSoft", k.EvictionSoft}}
}

// validate finds what Karpenter reports in the condition ValidationSucceeded.
func (k *KubeletConfiguration) validate(f *faults, family AMIFamily, spec *field.Path) {
	if k == nil {
		return
	}
	start := len(*f)
	k.validateNumbers(f, spec)
	for _, reserved := range k.reserved() {
		reserved.validateReserved(f, spec)
	}
	for _, thresholds := range k.thresholds() {
		thresholds.validateThresholds(f, spec)
	}
	k.validateGracePeriods(f, spec)
	for name, value := range k.Other {
		validateOtherField(f, name, value, spec)
	}
	k.validateForFamily(f, family, spec)
	f.sortFrom(start)
}

func (k *KubeletConfiguration) validateNumbers(f *faults, spec *field.Path) {
	if pods := k.MaxPods; pods != nil && pods.Type == intstr.Int && pods.IntVal < 0 {
		f.add(ruleMaxPods, field.Invalid(spec.Child("kubelet", "maxPods"), pods.IntVal, "must be at least 0"))
	}
	if seconds := k.EvictionMaxPodGracePeriod; seconds != nil && *seconds < 0 {
		f.add(ruleNegativeGrace, field.Invalid(spec.Child("kubelet", "evictionMaxPodGracePeriod"), *seconds, "must be at least 0"))
	}
	validateImageThresholds(f, k.ImageGCHighThresholdPercent, k.ImageGCLowThresholdPercent, spec)
}

func validateImageThresholds(f *faults, high, low *int32, spec *field.Path) {
	if high != nil && low != nil && *high <= *low {
		f.add(ruleImageThresholds, field.Invalid(spec.Child("kubelet", "imageGCHighThresholdPercent"), *high,
			fmt.Sprintf("must be above imageGCLowThresholdPercent, which is %d", *low)))
	}
}

func (m kubeletMap) validateKey(f *faults, key string, known []string, spec *field.Path) {
	if !slices.Contains(known, key) {
		f.add(ruleKubeletKey, field.Invalid(m.at(spec, key), key, "the key must be one of "+strings.Join(known, ", ")+suggest.DidYouMean(key, known)))
	}
}

func (m kubeletMap) validateReserved(f *faults, spec *field.Path) {
	for resource, amount := range m.entries {
		m.validateKey(f, resource, reservedResources, spec)
		if strings.HasPrefix(amount, "-") {
			f.add(ruleNegativeReserved, field.Invalid(m.at(spec, resource), amount, "may not be negative"))
		}
	}
}

func (m kubeletMap) validateThresholds(f *faults, spec *field.Path) {
	for signal, threshold := range m.entries {
		m.validateKey(f, signal, evictionSignals, spec)
		if isThreshold(threshold) {
			continue
		}
		rule := ruleThreshold
		if thresholdShape().MatchString(threshold) {
			rule = ruleUnusableThreshold
		}
		f.add(rule, field.Invalid(m.at(spec, signal), threshold, "must be a percentage from 0% to 100%, or a quantity from 0, as in 500Mi"))
	}
}

func isThreshold(text string) bool {
	if number, ok := strings.CutSuffix(text, "%"); ok {
		percent, err := strconv.ParseFloat(number, 64)
		return err == nil && 0 <= percent && percent <= 100
	}
	amount, err := quantity.Parse(text)
	return err == nil && amount.Sign() >= 0
}

func (k *KubeletConfiguration) validateGracePeriods(f *faults, spec *field.Path) {
	soft, periods := kubeletMap{"evictionSoft", k.EvictionSoft}, kubeletMap{"evictionSoftGracePeriod", k.EvictionSoftGracePeriod}
	for signal := range soft.entries {
		if _, ok := periods.entries[signal]; !ok {
			f.add(ruleSoftEviction, field.Forbidden(soft.at(spec, signal), "a soft threshold needs a grace period; add its signal to evictionSoftGracePeriod"))
		}
	}
	for signal, period := range periods.entries {
		periods.validateKey(f, signal, evictionSignals, spec)
		if _, ok := soft.entries[signal]; !ok {
			f.add(ruleSoftEviction, field.Forbidden(periods.at(spec, signal), "a grace period needs a soft threshold; add its signal to evictionSoft"))
		}
		switch length, err := time.ParseDuration(period); {
		case err != nil:
			f.add(ruleGracePeriod, field.Invalid(periods.at(spec, signal), period, "must be a duration with units from ns to h, as in 1m30s"))
		case length < 0:
			f.add(ruleNegativeGrace, field.Invalid(periods.at(spec, signal), period, "may not be negative"))
		}
	}
}

func validateOtherField(f *faults, name string, value json.RawMessage, spec *field.Path) {
	start := len(*f)
	kubeletShapes().visit(name, value, spec.Child("kubelet"), func(m member) {
		if m.shape != nil && !m.shape.fits(m.value) {
			f.add(ruleKubeletField, field.Invalid(m.path, shownJSON(m.value), "must be "+m.shape.wanted))
		}
	})
	switch path := otherFieldPath(spec, name); {
	case isNull(value) || len(*f) > start: // the API server drops a null
	case name == "registerWithTaints":
		f.add(ruleKubeletField, field.Forbidden(path, "Karpenter sets this itself; write taints in the NodePool"))
	case hasOwnField(name):
		f.add(ruleKubeletField, field.Forbidden(path, "has a field of its own in KubeletConfiguration; set that in place of Other"))
	case !json.Valid(value):
		f.add(ruleKubeletField, field.Invalid(path, field.OmitValueType{}, "must be JSON"))
	case name == "evictionMinimumReclaim":
		reclaimed := kubeletMap{name: name}
		if json.Unmarshal(value, &reclaimed.entries) == nil {
			reclaimed.validateThresholds(f, spec)
		}
	}
}

func otherFieldPath(spec *field.Path, name string) *field.Path {
	return fieldpath.Path{fieldpath.Member(name)}.Under(spec.Child("kubelet"))
}

// shownJSON returns a scalar for an error to show. A list or an object may be long.
func shownJSON(value json.RawMessage) any {
	var decoded any
	if json.Unmarshal(value, &decoded) == nil {
		switch decoded.(type) {
		case string, float64, bool:
			return decoded
		}
	}
	return field.OmitValueType{}
}

// otherNames returns the names in Other that say something and have no field of their own.
func (k *KubeletConfiguration) otherNames() []string {
	if len(k.Other) == 0 {
		return nil
	}
	names := slices.Sorted(maps.Keys(k.Other))
	return slices.DeleteFunc(names, func(name string) bool { return isNull(k.Other[name]) || hasOwnField(name) })
}

// takesAnyKubeletField reports whether the family hands the kubelet's settings on whole.
func (f AMIFamily) takesAnyKubeletField() bool { return f == AMIFamilyAL2023 || f == AMIFamilyCustom }

func (k *KubeletConfiguration) validateForFamily(f *faults, family AMIFamily, spec *field.Path) {
	if family.takesAnyKubeletField() {
		return
	}
	refuse := func(path *field.Path, what, hint string) {
		f.add(ruleKubeletFamily, field.Forbidden(path,
			fmt.Sprintf("the family %s cannot apply %s; leave it out, or use AL2023 or Custom%s", suggest.Quote(string(family)), what, hint)))
	}
	for _, name := range k.otherNames() {
		refuse(otherFieldPath(spec, name), "this field", k.didYouMean(name, kubeletShapes()))
	}
	if len(k.ClusterDNS) > 1 {
		refuse(spec.Child("kubelet", "clusterDNS"), "a second address", "")
	}
	if k.PodsPerCore != nil && family == AMIFamilyBottlerocket {
		refuse(spec.Child("kubelet", "podsPerCore"), "this field", "")
	}
}
