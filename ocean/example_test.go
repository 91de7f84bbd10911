package ocean_test

import (
	"fmt"
	"os"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
)

// load reads one of the command's samples.
func load[T any](name string) *T {
	data, err := os.ReadFile("../examples/nodespec/samples/ocean/" + name)
	if err != nil {
		panic(err)
	}
	value, err := nodespec.Decode[T](data)
	if err != nil {
		panic(err)
	}
	return value
}

func ExampleAWSLaunchSpec_Lint() {
	spec := &ocean.AWSLaunchSpec{
		OceanID:            "o-1a2b3c4d",
		AutoscaleHeadrooms: []nodespec.Headroom{{NumOfUnits: new(int64(3)), MemoryPerUnit: new(int64(4))}},
	}
	fmt.Println(spec.Lint())
	// Output: [autoscaleHeadrooms[0].memoryPerUnit: 4 is in MiB; for 4 GiB write 4096 (suspect-unit)]
}

func ExampleAWSCluster_Effective() {
	cluster := load[ocean.AWSCluster]("aws-cluster.yaml")
	spec := load[ocean.AWSLaunchSpec]("aws-launchspec.yaml")

	effective, origins := cluster.Effective(spec)
	fmt.Println(effective.ImageID, "from", origins.Of("imageId"))
	fmt.Println(effective.InstanceTypes, "from", origins.Of("instanceTypes"))
	// Output:
	// ami-0a1b2c3d4e5f60718 from cluster
	// [m6i.large m6a.large] from launchSpec
}

func ExampleAWSCluster_ValidateWith() {
	cluster := load[ocean.AWSCluster]("aws-cluster.yaml")
	spec := load[ocean.AWSLaunchSpec]("aws-launchspec.yaml")

	cluster.SpotPercentage = new(int32(100))
	fmt.Println(nodespec.NewFindings(cluster.ValidateWith(spec)))
	// Output: launchSpecs[0].strategies[0].spotPercentage: cannot be set while the cluster sets spotPercentage; remove one of them
}

func ExampleAWSCluster_Diff() {
	old := load[ocean.AWSCluster]("aws-cluster.yaml")
	cluster := old.DeepCopy()
	cluster.MaxSize = new(int32(60))
	fmt.Println(cluster.Diff(old))

	old.UpdatePolicy.ConditionedRoll, cluster.UpdatePolicy.ConditionedRoll = nil, nil
	fmt.Println(cluster.Diff(old))
	// Output:
	// [maxSize: 50 -> 60 (in-place)]
	// [maxSize: 50 -> 60 (roll)]
}

func ExampleAWSLaunchSpec_HeadroomAt() {
	spec := load[ocean.AWSLaunchSpec]("aws-launchspec.yaml")
	saturday := time.Date(2027, 1, 2, 3, 0, 0, 0, time.UTC)
	headrooms, err := spec.HeadroomAt(saturday)
	fmt.Println(nodespec.TotalHeadroom(headrooms...), err)
	// Output: cpu=500m memory=1Gi gpu=0 <nil>
}

func ExampleAWSLaunchSpec_HeadroomTimeline() {
	spec := load[ocean.AWSLaunchSpec]("aws-launchspec.yaml")
	friday := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	spans, err := spec.HeadroomTimeline(friday, friday.AddDate(0, 0, 3))
	if err != nil {
		panic(err)
	}
	for _, span := range spans {
		fmt.Println(span.From.Format("Mon 15:04"), nodespec.TotalHeadroom(span.Value...))
	}
	// Output:
	// Fri 00:00 cpu=500m memory=1Gi gpu=0
	// Fri 07:00 cpu=10 memory=20Gi gpu=0
	// Fri 19:00 cpu=500m memory=1Gi gpu=0
}

func ExampleAWSCluster_ShutdownTimeline() {
	cluster := load[ocean.AWSCluster]("aws-cluster.yaml")
	friday := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	spans, err := cluster.ShutdownTimeline(friday, friday.AddDate(0, 0, 7))
	if err != nil {
		panic(err)
	}
	for _, span := range spans {
		fmt.Println(span.From.Format("Mon 15:04"), "shut down:", span.Value)
	}
	// Output:
	// Fri 00:00 shut down: false
	// Fri 20:00 shut down: true
	// Mon 06:00 shut down: false
}

func ExampleGKELaunchSpec_ShutdownAt() {
	spec := load[ocean.GKELaunchSpec]("gke-launchspec.yaml")
	fmt.Println(spec.ShutdownAt(time.Date(2027, 1, 2, 3, 0, 0, 0, time.UTC)))
	// Output: true <nil>
}

func ExampleGKECluster_ValidateUpdate() {
	old := load[ocean.GKECluster]("gke-cluster.yaml")
	cluster := nodespec.Merge(old, &ocean.GKECluster{Location: "europe-west4-a"})
	fmt.Println(nodespec.NewFindings(cluster.ValidateUpdate(old)))
	// Output: location: "europe-west4-a": cannot change from "europe-west1-b"; create a new object instead
}

func ExampleECSLaunchSpec_ReservedAt() {
	spec := load[ocean.ECSLaunchSpec]("ecs-launchspec.yaml") // two units of 1024 CPU units and 2048 MiB
	fmt.Println(spec.ReservedAt(time.Date(2027, 1, 2, 3, 0, 0, 0, time.UTC)))
	// Output: cpu=2 memory=4Gi gpu=0 <nil>
}

func ExampleECSCluster_MarshalREST() {
	cluster := &ocean.ECSCluster{
		ClusterName:  "jobs",
		Capacity:     ocean.Capacity{MaxSize: new(int32(30))},
		UpdatePolicy: &ocean.UpdatePolicy{ShouldRoll: new(true)},
	}
	body, warnings, err := cluster.MarshalREST()
	fmt.Println(string(body), err)
	fmt.Println(warnings)
	// Output:
	// {"cluster":{"capacity":{"maximum":30},"clusterName":"jobs"}} <nil>
	// [updatePolicy: left out: the REST body has no place for this input (not-carried)]
}

func ExampleAWSLaunchSpec_UnmarshalREST() {
	var spec ocean.AWSLaunchSpec
	warnings, err := spec.UnmarshalREST([]byte(`{"launchSpec": {"strategy": {"spotPercentage": 80}, "gpu": {}}}`))
	fmt.Println(*spec.Strategies[0].SpotPercentage, err)
	fmt.Println(warnings)
	// Output:
	// 80 <nil>
	// [launchSpec.gpu: left out: the model has no input for this REST field (not-modelled)]
}

func ExampleAWSLaunchSpec_MarshalRESTUpdate() {
	old := load[ocean.AWSLaunchSpec]("aws-launchspec.yaml")
	spec := old.DeepCopy()
	spec.Name, spec.Taints = "shop", nil
	body, _, err := spec.MarshalRESTUpdate(old)
	fmt.Println(string(body), err)
	// Output: {"launchSpec":{"name":"shop","taints":null}} <nil>
}

func ExampleTaint_Kubernetes() {
	spec := load[ocean.AWSLaunchSpec]("aws-launchspec.yaml")
	fmt.Println(spec.Taints[0].Kubernetes())
	// Output: dedicated=web:NoSchedule
}
