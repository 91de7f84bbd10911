package ocean

import (
	"slices"

	"github.com/nodespec/nodespec"
)

// +kubebuilder:object:generate=false

// ClusterFamily is a cluster and its launch specs among the documents of a set.
type ClusterFamily struct {
	// Cluster is nil for launch specs whose cluster is not in the set.
	Cluster *nodespec.Object
	// LaunchSpecs are in the order of the set.
	LaunchSpecs []*nodespec.Object
}

// AWSClusterFamilies sorts the valid clusters and launch specs on AWS into families, in
// the order of the clusters. The launch specs that have no cluster come last, as
// one family.
//
// In a Pulumi program or a Terraform plan, oceanId names the cluster. A plain
// cluster does not hold its ID. So a plain launch spec belongs to the only plain
// cluster of its file, else of its folder, else of a folder above, provided that all
// launch specs that this gives the cluster have one oceanId.
func AWSClusterFamilies(set *nodespec.Set) []ClusterFamily {
	anywhere := func(_, _ *nodespec.Object) bool { return true }
	return familiesOf[AWSCluster](set, func(s *AWSLaunchSpec) string { return s.OceanID }, anywhere)
}

// familiesOf takes the type of the clusters. near says whether two plain documents may belong together.
func familiesOf[C, S any](set *nodespec.Set, oceanID func(*S) string, near func(cluster, spec *nodespec.Object) bool) []ClusterFamily {
	members := map[*nodespec.Object][]*nodespec.Object{}
	for o := range nodespec.Values[S](set) {
		cluster := o.Link("oceanId")
		if found := set.Find(o, nodespec.Reference{Kind: o.Kind.Parent}); len(found) == 1 && isPlain(o) && isPlain(found[0]) && near(found[0], o) {
			cluster = found[0]
		}
		if nodespec.ValueOf[C](cluster) == nil {
			cluster = nil
		}
		members[cluster] = append(members[cluster], o)
	}
	var families []ClusterFamily
	for cluster := range nodespec.Values[C](set) {
		specs := members[cluster]
		differs := func(o *nodespec.Object) bool {
			return oceanID(nodespec.ValueOf[S](o)) != oceanID(nodespec.ValueOf[S](specs[0]))
		}
		if isPlain(cluster) && slices.ContainsFunc(specs, differs) {
			members[nil], specs = append(members[nil], specs...), nil // they belong to several clusters
		}
		families = append(families, ClusterFamily{cluster, specs})
	}
	if members[nil] != nil {
		families = append(families, ClusterFamily{LaunchSpecs: members[nil]})
	}
	return families
}

func isPlain(o *nodespec.Object) bool { return o.PulumiType == "" && o.Address == "" }
