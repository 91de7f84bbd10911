package inventory

import (
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
)

// Veil knows which pools of a cluster rest on a value that a plan marks as sensitive.
// It goes by the fields that fit reads, and never by what a message says.
type Veil struct {
	all    bool
	titles map[string]string // by the names of the pools that it covers
}

// Any reports whether it covers anything.
func (v *Veil) Any() bool { return v.all || len(v.titles) > 0 }

// Covers reports whether a pool's labels, sizes, types and limits may not be shown.
func (v *Veil) Covers(pool string) bool { return v.all || v.titles[pool] != "" }

// Title returns a pool's name, or its address if the name may not be shown.
func (v *Veil) Title(pool string) string {
	if title := v.titles[pool]; title != "" {
		return title
	}
	return pool
}

// CoverAll hides every pool's details.
func (v *Veil) CoverAll() { v.all = true }

func (v *Veil) coverAllIf(hidden bool) { v.all = v.all || hidden }

func (v *Veil) cover(pool, title string) {
	if v.titles == nil {
		v.titles = map[string]string{}
	}
	v.titles[pool] = title
}

func (v *Veil) coverNodePool(name string, o, class *nodespec.Object) {
	if o.Hides("metadata.name") || hidesSome[karpenter.NodePoolSpec](o, "spec.") || hidesClass(class) {
		v.cover(name, o.Title())
	}
}

// coverOcean takes the name of a pool, the document that it stands for, and its Ocean cluster, which may be nil.
func (v *Veil) coverOcean(name string, o, cluster *nodespec.Object) {
	switch {
	case o.Hides("name") || o.Hides("controllerId"):
		v.cover(name, o.Address)
	case o != cluster && hidesSome[ocean.AWSLaunchSpec](o, "") || hidesSome[ocean.AWSCluster](cluster, ""):
		v.cover(name, name)
	}
}

func hidesClass(o *nodespec.Object) bool {
	return o.Hides("metadata.name") || hidesSome[karpenter.EC2NodeClassSpec](o, "spec.")
}

// neverShown are the fields that plans often mark, and of which no answer shows anything. Any other may show.
var neverShown = []string{
	"userData", "tags", "role", "instanceProfile", "iamInstanceProfile", "keyName", "context", "disruption", "oceanId", "imageId", "images",
	"securityGroups", "securityGroupSelectorTerms", "subnetIds", "subnetSelectorTerms",
}

func hidesSome[T any](o *nodespec.Object, prefix string) bool {
	return o.Hides("") && slices.ContainsFunc(plan.For[T]().Fields, func(f *plan.Field) bool {
		return !slices.Contains(neverShown, f.Name) && o.Hides(prefix+f.Name)
	})
}
