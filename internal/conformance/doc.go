// Package conformance holds package karpenter against the code that it stands in for: the API server's handling of
// the NodePool and EC2NodeClass CRDs,
// and Karpenter's own validation, drift and budgets. It also times the library beside its peers.
//
// It is a module of its own, with tests only, so that none of this code reaches the library's importers.
//
//	go test .                         # a few thousand seeded cases
//	go test . -cases 20000 -seed 7    # more, and others
//	go test . -crds DIR/1.12          # against the CRDs of another release
//	go test . -run '^$' -bench .      # each benchmark beside its peers
package conformance
