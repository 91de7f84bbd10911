package karpenter

import "github.com/nodespec/nodespec"

// checkClasses holds each pool of a set to its node class.
func checkClasses(pass *nodespec.Pass) {
	const reference = "spec.template.spec.nodeClassRef"
	for o, pool := range nodespec.Values[NodePool](pass.Set) {
		to := pool.classReference()
		switch class, missing := pass.Set.Follow(o, reference+".name", to); {
		case class != nil:
			checkPlatform(pass, o, class)
			checkStatus(pass, o, class)
		case missing != nil && !comesWithCluster(to):
			pass.Report(o, missing[0], o.At(reference)...)
		}
	}
}

// comesWithCluster is true of the class that EKS Auto Mode or AKS makes itself.
func comesWithCluster(class nodespec.Reference) bool {
	return class.Name == "default" && (class.Group == "eks.amazonaws.com" || class.Group == "karpenter.azure.com")
}
