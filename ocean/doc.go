// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional

// Package ocean models Spot Ocean's clusters and launch specs (virtual node
// groups) on AWS, ECS and GKE, with the input names of Spot's Pulumi provider.
//
// Each of the six models is a [nodespec.Model], and converts to and from the
// body of Spot's REST API. A cluster also gives the effective launch spec, and
// checks its launch specs together with itself.
//
// The clouds share their types. Where one lacks a field of a shared type, such
// as gpuPerUnit on ECS, Validate refuses that field. Pulumi spells some single
// objects as lists; of such a list only the first item counts.
//
// Spot publishes no validator, so the rules rest on its provider and its docs.
package ocean
