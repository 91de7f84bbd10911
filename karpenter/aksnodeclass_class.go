package karpenter

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
)

// Reference returns what a pool writes to name the class.
func (c *AKSNodeClass) Reference() NodeClassReference {
	return azureCloud.reference(rules.OrEmpty(c).Name)
}

// DiffClass is [AKSNodeClass.Diff] for a [NodeClass].
func (c *AKSNodeClass) DiffClass(old NodeClass) []nodespec.Change {
	was, _ := old.(*AKSNodeClass)
	return c.Diff(was)
}

// WithStatusOf returns a deep copy that has the status of live.
func (c *AKSNodeClass) WithStatusOf(live NodeClass) NodeClass {
	stored, _ := live.(*AKSNodeClass)
	updated := *rules.OrEmpty(c)
	updated.Status = rules.OrEmpty(stored).Status
	return updated.DeepCopy()
}

func (c *AKSNodeClass) platform() []settledLabel {
	family, system := c.Spec.family(), ImageFamilyUbuntu
	if family == ImageFamilyAzureLinux {
		system = family
	}
	ofFamily, readsFamily := "is of the family "+string(family), []string{"spec.imageFamily"}
	fips := settledLabel{labelFIPS, "", "does not have fipsMode: FIPS", []string{"spec.fipsMode"}}
	if c.Spec.FIPSMode == FIPSModeFIPS {
		fips.value, fips.cause = "true", "has fipsMode: FIPS"
	}
	labels := []settledLabel{{labelOS, "linux", ofFamily, readsFamily}, {labelOSSKU, string(system), ofFamily, readsFamily}, fips}
	if isTrue(rules.OrEmpty(c.Spec.ArtifactStreaming).Enabled) {
		labels = append(labels, settledLabel{labelArch, "amd64", "has artifact streaming", []string{"spec.artifactStreaming.enabled"}})
	}
	return labels
}
