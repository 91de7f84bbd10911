package stateful

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Validate returns all that the provider or Spot would refuse.
func (n *AzureNode) Validate() field.ErrorList { return n.ValidateAt(nil) }

// ValidateAt is Validate for a node inside an object of yours. The errors stand below path.
func (n *AzureNode) ValidateAt(path *field.Path) field.ErrorList {
	n = rules.OrEmpty(n)
	return slices.Concat(
		rules.Tags(n, path),
		rules.OrEmpty(n.Strategy).validateAcross(path.Child("strategy")),
		n.VMSizes.validateAcross(path.Child("vmSizes")),
		n.validatePreferredZone(path.Child("preferredZone")),
		n.validateVMNames(path),
		n.Image.validateAcross(path.Child("image")),
		n.validateLogin(path.Child("login")),
		validateBootDiagnostics(n.BootDiagnostics, path.Child("bootDiagnostics")),
		n.Security.validateAcross(path.Child("security")),
		n.Network.validateAcross(path.Child("network")),
		validateLUNs(n.DataDisks, path.Child("dataDisks")),
		validateDeletes(n.Deletes, path.Child("deletes")),
	)
}

func (s *VMSizes) validateAcross(path *field.Path) field.ErrorList {
	if s == nil {
		return nil
	}
	if len(s.SpotSizes) == 0 && s.SpotSizeAttributes == nil {
		return field.ErrorList{field.Required(path.Child("spotSizes"), "give at least one size, or spotSizeAttributes").WithOrigin("spot-sizes")}
	}
	var errs field.ErrorList
	if len(s.PreferredSpotSizes) > 0 {
		spot := make(map[string]bool, len(s.SpotSizes))
		for _, size := range s.SpotSizes {
			spot[strings.ToLower(size)] = true
		}
		detail := "must be among spotSizes, " + describeList(s.SpotSizes)
		for i, size := range s.PreferredSpotSizes {
			if !spot[strings.ToLower(size)] {
				errs = append(errs, field.Invalid(path.Child("preferredSpotSizes").Index(i), size, detail).WithOrigin("among"))
			}
		}
	}
	return append(errs, s.SpotSizeAttributes.validateAcross(path.Child("spotSizeAttributes"))...)
}

func (a *SpotSizeAttributes) validateAcross(path *field.Path) field.ErrorList {
	if a == nil {
		return nil
	}
	var errs field.ErrorList
	ordered := func(name string, low, high *int32) {
		if low != nil && high != nil && *high >= 0 && *low > *high {
			errs = append(errs, field.Invalid(path.Child("min"+name), *low, fmt.Sprintf("must be at most max%s, which is %d", name, *high)).WithOrigin("not-above"))
		}
	}
	ordered("Cpu", a.MinCPU, a.MaxCPU)
	ordered("Memory", a.MinMemory, a.MaxMemory)
	ordered("Storage", a.MinStorage, a.MaxStorage)
	return errs
}

func (n *AzureNode) validatePreferredZone(path *field.Path) field.ErrorList {
	// A zone that does not exist has its error from the tag.
	if !slices.Contains([]string{"1", "2", "3"}, n.PreferredZone) || slices.Contains(n.Zones, n.PreferredZone) {
		return nil
	}
	return field.ErrorList{field.Invalid(path, n.PreferredZone, "must be among zones, "+describeList(n.Zones)).WithOrigin("among")}
}

// describeList ends a sentence about a list with the list's first items.
func describeList(items []string) string {
	const most = 12
	if len(items) == 0 {
		return "which is empty"
	}
	quoted := make([]string, 0, most+1)
	for _, item := range items[:min(len(items), most)] {
		quoted = append(quoted, suggest.Quote(item))
	}
	if len(items) > most {
		quoted = append(quoted, "…")
	}
	return "which has " + strings.Join(quoted, ", ")
}

func (n *AzureNode) validateVMNames(path *field.Path) field.ErrorList {
	errs := append(
		validateVMName(n.VMName, n.OS != OSWindows, path.Child("vmName")),
		validateVMName(n.VMNamePrefix, false, path.Child("vmNamePrefix"))...)
	if n.VMName != "" && n.VMNamePrefix != "" {
		errs = append(errs, field.Forbidden(path.Child("vmNamePrefix"), "may not be set together with vmName; keep one of them").WithOrigin("one-name"))
	}
	return errs
}

func validateVMName(name string, takesPeriods bool, path *field.Path) field.ErrorList {
	const punctuation = `~!@#$%^&*()=+_[]{}|;:'",<>/?`
	for _, r := range name {
		if unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(punctuation, r) || r == '.' && !takesPeriods {
			return field.ErrorList{field.Invalid(path, name, fmt.Sprintf("may not hold %q; use letters, digits and hyphens", r)).WithOrigin("vm-name")}
		}
	}
	if strings.HasSuffix(name, "-") || strings.HasSuffix(name, ".") {
		return field.ErrorList{field.Invalid(path, name, "must end with a letter or a digit").WithOrigin("vm-name")}
	}
	return nil
}

func (i *Image) validateAcross(path *field.Path) field.ErrorList {
	if i == nil {
		return nil
	}
	var errs field.ErrorList
	var first string
	source := func(name string, items int) {
		if items > 0 && first == "" {
			first = name
		} else if items > 0 {
			errs = append(errs, field.Forbidden(path.Child(name), "may not be set together with "+first+"; a VM boots one image").WithOrigin("one-image"))
		}
	}
	source("marketplaceImages", len(i.MarketplaceImages))
	source("customImages", len(i.CustomImages))
	source("galleries", len(i.Galleries))
	if first == "" {
		return field.ErrorList{field.Required(path, "give one of marketplaceImages, customImages and galleries").WithOrigin("one-image")}
	}
	return errs
}

func (n *AzureNode) validateLogin(path *field.Path) field.ErrorList {
	if n.OS == OSWindows && n.Login != nil && n.Login.Password == "" {
		return field.ErrorList{field.Required(path.Child("password"), "a Windows login needs a password").WithOrigin("windows-password")}
	}
	return nil
}

func validateBootDiagnostics(list []BootDiagnostics, path *field.Path) field.ErrorList {
	if len(list) == 0 {
		return nil
	}
	switch b, url := list[0], path.Index(0).Child("storageUrl"); {
	case b.Type == BootDiagnosticsTypeUnmanaged && b.StorageURL == "":
		return field.ErrorList{field.Required(url, "the unmanaged type needs a blob endpoint, as in https://logs.blob.core.windows.net/").WithOrigin("storage-url")}
	case b.Type == BootDiagnosticsTypeManaged && b.StorageURL != "":
		return field.ErrorList{field.Forbidden(url, "may be set only when type is unmanaged").WithOrigin("storage-url")}
	}
	return nil
}

func (s *Security) validateAcross(path *field.Path) field.ErrorList {
	if s != nil && s.ConfidentialOSDiskEncryption == "true" && s.SecurityType != SecurityTypeConfidentialVM {
		return field.ErrorList{field.Forbidden(path.Child("confidentialOsDiskEncryption"),
			"may be true only when securityType is ConfidentialVM, not "+suggest.Quote(string(s.SecurityType))).WithOrigin("confidential")}
	}
	return nil
}

func (n *Network) validateAcross(path *field.Path) field.ErrorList {
	if n == nil {
		return nil
	}
	var errs field.ErrorList
	path = path.Child("networkInterfaces")
	primaries, secondaries := 0, 0
	for i, card := range n.NetworkInterfaces {
		if isTrue(card.AssignPublicIP) && card.PublicIPSKU == "" {
			errs = append(errs, field.Required(path.Index(i).Child("publicIpSku"), "must be Standard or Basic when assignPublicIp is true").WithOrigin("public-ip-sku"))
		}
		if isFalse(card.IsPrimary) {
			secondaries++
		} else if isTrue(card.IsPrimary) {
			if primaries++; primaries > 1 {
				errs = append(errs, field.Invalid(path.Index(i).Child("isPrimary"), true, "only one interface may be primary").WithOrigin("one-primary"))
			}
		}
	}
	if secondaries > 0 && secondaries == len(n.NetworkInterfaces) {
		errs = append(errs, field.Invalid(path.Index(0).Child("isPrimary"), false, "one interface must be primary").WithOrigin("one-primary"))
	}
	return errs
}

// validateLUNs is not the unique tag, to which all disks without a LUN are alike.
func validateLUNs(disks []DataDisk, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	taken := make(map[int32]bool, len(disks))
	for i, disk := range disks {
		if disk.LUN == nil {
			continue
		}
		if taken[*disk.LUN] {
			errs = append(errs, field.Duplicate(path.Index(i).Child("lun"), *disk.LUN).WithOrigin("unique"))
		}
		taken[*disk.LUN] = true
	}
	return errs
}

func validateDeletes(list []Delete, path *field.Path) field.ErrorList {
	if len(list) == 0 || !isTrue(list[0].ShouldTerminateVM) {
		return nil
	}
	var errs field.ErrorList
	const detail = "is only for a VM that stays; set shouldTerminateVm to false"
	if isFalse(list[0].ShouldDeregisterFromLB) {
		errs = append(errs, field.Invalid(path.Index(0).Child("shouldDeregisterFromLb"), false, detail).WithOrigin("vm-stays"))
	}
	if isTrue(list[0].ShouldRevertToOD) {
		errs = append(errs, field.Invalid(path.Index(0).Child("shouldRevertToOd"), true, detail).WithOrigin("vm-stays"))
	}
	return errs
}
