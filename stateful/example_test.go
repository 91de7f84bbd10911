package stateful_test

import (
	"fmt"
	"log"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/stateful"
)

func ExampleAzureNode() {
	report := nodespec.Check[stateful.AzureNode]([]byte(`region: westeurope
resourceGroupName: ci
os: Linux
vmSizes: {odSizes: [standard_d4s_v5], spotSizes: [standard_d4s_v5]}
shouldPersistOsDisk: true
shouldPersistDataDisks: true
shouldPersistNetwork: true
strategy:
  fallbackToOnDemand: true
  interruptionToleration:
    isEnabled: true
    threshold: 3
    cooldown: 4
`))
	for _, fault := range report.Errors {
		fmt.Printf("line %d: %s\n", fault.Line, fault)
	}
	// Output:
	// line 10: strategy.interruptionToleration.evaluationPeriod: required: must be from 30 to 1440 minutes when isEnabled is true
	// line 13: strategy.interruptionToleration.cooldown: 4: must be from 120 to 10080 (minutes)
}

func ExampleAzureNode_Diff() {
	old := &stateful.AzureNode{
		Zones:               []string{"1"},
		Login:               &stateful.Login{UserName: "ci", Password: "before"},
		ShouldPersistOSDisk: new(true),
	}
	updated := nodespec.Merge(old, &stateful.AzureNode{Zones: []string{"1", "2"}, Login: &stateful.Login{Password: "after"}})
	for _, change := range updated.Diff(old) {
		fmt.Println(change)
	}
	// Output:
	// zones: ["1"] -> ["1","2"] (new-nodes)
	// login.password: "(hidden)" -> "(hidden)" (recreate)
}

func ExampleAzureNode_MarshalREST() {
	change := &stateful.AzureNode{Zones: []string{"1"}, Strategy: &stateful.Strategy{FallbackToOnDemand: new(true)}}
	body, _, err := change.MarshalREST()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(body))
	// Output: {"statefulNode":{"compute":{"zones":["1"]},"strategy":{"fallbackToOd":true}}}
}

func ExampleAzureNode_UnmarshalREST() {
	var node stateful.AzureNode
	warnings, err := node.UnmarshalREST([]byte(`{"response": {"items": [{"id": "ssn-1", "strategy": {"preferredLifecycle": "od"}}]}}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(node.Strategy.PreferredLifeCycle, warnings[0].Path, warnings[0].Code)
	// Output: od response.items[0].id server-owned
}

func ExampleStrategy_Decide() {
	strategy, err := nodespec.Decode[stateful.Strategy]([]byte(`
fallbackToOnDemand: true
interruptionToleration: {isEnabled: true, threshold: 3, evaluationPeriod: 60, cooldown: 120}
revertToSpot: {performAt: timeWindow}
optimizationWindows: ["Mon:22:00-Tue:04:00"]
`))
	if err != nil {
		log.Fatal(err)
	}
	monday := func(hour, minute int) time.Time { return time.Date(2027, 1, 4, hour, minute, 0, 0, time.UTC) }
	interruptions := []time.Time{monday(9, 0), monday(9, 10), monday(9, 25), monday(9, 40)}
	for _, now := range []time.Time{monday(10, 0), monday(12, 0)} {
		decision, err := strategy.Decide(now, interruptions)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(decision.LifeCycle, decision.Reason, decision.Until.Format("Mon 15:04"))
	}
	// Output:
	// od cooldown Mon 11:40
	// od awaiting-revert Mon 22:00
}

func ExampleStrategy_ODWindowAt() {
	strategy := stateful.Strategy{ODWindows: []nodespec.Window{"Fri:22:00-Mon:02:00"}}
	saturday := time.Date(2027, 1, 2, 3, 0, 0, 0, time.UTC)
	fmt.Println(strategy.ODWindowAt(saturday))
	// Output: true <nil>
}

func ExampleStrategy_ODWindowTimeline() {
	strategy := stateful.Strategy{ODWindows: []nodespec.Window{"Fri:22:00-Mon:02:00"}}
	friday := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	spans, err := strategy.ODWindowTimeline(friday, friday.AddDate(0, 0, 5))
	if err != nil {
		log.Fatal(err)
	}
	for _, span := range spans {
		fmt.Println(span.From.Format("Mon 15:04"), span.Value)
	}
	// Output:
	// Fri 00:00 false
	// Fri 22:00 true
	// Mon 02:00 false
}

func ExampleStrategy_OptimizationWindowAt() {
	strategy := stateful.Strategy{OptimizationWindows: []nodespec.Window{"Sat:01:00-Sat:03:00"}}
	closing := time.Date(2027, 1, 2, 3, 0, 0, 0, time.UTC)
	fmt.Println(strategy.OptimizationWindowAt(closing))
	// Output: false <nil>
}

// Windows that overlap are one span.
func ExampleStrategy_OptimizationWindowTimeline() {
	strategy := stateful.Strategy{OptimizationWindows: []nodespec.Window{"Sat:00:00-Sat:03:00", "Sat:02:00-Sat:05:00"}}
	saturday := time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)
	spans, err := strategy.OptimizationWindowTimeline(saturday, saturday.AddDate(0, 0, 1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(spans[0].Value, spans[0].To.Sub(spans[0].From))
	// Output: true 5h0m0s
}
