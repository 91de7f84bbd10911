// Package fitjudge holds package fit to Karpenter's real scheduler, over the
// instance types that AWS's provider derives. It runs in process, with no server
// and no AWS account. The long run takes EC2's own answer for both sides:
//
//	go test ./fitjudge -run FitAgrees -v -timeout 1h -questions 20000 -catalog types.json
//
// A scene is a running cluster with several workloads. The long run of those is:
//
//	go test ./fitjudge -run TogetherAgrees -v -timeout 1h -scenes 10000
package fitjudge
