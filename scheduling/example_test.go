package scheduling_test

import (
	"fmt"
	"log"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"

	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

func ExamplePriorityClass_Validate() {
	class := scheduling.PriorityClass{Value: new(int32(2_000_000_000))}
	class.Name = "urgent"
	fmt.Println(class.Validate().ToAggregate())
	// Output: value: Invalid value: 2000000000: must be at most 1000000000
}

func ExampleResolvePriority() {
	classes := []scheduling.PriorityClass{
		{ObjectMeta: metav1.ObjectMeta{Name: "training"}, Value: new(int32(10000))},
		{ObjectMeta: metav1.ObjectMeta{Name: "batch"}, Value: new(int32(100)), GlobalDefault: new(true)},
	}
	for _, name := range []string{"training", "", "traning"} {
		if priority, err := scheduling.ResolvePriority(name, classes); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(priority.ClassName, priority.Value)
		}
	}
	// Output:
	// training 10000
	// batch 100
	// no PriorityClass is named "traning"; did you mean "training"?
}

// A scheme reads each document as the version that it names.
func Example_eitherVersion() {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(scheduling.AddToScheme, v1alpha2.AddToScheme, v1beta1.AddToScheme)
	if err := builder.AddToScheme(scheme); err != nil {
		log.Fatal(err)
	}
	decoder := serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDeserializer()
	for _, text := range []string{
		`{"apiVersion": "scheduling.k8s.io/v1alpha2", "kind": "PodGroup"}`,
		`{"apiVersion": "scheduling.k8s.io/v1beta1", "kind": "WorkloadList", "metadata": {"shardInfo": {"selector": "a"}}}`,
		`{"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass"}`,
	} {
		object, _, err := decoder.Decode([]byte(text), nil, nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%T\n", object)
	}
	// Output:
	// *v1alpha2.PodGroup
	// *v1beta1.WorkloadList
	// *scheduling.PriorityClass
}
