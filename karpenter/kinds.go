package karpenter

import "github.com/nodespec/nodespec"

// System returns the kinds of this package and the rules between them, for a [nodespec.Reader].
func System() nodespec.System { return Release{}.System() }

// System is [System] with the pools and the classes held to this release.
func (r Release) System() nodespec.System {
	return nodespec.System{
		Kinds: []nodespec.Kind{
			{
				Name: "karpenter-nodepool", APIVersion: APIVersion, KubernetesKind: "NodePool",
				Retired: map[string]string{oldPoolVersion: upgradeAdvice},
				Verbs:   nodespec.VerbsWith(nodespec.VerbFuncs[NodePool]{ValidateUpdate: r.ValidateNodePool, Lint: r.lintPool}),
			},
			{
				Name: "karpenter-ec2nodeclass", APIVersion: EC2NodeClassAPIVersion, KubernetesKind: "EC2NodeClass", Secondary: true,
				Retired: map[string]string{oldClassVersion: upgradeAdvice},
				Verbs:   nodespec.VerbsWith(nodespec.VerbFuncs[EC2NodeClass]{ValidateUpdate: r.ValidateEC2NodeClass, Lint: r.lintClass}),
			},
			{
				Name:      "karpenter-qovery",
				Terraform: qoveryResource,
				Evidence:  [][]string{{"qovery_node_pools"}, {"spot_enabled", "default_service_architecture"}},
				Verbs:     nodespec.VerbsOf[QoveryParameters](),
			},
		},
		Check: checkTogether,
		Diff:  diffNodeClasses,
	}
}
