package v1alpha2_test

import (
	"encoding/json"
	"fmt"
	"log"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
)

func ExamplePodGroup_ValidateUpdate() {
	old := v1alpha2.PodGroup{ObjectMeta: metav1.ObjectMeta{Name: "train"}}
	old.Spec.SchedulingPolicy.Gang = &scheduling.GangPolicy{MinCount: new(int32(4))}

	group := old.DeepCopy()
	group.Spec.SchedulingPolicy.Gang.MinCount = new(int32(8))
	fmt.Println(nodespec.NewFindings(group.ValidateUpdate(&old)))
	// Output: spec.schedulingPolicy.gang.minCount: cannot change from 4 to 8; create a new object instead
}

func ExamplePodGroup_ToV1beta1() {
	group := v1alpha2.PodGroup{ObjectMeta: metav1.ObjectMeta{Name: "train"}}
	group.Spec.SchedulingPolicy.Gang = &scheduling.GangPolicy{MinCount: new(int32(4))}
	group.Spec.DisruptionMode = new(v1alpha2.DisruptionModePodGroup)

	next, lost, err := group.ToV1beta1()
	if err != nil {
		log.Fatal(err)
	}
	spec, _ := json.Marshal(next.Spec)
	fmt.Println(next.APIVersion, string(spec), lost)
	// Output: scheduling.k8s.io/v1beta1 {"schedulingPolicy":{"gang":{"minCount":4}},"disruptionMode":{"all":{}}} []
}

func ExampleWorkload_ToV1beta1() {
	workload, err := nodespec.Decode[v1alpha2.Workload]([]byte(`
metadata: {name: llm}
spec:
  podGroupTemplates:
    - {name: launcher, schedulingPolicy: {basic: {}}, priorityClassName: high}
    - {name: workers, schedulingPolicy: {gang: {minCount: 16}}, priorityClassName: low}
`))
	if err != nil {
		log.Fatal(err)
	}
	_, _, err = workload.ToV1beta1()
	fmt.Println(err)
	// Output:
	// spec.podGroupTemplates[1].priorityClassName: Invalid value: must be "high", as in the template "launcher": in v1beta1 all templates of a Workload have the same priority
}
