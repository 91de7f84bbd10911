// Package qovery holds the request bodies of karpenter.QoveryParameters against Qovery's own Go
// client. No test uses the network.
//
//	go test .                # 10,000 seeded values each way
//	go test . -cases 500
package qovery
