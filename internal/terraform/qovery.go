package terraform

import (
	"slices"

	"github.com/nodespec/nodespec/internal/document"
)

// qoveryCluster has the names of Qovery's API, which are ours.
var qoveryCluster = &Resource{Type: "qovery_cluster", Root: qoveryRoot, Framework: true, Refuses: qoveryRefuses}

const qoveryRoot = "features.karpenter"

func qoveryRefuses(before, after *document.Node) (faults []document.Fault) {
	parameters := member(member(after, "features"), "karpenter")
	if parameters == nil {
		return nil
	}
	if before != nil && member(member(before, "features"), "karpenter") == nil {
		faults = append(faults, document.Fault{Path: qoveryRoot, Line: parameters.Line, Rule: "immutable",
			Message: "Qovery's provider cannot add Karpenter to a cluster that exists, and fails in apply; turn it on in Qovery's console first"})
	}
	requirements := member(member(parameters, "qovery_node_pools"), "requirements")
	if requirements == nil { // the model reports that
		return faults
	}
	for _, key := range []string{"InstanceFamily", "InstanceSize", "Arch"} {
		mayHave := func(item *document.Node) bool {
			given := member(item, "key")
			return given != nil && (given.Has(document.Unknown) || given.Text == key)
		}
		if !slices.ContainsFunc(items(requirements), mayHave) {
			faults = append(faults, document.Fault{Path: qoveryRoot + ".qovery_node_pools.requirements", Line: requirements.Line, Rule: "required",
				Message: "Qovery's provider needs a requirement with the key " + key + ", and fails in apply without it"})
		}
	}
	return faults
}
