// Command theirs is the same program as ours, on Karpenter's own types.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	karpenter "sigs.k8s.io/karpenter/pkg/apis/v1"
)

func main() {
	var pool karpenter.NodePool
	if err := json.Unmarshal([]byte(`{"spec": {"template": {"metadata": {"labels": {"a b": "c"}}}}}`), &pool); err != nil {
		log.Fatal(err)
	}
	fmt.Println("valid:", pool.RuntimeValidate(context.Background()) == nil)
}
