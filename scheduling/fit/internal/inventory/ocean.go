package inventory

import (
	"cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
)

// OceanFamily is those launch specs of an Ocean cluster that lie in one Cluster.
type OceanFamily struct {
	// Model is nil if the set lacks it. Like the Specs, it has a name.
	Model *ocean.AWSCluster
	Specs []*ocean.AWSLaunchSpec

	documents ocean.ClusterFamily
	hasModel  bool // the Ocean cluster lies in the same Cluster
}

func (v *Inventory) sortOcean() {
	for _, family := range ocean.AWSClusterFamilies(v.set) {
		model, parts := nodespec.ValueOf[ocean.AWSCluster](family.Cluster).DeepCopy(), map[*Cluster]*OceanFamily{}
		partIn := func(c *Cluster) *OceanFamily {
			if parts[c] == nil {
				parts[c] = &OceanFamily{Model: model, documents: ocean.ClusterFamily{Cluster: family.Cluster}}
				c.Ocean = append(c.Ocean, parts[c])
			}
			return parts[c]
		}
		if model != nil {
			if partIn(v.homes[family.Cluster]).hasModel = true; model.ControllerID == "" {
				model.Name = cmp.Or(model.Name, family.Cluster.Name, family.Cluster.Address)
			}
		}
		for _, o := range family.LaunchSpecs {
			part, spec := partIn(v.homes[o]), *nodespec.ValueOf[ocean.AWSLaunchSpec](o)
			spec.Name = cmp.Or(spec.Name, o.Name, o.Address)
			part.Specs, part.documents.LaunchSpecs = append(part.Specs, &spec), append(part.documents.LaunchSpecs, o)
		}
	}
}

// TakeOcean takes the name of the pool of one of a family's Specs, or after the last of those, of its Model.
// It returns what the pool leaves out, and whether it is one of this cluster's.
func (c *Cluster) TakeOcean(family *OceanFamily, i int, name string) (doubts []string, own bool, err error) {
	cluster := family.documents.Cluster
	o := cluster
	if i < len(family.Specs) {
		o = family.documents.LaunchSpecs[i]
		doubts = notKnown(o, "labels", "taints", "instanceTypes", "instanceTypesFilters", "resourceLimits", "strategies")
	} else if !family.hasModel {
		return nil, false, nil
	}
	c.Veil.coverOcean(name, o, cluster)
	return append(doubts, notKnown(cluster, "whitelists", "blacklists", "filters", "maxSize", "autoscaler", "useAsTemplateOnly")...), true, c.claimName(o, "pool", name)
}

func notKnown(o *nodespec.Object, inputs ...string) (doubts []string) {
	for _, input := range inputs {
		if !o.Knows(input) {
			doubts = append(doubts, input+" is not wholly known until Pulumi or Terraform runs, and is taken as not set")
		}
	}
	return doubts
}
