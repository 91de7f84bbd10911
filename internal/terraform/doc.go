// Package terraform is the dialect of a plan, as "terraform show -json" and
// "tofu show -json" print it. It finds the resources that hold our models,
// each written as a [Resource] says, and the Kubernetes manifests, and gives each as plain trees
// with their unknown and secret values marked. It builds nothing else of a plan.
package terraform
