package karpenter

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
)

// Reference returns what a pool writes to name the class.
func (c *EC2NodeClass) Reference() NodeClassReference {
	return awsCloud.reference(rules.OrEmpty(c).Name)
}

// DiffClass is [EC2NodeClass.Diff] for a [NodeClass].
func (c *EC2NodeClass) DiffClass(old NodeClass) []nodespec.Change {
	was, _ := old.(*EC2NodeClass)
	return c.Diff(was)
}

// WithStatusOf returns a deep copy that has the status of live, but without the images of terms that change.
func (c *EC2NodeClass) WithStatusOf(live NodeClass) NodeClass {
	stored, _ := live.(*EC2NodeClass)
	updated := *rules.OrEmpty(c)
	updated.Status = rules.OrEmpty(stored).Status
	if termsImpact(rules.OrEmpty(stored).Spec.AMISelectorTerms, updated.Spec.AMISelectorTerms, nodespec.ImpactRoll) != nodespec.ImpactNone {
		updated.Status.AMIs = nil
	}
	return updated.DeepCopy()
}

// platform says nothing of a Custom image, which may be anything.
func (c *EC2NodeClass) platform() []settledLabel {
	family := c.Spec.Family()
	cause, reads := "is of the family "+string(family), []string{"spec.amiFamily", "spec.amiSelectorTerms[0].alias"}
	switch {
	case family == AMIFamilyCustom:
		return nil
	case family.isWindows():
		return []settledLabel{{labelOS, "windows", cause, reads}, {labelArch, "amd64", cause, reads}}
	}
	return []settledLabel{{labelOS, "linux", cause, reads}}
}
