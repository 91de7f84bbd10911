package v1alpha2

import "github.com/nodespec/nodespec"

// System returns the kinds of this package and the rules between them, for a
// [nodespec.Reader]. Add that of the package scheduling for PriorityClasses.
func System() nodespec.System {
	return nodespec.System{
		Kinds: []nodespec.Kind{
			nodespec.KindOf(nodespec.Kind{Name: "scheduling-podgroup", APIVersion: APIVersion, KubernetesKind: "PodGroup"}, nodespec.Hooks[PodGroup]{}),
			nodespec.KindOf(nodespec.Kind{Name: "scheduling-workload", APIVersion: APIVersion, KubernetesKind: "Workload"}, nodespec.Hooks[Workload]{}),
		},
		Rules: []nodespec.Rule{{Name: "reference", Check: checkTogether}},
	}
}
