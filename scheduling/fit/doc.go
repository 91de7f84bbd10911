// Package fit says which nodes a workload will get, and if none, why. It
// answers offline, for one workload at a time, on an empty cluster.
package fit
