package v1alpha2

import "github.com/nodespec/nodespec"

// System returns the kinds of this package and the rules between them, for a
// [nodespec.Reader]. Add that of the package scheduling for PriorityClasses.
func System() nodespec.System {
	return nodespec.System{
		Kinds: []nodespec.Kind{
			{Name: "scheduling-podgroup", APIVersion: APIVersion, KubernetesKind: "PodGroup", Verbs: nodespec.VerbsOf[PodGroup]()},
			{Name: "scheduling-workload", APIVersion: APIVersion, KubernetesKind: "Workload", Verbs: nodespec.VerbsOf[Workload]()},
		},
		Check: checkTogether,
	}
}
