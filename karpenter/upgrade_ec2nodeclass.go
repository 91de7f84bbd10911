package karpenter

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/plan"
)

const (
	oldHopLimit           = 2
	oldUbuntu   AMIFamily = "Ubuntu"
	// oldAliasVersion is where release 1.0 keeps the version of an alias while it serves v1beta1.
	oldAliasVersion = "compatibility.karpenter.k8s.aws/v1-alias-version"
)

func (u *upgrade) readClass(old bool) {
	class := new(EC2NodeClass)
	if !decodeTree(u, class, u.plain.Root, "") {
		return
	}
	if old {
		class.APIVersion, class.Kind = EC2NodeClassAPIVersion, "EC2NodeClass"
		u.upgradeHopLimit(&class.Spec)
		if errs := u.upgradeImages(class); errs != nil {
			u.refuse(errs, plan.For[EC2NodeClass](), u.plain)
			return
		}
	}
	u.NodeClass = class
	u.refuse(u.release.classFaults(class), plan.For[EC2NodeClass](), u.plain)
}

// upgradeHopLimit writes out the default that v1beta1 had for most of its life.
func (u *upgrade) upgradeHopLimit(spec *EC2NodeClassSpec) {
	spec.MetadataOptions = cmp.Or(spec.MetadataOptions, &MetadataOptions{})
	if spec.MetadataOptions.HTTPPutResponseHopLimit != nil {
		return
	}
	spec.MetadataOptions.HTTPPutResponseHopLimit = new(int64(oldHopLimit))
	u.warn("spec.metadataOptions.httpPutResponseHopLimit", code.Assumed, "the hop limit is set to %d, the default up to Karpenter 0.37, "+
		"so that pods still reach the instance's metadata and its role; write 1 if they need not, or if the class ran under 1.0, whose default is 1", oldHopLimit)
}

// upgradeImages says in terms what v1beta1 took from the family alone.
func (u *upgrade) upgradeImages(class *EC2NodeClass) field.ErrorList {
	spec, version := &class.Spec, cmp.Or(class.Annotations[oldAliasVersion], "latest")
	delete(class.Annotations, oldAliasVersion)
	alias := strings.ToLower(string(spec.AMIFamily))
	switch chosen := len(spec.AMISelectorTerms) > 0; {
	case spec.AMIFamily == oldUbuntu && !chosen:
		return field.ErrorList{field.Required(field.NewPath("spec", "amiSelectorTerms"),
			"v1 has no family Ubuntu, and so finds no image by itself; select the Ubuntu image by its id or name").WithOrigin("ubuntu-image")}
	case spec.AMIFamily == oldUbuntu:
		spec.AMIFamily = AMIFamilyAL2
		if len(spec.BlockDeviceMappings) == 0 { // the two families' default disks differ
			disk := &BlockDevice{VolumeSize: "20Gi", VolumeType: VolumeTypeGP3, Encrypted: new(true)}
			spec.BlockDeviceMappings = []BlockDeviceMapping{{DeviceName: new("/dev/sda1"), RootVolume: new(true), EBS: disk}}
		}
		u.warn("spec.amiFamily", code.ChangedMeaning, "v1 has no family Ubuntu; the images and the disk stay, and start as AL2 does, "+
			"which suits them today; if that ends, write Custom and your own userData")
	case !chosen && aliasFamilies[alias] == spec.AMIFamily && alias != "":
		spec.AMIFamily, spec.AMISelectorTerms = "", []AMISelectorTerm{{Alias: alias + "@" + version}}
	}
	return nil
}
