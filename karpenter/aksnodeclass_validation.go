package karpenter

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
)

// Validate returns all that the API server would refuse, and the durations that
// it would store but Karpenter could not read.
func (c *AKSNodeClass) Validate() field.ErrorList {
	c = rules.OrEmpty(c)
	errs := rules.ObjectMeta(&c.ObjectMeta, rules.ClusterWide)
	errs = append(errs, rules.Tags(c, nil)...)
	return append(errs, c.Spec.validateAcrossFields(specPath)...)
}

// ValidateAt is [AKSNodeClass.Validate] for a spec alone. The errors stand below path.
func (s *AKSNodeClassSpec) ValidateAt(path *field.Path) field.ErrorList {
	return append(rules.Tags(s, path), rules.OrEmpty(s).validateAcrossFields(path)...)
}

func (s *AKSNodeClassSpec) validateAcrossFields(spec *field.Path) field.ErrorList {
	var f faults
	s.validateFIPS(&f, spec)
	if s.VNetSubnetID != "" && !isSubnetID(s.VNetSubnetID) {
		f.add(ruleID, field.Invalid(spec.Child("vnetSubnetID"), s.VNetSubnetID,
			"must be a subnet's whole ID: /subscriptions/…/resourceGroups/…/providers/Microsoft.Network/virtualNetworks/…/subnets/…"))
	}
	validateAzureTags(&f, s.Tags, spec)
	if s.Kubelet != nil {
		s.Kubelet.validate(&f, spec)
	}
	if s.LinuxOSConfig != nil {
		s.validateSwap(&f, spec)
		s.LinuxOSConfig.Sysctls.validate(&f, spec)
	}
	if dns := s.LocalDNS; dns != nil {
		for _, list := range dns.lists() {
			list.validate(&f, spec)
		}
	}
	return field.ErrorList(f)
}

func (s *AKSNodeClassSpec) validateFIPS(f *faults, spec *field.Path) {
	if s.FIPSMode != FIPSModeFIPS {
		return
	}
	refuse := func(detail string) {
		f.add(ruleFIPSImage, field.Invalid(spec.Child("fipsMode"), string(s.FIPSMode), detail))
	}
	launch := rules.OrEmpty(rules.OrEmpty(s.Security).TrustedLaunch)
	switch family, trusted := s.family(), isTrue(launch.VTPM) || isTrue(launch.SecureBoot); {
	case family == ImageFamilyUbuntu2404:
		refuse("the family Ubuntu2404 has no such image; use Ubuntu, Ubuntu2204 or AzureLinux")
	case family == ImageFamilyUbuntu2204 && !trusted:
		refuse("with the family Ubuntu2204 it needs trusted launch; set vtpm or secureBoot in security.trustedLaunch, or use Ubuntu")
	case family != ImageFamilyUbuntu && family != ImageFamilyUbuntu2204 && trusted:
		refuse("with trusted launch it needs the family Ubuntu or Ubuntu2204")
	}
}

// isResourceGroup takes up to 90 letters, digits and _ ( ) . -, with no dot at the end.
// The CRD's pattern ignores case, and so also takes the two other runes that fold to K and S.
func isResourceGroup(name string) bool {
	isStrange := func(r rune) bool {
		return (r|' ' < 'a' || r|' ' > 'z') && (r < '0' || r > '9') && !strings.ContainsRune("_().-\u212a\u017f", r)
	}
	return name != "" && utf8.RuneCountInString(name) <= 90 && !strings.HasSuffix(name, ".") && !strings.ContainsFunc(name, isStrange)
}

// isSubnetID goes part by part: one pattern for the whole ID would take longer than all other rules together.
func isSubnetID(id string) bool {
	const anyName, groupAt = "*", 4
	shape := [...]string{"", "subscriptions", anyName, "resourceGroups", anyName, "providers", "Microsoft.Network", "virtualNetworks", anyName, "subnets", anyName}
	at := 0
	for part := range strings.SplitSeq(id, "/") {
		switch {
		case at == len(shape),
			at == groupAt && !isResourceGroup(part),
			shape[at] == anyName && part == "",
			shape[at] != anyName && !strings.EqualFold(part, shape[at]):
			return false
		}
		at++
	}
	return at == len(shape)
}

func validateAzureTags(f *faults, tags map[string]string, spec *field.Path) {
	const longestKey, longestValue = 512, 256
	start := len(*f)
	for key, value := range tags {
		if utf8.RuneCountInString(key) > longestKey || strings.ContainsAny(key, `<>%&?\`) {
			f.add(ruleInstanceTag, field.Invalid(spec.Child("tags").Key(key), key,
				fmt.Sprintf(`a key must have at most %d characters, and none of < > %% & ? \`, longestKey)))
		}
		if utf8.RuneCountInString(value) > longestValue {
			f.add(ruleInstanceTag, field.Invalid(spec.Child("tags").Key(key), value, fmt.Sprintf("must have at most %d characters", longestValue)))
		}
	}
	f.sortFrom(start)
}

func (k *AKSKubeletConfiguration) validate(f *faults, spec *field.Path) {
	validateImageThresholds(f, k.ImageGCHighThresholdPercent, k.ImageGCLowThresholdPercent, spec)
	validateSize(f, k.ContainerLogMaxSize, func() *field.Path { return spec.Child("kubelet", "containerLogMaxSize") })
	if period := string(k.CPUCFSQuotaPeriod); period != "" {
		if _, err := time.ParseDuration(period); err != nil {
			f.add(ruleQuotaPeriod, field.Invalid(spec.Child("kubelet", "cpuCFSQuotaPeriod"), period, "must be a duration with units from ns to h, as in 100ms"))
		}
	}
}

func validateSize(f *faults, size string, at place) {
	unit := strings.TrimLeft(size, decimalDigits)
	prefix := strings.TrimSuffix(unit, "i")
	if size != "" && (unit == size || len(prefix) != 1 || !strings.ContainsAny(prefix, "KMGTPE")) {
		f.add(ruleSize, field.Invalid(at(), size, "must be a whole number with a unit from K to E, or from Ki to Ei, as in 50Mi"))
	}
}

const decimalDigits = "0123456789"

func (s *AKSNodeClassSpec) validateSwap(f *faults, spec *field.Path) {
	size := s.LinuxOSConfig.SwapFileSize
	at := func() *field.Path { return spec.Child("linuxOSConfig", "swapFileSize") }
	validateSize(f, size, at)
	if fails := rules.OrEmpty(s.Kubelet).FailSwapOn; size != "" && (fails == nil || *fails) {
		f.add(ruleSwap, field.Forbidden(at(), "the kubelet does not start beside a swap file; write failSwapOn: false under kubelet"))
	}
}

func (s *Sysctls) validate(f *faults, spec *field.Path) {
	if s == nil {
		return
	}
	at := func(name string) *field.Path { return spec.Child("linuxOSConfig", "sysctls", name) }
	notAbove := func(name string, value *int32, limitName string, limit *int32) {
		if value != nil && limit != nil && *value > *limit {
			f.add(ruleSysctlOrder, field.Invalid(at(name), *value, fmt.Sprintf("must be at most %s, which is %d", limitName, *limit)))
		}
	}
	notAbove("netCoreRmemDefault", s.NetCoreRmemDefault, "netCoreRmemMax", s.NetCoreRmemMax)
	notAbove("netCoreWmemDefault", s.NetCoreWmemDefault, "netCoreWmemMax", s.NetCoreWmemMax)
	notAbove("netIPv4NeighDefaultGcThresh1", s.NetIPv4NeighDefaultGcThresh1, "netIPv4NeighDefaultGcThresh2", s.NetIPv4NeighDefaultGcThresh2)
	notAbove("netIPv4NeighDefaultGcThresh2", s.NetIPv4NeighDefaultGcThresh2, "netIPv4NeighDefaultGcThresh3", s.NetIPv4NeighDefaultGcThresh3)

	const name = "netIPv4IPLocalPortRange"
	ports := s.NetIPv4IPLocalPortRange
	if ports == "" {
		return
	}
	first, last, ok := leadingPorts(ports)
	if !ok || strings.Trim(ports, decimalDigits) != " " {
		f.add(rulePortPair, field.Invalid(at(name), ports, "must be two ports with one blank between them, as in 32768 60999"))
	}
	if ok && (first < 1024 || first > 60999 || last < 32768 || last > 65535 || first > last) {
		f.add(rulePortRange, field.Invalid(at(name), ports, "the first port must be from 1024 to 60999, and the last from 32768 to 65535 and not below it"))
	}
}

// leadingPorts reads the first two words as numbers, as the CRD's CEL rules do.
func leadingPorts(text string) (first, last int64, ok bool) {
	low, rest, _ := strings.Cut(text, " ")
	high, _, _ := strings.Cut(rest, " ")
	first, firstErr := strconv.ParseInt(low, 10, 64)
	last, lastErr := strconv.ParseInt(high, 10, 64)
	return first, last, firstErr == nil && lastErr == nil
}
