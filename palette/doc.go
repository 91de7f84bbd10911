// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional

// Package palette models the machine pools of Spectro Cloud Palette, with the
// JSON names of its API.
//
// [MachinePool] is what the pools of all clouds share. Each cloud's pool embeds it:
//
//   - on machines that Palette runs: [AWSMachinePool], [AzureMachinePool],
//     [GCPMachinePool], [VSphereMachinePool], [MAASMachinePool],
//     [CloudStackMachinePool], [OpenStackMachinePool] and [EdgeNativeMachinePool];
//   - on a managed service: [EKSMachinePool], [AKSMachinePool] and [GKEMachinePool].
//
// All have the same methods. [ValidatePools] checks the pools of one cluster together.
//
// Palette's server is closed and its schema is loose. So an error is only what
// cannot work, and the rest is a warning.
package palette

//go:generate go run ./internal/verbs
