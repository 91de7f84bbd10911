// Command ours is the smallest use of nodespec's NodePool, to be weighed.
package main

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/nodespec/nodespec/karpenter"
)

func main() {
	var pool karpenter.NodePool
	if err := json.Unmarshal([]byte(`{"spec": {"template": {"metadata": {"labels": {"a b": "c"}}}}}`), &pool); err != nil {
		log.Fatal(err)
	}
	fmt.Println("valid:", pool.Validate() == nil)
}
