// Package fit says which nodes a workload will get, and if none, why. It answers
// offline, for one workload at a time, on a cluster that has no nodes yet.
//
// Make a [Pool] of each NodePool with [KarpenterPool], or of Ocean's launch specs
// with [OceanPools]. [NewCluster] joins them with a [Catalog] of instance types and
// with the DaemonSets. Then ask [Cluster.Fit] about any number of workloads.
// [Answers] does all that for the documents of a [nodespec.Set], and [System]
// brings the catalogue to a set's checks and diffs.
//
// For Karpenter on AWS the answers are tested against its real scheduler. What
// cannot be known offline, such as volumes or stock, is a warning in the answer
// if some field points to it, and is taken as met.
package fit
