// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional

// Package palette models the machine pools of Spectro Cloud Palette 4.8, with
// the JSON names of its API.
//
// [MachinePool] is what the pools of all clouds share, and
// [OpenStackMachinePool] adds OpenStack's part. [ValidatePools] checks the
// pools of one cluster together.
//
// Palette's server is closed and its schema is loose. So an error is only what
// cannot work, and the rest is a warning.
package palette
