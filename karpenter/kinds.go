package karpenter

import "github.com/nodespec/nodespec"

// System returns the kinds of this package and the rules between them, for a [nodespec.Reader].
func System() nodespec.System {
	return nodespec.System{
		Kinds: []nodespec.Kind{
			{Name: "karpenter-nodepool", APIVersion: APIVersion, KubernetesKind: "NodePool", Verbs: nodespec.VerbsOf[NodePool]()},
			{
				Name:     "karpenter-qovery",
				Evidence: [][]string{{"qovery_node_pools"}, {"spot_enabled", "default_service_architecture"}},
				Verbs:    nodespec.VerbsOf[QoveryParameters](),
			},
		},
		Check: checkTogether,
		Diff:  diffNodeClasses,
	}
}
