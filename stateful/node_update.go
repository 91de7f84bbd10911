package stateful

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateUpdate returns the faults that old does not have too, and the changes
// that Spot refuses: of the region, the resource group or the OS, of the image,
// the login, the custom data or the shutdown script while the OS disk persists,
// and of the network while that persists. With a nil old it is Validate.
func (n *AzureNode) ValidateUpdate(old *AzureNode) field.ErrorList {
	if old == nil {
		return n.Validate()
	}
	n = rules.OrEmpty(n)
	errs := rules.Ratchet(n.Validate(), n.canonical(), old.canonical(), old.Validate)
	immutable := func(name, value, was string) {
		if value != was && value != "" && was != "" { // one that is missing has its own error
			errs = append(errs, rules.Immutable(field.NewPath(name), value, was))
		}
	}
	immutable("region", n.Region, old.Region)
	immutable("resourceGroupName", n.ResourceGroupName, old.ResourceGroupName)
	immutable("os", string(n.OS), string(old.OS))
	reported := ""
	for _, c := range n.Diff(old) {
		if input, by := fieldpath.First(c.Path), n.frozenBy(old, c.Path); by != "" && input != reported {
			reported = input
			errs = append(errs, field.Forbidden(field.NewPath(input), "cannot change while "+by+" is true; create a new node instead").WithOrigin("persisted"))
		}
	}
	return errs
}

// frozenBy names the persistence that keeps the value at a path from changing, or is "".
func (n *AzureNode) frozenBy(old *AzureNode, path string) string {
	if path == "login.password" && old.Login.lacksCredentials() {
		return "" // Spot never returns it, so it may well be the same
	}
	switch fieldpath.First(path) {
	case "image", "login", "customData", "shutdownScript":
		if isTrue(n.ShouldPersistOSDisk) {
			return "shouldPersistOsDisk"
		}
	case "network":
		if isTrue(n.ShouldPersistNetwork) {
			return "shouldPersistNetwork"
		}
	}
	return ""
}
