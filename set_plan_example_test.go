package nodespec_test

import (
	"fmt"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
)

const movingPlan = `{"format_version": "1.2", "resource_changes": [{
	"address": "spotinst_ocean_gke_import.main", "type": "spotinst_ocean_gke_import",
	"change": {
		"actions": ["update"],
		"before": {"cluster_name": "prod", "location": "europe-west1", "root_volume_type": "pd-ssd"},
		"after": {"cluster_name": "prod", "location": "europe-west4"},
		"after_unknown": {"root_volume_type": true}
	}
}]}`

func ExampleSet_DiffPlan() {
	reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, ocean.System())
	plan := reader.Read(nodespec.File{Name: "plan.json", Data: []byte(movingPlan)})
	comparison, err := plan.DiffPlan()
	if err != nil {
		panic(err)
	}
	for _, d := range comparison.Differences {
		fmt.Println(d.Name, d.Impact)
		for _, change := range d.Changes {
			fmt.Println(change)
		}
	}
	// Output:
	// spotinst_ocean_gke_import.main recreate
	// location: "europe-west1" -> "europe-west4" (recreate)
	// root_volume_type: "pd-ssd" -> "(unknown)" (new-nodes)
}

func ExampleObject_Locate() {
	reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, ocean.System())
	plan := reader.Read(nodespec.File{Name: "plan.json", Data: []byte(movingPlan)})
	fmt.Println(plan.IsPlan())
	for _, result := range plan.Check() {
		fmt.Println(result.Report.Errors[0].Path)
		fmt.Println(result.Object.Locate(result.Report.Errors)[0].Path)
	}
	// Output:
	// true
	// location
	// spotinst_ocean_gke_import.main: location
}
