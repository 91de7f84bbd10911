package karpenter

import "github.com/nodespec/nodespec"

// checkTogether holds each pool of a set to its node class.
func checkTogether(set *nodespec.Set) map[*nodespec.Object]nodespec.Findings {
	found := map[*nodespec.Object]nodespec.Findings{}
	for o, pool := range nodespec.Values[NodePool](set) {
		to := pool.classReference()
		switch class, missing := set.Follow(o, "spec.template.spec.nodeClassRef.name", to); {
		case class != nil:
			found[o] = checkPlatform(o, class)
		case missing != nil && !comesWithCluster(to):
			found[o] = missing
		}
	}
	return found
}

// comesWithCluster is true of the class that EKS Auto Mode or AKS makes itself.
func comesWithCluster(class nodespec.Reference) bool {
	return class.Name == "default" && (class.Group == "eks.amazonaws.com" || class.Group == "karpenter.azure.com")
}
