// +kubebuilder:validation:Optional

// Package nodespec answers questions about cluster-provisioning settings
// offline: is this valid, what do these overrides add up to, what will this
// change do to my nodes, and what is in force at a given time?
//
// The models are in the packages karpenter, ocean, stateful, palette and
// scheduling. Package scheduling/fit tells which nodes workloads get,
// karpenter/forecast which running nodes a change replaces, and ocean/migrate
// turns Ocean into Karpenter. This package holds what they all share.
//
// # Values
//
// [Duration], [Cron], [Window], [Quantity], [Headroom], [Taint], [Toleration] and
// [Requirement] are parts of several models.
//
// # The model's contract
//
// Each model has the verbs of [Model]. They give field errors, a [Warning], or a
// [Change] with its [Impact]. A timeline is made of [Span]s. A model of a group
// of nodes gives an [Outline].
//
// # One document
//
// [Decode] reads a file strictly, [Check] validates it too, and [Split] takes a file
// of several apart. Each error about content holds [Findings]. A webhook or a
// controller reads a stored object with [DecodeLive], calls ValidateUpdate, Lint and
// Diff on its value, and writes with [Live.Patch] or [Live.ApplyBody].
//
// # Layers
//
// A provisioning service calls [Compose], which makes a valid value of layers as
// bytes. [Resolve] merges each typed [Layer] under its [Guard], and tells the
// [Origins]. [Merge] is the bare merge. [Layer.AdmitUpdate] holds a whole object to a guard.
//
// # Sets
//
// A gate in CI reads each of two trees, or a Terraform plan, into a [Set] with a
// [Reader], and calls [Set.CheckUpdate] and [Set.Diff]. Only a package that brings a
// [System] of its own needs [KindOf], [Rule] and the methods that follow references.
//
// # Limits
//
// It is not a client. It reads no file, clock, environment or network and starts
// no goroutine, so it cannot tell whether a subnet or an image exists.
// Only Default, AssignPriority and the Unmarshal methods change a value; all else
// is safe to call on a shared one from many goroutines. All schedules are in UTC.
package nodespec
