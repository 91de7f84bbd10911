package v1beta1_test

import (
	"fmt"
	"log"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

func ExamplePodGroup_Validate() {
	group := v1beta1.PodGroup{ObjectMeta: metav1.ObjectMeta{Name: "train"}}
	group.Spec.SchedulingPolicy.Gang = &scheduling.GangPolicy{MinCount: new(int32(0))}
	group.Spec.ResourceClaims = []scheduling.ResourceClaim{{Name: "fabric"}}
	fmt.Println(nodespec.NewFindings(group.Validate()))
	// Output:
	// spec.schedulingPolicy.gang.minCount: 0: must be at least 1
	// spec.resourceClaims[0]: required: give one of resourceClaimName and resourceClaimTemplateName
}

func ExamplePodGroup_Lint() {
	var group v1beta1.PodGroup
	group.Spec.SchedulingConstraints = &scheduling.Constraints{Topology: []scheduling.TopologyConstraint{{Key: "example.com/rack"}}}
	for _, warning := range group.Lint() {
		fmt.Println(warning.Path, warning.Message)
	}
	// Output:
	// spec.schedulingConstraints needs the feature gate TopologyAwareWorkloadScheduling, which is off by default; without it the server drops this field
}

func ExamplePodGroup_Diff() {
	var old v1beta1.PodGroup
	old.Spec.SchedulingPolicy.Gang = &scheduling.GangPolicy{MinCount: new(int32(4))}

	group := old.DeepCopy()
	group.Spec.SchedulingPolicy.Gang.MinCount = new(int32(8))
	group.Spec.PriorityClassName = "training"
	for _, change := range group.Diff(&old) {
		fmt.Println(change.Path, change.Impact)
	}
	// Output:
	// spec.schedulingPolicy.gang.minCount in-place
	// spec.priorityClassName recreate
}

func ExampleWorkload_NewPodGroup() {
	workload, err := nodespec.Decode[v1beta1.Workload]([]byte(`
metadata: {name: llm, namespace: research}
spec:
  podGroupTemplates:
    - {name: workers, schedulingPolicy: {gang: {minCount: 16}}, priorityClassName: training}
`))
	if err != nil {
		log.Fatal(err)
	}
	classes := []scheduling.PriorityClass{{ObjectMeta: metav1.ObjectMeta{Name: "training"}, Value: new(int32(10000))}}

	group, err := workload.NewPodGroup("llm-workers-0", "workers")
	if err != nil {
		log.Fatal(err)
	}
	if errs := group.AssignPriority(classes); len(errs) > 0 {
		log.Fatal(errs)
	}
	fmt.Println(group.Namespace, *group.Spec.WorkloadRef, *group.Spec.Priority)
	// Output: research {llm workers} 10000
}
