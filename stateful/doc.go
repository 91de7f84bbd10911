// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional

// Package stateful models Spot's stateful nodes on Azure: single VMs that keep
// their disks and addresses while Spot moves them between spot and on-demand
// capacity.
//
// [AzureNode] has the input names of the Pulumi resource
// spotinst:StatefulNodeAzure, and converts to and from the body of Spot's REST
// API. Its [Strategy] also says what the settings mean: [Strategy.Decide] tells
// whether the node should be on spot or on demand at a moment, and why.
//
// Spot's server is closed, so the rules rest on its API reference and on the
// source of its Terraform provider. Passwords, keys, scripts and protected
// settings never appear in an error, a warning or a diff.
package stateful
