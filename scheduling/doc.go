// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional

// Package scheduling models the scheduling.k8s.io API group: [PriorityClass],
// which is at v1, and the parts that the versions of PodGroup and Workload
// share. Those two kinds are in the subpackages: v1alpha2 for Kubernetes 1.36,
// and v1beta1 for 1.37.
//
// The types read and write the JSON of k8s.io/api without importing it, so one
// program can serve both releases. Verdicts and defaults are those of an API
// server that has all feature gates on. Lint names the gates that an object
// needs.
package scheduling
