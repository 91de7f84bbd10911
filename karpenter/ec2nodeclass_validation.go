package karpenter

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
)

// Validate returns all that the API server would refuse, and what it would
// accept but Karpenter would report as wrong in the kubelet's settings.
func (c *EC2NodeClass) Validate() field.ErrorList {
	c = rules.OrEmpty(c)
	errs := rules.ObjectMeta(&c.ObjectMeta, rules.ClusterWide)
	errs = append(errs, rules.Tags(c, nil)...)
	return append(errs, c.Spec.validateAcrossFields(specPath)...)
}

// ValidateAt is [EC2NodeClass.Validate] for a spec alone. The errors stand below path.
func (s *EC2NodeClassSpec) ValidateAt(path *field.Path) field.ErrorList {
	return append(rules.Tags(s, path), rules.OrEmpty(s).validateAcrossFields(path)...)
}

func (s *EC2NodeClassSpec) validateAcrossFields(spec *field.Path) field.ErrorList {
	var f faults
	s.validateFamily(&f, spec)
	s.validateTerms(&f, spec)
	s.validateIdentity(&f, spec)
	validateInstanceTags(&f, s.Tags, spec)
	s.Kubelet.validate(&f, s.Family(), spec)
	validateDisks(&f, s.BlockDeviceMappings, spec)
	validateInterfaces(&f, s.NetworkInterfaces, spec)
	if s.ConnectionTracking != nil && *s.ConnectionTracking == (ConnectionTracking{}) {
		f.add(ruleSomeTimeout, field.Required(spec.Child("connectionTracking"),
			"needs at least one of tcpEstablishedTimeout, udpStreamTimeout and udpTimeout"))
	}
	return field.ErrorList(f)
}

func (s *EC2NodeClassSpec) validateFamily(f *faults, spec *field.Path) {
	if s.AMIFamily == "" {
		if s.AMISelectorTerms != nil && !s.hasAlias() {
			f.add(ruleFamilyOrAlias, field.Required(spec.Child("amiFamily"),
				"without an alias, say how the image boots: AL2, AL2023, Bottlerocket, Windows2019, Windows2022, Windows2025 or Custom"))
		}
		return
	}
	for i := range s.AMISelectorTerms {
		term := &s.AMISelectorTerms[i]
		if named := term.family(); named != "" && s.AMIFamily != named && s.AMIFamily != AMIFamilyCustom {
			f.add(ruleFamilyOfAlias, field.Invalid(spec.Child("amiFamily"), string(s.AMIFamily),
				fmt.Sprintf("the alias is of the family %s; write that or Custom, or leave amiFamily out", named)))
			return
		}
	}
}

func (s *EC2NodeClassSpec) hasAlias() bool {
	return slices.ContainsFunc(s.AMISelectorTerms, func(t AMISelectorTerm) bool { return t.Alias != "" })
}

func (s *EC2NodeClassSpec) validateIdentity(f *faults, spec *field.Path) {
	switch {
	case s.Role == "" && s.InstanceProfile == "":
		f.add(ruleOneIdentity, field.Required(spec.Child("role"), "give either role or instanceProfile"))
	case s.Role != "" && s.InstanceProfile != "":
		f.add(ruleOneIdentity, field.Forbidden(spec.Child("instanceProfile"), "give either role or instanceProfile, not both"))
	}
}

// ownTags are those that Karpenter puts on each instance itself.
var ownTags = []string{"eks:eks-cluster-name", "karpenter.sh/nodepool", "karpenter.sh/nodeclaim", "karpenter.k8s.aws/ec2nodeclass"}

func validateInstanceTags(f *faults, tags map[string]string, spec *field.Path) {
	start := len(*f)
	for key := range tags {
		switch {
		case key == "":
			f.add(ruleInstanceTag, field.Invalid(spec.Child("tags").Key(key), key, "a tag needs a key"))
		case slices.Contains(ownTags, key) || strings.HasPrefix(key, "kubernetes.io/cluster"):
			f.add(ruleInstanceTag, field.Invalid(spec.Child("tags").Key(key), key, "is restricted: Karpenter sets such tags itself; leave it out"))
		}
	}
	f.sortFrom(start)
}

func validateDisks(f *faults, disks []BlockDeviceMapping, spec *field.Path) {
	roots := 0
	for i := range disks {
		if isTrue(disks[i].RootVolume) {
			roots++
		}
		if ebs := disks[i].EBS; ebs != nil {
			ebs.validate(f, func() *field.Path { return spec.Child("blockDeviceMappings").Index(i).Child("ebs") })
		}
	}
	if roots > 1 {
		f.add(ruleOneRootVolume, field.Forbidden(spec.Child("blockDeviceMappings"), fmt.Sprintf("only one disk may have rootVolume: true, not %d", roots)))
	}
}

func isTrue(b *bool) bool { return b != nil && *b }

func (d *BlockDevice) validate(f *faults, at place) {
	switch size := string(d.VolumeSize); {
	case size == "" && d.SnapshotID == nil:
		f.add(ruleSizeOrSnapshot, field.Required(at().Child("volumeSize"), "a volume needs a volumeSize, as in 100Gi, or a snapshotID"))
	case size != "" && !isVolumeSize(size):
		f.add(ruleVolumeSize, field.Invalid(at().Child("volumeSize"), size,
			"must be a whole number with a unit: 1Gi to 59000Gi, 1G to 64000G, 1T to 64T, or 1Ti to 58Ti but not 18, 19, 28, 29, 38, 39, 48 or 49Ti"))
	}
	if rate := d.VolumeInitializationRate; rate != nil && (d.SnapshotID == nil || *d.SnapshotID == "") {
		f.add(ruleRateNeedsSnapshot, field.Forbidden(at().Child("volumeInitializationRate"), "only a volume with a snapshotID is initialized"))
	}
}

// isVolumeSize is the CRD's pattern, with its gaps among the sizes in Ti.
func isVolumeSize(size string) bool {
	unit := strings.TrimLeft(size, decimalDigits)
	digits := size[:len(size)-len(unit)]
	if digits == "" {
		return unit == "Ti" || unit == "T" // a slip of the pattern; Lint warns
	}
	number, err := strconv.Atoi(digits)
	if err != nil || digits[0] == '0' {
		return false
	}
	switch unit {
	case "Gi":
		return number <= 59000
	case "G":
		return number <= 64000
	case "Ti":
		return number < 10 || number == 58 || number < 58 && number%10 < 8
	case "T":
		return number <= 64
	}
	return false
}

func validateInterfaces(f *faults, interfaces []NetworkInterface, spec *field.Path) {
	if len(interfaces) == 0 {
		return
	}
	type slot struct{ card, device int32 }
	taken, hasAdapter := map[slot]bool{}, map[int32]bool{}
	hasPrimary, complete := false, true
	for i, nic := range interfaces {
		if nic.NetworkCardIndex == nil || nic.DeviceIndex == nil || nic.InterfaceType == "" {
			complete = false
			continue
		}
		at := slot{*nic.NetworkCardIndex, *nic.DeviceIndex}
		isAdapter := nic.InterfaceType == InterfaceTypeEFAOnly
		switch {
		case taken[at]:
			f.add(ruleInterfaceTwice, field.Forbidden(spec.Child("networkInterfaces"),
				fmt.Sprintf("item %d is a second interface at device %d of card %d; give it another deviceIndex", i, at.device, at.card)))
		case isAdapter && hasAdapter[at.card]:
			f.add(ruleInterfaceTwice, field.Forbidden(spec.Child("networkInterfaces"),
				fmt.Sprintf("item %d is a second efa-only interface on card %d, which takes one", i, at.card)))
		}
		taken[at] = true
		hasAdapter[at.card] = hasAdapter[at.card] || isAdapter
		hasPrimary = hasPrimary || at == slot{} && nic.InterfaceType == InterfaceTypeInterface
	}
	if complete && !hasPrimary {
		f.add(rulePrimaryInterface, field.Required(spec.Child("networkInterfaces"),
			"an item with networkCardIndex 0, deviceIndex 0 and interfaceType interface"))
	}
}
