// Package fit says which nodes workloads will get, and if none, why. It answers offline.
//
// Make a [Pool] of each NodePool with [KarpenterPool], or of Ocean's launch specs
// with [OceanPools]. [NewCluster] joins them with a [Catalog] of instance types, with
// the DaemonSets, and with what runs already, which package snapshot holds. Then ask:
//
//   - [Cluster.FitTogether] places workloads at once, beside what runs;
//   - [Cluster.Fit] places one alone, as if no node ran;
//   - [Cluster.Rehearse] takes running nodes away, and places their pods.
//
// To learn why a pod is pending now, call FitTogether with no workloads, and find it in
// [Placement.Waiting]. If it fits there, read its warnings: a scheduling gate may hold it.
//
// [PlaceSet] answers for the documents of a [nodespec.Set], and [System]
// brings the catalogue to a set's checks and diffs.
//
// For Karpenter on AWS the answers are tested against its real scheduler. What
// cannot be known offline is a warning in the answer if some field points to it, and is taken as met.
package fit
