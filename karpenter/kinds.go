package karpenter

import (
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/convert"
)

// System returns the kinds of this package and the rules between them, for a [nodespec.Reader].
func System() nodespec.System { return Release{}.System() }

// System is [System] with the pools and the classes held to this release.
func (r Release) System() nodespec.System {
	return nodespec.System{
		Kinds: []nodespec.Kind{
			nodespec.KindOf(nodespec.Kind{
				Name: "karpenter-nodepool", APIVersion: APIVersion, KubernetesKind: "NodePool", ClusterScoped: true,
				Retired: map[string]string{oldPoolVersion: upgradeAdvice},
			}, nodespec.Hooks[NodePool]{ValidateUpdate: r.ValidateNodePool, Lint: r.lintPool, Timeline: (*NodePool).tracks}),
			nodespec.KindOf(nodespec.Kind{
				Name: "karpenter-ec2nodeclass", APIVersion: EC2NodeClassAPIVersion, KubernetesKind: "EC2NodeClass", ClusterScoped: true, Secondary: true,
				Retired: map[string]string{oldClassVersion: upgradeAdvice},
			}, nodespec.Hooks[EC2NodeClass]{ValidateUpdate: r.ValidateEC2NodeClass, Lint: r.lintClass}),
			nodespec.KindOf(nodespec.Kind{
				Name: "karpenter-aksnodeclass", APIVersion: AKSNodeClassAPIVersion, KubernetesKind: "AKSNodeClass", ClusterScoped: true, Secondary: true,
				SameVersions: []string{azureGroup + "/v1alpha2"},
			}, nodespec.Hooks[AKSNodeClass]{}),
			nodespec.KindOf(nodespec.Kind{
				Name: "karpenter-qovery", TerraformType: "qovery_cluster",
				Evidence: [][]string{{"qovery_node_pools"}, {"spot_enabled", "default_service_architecture"}},
			}, nodespec.Hooks[QoveryParameters]{Timeline: (*QoveryParameters).tracks, Conversions: map[string]convert.Func[QoveryParameters]{
				"karpenter-nodepool":     convert.Many((*QoveryParameters).NodePools),
				"karpenter-ec2nodeclass": convert.Many(func(q *QoveryParameters) ([]EC2NodeClass, []nodespec.Warning, error) { return q.NodeClasses(nil) }),
			}}),
		},
		Rules:   []nodespec.Rule{{Name: "node-class", Check: checkClasses, Diff: namePools}},
		Related: isNodeClass,
	}
}

// isNodeClass is true of the classes of all clouds, whether they are modelled or not.
func isNodeClass(kind string) bool { return strings.HasSuffix(kind, "NodeClass") }
