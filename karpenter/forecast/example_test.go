package forecast_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/karpenter/forecast"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

func ExampleOf() {
	dump, err := os.Open("../../examples/nodespec/running/dump.json")
	if err != nil {
		log.Fatal(err)
	}
	running, err := snapshot.Read(dump) // a controller gives its objects to snapshot.Of
	if err != nil {
		log.Fatal(err)
	}
	web := running.Pools[1].DeepCopy()
	web.Spec.Template.Spec.ExpireAfter = "336h"

	pools, err := forecast.Of(forecast.Question{
		Running: running,
		Catalog: ec2.Catalog(),
		Change:  forecast.Change{Pools: []*karpenter.NodePool{web}},
		At:      time.Date(2027, time.January, 6, 10, 0, 0, 0, time.UTC),
	})
	if err != nil {
		log.Fatal(err)
	}
	roll := pools[1].Roll
	fmt.Println(roll.Waves, "waves from", roll.Start.Format(time.RFC1123))
	for _, reason := range roll.Reasons {
		fmt.Println(reason.Message)
	}
	// Output:
	// 3 waves from Sat, 09 Jan 2027 00:00:00 UTC
	// n3: PodDisruptionBudget shop/api allows no eviction of shop/api-0; add a ready replica, or loosen it
}
