// +kubebuilder:validation:Optional

// Package nodespec answers questions about cluster-provisioning settings
// offline: is this valid, what do these overrides add up to, what will this
// change do to my nodes, and what is in force at a given time?
//
// The models are in the packages karpenter, ocean, stateful, palette and
// scheduling. Each has the verbs of [Model]. Package scheduling/fit tells which
// nodes a workload gets, and ocean/migrate turns Ocean into Karpenter. This
// package holds what they all share:
//
//   - one document: [Split], [Decode] and [Check];
//   - many documents, as in a repository or a Terraform plan: [NewReader] and [Set];
//   - layering overrides: [Merge], and [Resolve] with its [Layer], [Guard] and [Origins];
//   - editing a stored object: [DecodeLive], [FromUnstructured] and [ToUnstructured];
//   - results: [Warning], [Change] and [Span];
//   - values: [Duration], [Cron], [Window], [Quantity], [Headroom], [Taint],
//     [Toleration] and [Requirement].
//
// # Where to start
//
// A webhook reads the object and its old version with [DecodeLive], and calls
// ValidateUpdate, Lint and Diff on the value; [Layer.AdmitUpdate] holds it to a guard.
// A gate in CI reads two trees with a [Reader], and calls [Set.CheckUpdate] and
// [Set.Diff]. A controller calls [Resolve], and writes with [Live.ApplyBody].
//
// Only a package that adds kinds of its own to a set needs [Kind], [Verbs],
// [NewDifference], [Reference] and the methods that follow references.
//
// # Limits
//
// It is not a client. It reads no file, clock, environment or network and starts
// no goroutine, so it cannot tell whether a subnet or an image exists.
// Only Default, AssignPriority and the Unmarshal methods change a value; all else
// is safe to call on a shared one from many goroutines. All schedules are in UTC.
package nodespec
