package terraform

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nodespec/nodespec/internal/document"
)

// Resource is how a provider writes one of our models.
//
// Its tables name an attribute by the end of its path, without list positions:
// "ebs.iops" stands for each iops in an ebs block.
type Resource struct {
	// Type is the resource's type, such as spotinst_ocean_aws.
	Type string
	// Root is the path of the attribute that holds the model, if the resource is more than that.
	Root string
	// Key is set if Root holds several documents. It is the attribute that tells them apart.
	Key string
	// Parent is the attribute that holds the id of the resource that this one belongs to.
	Parent string
	// Framework is true for a provider on the plugin framework. The older SDK
	// writes an object as a list of one, and may write zero for what is not set.
	Framework bool

	// Singular lists our plurals whose attribute is in the singular.
	Singular []string
	// Moved gives the attribute of each field that no rule leads to, by their whole paths.
	Moved map[string]string
	// Items holds, for a list in Moved, how its items are written. In such a table
	// the attribute "" is the item itself, for objects of ours that are strings there.
	Items map[string]*Resource
	// Flags lists the booleans in Moved that are true whenever their attribute, a text, is given.
	Flags []string
	// Ignored lists the attributes that are no setting of the model.
	Ignored []string

	// Defaults holds the provider's defaults, other than zero, "" and false.
	Defaults map[string]string
	// NotSet holds values that always stand for "not set".
	NotSet map[string]string
	// Fillers lists the attributes whose 0 is read as "not set", unless the plan changes it.
	Fillers []string
	// SendsZero lists those of them whose 0 the provider sends when it creates the resource.
	SendsZero []string

	// Rolls is set if the provider rolls after an update, as the attribute update_policy says.
	Rolls bool
	// RollInputs lists the attributes whose change starts a conditioned roll.
	RollInputs []string
	// Refuses returns what the provider plans and then fails to apply. It gets the whole resource, with no before if that is made anew. It may be nil.
	Refuses func(before, after *document.Node) []document.Fault
}

// resourceOf returns the table of a type. Without one, an attribute is the snake_case of its field, and an object is a block.
func resourceOf(name string) *Resource {
	for _, r := range append([]*Resource{AWSCluster, ECSCluster, GKECluster, awsLaunchSpec, ecsLaunchSpec, gkeLaunchSpec, statefulNode, qoveryCluster}, paletteClusters...) {
		if r.Type == name {
			return r
		}
	}
	return &Resource{Type: name, Ignored: []string{"id"}}
}

// Name returns the attribute's name for one of our JSON names.
func (r *Resource) Name(field string) string {
	if r == kubernetesManifest {
		return field
	}
	if slices.Contains(r.Singular, field) {
		field = singular(field)
	}
	var name strings.Builder
	for _, letter := range field {
		if unicode.IsUpper(letter) {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToLower(letter))
	}
	return name.String()
}

func singular(plural string) string {
	if stem, ok := strings.CutSuffix(plural, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(plural, "s")
}

// lookUp returns a table's entry for the longest end of an attribute's path.
func lookUp(table map[string]string, attribute string) (value string, found bool) {
	for more := true; more && !found; _, attribute, more = strings.Cut(attribute, ".") {
		value, found = table[attribute]
	}
	return value, found
}
