package scheduling

import "github.com/nodespec/nodespec"

// System returns the kind PriorityClass, for a [nodespec.Reader]. The packages
// v1beta1 and v1alpha2 have those of PodGroups and Workloads.
func System() nodespec.System {
	return nodespec.System{Kinds: []nodespec.Kind{
		{Name: "scheduling-priorityclass", APIVersion: APIVersion, KubernetesKind: "PriorityClass", Verbs: nodespec.VerbsOf[PriorityClass]()},
	}}
}
